"""Spending experience on attributes, and taking up talents."""

from turnto.core.events import Phrase, as_dice, value_name
from turnto.core.requests import Option, Step, roll
from turnto.core.slots import MAX
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.systems.tunnels_and_trolls import character
from turnto.systems.tunnels_and_trolls.catalogue import Gift, catalogue_of
from turnto.systems.tunnels_and_trolls.character import level, talent_name

XP_PER_POINT = 100
FAST_XP_PER_POINT = 10


def price_of_raise(table: Table, hero: Hero, attribute: str) -> int:
    rate = FAST_XP_PER_POINT if catalogue_of(table).fast_advancement else XP_PER_POINT
    return rate * max(1, hero.numbers[attribute + MAX])


def raise_attribute(table: Table, hero: Hero, attribute: str) -> None:
    price = price_of_raise(table, hero, attribute)
    before = level(hero)
    hero.numbers["xp"] -= price
    hero.numbers[attribute] += 1
    hero.numbers[attribute + MAX] += 1
    score = hero.numbers[attribute + MAX]
    table.tell(
        "raise.done",
        {"hero": hero.name, "name": value_name(attribute), "score": score, "xp": price},
        tone="good",
    )
    if level(hero) > before:
        table.tell("raise.level", {"hero": hero.name, "level": level(hero)}, tone="good")


def set_gift(hero: Hero, talent: str, gift: Gift, known: bool) -> None:
    if known and not character.has_talent(hero, talent):
        character.gain_talent(hero, talent, gift.base, gift.bonus)
    elif not known and character.has_talent(hero, talent):
        del hero.traits[character.TALENT + talent]
        del hero.numbers[character.TALENT + talent]


def free_talents(table: Table, hero: Hero) -> int:
    """One for each level. The story's gifts take no place."""
    gifts = catalogue_of(table).gifts
    return level(hero) - len([talent for talent in character.talents(hero) if talent not in gifts])


def open_talents(table: Table, hero: Hero) -> list[str]:
    """Those that the hero could take up now."""
    named = catalogue_of(table).talents
    if not named or free_talents(table, hero) <= 0:
        return []
    return [talent for talent in named if not character.has_talent(hero, talent)]


def talent_option(table: Table, prefix: str, talent: str, kind: str) -> Option:
    hint = Phrase("talent.hint", {"base": value_name(catalogue_of(table).talents[talent])})
    return Option(prefix + talent, Phrase("talent.option", {"talent": talent_name(talent)}), kind, hint=hint)


def take_up(table: Table, hero: Hero, talent: str) -> Step[None]:
    base = catalogue_of(table).talents[talent]
    faces = yield from roll(1, 6)
    character.gain_talent(hero, talent, base, faces[0])
    table.tell(
        "talent.gained",
        {
            "hero": hero.name,
            "talent": talent_name(talent),
            "base": value_name(base),
            "bonus": faces[0],
            "score": character.talent_score(hero, talent),
        },
        as_dice(6, faces),
        "good",
    )

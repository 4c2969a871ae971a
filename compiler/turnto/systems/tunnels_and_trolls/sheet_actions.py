"""What the reader may do on the sheet: spend experience, take up a talent, choose equipment."""

from turnto.core.events import Phrase, value_name
from turnto.core.requests import Option, Step
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.systems.common.party_keys import options_of, signer
from turnto.systems.tunnels_and_trolls import advancement
from turnto.systems.tunnels_and_trolls.advancement import talent_option
from turnto.systems.tunnels_and_trolls.catalogue import catalogue_of
from turnto.systems.tunnels_and_trolls.character import ATTRIBUTES, TALENT, conscious
from turnto.systems.tunnels_and_trolls.equipment import CHOSEN, choice_from, in_use, is_cursed, within_reach
from turnto.systems.tunnels_and_trolls.loadouts import (
    as_far_as_usable,
    attack_with,
    dice_phrase,
    protection_from,
    usable,
)

RAISE = "raise:"
EQUIP = "equip:"
STOW = "stow:"
BEST = "equip-best"


def actions(table: Table) -> list[Option]:
    return options_of(table, table.state.party, lambda hero: _open_to(table, hero))


def _open_to(table: Table, hero: Hero) -> list[Option]:
    if not conscious(hero):
        return []
    talents = [talent_option(table, TALENT, it, "sheet") for it in advancement.open_talents(table, hero)]
    return _raises(table, hero) + talents + _changes_of_gear(table, hero)


def act(table: Table, signed_key: str) -> Step[None]:
    hero, key = signer(signed_key, table.state.party)
    if key.startswith(RAISE):
        advancement.raise_attribute(table, hero, key.removeprefix(RAISE))
    elif key.startswith(TALENT):
        yield from advancement.take_up(table, hero, key.removeprefix(TALENT))
    else:
        _change_gear(table, hero, key)


def _raises(table: Table, hero: Hero) -> list[Option]:
    options: list[Option] = []
    for attribute in ATTRIBUTES:
        price = advancement.price_of_raise(table, hero, attribute)
        if price <= hero.numbers["xp"]:
            label = Phrase("raise.option", {"name": value_name(attribute)})
            options.append(
                Option(RAISE + attribute, label, "sheet", hint=Phrase("raise.price", {"xp": price}))
            )
    return options


def _changes_of_gear(table: Table, hero: Hero) -> list[Option]:
    pool = within_reach(table, hero)
    used = in_use(table, hero)
    cursed = [piece for piece in used if is_cursed(table, piece)]
    options: list[Option] = []
    for item, piece in {piece.id: piece for piece in pool}.items():
        name = table.story.items[item].name
        if pool.count(piece) > used.count(piece) and not piece.ammunition and usable(hero, [*cursed, piece]):
            options.append(Option(EQUIP + item, Phrase("equip.option", {"item": name}), "sheet"))
        if piece in used and not is_cursed(table, piece):
            options.append(Option(STOW + item, Phrase("equip.stow", {"item": name}), "sheet"))
    if choice_from(hero, pool) is not None:
        options.append(Option(BEST, Phrase("equip.best"), "sheet"))
    return options


def _change_gear(table: Table, hero: Hero, key: str) -> None:
    if key == BEST:
        del hero.lists[CHOSEN]
    else:
        piece = catalogue_of(table).gear[key.partition(":")[2]]
        gear = in_use(table, hero).copy()
        if key.startswith(STOW):
            gear.remove(piece)
        else:
            gear = as_far_as_usable(hero, [piece, *gear])
        hero.lists[CHOSEN] = [kept.id for kept in gear]
    used = in_use(table, hero)
    attack = attack_with(hero, used)
    table.tell(
        "equip.done",
        {
            "hero": hero.name,
            "dice": dice_phrase(attack.dice, attack.adds),
            "protection": protection_from(hero, used),
        },
    )

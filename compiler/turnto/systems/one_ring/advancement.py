"""The sheet's actions: raising skills with the points of earlier adventures, and gaining renown."""

from turnto.core.events import Fact, Phrase, value_name
from turnto.core.requests import Option
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.systems.common.party_keys import sheet_key, signer
from turnto.systems.one_ring import renown
from turnto.systems.one_ring.character import HIGHEST_RANK, SKILLS

RAISE = "raise:"
POINTS_PER_RANK = 4


def cost(hero: Hero, skill: str) -> int:
    return POINTS_PER_RANK * (hero.numbers[skill] + 1)


def spendable(hero: Hero) -> int:
    return min(hero.numbers["spendable"], hero.numbers["advancement"])


def affordable(hero: Hero) -> list[str]:
    points = spendable(hero)
    if points < POINTS_PER_RANK:
        return []
    return [skill for skill in SKILLS if hero.numbers[skill] < HIGHEST_RANK and cost(hero, skill) <= points]


def raise_key(table: Table, hero: Hero, name: str) -> str:
    return sheet_key(table, hero, RAISE + name)


def options(table: Table) -> list[Option]:
    found: list[Option] = []
    for hero in table.standing():
        prices = {skill: Phrase("raise.hint", {"cost": cost(hero, skill)}) for skill in affordable(hero)}
        for name in renown.affordable(table, hero):
            prices[name] = Phrase("raise.experience", {"cost": renown.cost(table, hero, name)})
        for name, price in prices.items():
            label = Phrase("raise.option", _facts(hero, name))
            found.append(Option(raise_key(table, hero, name), label, "sheet", hint=price))
        for gift in renown.on_offer(table, hero):
            label = Phrase("gift.option", {"name": gift.name})
            found.append(Option(sheet_key(table, hero, gift.key), label, "sheet", hint=gift.described()))
    return found


def act(table: Table, key: str) -> None:
    hero, action = signer(key, table.state.party)
    if action.startswith(RAISE):
        _raise(table, hero, action.removeprefix(RAISE))
    else:
        renown.receive(table, hero, next(it for it in renown.on_offer(table, hero) if it.key == action))


def _raise(table: Table, hero: Hero, name: str) -> None:
    table.tell("raise.done", _facts(hero, name), tone="good")
    if name in SKILLS:
        hero.numbers["spendable"] -= cost(hero, name)
        hero.numbers["advancement"] -= cost(hero, name)
    else:
        left = hero.numbers.get(renown.EXPERIENCE, 0) - renown.cost(table, hero, name)
        hero.numbers[renown.EXPERIENCE] = left
    hero.numbers[name] += 1


def _facts(hero: Hero, skill: str) -> dict[str, Fact]:
    return {"hero": hero.name, "skill": value_name(skill), "rank": hero.numbers[skill] + 1}

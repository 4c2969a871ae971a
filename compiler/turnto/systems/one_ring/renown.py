"""Valour and Wisdom: ranks bought with experience, and the prestige, rewards and virtues that they bring."""

from dataclasses import dataclass, field
from typing import Protocol, cast

from turnto.core.assignment import set_stat
from turnto.core.events import Fact, Phrase, value_name
from turnto.core.expressions import clamp
from turnto.core.slots import MAX
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.systems.one_ring.character import HIGHEST_FIGURE, HIGHEST_RANK
from turnto.systems.one_ring.weapons import RUNE_ONLY

EXPERIENCE = "experience"
PRESTIGE = "prestige"
EARNED_BY = {"reward": "valour", "virtue": "wisdom"}
"""Each rank after the first brings one gift of that kind."""
USUAL_COSTS = [8, 12, 16, 20, 24]
GIFTS = "gifts"
"""The hero's list of their keys."""


@dataclass(frozen=True, slots=True)
class Gift:
    """A virtue or a reward."""

    kind: str
    id: str
    name: str
    description: str
    bonus: dict[str, int]
    weapon: str
    weapon_name: str
    weapon_bonus: dict[str, int]
    """What it adds to that weapon's `damage`, `edge` and `injury`."""

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.id}"

    @property
    def value(self) -> str:
        """The name by which expressions ask for it."""
        return f"{self.kind}_{self.id.replace('-', '_')}"

    def effects(self) -> list[Fact]:
        changes: list[Fact] = [
            Phrase("gift.bonus", {"name": value_name(name.removesuffix(MAX)), "amount": amount})
            for name, amount in self.bonus.items()
        ]
        changes += [
            Phrase(
                "gift.on-weapon",
                {"weapon": self.weapon_name, "name": Phrase(f"stat.{name}"), "amount": amount},
            )
            for name, amount in self.weapon_bonus.items()
        ]
        return changes

    def described(self) -> Phrase:
        key = "gift.described" if self.description and self.effects() else "gift.plain"
        return Phrase(key, {"text": self.description, "effects": self.effects()})


@dataclass(frozen=True, slots=True)
class Renown:
    """What one book offers."""

    costs: list[int] = field(default_factory=list)
    """Of ranks 2 to 6. Empty in a book that does not play with experience."""
    gifts: list[Gift] = field(default_factory=list)


class _Renowned(Protocol):
    renown: Renown


def renown_of(table: Table) -> Renown:
    return cast("_Renowned", table.system).renown


def prestige(hero: Hero) -> int:
    return hero.numbers.get(PRESTIGE, 0) + hero.numbers["valour"] + hero.numbers["wisdom"]


def cost(table: Table, hero: Hero, name: str) -> int:
    return renown_of(table).costs[hero.numbers[name] - 1]


def affordable(table: Table, hero: Hero) -> list[str]:
    return [
        name
        for name in EARNED_BY.values()
        if renown_of(table).costs
        and 0 < hero.numbers[name] < HIGHEST_RANK
        and cost(table, hero, name) <= hero.numbers.get(EXPERIENCE, 0)
    ]


def held(hero: Hero) -> list[str]:
    return hero.lists.get(GIFTS, [])


def due(hero: Hero, kind: str) -> int:
    return hero.numbers[EARNED_BY[kind]] - 1 - len([key for key in held(hero) if key.startswith(f"{kind}:")])


def on_offer(table: Table, hero: Hero) -> list[Gift]:
    return [
        gift
        for gift in renown_of(table).gifts
        if due(hero, gift.kind) > 0
        and gift.key not in held(hero)
        and (not gift.weapon or gift.weapon in hero.lists["weapons"])
    ]


def note(hero: Hero, gift: Gift) -> None:
    """With its name, which another book would not know."""
    hero.lists.setdefault(GIFTS, []).append(gift.key)
    hero.traits[gift.key] = gift.name


def receive(table: Table, hero: Hero, gift: Gift) -> None:
    note(hero, gift)
    for name, amount in gift.bonus.items():
        set_stat(table, hero, name, hero.numbers[name] + amount)
    for name, amount in gift.weapon_bonus.items():
        figure = f"{name}:{gift.weapon}"
        highest = RUNE_ONLY if name == "edge" else HIGHEST_FIGURE
        hero.numbers[figure] = clamp(hero.numbers[figure] + amount, 1, highest)
    table.tell(f"gift.{gift.kind}", {"hero": hero.name, "name": gift.name}, tone="good")

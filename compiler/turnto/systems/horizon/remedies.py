"""Healing outside a fight, by a hymn skill or a medicine bag."""

from dataclasses import dataclass

from turnto.core.events import Fact, Phrase
from turnto.core.requests import Option
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.systems.common.board.field import HP
from turnto.systems.common.board.party import is_alive, number, sheet_key
from turnto.systems.horizon import heroes
from turnto.systems.horizon.figures import Skill

BAGS = {"basic-medicine-bag": 1, "complete-medicine-bag": 2}
"""With the hit points that each gives."""


@dataclass(slots=True)
class Song:
    patient: Hero
    healer: Hero
    skill: Skill

    def option(self, table: Table, kind: str) -> Option:
        key = sheet_key(table, sheet_key(table, f"skill:{self.skill.id}:", self.healer) + ":", self.patient)
        cost = Phrase("hint.cost", {"cost": heroes.price(self.healer, self.skill.cost)})
        hint = Phrase("verbatim", {"text": [cost, *self.skill.effects(heroes.hp_missing(self.patient))]})
        return Option(key, Phrase("option.song", self._facts()), kind, hint=hint)

    def apply(self, table: Table) -> None:
        heroes.pay(self.healer, self.skill.cost)
        table.tell("fight.skill", self._facts() | {"left": number(self.healer, heroes.POINTS)})
        tell_healed(table, self.patient, heroes.restore(self.patient, self.skill.heal))

    def _facts(self) -> dict[str, Fact]:
        return {"name": self.healer.name, "skill": self.skill.name, "victim": self.patient.name}


@dataclass(slots=True)
class Bag:
    patient: Hero
    item: str

    def option(self, table: Table, kind: str) -> Option:
        label = Phrase("option.bag", {"item": table.story.items[self.item].name, "victim": self.patient.name})
        hint = Phrase("skill.heal", {"amount": min(BAGS[self.item], heroes.hp_missing(self.patient))})
        return Option(sheet_key(table, f"bag:{self.item}:", self.patient), label, kind, hint=hint)

    def apply(self, table: Table) -> None:
        table.give(self.item, -1)
        table.tell("remedy.bag", {"item": table.story.items[self.item].name, "victim": self.patient.name})
        tell_healed(table, self.patient, heroes.restore(self.patient, BAGS[self.item]))


def bags_for(table: Table, patient: Hero) -> list[Bag]:
    return [Bag(patient, item) for item in BAGS if table.count(item) > 0]


def remedies_for(table: Table, patient: Hero) -> list[Song | Bag]:
    """Skills first, since hymn points come back. Outside a rest, a bag is only for the fallen."""
    if not is_alive(patient) or number(patient, HP) >= heroes.hp_ceiling(patient):
        return []
    songs = [
        Song(patient, healer, skill)
        for healer in table.standing()
        for skill in heroes.known_skills(healer)
        if skill.is_a_cure(healer is patient) and heroes.can_pay(healer, skill.cost)
    ]
    return [*songs, *(bags_for(table, patient) if number(patient, HP) <= 0 else [])]


def tell_healed(table: Table, hero: Hero, gained: int) -> None:
    table.tell("fight.healed", {"name": hero.name, "amount": gained, "left": number(hero, HP)}, tone="good")

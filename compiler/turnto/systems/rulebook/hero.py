"""A hero with a rulebook's scores and traits, alone or on top of a built-in system's."""

from dataclasses import dataclass

from turnto.core import slots
from turnto.core.assignment import SPELL, set_stat
from turnto.core.events import Phrase, Value, value_name
from turnto.core.expressions import Expr
from turnto.core.requests import Option, Step
from turnto.core.rules import Rules
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.core.views import Row, Section, Sheet

MOST_VITALS = 3


@dataclass(frozen=True, slots=True)
class HeroScope:
    table: Table
    hero: Hero

    def slot(self, name: str) -> Value:
        return self.table.slot(name)

    def stat(self, name: str, hero: str) -> Value:
        return self.table.rules.value(self.table, self.hero, name)


@dataclass(frozen=True, slots=True)
class RulebookRules:
    starts: dict[str, Value]
    """Each score, `.max` and `knows:` of a new hero, and of a veteran of a rulebook that lacked it."""
    scores: list[str]
    formulas: dict[str, Expr]
    restored: list[str]
    """The scores that go back to their maximum between books."""
    urgent: list[str]
    """Those with an `at_min`."""
    health: str
    groups: dict[str, list[str]]
    heroes: dict[str, Hero]
    base: Rules | None

    def recruit(self, hero_id: str) -> Hero:
        model = self.heroes[hero_id]
        hero = Hero(hero_id, model.name) if self.base is None else self.base.recruit(hero_id)
        hero.numbers.update(model.numbers)
        hero.traits.update(model.traits)
        return hero

    def value(self, table: Table, hero: Hero, name: str) -> Value:
        if name == self.health:
            return hero.numbers[name]  # A stored hero who lacks it is damaged.
        if name in self.starts:
            start = self.starts[name]
            if isinstance(start, str):
                return hero.traits.get(name, start)
            number = hero.numbers.get(name, start)
            return number > 0 if isinstance(start, bool) else number
        if name in self.formulas:
            return int(self.formulas[name].evaluate(HeroScope(table, hero)))
        if name == slots.HEROS_NAME:
            return hero.name
        return 0 if self.base is None else self.base.value(table, hero, name)

    def set_value(self, table: Table, hero: Hero, name: str, value: Value) -> None:
        if self.base is not None and name not in self.starts:
            self.base.set_value(table, hero, name, value)
        else:
            store_values(hero, {name: value})

    def damage(self, table: Table, hero: Hero, amount: int, armoured: bool) -> int:
        if self.base is not None:
            return self.base.damage(table, hero, amount, armoured)
        return -self._shift_health(table, hero, -amount)

    def heal(self, table: Table, hero: Hero, amount: int) -> int:
        if self.base is not None:
            return self.base.heal(table, hero, amount)
        return self._shift_health(table, hero, amount)

    def standing(self, hero: Hero) -> bool:
        if self.base is not None:
            return self.base.standing(hero)
        return not self.health or hero.numbers[self.health] > 0

    def revive(self, table: Table, hero: Hero) -> None:
        if self.base is not None:
            self.base.revive(table, hero)
        else:
            hero.numbers[self.health] = 1

    def between_adventures(self, hero: Hero) -> None:
        if self.base is not None:
            self.base.between_adventures(hero)
        for score in self.restored:
            if score + slots.MAX in hero.numbers:
                hero.numbers[score] = max(hero.numbers[score + slots.MAX], int(score == self.health))

    def sheet(self, table: Table, hero: Hero) -> Sheet:
        sheet = Sheet(hero.name, "", [], []) if self.base is None else self.base.sheet(table, hero)
        vitals = self._vitals()
        sheet.vitals.extend([self.row(table, hero, score) for score in vitals])
        others = [self.row(table, hero, score) for score in self.scores if score not in vitals]
        compact = not any(isinstance(row.value, str) for row in others)
        sections = [Section(Phrase("rulebook.scores"), others, compact)]
        for group, traits in self.groups.items():
            known = [trait for trait in traits if self.value(table, hero, SPELL + trait)]
            rows = [Row(Phrase(f"spell.{it}"), note=Phrase(f"trait.{it}.description")) for it in known]
            sections.append(Section(Phrase(f"traits.{group}"), rows))
        sheet.sections.extend([section for section in sections if section.rows])
        return sheet

    def row(self, table: Table, hero: Hero, score: str) -> Row:
        value, most = self.value(table, hero, score), hero.numbers.get(score + slots.MAX)
        return Row(value_name(score), value, most, urgent=score == self.health or score in self.urgent)

    def actions(self, table: Table) -> list[Option]:
        return [] if self.base is None else self.base.actions(table)

    def act(self, table: Table, key: str) -> Step[None]:
        if self.base is not None:
            yield from self.base.act(table, key)

    def _vitals(self) -> list[str]:
        """Health, then those that wear down, then the first. A built-in system keeps its own."""
        numbers = [it for it in self.scores if not isinstance(self.starts.get(it, 0), bool | str)]
        wearing = [*self.urgent, *self.restored]
        ranked = sorted(numbers, key=lambda it: 0 if it == self.health else 1 if it in wearing else 2)
        return ranked[:MOST_VITALS] if self.base is None else []

    def _shift_health(self, table: Table, hero: Hero, change: int) -> int:
        before = hero.numbers[self.health]
        set_stat(table, hero, self.health, before + change)
        return hero.numbers[self.health] - before


def store_values(hero: Hero, values: dict[str, Value]) -> Hero:
    for name, value in values.items():
        if isinstance(value, str):
            hero.traits[name] = value
        else:
            hero.numbers[name] = int(value)
    return hero

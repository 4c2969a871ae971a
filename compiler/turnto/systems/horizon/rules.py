"""A hero between fights: values, harm and remedies."""

from dataclasses import dataclass

from turnto.core.events import Value
from turnto.core.expressions import clamp
from turnto.core.requests import Option, Step
from turnto.core.state import Hero, copy_hero
from turnto.core.table import Table
from turnto.core.views import Sheet
from turnto.systems.common.board.field import HP, MAX_HP
from turnto.systems.common.board.fight import is_fighting
from turnto.systems.common.board.party import ALIVE, is_alive, is_standing, number, wake
from turnto.systems.horizon import heroes
from turnto.systems.horizon.figures import HYMNS, Beast, Gear
from turnto.systems.horizon.heroes import GREYED, MAX_POINTS, NATIVE, POINTS, SLEEP_DEBT, SLEPT
from turnto.systems.horizon.remedies import Bag, Song, remedies_for
from turnto.systems.horizon.sheet import sheet_of

LEVEL = "_level"
"""Ends the name of the value that is a hymn's level."""


@dataclass(frozen=True, slots=True)
class HorizonRules:
    heroes: dict[str, Hero]
    beasts: dict[str, Beast]
    gear: list[Gear]

    def recruit(self, hero_id: str) -> Hero:
        return copy_hero(self.heroes[hero_id])

    def value(self, table: Table, hero: Hero, name: str) -> Value:
        if name.endswith(LEVEL):
            return heroes.level(hero, name.removesuffix(LEVEL))
        if name == NATIVE:
            return hero.traits.get(NATIVE, "")
        return is_alive(hero) if name == ALIVE else number(hero, name)

    def set_value(self, table: Table, hero: Hero, name: str, value: Value) -> None:
        figure = int(value)
        if name == HP:
            hero.numbers[HP] = clamp(figure, 0, heroes.hp_ceiling(hero)) if is_alive(hero) else 0
        elif name == GREYED:
            heroes.set_greyed(hero, figure)
        elif name in HYMNS:
            heroes.set_score(hero, name, figure)
        else:
            hero.numbers[name] = figure
        if name == MAX_HP:
            heroes.set_greyed(hero, number(hero, GREYED))

    def damage(self, table: Table, hero: Hero, amount: int, armoured: bool) -> int:
        armour = heroes.armour(hero, heroes.carried(table, hero, self.gear)) if armoured else 0
        lost = max(0, amount - armour)
        self.set_value(table, hero, HP, number(hero, HP) - lost)
        return lost

    def heal(self, table: Table, hero: Hero, amount: int) -> int:
        return heroes.restore(hero, amount)

    def standing(self, hero: Hero) -> bool:
        return is_standing(hero)

    def revive(self, table: Table, hero: Hero) -> None:
        wake(table, hero)

    def between_adventures(self, hero: Hero) -> None:
        for name in (GREYED, SLEEP_DEBT, SLEPT):
            hero.numbers[name] = 0
        hero.numbers[HP] = number(hero, MAX_HP)
        hero.numbers[POINTS] = number(hero, MAX_POINTS)
        heroes.learn_skills(hero)

    def sheet(self, table: Table, hero: Hero) -> Sheet:
        return sheet_of(table, hero, heroes.carried(table, hero, self.gear))

    def actions(self, table: Table) -> list[Option]:
        return [remedy.option(table, "sheet") for remedy in _remedies(table)]

    def act(self, table: Table, key: str) -> Step[None]:
        next(remedy for remedy in _remedies(table) if remedy.option(table, "sheet").key == key).apply(table)
        yield from []


def _remedies(table: Table) -> list[Song | Bag]:
    patients = [] if is_fighting(table) else table.state.party
    return [remedy for hero in patients for remedy in remedies_for(table, hero)]

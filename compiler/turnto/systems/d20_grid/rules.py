"""A hero between fights: values, harm, recoveries and the sheet."""

from dataclasses import dataclass

from turnto.core.events import Fact, Phrase, Value, value_name
from turnto.core.requests import Option, Step
from turnto.core.state import Hero, copy_hero
from turnto.core.table import Table
from turnto.core.views import Row, Section, Sheet
from turnto.systems.common.board.field import HP, MAX_HP
from turnto.systems.common.board.fight import is_fighting
from turnto.systems.common.board.party import (
    ALIVE,
    is_alive,
    is_standing,
    mark_dead,
    number,
    sheet_key,
    summary_of,
    wake,
)
from turnto.systems.d20_grid import heroes
from turnto.systems.d20_grid.figures import ABILITIES, DEFENCES, FISTS, Attack, Beast, Gear
from turnto.systems.d20_grid.health import is_past_saving, restore
from turnto.systems.d20_grid.heroes import RECOVERIES, RECOVERIES_A_DAY, SPENT, TRAINED, TRAINING_BONUS

RECOVER = "recover:"


@dataclass(frozen=True, slots=True)
class D20Rules:
    heroes: dict[str, Hero]
    beasts: dict[str, Beast]
    gear: list[Gear]

    def recruit(self, hero_id: str) -> Hero:
        return copy_hero(self.heroes[hero_id])

    def value(self, table: Table, hero: Hero, name: str) -> Value:
        if name in DEFENCES:
            return heroes.defences(hero, heroes.carried(table, hero, self.gear), True)[name]
        return is_alive(hero) if name == ALIVE else max(0, number(hero, name))

    def set_value(self, table: Table, hero: Hero, name: str, value: Value) -> None:
        if name == HP:
            self._set_hp(table, hero, int(value))
        else:
            hero.numbers[name] = int(value)

    def damage(self, table: Table, hero: Hero, amount: int, armoured: bool) -> int:
        """Armour makes a hero harder to hit, and never softens a blow."""
        self._set_hp(table, hero, number(hero, HP) - amount)
        return amount

    def heal(self, table: Table, hero: Hero, amount: int) -> int:
        return restore(hero, amount)

    def standing(self, hero: Hero) -> bool:
        return is_standing(hero)

    def revive(self, table: Table, hero: Hero) -> None:
        wake(table, hero)

    def between_adventures(self, hero: Hero) -> None:
        heroes.start_a_new_day(hero)

    def actions(self, table: Table) -> list[Option]:
        if is_fighting(table):
            return []
        return [
            Option(
                sheet_key(table, RECOVER, hero),
                Phrase("option.recover", {"name": hero.name}),
                "sheet",
                hint=Phrase(
                    "hint.recover", {"amount": heroes.recovery_value(hero), "left": number(hero, RECOVERIES)}
                ),
            )
            for hero in table.state.party
            if is_alive(hero) and number(hero, RECOVERIES) > 0 and number(hero, HP) < number(hero, MAX_HP)
        ]

    def act(self, table: Table, key: str) -> Step[None]:
        for hero in table.state.party:
            if key == sheet_key(table, RECOVER, hero):
                hero.numbers[RECOVERIES] -= 1
                gained = restore(hero, heroes.recovery_value(hero))
                facts: dict[str, Fact] = {
                    "name": hero.name,
                    "amount": gained,
                    "left": number(hero, RECOVERIES),
                }
                table.tell("recovery", facts, tone="good")
        yield from []

    def sheet(self, table: Table, hero: Hero) -> Sheet:
        gear = heroes.carried(table, hero, self.gear)
        defences = heroes.defences(hero, gear, True)
        weapons = heroes.weapons(hero, gear) or [FISTS]
        recovery = [sheet_key(table, RECOVER, hero)]
        vitals = [
            Row(value_name(HP), max(0, number(hero, HP)), number(hero, MAX_HP)),
            Row(value_name("ac"), defences["ac"]),
            Row(value_name(RECOVERIES), number(hero, RECOVERIES), RECOVERIES_A_DAY, options=recovery),
        ]
        skills = [_skill_row(hero, skill) for skill in hero.lists.get(TRAINED, [])]
        arms = [Row(it.name, note=heroes.described(heroes.attacks(hero, it)[0])) for it in weapons]
        powers = [_power_row(hero, power) for power in heroes.attacks(hero, weapons[0])[1:]]
        sections = [
            Section(Phrase("sheet.abilities"), [_ability_row(hero, name) for name in ABILITIES], True),
            Section(Phrase("sheet.defences"), [Row(value_name(it), defences[it]) for it in DEFENCES], True),
            Section(Phrase("sheet.skills"), skills),
            Section(Phrase("sheet.weapons"), arms),
            Section(Phrase("sheet.powers"), powers),
        ]
        return Sheet(hero.name, summary_of(hero), vitals, [part for part in sections if part.rows])

    def _set_hp(self, table: Table, hero: Hero, points: int) -> None:
        if is_alive(hero):
            hero.numbers[HP] = points
            if points <= 0 and is_past_saving(hero):
                mark_dead(table, hero)


def _signed(figure: int) -> Phrase:
    return Phrase("signed", {"figure": figure})


def _ability_row(hero: Hero, ability: str) -> Row:
    return Row(value_name(ability), number(hero, ability), note=_signed(heroes.modifier(hero, ability)))


def _skill_row(hero: Hero, skill: str) -> Row:
    bonus = heroes.modifier(hero, hero.traits.get(f"{TRAINED}.{skill}", "")) + TRAINING_BONUS
    return Row(hero.traits.get(f"skill.{skill}", skill), _signed(bonus))


def _power_row(hero: Hero, power: Attack) -> Row:
    use = "spent" if power.id in hero.lists.get(SPENT, []) else power.use
    return Row(power.name, Phrase(f"use.{use}"), note=heroes.described(power))

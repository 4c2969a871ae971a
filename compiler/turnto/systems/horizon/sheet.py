"""A hero's sheet."""

from turnto.core.events import Fact, Phrase, value_name
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.core.views import Row, Section, Sheet
from turnto.systems.common.board.field import HP, MAX_HP
from turnto.systems.common.board.party import number, summary_of
from turnto.systems.horizon import heroes
from turnto.systems.horizon.figures import FISTS, HYMNS, Gear, Skill, Weapon
from turnto.systems.horizon.heroes import (
    GREYED,
    KNOWN,
    MAX_POINTS,
    NATIVE,
    POINTS,
    RATIONS,
    SLEEP_DEBT,
    SLEPT,
)
from turnto.systems.horizon.remedies import remedies_for


def sheet_of(table: Table, hero: Hero, gear: list[Gear]) -> Sheet:
    facts: dict[str, Fact] = {"greyed": number(hero, GREYED), "ceiling": heroes.hp_ceiling(hero)}
    greyed = Phrase("sheet.greyed", facts) if number(hero, GREYED) > 0 else ""
    remedies = [remedy.option(table, "sheet").key for remedy in remedies_for(table, hero)]
    vitals = [
        Row(Phrase("value.hp"), number(hero, HP), number(hero, MAX_HP), greyed, remedies),
        Row(value_name(POINTS), number(hero, POINTS), number(hero, MAX_POINTS)),
        _row(hero, RATIONS),
    ]
    figures = [_row(hero, name) for name in ("attack", "defence", "speed", "might")]
    armour = Row(Phrase("value.armour"), heroes.armour(hero, gear))
    sections = [
        Section(Phrase("sheet.figures"), [*figures, armour], True),
        Section(Phrase("sheet.hymns"), [_hymn_row(hero, hymn) for hymn in HYMNS if number(hero, hymn) > 0]),
        Section(
            Phrase("sheet.weapons"),
            [_weapon_row(weapon) for weapon in heroes.weapons(table, hero, gear) or [FISTS]],
        ),
        Section(Phrase("sheet.skills"), [_skill_row(hero, skill) for skill in heroes.all_skills(hero)]),
        Section(Phrase("sheet.sleep"), [_row(hero, SLEPT), _row(hero, SLEEP_DEBT)]),
    ]
    return Sheet(hero.name, summary_of(hero), vitals, [section for section in sections if section.rows])


def _row(hero: Hero, name: str) -> Row:
    return Row(value_name(name), number(hero, name))


def _hymn_row(hero: Hero, hymn: str) -> Row:
    key = "sheet.native" if hero.traits.get(NATIVE) == hymn else "sheet.level"
    return Row(value_name(hymn), number(hero, hymn), note=Phrase(key, {"level": heroes.level(hero, hymn)}))


def _weapon_row(weapon: Weapon) -> Row:
    return Row(weapon.name, Phrase("sheet.secondary") if weapon.secondary else "", note=weapon.described())


def _skill_row(hero: Hero, skill: Skill) -> Row:
    value = Phrase("hint.cost", {"cost": heroes.price(hero, skill.cost)})
    if skill.id not in hero.lists.get(KNOWN, []):
        value = Phrase("sheet.to-learn", {"hymn": value_name(skill.hymn), "level": skill.level})
    details: list[Fact] = [Phrase(f"target.{skill.target}", {"range": skill.range}), *skill.effects()]
    return Row(skill.name, value, note=details)

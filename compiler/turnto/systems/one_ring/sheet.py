"""The character sheet."""

from turnto.core.events import Fact, Phrase, value_name
from turnto.core.slots import MAX
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.core.views import Row, Section, Sheet
from turnto.systems.common.party_keys import sheet_key
from turnto.systems.one_ring import advancement, character, renown, weapons
from turnto.systems.one_ring.character import ATTRIBUTES, SKILLS, attribute_value
from turnto.systems.one_ring.weapons import Finds


def sheet_of(table: Table, finds: Finds, hero: Hero) -> Sheet:
    numbers = hero.numbers
    vitals = [Row(value_name(name), numbers[name], numbers[name + MAX]) for name in character.GAUGES]
    plights = [] if table.state.ending == "death" else character.conditions(hero)
    conditions = [Row(Phrase(f"condition.{name}"), note=Phrase(f"condition.{name}.note")) for name in plights]
    vitals[0].note = [row.label for row in conditions]
    arms = [
        Row(_starred(weapon.name, weapon.favoured), weapon.rank, note=weapons.figures_of(weapon))
        for weapon in weapons.carried(table, finds, hero)
    ]
    defences = [Row(value_name("parry"), character.parry(hero)), *_rows(hero, ["armour"], ["helm", "shield"])]
    burdens = _rows(hero, ["fatigue", "shadow"], ["permanent_shadow", "bouts", "advancement"])
    played = len(renown.renown_of(table).costs) > 0
    ranks = [
        Row(value_name(name), numbers[name], options=[advancement.raise_key(table, hero, name)])
        for name in renown.EARNED_BY.values()
    ]
    attributes = [_attribute(hero, name) for name in ATTRIBUTES]
    sections = [
        Section(Phrase("sheet.conditions"), conditions),
        Section(Phrase("sheet.attributes"), attributes + ([] if played else ranks), True),
        Section(Phrase("sheet.renown"), ranks + _renown(table, hero) if played else _gifts(table, hero)),
        Section(Phrase("sheet.road"), burdens, True),
        Section(Phrase("sheet.skills"), _skills(table, hero), not advancement.affordable(hero)),
        Section(Phrase("sheet.weapons"), arms),
        Section(Phrase("sheet.defence"), defences, True),
    ]
    return Sheet(hero.name, summary_of(hero), vitals, [section for section in sections if section.rows])


def summary_of(hero: Hero) -> Fact:
    traits: list[Fact] = [hero.traits[f"trait:{trait}"] for trait in hero.lists["traits"]]
    description = hero.traits["description"]
    if not traits:
        return description
    return Phrase(
        "sheet.described" if description else "sheet.traits", {"text": description, "traits": traits}
    )


def _rows(hero: Hero, always: list[str], if_any: list[str]) -> list[Row]:
    names = always + [name for name in if_any if hero.numbers[name] > 0]
    return [Row(value_name(name), hero.numbers[name]) for name in names]


def _attribute(hero: Hero, name: str) -> Row:
    facts: dict[str, Fact] = {"basic": hero.numbers[name], "best": attribute_value(hero, name, True)}
    return Row(value_name(name), Phrase("sheet.attribute", facts))


def _renown(table: Table, hero: Hero) -> list[Row]:
    costs: list[Fact] = list(renown.renown_of(table).costs)
    experience = hero.numbers.get(renown.EXPERIENCE, 0)
    rows = [
        Row(value_name(renown.EXPERIENCE), experience, note=Phrase("sheet.costs", {"costs": costs})),
        Row(value_name(renown.PRESTIGE), renown.prestige(hero)),
        *_gifts(table, hero),
    ]
    for kind in renown.EARNED_BY:
        offered = [gift for gift in renown.on_offer(table, hero) if gift.kind == kind]
        keys = [sheet_key(table, hero, gift.key) for gift in offered]
        if keys:
            rows.append(Row(Phrase(f"sheet.due.{kind}"), renown.due(hero, kind), options=keys))
    return rows


def _gifts(table: Table, hero: Hero) -> list[Row]:
    notes: dict[str, Fact] = {gift.key: gift.described() for gift in renown.renown_of(table).gifts}
    return [Row(hero.traits[key], note=notes.get(key, "")) for key in renown.held(hero)]


def _skills(table: Table, hero: Hero) -> list[Row]:
    """Those at rank 0 stand there only when they can be raised."""
    affordable, favoured = advancement.affordable(hero), hero.lists["favoured"]
    return [
        Row(
            _starred(value_name(skill), skill in favoured),
            hero.numbers[skill],
            options=[advancement.raise_key(table, hero, skill)],
        )
        for skill in SKILLS
        if hero.numbers[skill] > 0 or skill in favoured or skill in affordable
    ]


def _starred(name: Fact, favoured: bool) -> Fact:
    return Phrase("sheet.favoured", {"name": name}) if favoured else name

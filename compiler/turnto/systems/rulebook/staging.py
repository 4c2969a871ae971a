"""A fight as the reader sees it beside the text."""

from typing import cast

from turnto.core import slots
from turnto.core.events import Phrase, Value, value_name
from turnto.core.table import Table
from turnto.core.views import Fighter, Row, Stage
from turnto.systems.rulebook.hero import RulebookRules
from turnto.systems.rulebook.program import FOE, FOE_NAME, Program


def stage_of(table: Table, program: Program, foes: list[dict[str, Value]], title: Phrase) -> Stage:
    rules, fighters = cast(RulebookRules, table.rules), []
    for rank, hero in enumerate(table.state.party):
        notes = [_note(it, rules.value(table, hero, it)) for it in program.shown if it in rules.scores]
        health = rules.row(table, hero, program.health)
        fighters.append(Fighter(f"friend:{rank}", hero.name, True, health, notes, not rules.standing(hero)))
    for rank, foe in enumerate(foes):
        left, most = int(foe[FOE + program.health]), int(foe[FOE + program.health + slots.MAX])
        notes = [_note(it, foe[FOE + it]) for it in program.shown if foe[FOE + it]]
        health = Row(value_name(program.health), max(left, 0), most)
        fighters.append(Fighter(f"foe:{rank}", foe[FOE_NAME], False, health, notes, left <= 0))
    return Stage(title, fighters)


def _note(name: str, value: Value) -> Phrase:
    label = Phrase(f"stat.{name}")
    return label if value is True else Phrase("rulebook.figure", {"name": label, "value": value})

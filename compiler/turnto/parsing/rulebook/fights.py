"""A book's monsters, and how `@fight` reads, by a rulebook's `foes` and `modifiers`."""

from dataclasses import replace
from functools import partial
from typing import Any

from turnto.core.encounter import DOUBLES, FLEE, IN_TURN, LOSE, SPITE, WIN, Encounter
from turnto.core.events import Phrase, Value
from turnto.messages import message
from turnto.parsing.diagnostics import BookError
from turnto.parsing.rulebook.declarations import is_plain
from turnto.parsing.rulebook.models import KINDS, model_of, values_of
from turnto.parsing.rulebook.tables import read_headings
from turnto.parsing.rulebook.tree import Field, Heading, Rulebook, Table
from turnto.parsing.semantics.author_data import FrontMatterData
from turnto.parsing.source import Snippet
from turnto.systems.common.naming import name_from
from turnto.systems.common.schema import Model, Name, Positive, read_entries
from turnto.systems.interface import FightContext, Fighting, Invocation, KeyPath, Monster, Setup
from turnto.systems.rulebook.fight import TOGETHER, FightRule
from turnto.systems.rulebook.program import FIGHT, FOE, VARIANT, Program


def monster_model(rulebook: Rulebook) -> type[Model]:
    fields: dict[str, tuple[Any, Any]] = {"name": (Name, "")}
    for name, field in rulebook.foes.items():
        kind = Positive if name == rulebook.health else Any if field.kind is int else KINDS[field.kind]
        fields[name] = (kind, ... if field.default is None else None)
    return model_of(fields)


def set_up_fights(rulebook: Rulebook, data: FrontMatterData, setup: Setup) -> Setup:
    foes = rulebook.foes
    usual: dict[str, Value] = {}
    own = replace(data, front=rulebook.front)
    for name, field in foes.items():
        path: KeyPath = (
            ("foes", name, "value") if ("foes", name, "value") in own.front.keys else ("foes", name)
        )
        usual |= _slots(own, path, name, field, 0 if field.default is None else field.default)
    if foes[rulebook.health].variants:
        fix = message("rulebook.rolled-health-fix", name=rulebook.health)
        own.refuse(("foes", rulebook.health), message("rulebook.rolled-health"), fix)
    figures, monsters = {}, {}
    for monster_id, path, entry in read_entries(data, "monsters", monster_model(rulebook)):
        written = {name: value for name, value in values_of(entry).items() if value is not None}
        given = [name for name in foes if name in written]
        figures[monster_id] = {
            slot: value
            for name in given
            for slot, value in _slots(data, (*path, name), name, foes[name], written[name]).items()
        }
        stats = [foe_figure(field, written.get(name, field.default)) for name, field in foes.items()]
        monsters[monster_id] = Monster(written["name"] or name_from(monster_id), list(filter(None, stats)))
    usual = {FOE + name + VARIANT: 0 for name, field in foes.items() if field.variants} | usual
    for slots in figures.values():
        slots |= {
            slot + VARIANT: 0 for slot in slots if slot + VARIANT in usual and slot + VARIANT not in slots
        }
    modifiers: dict[str, Value] = {
        FIGHT + name: it.default for name, it in rulebook.modifiers.items() if isinstance(it.default, int)
    }
    shown = [
        name
        for name, it in foes.items()
        if name != rulebook.health and it.kind is not str and not it.variants
    ]
    rulebook.program = Program([], {}, [], {}, [], rulebook.health, usual, figures, modifiers, shown)
    numbers = [name for name, it in rulebook.modifiers.items() if it.kind is int]
    fighting = Fighting(
        partial(_invoke, rulebook, rulebook.program),
        stats={name: name for name, it in foes.items() if it.kind is not str},
        required=[name for name, it in foes.items() if it.default is None],
        flags=[*(name for name in rulebook.modifiers if name not in numbers), TOGETHER, IN_TURN],
        numbers=numbers,
        signed=numbers,
        marks=[name for name, it in foes.items() if it.kind is bool],
        lasting=True,
        dice_events=[name for name in (DOUBLES, SPITE) if name in rulebook.modifiers],
        has_defaults=True,
        outcomes=rulebook.fight_outcomes(),
        strength=[name for name, it in foes.items() if it.kind is int],
        either_way=[name for name in foes if name != rulebook.health],
    )
    return replace(setup, monsters=monsters, fight=fighting)


def _slots(data: FrontMatterData, path: KeyPath, name: str, field: Field, value: Any) -> dict[str, Value]:
    """Dice or a table become the field's next variant."""
    span = data.front.value_span(*path)
    if field.kind is not int or (type(value) is int and is_plain(value)):
        return {FOE + name: value}
    if isinstance(value, str):
        field.variants.append(Snippet(value, span))
    elif isinstance(value, dict) and value and all(map(is_plain, value.values())):
        try:
            rows = read_headings([Snippet(row, data.front.key_span(*path, row)) for row in value])
            cells = [[Snippet(str(cell), data.front.value_span(*path, row))] for row, cell in value.items()]
            field.variants.append(
                Table(field.label, span, rows, [Heading(Snippet("", span), is_word=True)], cells)
            )
        except BookError as error:
            data.faults.append(error.diagnostic)
    else:
        data.fault(path, "syntax", message("rulebook.foe-field", name=name))
    return {FOE + name: 0, FOE + name + VARIANT: len(field.variants)}


def foe_figure(field: Field, value: Any) -> Phrase | None:
    if isinstance(value, dict):
        value = "(" + ", ".join(f"{row} → {cell}" for row, cell in value.items()) + ")"
    if value is True:
        return Phrase("verbatim", {"text": field.label})
    if not value or not is_plain(value):
        return None
    return Phrase("rulebook.figure", {"name": field.label, "value": value})


def _invoke(rulebook: Rulebook, program: Program, encounter: Encounter, context: FightContext) -> Invocation:
    """Its changes are filled in when the round is lowered."""
    listed = {WIN, LOSE, *context.labels, *([FLEE] if encounter.flee else [])}
    results = {}
    for rule in rulebook.rules_of_fights():
        for chain in rule.results:
            results[" or ".join(chain)] = next(
                (it for it in chain if it in listed), "" if chain[-1] == FLEE else chain[-1]
            )
    outcomes = [WIN, LOSE, FLEE, *filter(None, results.values())]
    return Invocation(
        FightRule(program, encounter, results), list(dict.fromkeys(outcomes)), rulebook.fight_changes
    )

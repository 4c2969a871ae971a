"""Lowering a rulebook's `@round`, and the hooks that run beside it, to the program of its fights."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass

from turnto.core import slots
from turnto.core.expressions import Slot, Stat
from turnto.core.instructions import (
    Apply,
    AskNumber,
    Assign,
    Instruction,
    Menu,
    Place,
    Return,
    Throw,
)
from turnto.graphs import distances
from turnto.parsing.dataflow import Flow, flow_of
from turnto.parsing.lowering.routine import Lowering, Routine
from turnto.parsing.rulebook.hook_names import IN_FIGHTS, ROUND
from turnto.parsing.rulebook.tree import Rulebook
from turnto.systems.rulebook.program import FIGHT, FOE, TARGET


def write_round(book: Lowering, rulebook: Rulebook) -> None:
    """Fills in the program that the book's fights share, and what they may change."""
    if rulebook.program is None or ROUND not in book.meanings.hooks:
        return
    program = rulebook.program
    routine = Routine(book, "@round", book.meanings.hooks[ROUND].rule.span)
    del book.story.code[routine.name], book.source_map.spans[routine.name]
    routine.in_fight = True
    for name in IN_FIGHTS:
        if name in book.meanings.hooks:
            program.entries[name] = routine.here
            routine.run_hook(name)
            routine.emit(Return())
    program.code.extend(routine.code)
    flows = [flow_of(book.story, *numbered) for numbered in enumerate(routine.code)]
    written = dict.fromkeys(place for flow in flows for place in flow.writes)
    scratch = [it.name for it in written if isinstance(it, Slot) and it.name.startswith(slots.SCRATCH)]
    own = [
        name
        for name in scratch
        if not name.startswith((FOE, FIGHT)) and name not in (slots.WOUNDED, slots.HIT)
    ]
    program.locals.extend([*own, TARGET])
    live = _live_slots(routine.code, flows)
    asking = [address for address, step in enumerate(routine.code) if isinstance(step, Menu | AskNumber)]
    program.kept.update(
        {address: [name for name in program.locals if name in live[address]] for address in asking}
    )
    picks = [pick.address for step in routine.code if isinstance(step, Menu) for pick in step.picks]
    program.harmful.extend(it for it in picks if _may_harm(routine.code, flows, it))
    rulebook.fight_changes.extend(_moved([it for it in written if it.name not in scratch]))


def _may_harm(code: list[Instruction], flows: list[Flow], start: int) -> bool:
    sure = distances([start], lambda at: () if isinstance(code[at], Throw | Menu) else flows[at].addresses)
    writes = (place for at in sure for place in flows[at].writes)
    return any(isinstance(code[at], Apply) for at in sure) or any(isinstance(it, Stat) for it in writes)


def _moved(places: list[Place]) -> list[Place]:
    """A maximum takes its value with it."""
    followers = [Stat(it.name.removesuffix(slots.MAX), it.hero) for it in places if isinstance(it, Stat)]
    return list(dict.fromkeys([*places, *followers]))


def _live_slots(code: list[Instruction], flows: list[Flow]) -> list[set[str]]:
    """At each address, those that may be read before they are set, for play or for a caption."""
    read = [set(_reads(step.value if isinstance(step, Assign) else step)) for step in code]
    written = [{it.name for it in flow.writes if isinstance(it, Slot)} for flow in flows]
    live: list[set[str]] = [set() for _ in code]
    changed = True
    while changed:
        changed = False
        for address in reversed(range(len(code))):
            later = set[str]().union(*(live[it] for it in flows[address].addresses))
            own = read[address] - written[address] if isinstance(code[address], Throw) else read[address]
            names = own | (later - written[address])
            changed |= names != live[address]
            live[address] = names
    return live


def _reads(data: object) -> Iterator[str]:
    if isinstance(data, Slot):
        yield data.name
    elif is_dataclass(data):
        yield from _reads([getattr(data, field.name) for field in fields(data)])
    elif isinstance(data, list | dict):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _reads(part)

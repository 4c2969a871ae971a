"""Lowering the rules that no directive names: a rulebook's `@create` and `@on arrival`."""

from dataclasses import replace

from turnto.algebra import ONE, ZERO, floored, positive
from turnto.core.events import value_name
from turnto.core.expressions import Constant, Not, Slot, Stat
from turnto.core.instructions import (
    Assign,
    Call,
    Caption,
    Return,
    Tell,
    Throw,
)
from turnto.parsing.lowering.routine import Lowering, Routine
from turnto.parsing.lowering.values import set_place
from turnto.parsing.rulebook.hook_names import ARRIVAL, CREATE
from turnto.parsing.statements import Move

ON_ARRIVAL = "@arrival"
DETOUR = Slot("detour:")
"""Set on the way to a paragraph by `@call` or `@return`, which is no arrival."""


def wait_for_dice(routine: Routine) -> None:
    """The reader's Roll, if the rulebook throws for a new hero."""
    meanings = routine.book.meanings
    create = meanings.hooks.get(CREATE)
    if any(it.dice for it in meanings.rolled_scores.values()) or (create and create.throws):
        routine.wait_for("roll", (create and create.words) or Caption("rulebook.create"))


def finish_creation(routine: Routine) -> None:
    """Gives a new hero the rulebook's scores, in place, so that the proof knows what they can be."""
    book, rules = routine.book, routine.book.manuscript.rulebook_rules
    if rules is None:
        return
    for name, usual in rules.starts.items():
        routine.emit(Assign(Stat(name), Constant(usual), quiet=True))
    if rules.base is not None:
        wait_for_dice(routine)
    for name, rolled in book.meanings.rolled_scores.items():
        start = floored(rolled.initial, 1) if name == rules.health else rolled.initial
        routine.throw(rolled.dice)
        told = Caption("value.set", {"name": value_name(name)}, {"value": start})
        if rolled.dice and isinstance(last := routine.code[-1], Throw):
            routine.code[-1] = replace(last, caption=told)
        else:
            routine.emit(Tell(told))
        set_place(routine, Stat(name), start, quiet=True)
    routine.run_hook(CREATE)


def write_arrival(book: Lowering) -> None:
    if use := book.meanings.hooks.get(ARRIVAL):
        routine = Routine(book, ON_ARRIVAL, use.rule.span)
        routine.run_hook(ARRIVAL)
        routine.emit(Return())
        moves = [it for it in book.meanings.statements.values() if isinstance(it, Move)]
        book.detours = {move.target for move in moves if move.word != "goto"}


def arrive(routine: Routine) -> None:
    if ARRIVAL not in routine.book.meanings.hooks or routine.name == routine.book.meanings.death:
        return
    is_a_detour = routine.name in routine.book.detours
    with routine.when(Not(positive(DETOUR)) if is_a_detour else None):
        routine.emit(Call(ON_ARRIVAL, ""))
    if is_a_detour:
        routine.emit(Assign(DETOUR, ZERO))


def skip_arrival(routine: Routine, target: str) -> None:
    if target in routine.book.detours and target != routine.book.meanings.death:
        routine.emit(Assign(DETOUR, ONE))

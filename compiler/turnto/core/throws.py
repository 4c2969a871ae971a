"""Throwing the dice that an author wrote, and showing them."""

from turnto.core import prompts
from turnto.core.events import Fact, Told, as_dice
from turnto.core.instructions import Throw
from turnto.core.requests import Roll, Step, the_sum
from turnto.core.table import Table


def roll_of(table: Table, throw: Throw) -> Roll:
    return Roll(throw.count, throw.sides, the_sum) if throw.pool is None else throw.pool.roll(table, throw)


def make_throw(table: Table, throw: Throw) -> Step[None]:
    faces: list[int] = yield roll_of(table, throw)
    if throw.pool is None:
        table.state.slots[throw.slot] = sum(faces)
        if table.quiet and throw.caption is not None:
            return
        dice = as_dice(throw.sides, faces)
    else:
        dice = throw.pool.read(table, throw, faces)
    if throw.caption is not None:
        table.events.append(Told(prompts.phrase(table, throw.caption), dice, ""))
    elif not throw.quiet:
        facts: dict[str, Fact] = {"count": len(faces), "sides": throw.sides, "total": table.slot(throw.slot)}
        table.tell("throw" if throw.pool is None else "throw.pool", facts, dice)

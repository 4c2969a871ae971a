"""Each instruction's control flow, reads and writes, said once for all the analyses."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple, assert_never

from turnto.core import instructions as op
from turnto.core.expressions import Binary, Constant, Expr, Slot, operate
from turnto.core.instructions import Instruction, Place
from turnto.core.pools import Pool
from turnto.core.prompts import USE
from turnto.core.story import Story, Use
from turnto.graphs import distances


class Flow(NamedTuple):
    addresses: Sequence[int] = ()
    """Where play can go on in the same routine. For an `Offer`: below, then the exit's own code."""
    routines: Sequence[str] = ()
    """Those that it can turn to, or call."""
    conditions: Sequence[Expr] = ()
    values: Sequence[Expr] = ()
    """What it reads for play, and not for a text. What a rule or an effect reads is its own affair."""
    writes: Sequence[Place] = ()


def flow_of(story: Story, address: int, instruction: Instruction) -> Flow:
    below = [address + 1]
    match instruction:
        case op.Text() | op.Tell() | op.Choose():
            return Flow(below)
        case op.Offer():
            way = story.exits[instruction.exit]
            taken = [] if way.address is None else [way.address]
            return Flow(below + taken, [way.target], [] if way.condition is None else [way.condition])
        case op.Assign():
            return Flow(below, values=[instruction.value], writes=[instruction.place])
        case op.Throw():
            count = instruction.pool and instruction.pool.count
            written = [Slot(name) for name in ranges_of(instruction)]
            return Flow(below, values=[count] if count else [], writes=written)
        case op.Apply():
            return Flow(below, writes=instruction.changes)
        case op.Branch():
            return Flow([*below, instruction.otherwise], conditions=[instruction.condition])
        case op.Jump():
            return Flow([instruction.address])
        case op.Menu():
            tests = [test for pick in instruction.picks for test in (pick.shown, pick.enabled) if test]
            return Flow([pick.address for pick in instruction.picks], conditions=tests)
        case op.Question():
            return Flow(list(dict.fromkeys([*instruction.answers.values(), *below])))
        case op.AskNumber():
            return Flow(below, values=[instruction.low, instruction.high], writes=[Slot(instruction.slot)])
        case op.Play():
            return Flow(list(instruction.outcomes.values()), writes=instruction.changes)
        case op.Call():
            return Flow(below, [instruction.routine])
        case op.Goto(paragraph=target) | op.Perish(paragraph=target) | op.Return(to=target):
            return Flow(routines=[target] if target else [])
        case op.End() | op.Halt():
            return Flow()
        case _:
            assert_never(instruction)


def ranges_of(throw: op.Throw) -> dict[str, tuple[Expr, Expr]]:
    """The least and the most for each slot that it sets. Its own can take every value between."""
    pool = throw.pool or Pool()
    count: Expr = Constant(throw.count)
    if pool.count is not None:
        count = Binary("max", Binary("min", pool.count, count), Constant(0))
    kept = _folded("min", count, abs(pool.keep)) if pool.keep else count
    return {
        throw.slot: (
            _folded("*", kept, pool.first_face),
            _folded("*", kept, pool.first_face + throw.sides - 1),
        ),
        **{tally.slot: (Constant(0), count) for tally in pool.tallies},
        **({pool.doubles: (Constant(0), Constant(1))} if pool.doubles else {}),
    }


def ranges_by_doubles(throw: op.Throw) -> list[dict[str, tuple[Expr, Expr]]]:
    """The totals that come with each double, and those that come with none. Empty if that is not known."""
    pool, count = throw.pool, throw.count
    if pool is None or pool.keep or pool.count is not None or min(count, throw.sides) < 2:
        return []
    faces = range(pool.first_face, pool.first_face + throw.sides)
    ways = [(count * faces[0] + 1, count * faces[-1] - 1, 0), *((count * it, count * it, 1) for it in faces)]
    return [
        {throw.slot: (Constant(low), Constant(high)), pool.doubles: (Constant(alike), Constant(alike))}
        for low, high, alike in ways
    ]


def _folded(operator: str, left: Expr, right: int) -> Expr:
    if isinstance(left, Constant):
        return Constant(operate(operator, left.value, right))
    return Binary(operator, left, Constant(right))


def flows_of(story: Story, routine: str) -> list[Flow]:
    return [flow_of(story, *numbered) for numbered in enumerate(story.code[routine])]


def routine_of(use: Use) -> str:
    return f"@{USE}{use.item}"


def distances_to(story: Story, is_goal: Callable[[object], bool]) -> dict[str, int]:
    """The fewest links from each routine to one that holds such an instruction, conditions aside."""
    sources: dict[str, list[str]] = defaultdict(list)
    for routine in story.code:
        for flow in flows_of(story, routine):
            for target in flow.routines:
                sources[target].append(routine)
    goals = [routine for routine, code in story.code.items() if any(map(is_goal, code))]
    return distances(goals, sources.__getitem__)

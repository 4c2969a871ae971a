"""Dividing each variable's numbers into cells: ranges that the proof treats as one value.

A value that is only tested gets a cell between each two numbers that it is tested against. One that is
counted with also gets a cell for each number in a window around those. Any division is sound. Too coarse a
one makes a count imprecise, and then the proof can try again with a wider window.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import gcd

from turnto.algebra import parts_of
from turnto.analysis.proof.model.cfg import ControlFlowGraph, RangeAssignment
from turnto.analysis.proof.model.intervals import EVERYTHING, Interval, confine, estimate, hull
from turnto.analysis.proof.model.terms import COMPARISONS
from turnto.core import limits
from turnto.core.expressions import Binary, Constant, Expr, Slot

WIDEST = 4096
"""The most numbers of one variable that are told apart."""
NEARBY = 256
GROWTH = 8
WIDENING_DELAY = 3
"""How often a variable's bounds may move before it is taken to have none."""


@dataclass(frozen=True)
class Cells:
    starts: list[int]
    """The lowest number of each cell."""
    highest: int
    rough: bool = False
    """It wanted more cells than it could have."""

    def index(self, number: int) -> int:
        return max(bisect_right(self.starts, number) - 1, 0)

    def intervals(self) -> list[Interval]:
        ends = [start - 1 for start in self.starts[1:]] + [self.highest]
        return list(zip(self.starts, ends, strict=True))

    @property
    def bits(self) -> int:
        return (len(self.starts) - 1).bit_length()


class Partitioner:
    def __init__(self, cfg: ControlFlowGraph) -> None:
        self._cfg = cfg
        self._puts: dict[str, list[RangeAssignment]] = defaultdict(list)
        self._readers: dict[str, set[str]] = defaultdict(set)
        self._cuts: dict[str, set[int]] = defaultdict(set)
        for put in dict.fromkeys(put for edge in cfg.edges() for put in edge.puts):
            self._puts[put.variable].append(put)
            for name in put.reads():
                self._readers[name].add(put.variable)
            self._note_tests([put.low, put.high])
        tests = (test for edge in cfg.edges() for test in (edge.guard, edge.sure, edge.forced))
        self._note_tests(test for test in tests if not isinstance(test, Constant))
        self.bounds = self._find_bounds()

    def partition(self, name: str, precision: int = 0) -> Cells:
        low, high = self.bounds[name]
        cuts, rough = self._window(name, precision) if name in self._readers else (set(), False)
        return Cells(
            sorted({low} | {cut for cut in cuts | self._cuts[name] if low < cut <= high}), high, rough
        )

    def _window(self, name: str, precision: int) -> tuple[set[int], bool]:
        landmarks = self._landmarks(name)
        if name in self._cfg.vocabulary.stats:
            # A hero starts with any value, so counting it seldom settles anything at first.
            if not precision:
                return set(landmarks), False
            precision -= 1
        steps = self._steps(name)
        grain = max(gcd(*(_grain(end, name) for put in self._puts[name] for end in (put.low, put.high))), 1)
        low, high = min(landmarks) // grain, -(-max(landmarks) // grain)
        if high - low > WIDEST:
            near = {landmark + shift for landmark in landmarks for shift in (0, 1)}
            return near | {cut - step for cut in self._cuts[name] for step in steps}, True
        one_way = steps and (min(steps) >= 0 or max(steps) <= 0) and self._readers[name] == {name}
        margin = 0 if one_way else max((abs(step) // grain for step in steps), default=1)
        if precision:
            margin = (margin + high - low + 1) * GROWTH**precision
        margin = min(margin, (WIDEST - (high - low)) // 2)
        marks = [grain * multiple for multiple in range(low - margin, high + margin + 1)]
        return {*marks, *(mark + 1 for mark in marks[:-1])}, False

    def _landmarks(self, name: str) -> list[int]:
        """The numbers that it is set to and tested against, and those of what is worked out from it."""
        numbers = set(self._cuts[name])
        for reader in self._readers[name] - {name}:
            numbers.update(cut for cut in self._cuts[reader] if abs(cut) <= NEARBY)
        for put in self._puts[name]:
            low, high = self._estimate(put, self.bounds)
            if name not in put.reads() or high - low <= NEARBY:
                numbers.update([low, high + 1] if low < high else [low])
        low, high = self.bounds[name]
        within = [min(max(number, low), high + 1) for number in numbers if abs(number) < limits.NUMBER // 2]
        return within or [min(max(0, low), high)]

    def _steps(self, name: str) -> list[int]:
        """The least and the most that each of its own `+=` and `-=` adds. Of a vast step, only the sign."""
        steps: list[int] = []
        for part in (part for put in self._puts[name] for part in parts_of(put.high)):
            if isinstance(part, Binary) and part.operator in ("+", "-") and part.left == Slot(name):
                sign = 1 if part.operator == "+" else -1
                ends = estimate(part.right, self.bounds)
                steps += [sign * (end if abs(end) <= WIDEST else end // abs(end)) for end in ends]
        return steps

    def _note_tests(self, terms: Iterable[Expr]) -> None:
        for part in (part for term in terms for part in parts_of(term)):
            match part:
                case Binary(operator, Slot(name), Constant(value)) if operator in COMPARISONS:
                    if operator not in (">", "<="):
                        self._cuts[name].add(int(value))
                    if operator not in (">=", "<"):
                        self._cuts[name].add(int(value) + 1)

    def _find_bounds(self) -> dict[str, Interval]:
        """Interval analysis: widen the bounds until they hold, then narrow them."""
        bounds: dict[str, Interval] = {}
        moves: dict[str, int] = defaultdict(int)
        pending = dict.fromkeys(self._puts)
        while pending:
            name = next(iter(pending))
            del pending[name]
            known, found = bounds.get(name), self._reach(name, bounds)
            if found is None or (known is not None and hull(known, found) == known):
                continue
            moves[name] += 1
            if known is not None:
                low, high = EVERYTHING if moves[name] > WIDENING_DELAY else found
                found = low if found[0] < known[0] else known[0], high if found[1] > known[1] else known[1]
            bounds[name] = found
            pending.update(dict.fromkeys(sorted(self._readers.get(name, ()))))
        for name in [*self._puts] * 2:
            bounds[name] = self._reach(name, bounds) or EVERYTHING
        return bounds

    def _reach(self, name: str, bounds: Mapping[str, Interval]) -> Interval | None:
        ready = [put for put in self._puts[name] if all(read in bounds for read in put.reads())]
        return hull(*(self._estimate(put, bounds) for put in ready)) if ready else None

    def _estimate(self, put: RangeAssignment, bounds: Mapping[str, Interval]) -> Interval:
        interval = estimate(put.low, bounds)
        if put.high is not put.low:
            interval = hull(interval, estimate(put.high, bounds))
        return confine(interval, self._cfg.ranges.get(put.variable, EVERYTHING))


def _grain(term: Expr, name: str) -> int:
    """A number that divides the term, if it divides the variable `name`. 0 stands for any."""
    match term:
        case Constant(value):
            return int(value)
        case Binary("+" | "-" | "min" | "max", left, right):
            return gcd(_grain(left, name), _grain(right, name))
        case Binary("*", left, right):
            return _grain(left, name) * _grain(right, name)
        case _:
            return 0 if term == Slot(name) else 1

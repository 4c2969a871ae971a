"""A greedy search under one trained reader: at each step, the edit that does most for its size.

The figures most suspected are raced by successive halving: all play a few games, the better half play twice
as many, and so on. Edits that turn out needless are then taken back.
"""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from turnto.analysis.tuning.gaps import Gaps, distance, nearest_between, passes_the_aim
from turnto.analysis.tuning.order import FoeOrder
from turnto.analysis.tuning.suspects import Suspects
from turnto.analysis.tuning.trials import Comparison, Trial, Trials, share
from turnto.analysis.tuning.tunables import Tunables, Values
from turnto.progress import Advance

MOST_STEPS = 30
RACERS = 8
HEATS = 3
"""The most races that are run for one size of step."""
FEWEST_GAMES = 20
LONGEST_STRIDE = 24
"""In notches."""
WORTH_A_GUESS = 0.08
"""A distance from the aim."""
VERY_FAR, PART_WAY = 0.3, 0.6
"""A reader trained so far off plays badly near the aim, so its search leaves this share of the way."""
NOTCH_COST = 0.4
"""Beside 1 for each figure that is changed at all."""
LEAST_COST = 0.3
HOPELESS = 0.04
"""Below this share of victories, a lost game is also judged by how far it got."""
PROGRESS = 0.2
"""What that counts for, beside a victory."""


class Precision(NamedTuple):
    games: int
    """For each hero."""
    near: float
    """The search stops at this distance from the aim."""
    least_gain: float
    """An edit that does less may only have been lucky."""

    @property
    def well_off(self) -> float:
        """From this distance, a search that is stuck tries harder."""
        return self.near + self.least_gain


class Move(NamedTuple):
    values: Values
    tunable: int
    worth: float = 1


class Search:
    def __init__(
        self,
        tunables: Tunables,
        suspects: Suspects,
        comparison: Comparison,
        precision: Precision,
        tried: set[Values],
    ) -> None:
        self._tunables, self._comparison, self._precision = tunables.each, comparison, precision
        self._tried = tried
        """Editions known to miss with a reader of their own, whatever this one makes of them."""
        self._aims: dict[str, float] = {}
        self._order = FoeOrder(tunables)
        self._suspects = suspects
        self._seen: dict[Values, Gaps] = {}
        self._held: set[int] = set()
        self.overshoots: list[Move] = []
        """Steps of a single point that went past the aim."""

    def improved(self, values: Values, known: Gaps, advance: Advance) -> tuple[Values, Gaps]:
        """The `known` gaps are surer than this search's games, which only measure the change from them."""
        self._aims = {hero: share(trials) - known[hero] for hero, trials in self._trials(values).items()}
        enough = distance(known) * PART_WAY if distance(known) > VERY_FAR else self._precision.near

        def descended(values: Values) -> Values:
            for _ in range(MOST_STEPS):
                gaps = self._gaps(values)
                advance(max(0, 1 - distance(gaps) / max(distance(known), self._precision.near)))
                heats = self._heats(values, gaps) if distance(gaps) > enough else []
                better = next(filter(None, (self._race(values, heat) for heat in heats)), None)
                if better is None:
                    break
                values = better
            return values

        values = descended(values)
        gaps = self._gaps(values)
        if self.overshoots and distance(gaps) > enough and self._is_one_sided(gaps):
            # One figure is too coarse. Finer ones may yet reach the aim from its other side.
            beyond = min(self.overshoots, key=lambda move: self._cost(move.values))
            self._held.add(beyond.tunable)
            values = min(values, descended(beyond.values), key=lambda it: distance(self._gaps(it)))
        values = self._pruned(values)
        is_near = distance(self._gaps(values)) < WORTH_A_GUESS
        values = self._next_best(values) if values in self._tried and is_near else values
        return values, self._gaps(values)

    def _next_best(self, values: Values) -> Values:
        """This reader only stands in for each edition's own, with which a neighbour may hit the aim."""
        changed = [index for index, it in enumerate(self._tunables) if values[index] != it.value]
        neighbours = (self._order.moved(values, it, values[it] + step) for it in changed for step in (-1, 1))
        self._outcomes(values, [*filter(None, neighbours)], self._precision.games // 2)
        misses = {it: distance(gaps) for it, gaps in self._seen.items() if distance(gaps) < WORTH_A_GUESS}
        return min(
            misses, key=lambda it: misses[it] + self._cost(it) * self._precision.least_gain, default=values
        )

    def _heats(self, values: Values, gaps: Gaps) -> Iterator[list[Move]]:
        """Less likely figures, and then longer strides, are tried only while much is to be gained."""
        stride = max(0.5, min(3, 12 * distance(gaps)))
        suspects = self._suspects.ranked(values, gaps, self._trials(values))
        while stride <= LONGEST_STRIDE:
            moves = [move for index, way in suspects if (move := self._step(values, index, way * stride))]
            for first in range(0, min(len(moves), HEATS * RACERS), RACERS):
                yield moves[first : first + RACERS]
                if not self._is_one_sided(gaps) and distance(gaps) < 2 * self._precision.well_off:
                    return
            if not self._is_one_sided(gaps):
                return
            stride *= 2.5

    def _is_one_sided(self, gaps: Gaps) -> bool:
        return abs(fmean(gaps.values())) > self._precision.well_off

    def _step(self, values: Values, index: int, notches: float) -> Move | None:
        """A shorter one, if a pinned foe stands in the way."""
        value = self._tunables[index].stepped(values[index], notches)
        while value != values[index] and index not in self._held:
            if moved := self._order.moved(values, index, value):
                return Move(moved, index, self._suspects.worth(values, index, notches))
            value = values[index] + int((value - values[index]) / 2)
        return None

    def _race(self, values: Values, moves: list[Move]) -> Values | None:
        games, most = max(FEWEST_GAMES, self._precision.games // RACERS), self._precision.games
        while moves:
            outcomes = self._outcomes(values, [move.values for move in moves], games)
            gains = {
                it: self._promise(values, it, outcomes[it.values]) for it in moves if it.values in outcomes
            }
            moves = [move for move, gain in gains.items() if gain > self._precision.least_gain * games / most]
            moves.sort(key=lambda move: -gains[move] * move.worth / self._price(values, move))
            if games == most:
                break
            moves, games = moves[: max(1, len(gains) // 2)], min(2 * games + RACERS, most)
        return self._fitted(values, moves[0]) if moves else None

    def _promise(self, values: Values, move: Move, after: Gaps) -> float:
        """How much nearer it comes, on the way at least if it goes past the aim and can be shortened."""
        before, length = self._gaps(values), abs(move.values[move.tunable] - values[move.tunable])
        if not passes_the_aim(before, after):
            return distance(before) - distance(after)
        if length == 1:
            self.overshoots.append(move)
        return distance(before) - nearest_between(before, after, stops=min(length, 4))

    def _fitted(self, values: Values, move: Move) -> Values | None:
        """Bisects a step that goes past the aim."""
        found = {values: self._gaps(values)}
        short, long, edition = values[move.tunable], None, move.values
        while outcome := self._outcomes(values, [edition], self._precision.games):
            found |= outcome
            if passes_the_aim(found[values], found[edition]):
                long, beyond = edition[move.tunable], edition
            else:
                short = edition[move.tunable]
            if long is None or distance(found[edition]) <= self._precision.near:
                break
            if abs(long - short) < 2:
                self.overshoots.append(Move(beyond, move.tunable))
                break
            edition = self._order.moved(values, move.tunable, (short + long) // 2) or values
        best = min(found, key=lambda it: distance(found[it]))
        return best if distance(found[best]) < distance(found[values]) - self._precision.least_gain else None

    def _pruned(self, values: Values) -> Values:
        games, least_gain = self._precision.games, self._precision.least_gain
        limit = max(self._precision.near, distance(self._gaps(values)) + least_gain / 2)
        for index in range(len(values)):
            for undone in self._undoings(values, index):
                is_likely = self._is_within(limit + 2 * least_gain, values, undone, games // 4)
                if is_likely and self._is_within(limit, values, undone, games):
                    values = undone
                    break
        return values

    def _undoings(self, values: Values, index: int) -> Iterator[Values]:
        """All of an edit, then half. One that keeps readers away stays, though no game shows it."""
        it = self._tunables[index]
        paths = (trial.path for trials in self._trials(values).values() for trial in trials)
        if values[index] > it.value and all(map(it.paragraphs.isdisjoint, paths)):
            return
        for value in dict.fromkeys([it.value, it.value + round((values[index] - it.value) / 2)]):
            undone = self._order.moved(values, index, value)
            if undone and self._cost(undone) < self._cost(values):
                yield undone

    def _is_within(self, limit: float, values: Values, edition: Values, games: int) -> bool:
        return any(distance(gaps) <= limit for gaps in self._outcomes(values, [edition], games).values())

    def _outcomes(self, values: Values, editions: Sequence[Values], games: int) -> dict[Values, Gaps]:
        """Each one's games are paired with the first of the many that `values` has."""
        gaps, before = self._gaps(values), self._trials(values)
        played = self._comparison.play([it for it in editions if it not in self._tried], games, like=values)
        played = {it: after for it, after in played.items() if not _strands_readers(before, after)}
        for it, after in played.items():
            self._seen[it] = {hero: gaps[hero] + _gain(before[hero][:games], after[hero]) for hero in gaps}
        return {edition: self._seen[edition] for edition in played}

    def _price(self, values: Values, move: Move) -> float:
        return max(LEAST_COST, self._cost(move.values) - self._cost(values))

    def _cost(self, values: Values) -> float:
        changed = ((it, value) for it, value in zip(self._tunables, values, strict=True) if value != it.value)
        return sum(1 + NOTCH_COST * it.notches(value) for it, value in changed)

    def _trials(self, values: Values) -> Trials:
        return self._comparison.play([values], self._precision.games)[values]

    def _gaps(self, values: Values) -> Gaps:
        return {hero: share(trials) - self._aims[hero] for hero, trials in self._trials(values).items()}


def _strands_readers(before: Trials, after: Trials) -> bool:
    """Games must be lost by an ending, and not by getting stuck. A book may keep those that it has."""
    was, now = (any(it.stuck for trials in played.values() for it in trials) for played in (before, after))
    return now and not was


def _gain(before: Sequence[Trial], after: Sequence[Trial]) -> float:
    """In victories or, while there are next to none, in how far games get."""
    gain = share(after) - share(before)
    if max(share(before), share(after)) < HOPELESS:
        old, new = (fmean(len(set(it.path)) for it in trials) for trials in (before, after))
        gain += PROGRESS * (new - old) / max(old, new, 1)
    return gain

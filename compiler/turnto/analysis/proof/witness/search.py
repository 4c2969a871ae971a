"""Best-first search for a witness: a real game that reaches a goal. No error is reported without one."""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from heapq import heappop, heappush
from itertools import count
from random import Random

from turnto.analysis.budget import STEP, OverBudgetError
from turnto.analysis.proof.model.cfg import Kind, Node, Position, position_of
from turnto.analysis.proof.model.terms import names_in
from turnto.analysis.proof.symbolic.attractor import Attractor
from turnto.analysis.proof.symbolic.reachability import ReachableStates, Region, without
from turnto.analysis.proof.symbolic.refinement import OUT_OF_BUDGET, Refiner
from turnto.analysis.proof.witness.distance import Distance, GoalDistances, SureDistances
from turnto.analysis.proof.witness.successors import Successors
from turnto.analysis.proof.witness.trace import Trace, start_trace
from turnto.analysis.states import Freezer
from turnto.core import machine
from turnto.core.instructions import Play
from turnto.core.slots import HERO, USED
from turnto.core.table import Table
from turnto.parsing.book import Book
from turnto.parsing.lowering.opening import CREATE

OUTCOMES = {
    "victory": Kind.VICTORY,
    "dead-end": Kind.DEAD_END,
    "soft-lock": Kind.SOFT_LOCK,
    "no-call": Kind.NO_CALL,
}
SEARCH = 4
"""One search may spend this many times the work of a question."""
EFFORT = 6000
"""The machine's steps that a search may take, besides so many for each paragraph of the way."""
EFFORT_A_PARAGRAPH = 100
STATES = 400
"""The search for the shortest way gives up after so many, besides so many for each paragraph of the way."""
STATES_A_PARAGRAPH = 5
ROLLED_HEROES = 4
RETRY = 0.125
"""What trying a rule once more with other dice is reckoned to cost, in paragraphs."""
IDLING = 2
"""The same for an action on the sheet that seems not to help, lest every mix of them be tried first."""
ROLLING_UP = 0.001
"""What each die thrown for a new hero is reckoned to cost, so that a short way has a plain hero."""
GREEDY_WEIGHT = 8
MOST_RETRIES = 120
"""A greedy search gives up at a rule that it has tried so often. Another hero may do better."""


@dataclass(order=True)
class QueueEntry:
    """A trace waiting to be taken further, the most promising first."""

    priority: tuple[float, int, int, int]
    trace: Trace = field(compare=False)
    distance: Distance = field(compare=False)
    sure: bool = field(compare=False, default=True)
    """Otherwise it lies beyond the known distances, and its distance is the best that it can be."""
    tries: int = field(compare=False, default=0)


class WitnessSearch:
    def __init__(self, book: Book, refiner: Refiner, space: ReachableStates, goal: Region) -> None:
        self.book = book
        self.space = space
        self.goal = goal
        self._refiner = refiner
        self._stops = {(node.kind, node.position.routine) for node in goal}
        self._slots: dict[Node, list[str]] = {}
        self._seeds = count()

    def find(self) -> Trace | None:
        """With a ready-made hero if one will do. The shortest trace if it is soon found, or else any."""
        heroes = [HERO + hero for hero in self.book.story.heroes if not self.book.meanings.party]
        rolled = [CREATE if heroes else ""] * (ROLLED_HEROES if self.book.setup.creation else 0)
        try:
            with self._refiner.meter.at_most(SEARCH * self._refiner.work):
                for starts in filter(None, [heroes, rolled] if heroes or rolled else [[""]]):
                    if (trace := self._find_with(starts)) is not None:
                        return trace
        except OUT_OF_BUDGET:
            pass
        return None

    def _find_with(self, starts: list[str]) -> Trace | None:
        """Each start is the key that picks a hero, or nothing if the book leaves no choice."""
        nearest = GoalDistances(self.space, self.goal)
        with suppress(OverBudgetError), self._refiner.meter.at_most(self._refiner.work / 2):
            shortest = self._attempt(nearest, 1)
            if (trace := shortest.run(starts)) is not None or shortest.exhausted:
                return trace
            for start in dict.fromkeys(starts):
                if (trace := self._attempt(nearest, GREEDY_WEIGHT).run([start])) is not None:
                    return trace
        traces = (self._attempt(self._surest, GREEDY_WEIGHT).run([start]) for start in starts)
        return next(filter(None, traces), None)

    def _attempt(self, distances: GoalDistances | SureDistances, weight: int) -> "_BestFirst":
        sheet_matters = any(edge.sheet for edge in self.space.cfg.edges())
        return _BestFirst(
            self, distances, Successors(self.book, Random(next(self._seeds)), sheet_matters), weight
        )

    @cached_property
    def _surest(self) -> SureDistances:
        attractor = Attractor(self.space, self.goal)
        while not attractor.has_start:
            if not (frontier := attractor.frontier(without(self.space.reached, attractor.region))):
                break
            attractor.trust(frontier)
        return SureDistances(attractor)

    @cached_property
    def slot_formulas(self) -> list[str]:
        """The formulas that read more than the heroes, and so may differ where the heroes do not."""
        vocabulary = self.space.cfg.vocabulary
        return [name for name, it in vocabulary.formulas.items() if {*names_in(it)} - vocabulary.stats.keys()]

    def has_arrived(self, table: Table) -> bool:
        state = table.state
        if machine.is_over(table):
            return (OUTCOMES.get(state.ending or state.halt), state.frame.routine) in self._stops
        node = self.node_of(table)
        if node not in self.goal or node.kind in OUTCOMES.values():
            return False
        return self.goal[node].eval(self.space.bits_of(table, node))

    def slots_at(self, node: Node) -> list[str]:
        if node not in self._slots:
            self._slots[node] = self.space.liveness.names(self.space.liveness.at[node])
        return self._slots[node]

    def node_of(self, table: Table) -> Node | None:
        return self.space.cfg.at.get(position_of(table.state))


class _BestFirst:
    def __init__(
        self,
        search: WitnessSearch,
        distances: GoalDistances | SureDistances,
        successors: Successors,
        weight: int,
    ) -> None:
        self._distances = distances
        self._search = search
        self._successors = successors
        self._weight = weight
        self._queue: list[QueueEntry] = []
        self._seen: dict[Hashable, int] = {}
        self._freezer = Freezer()
        self._ordinals = count()
        self._effort = self._expanded = 0
        self._retries = Counter[Position]()
        self.exhausted = False
        """Every way was tried."""

    def run(self, starts: list[str]) -> Trace | None:
        search = self._search
        start = start_trace(search.book, search.has_arrived)
        self._consider(start, Distance(0, 0))
        while self._queue and self._may_go_on():
            entry = heappop(self._queue)
            if search.has_arrived(entry.trace.table):
                return entry.trace
            if entry.tries and self._is_tried_too_often(entry.trace):
                return None
            if entry.sure:
                self._expand(entry, starts)
            elif entry.distance.paragraphs < self._distances.radius or self._distances.expand():
                self._place(entry.trace, entry.distance)
        self.exhausted = not self._queue
        return None

    def _is_tried_too_often(self, trace: Trace) -> bool:
        position = position_of(trace.table.state)
        self._retries[position] += isinstance(machine.current(trace.table), Play)
        return self._weight > 1 and self._retries[position] > MOST_RETRIES

    def _may_go_on(self) -> bool:
        radius = self._distances.radius
        if self._weight == 1 and self._expanded > STATES + STATES_A_PARAGRAPH * radius:
            return False
        return self._effort < EFFORT + EFFORT_A_PARAGRAPH * radius

    def _expand(self, entry: QueueEntry, starts: list[str]) -> None:
        successors = self._successors.further if entry.tries else self._successors.first
        forked = False
        self._expanded += 1
        for trace in successors(entry.trace):
            forked = True
            self._effort += trace.steps
            self._search.space.encoding.budget.spend(
                STEP * (4 + 3 * trace.work) + len(trace.table.state.slots)
            )
            chosen = next(iter(trace.segment.keys), "") if not entry.trace.length else ""
            if "" in starts or chosen in starts or not (chosen.startswith(HERO) or chosen == CREATE):
                self._consider(trace, entry.distance)
        if forked:
            self._push(entry.trace, entry.distance, tries=entry.tries + 1)

    def _consider(self, trace: Trace, inherited: Distance) -> None:
        table = trace.table
        if self._search.has_arrived(table):
            self._push(trace, Distance(0, 0))
        elif not machine.is_over(table):
            identity = self._identity(table)
            if trace.length < self._seen.get(identity, trace.length + 1):
                self._seen[identity] = trace.length
                self._place(trace, inherited)

    def _place(self, trace: Trace, inherited: Distance) -> None:
        """Where the graph has no node, as in the use of an item that changes nothing, the distance stays."""
        search = self._search
        node = search.node_of(trace.table)
        distance: Distance | None = inherited
        if node is not None:
            distance = self._distances.distance(node, search.space.bits_of(trace.table, node))
        if trace.on_the_sheet and distance is not None and distance >= inherited:
            trace.idle_actions += 1
        self._push(trace, distance or Distance(self._distances.radius, 1 << 62), sure=distance is not None)

    def _push(self, trace: Trace, distance: Distance, sure: bool = True, tries: int = 0) -> None:
        health = trace.book.setup.health
        cost = trace.length + self._weight * (
            distance.paragraphs + RETRY * tries + IDLING * trace.idle_actions
        )
        if self._weight == 1:
            cost += ROLLING_UP * trace.opening_dice
        strength = int(trace.table.stat(health, "")) if health else 0
        priority = (cost, distance.order, -strength, next(self._ordinals))
        heappush(self._queue, QueueEntry(priority, trace, distance, sure, tries))

    def _identity(self, table: Table) -> Hashable:
        state = table.state
        frames = tuple(map(self._freezer.frame, [*state.callers, state.frame]))
        return frames, tuple(map(self._freezer.hero, state.party)), tuple(self._values(table))

    def _values(self, table: Table) -> Iterator[object]:
        search = self._search
        node = search.node_of(table)
        if node is None:
            yield from table.state.slots.items()
            return
        live, vocabulary = search.slots_at(node), search.space.cfg.vocabulary
        yield tuple(map(table.state.slots.get, live))
        yield from (vocabulary.read(name, table) for name in search.slot_formulas if name in live)
        for use in table.story.uses:
            yield table.count(use.item), table.slot(USED + use.item)

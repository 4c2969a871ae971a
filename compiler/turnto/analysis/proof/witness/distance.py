"""How far each state lies from a goal, worked out backwards and only as far as is asked."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from turnto.analysis.proof.model.cfg import Edge, Node
from turnto.analysis.proof.symbolic.attractor import Attractor, first_holding
from turnto.analysis.proof.symbolic.encoding import States
from turnto.analysis.proof.symbolic.reachability import ReachableStates, Region

STEPS_A_PARAGRAPH = 8
"""Roughly, in an attractor."""


class Distance(NamedTuple):
    paragraphs: float
    """The fewest that are still to be entered."""
    order: int
    """Every state but the goal's has a successor of lower order, also within one paragraph."""


class GoalDistances:
    def __init__(self, space: ReachableStates, goal: Region) -> None:
        self._space = space
        self._layers: dict[Node, list[tuple[States, Distance]]] = defaultdict(list)
        self._next = dict(goal)
        self._order = 0
        self.radius = 0
        """Every state nearer than this has its distance."""

    def distance(self, node: Node, bits: list[tuple[int, bool]]) -> Distance | None:
        return first_holding(self._layers.get(node, []), bits)

    def expand(self) -> bool:
        """Take in the states that lie one paragraph farther. False if there are none."""
        pending, self._next = self._next, {}
        if not pending:
            return False
        while pending:
            node = next(iter(pending))
            fresh = self._admit(node, pending.pop(node))
            if not fresh.satisfiable():
                continue
            for edge, states in self._before(node, fresh):
                waiting = self._next if edge.enters else pending
                waiting[edge.source] = states | waiting.get(edge.source, states)
        self.radius += 1
        return True

    def _before(self, node: Node, states: States) -> Iterator[tuple[Edge, States]]:
        reached = self._space.reached
        for edge in self._space.arrivals(node, reached):
            yield edge, self._space.before(edge, states) & reached[edge.source]

    def _admit(self, node: Node, states: States) -> States:
        layers = self._layers[node]
        known = layers[-1][0] if layers else self._space.encoding.nothing
        fresh = states & ~known
        if fresh.satisfiable():
            self._order += 1
            layers.append((known | fresh, Distance(self.radius, self._order)))
        return fresh


class SureDistances:
    """Points to a way that is open whatever is hidden, not to the shortest: its distances are rough."""

    def __init__(self, attractor: Attractor) -> None:
        self._attractor = attractor
        self.radius = attractor.steps // STEPS_A_PARAGRAPH + 1

    def distance(self, node: Node, bits: list[tuple[int, bool]]) -> Distance | None:
        layer = self._attractor.layer_of(node, bits)
        return None if layer is None else Distance(layer / STEPS_A_PARAGRAPH, layer)

    def expand(self) -> bool:
        return False

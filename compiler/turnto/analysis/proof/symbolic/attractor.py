"""The states from which a reader can surely reach a goal, whatever the hidden variables hold.

It is the attractor of a game in which the reader picks edges and dice, and an opponent picks all that the
abstraction does not know. So it holds no more than the machine can do, and perhaps less.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from typing import TypeVar

from turnto.analysis.proof.model.cfg import Edge, Node
from turnto.analysis.proof.model.terms import FALSE, TRUE
from turnto.analysis.proof.symbolic.bdd import Bdd
from turnto.analysis.proof.symbolic.encoding import Condition, States
from turnto.analysis.proof.symbolic.reachability import Passable, ReachableStates, Region, any_edge, grow

Label = TypeVar("Label")


class Attractor:
    def __init__(
        self,
        space: ReachableStates,
        goal: Region,
        passable: Passable = any_edge,
        doomed: Region | None = None,
    ) -> None:
        """A rule is taken to give any result that the reader hopes for, unless `doomed` is given.

        Then only what is sure counts, but a rule's other results may be `doomed` states, which soon die.
        """
        self.space = space
        self.region: Region = {}
        self._layers: dict[Node, list[tuple[States, int]]] = defaultdict(list)
        """How each node's set grew, and at which step."""
        self.steps = 0
        self.trusted: dict[Edge, None] = {}
        """The edges that are taken to do whatever they may."""
        self.strict = doomed is not None
        self._doomed = doomed or {}
        self._passable = passable
        self._open: dict[Node, Condition] = {}
        """Where some edge leads in, given the bits of the undecided tests; and those bits."""
        self.extend(goal)

    @property
    def has_start(self) -> bool:
        return self.space.cfg.start in self.region

    def layer_of(self, node: Node, bits: list[tuple[int, bool]]) -> int | None:
        """The step that found this state. Outside the goal, each can go on to one found earlier."""
        return first_holding(self._layers.get(node, []), bits)

    def extend(self, goal: Region) -> None:
        self._spread([node for node, states in goal.items() if self._admit(node, states)])

    def trust(self, edges: Iterable[Edge]) -> None:
        fresh = dict.fromkeys(edges)
        self.trusted |= fresh
        self._spread(edge.target for edge in fresh if edge.target in self.region)

    def frontier(self, outside: Region) -> list[Edge]:
        """The edges that may lead in from those states, but not surely. The sheet is the last resort."""
        space = self.space
        edges = [
            edge
            for node, states in outside.items()
            for edge in node.edges
            if edge.target in self.region and self._passable(edge) and not space.is_left_out(edge)
            if (space.before(edge, self.region[edge.target]) & states).satisfiable()
        ]
        return [edge for edge in edges if not edge.sheet] or edges

    def _spread(self, nodes: Iterable[Node]) -> None:
        space, queued = self.space, set(nodes)
        pending = sorted(-node.rank for node in queued)
        while pending:
            node = space.cfg.nodes[-heappop(pending)]
            queued.remove(node)
            for edge in space.arrivals(node, space.reached, self._passable):
                source, reached = edge.source, space.reached[edge.source]
                if self.region.get(source) == reached:
                    continue
                if self._admit(source, self._leading_in(edge) & reached) and source not in queued:
                    queued.add(source)
                    heappush(pending, -source.rank)

    def _admit(self, node: Node, states: States) -> bool:
        if not grow(self.region, node, states):
            return False
        self.steps += 1
        self._layers[node].append((self.region[node], self.steps))
        return True

    def _leading_in(self, edge: Edge) -> States:
        """Where some edge of the source surely leads in, now that this edge's target has more states."""
        space, encoding = self.space, self.space.encoding
        if edge in self.trusted:
            return space.before(edge, self.region[edge.target])
        holds, unknowns = space.transition(edge).condition
        if self.strict and edge.sure is not TRUE:
            sure = encoding.condition(edge.sure)
            holds, unknowns = holds & sure.holds, unknowns & sure.unknowns
        ways = [(holds & self._into(edge), unknowns)]
        if self.strict and edge.forced is not FALSE:
            ways += self._by_force(edge.source)
        leading_in, unknowns = self._open.get(edge.source, (encoding.nothing, encoding.everything))
        for states, bits in ways:
            leading_in, unknowns = leading_in | states, unknowns & bits
        self._open[edge.source] = Condition(leading_in, unknowns)
        return self._open[edge.source].surely()

    def _into(self, edge: Edge) -> States:
        goal = self.region[edge.target]
        if edge.target in self._doomed and not all(put.sure for put in edge.puts):
            return self._into_or_doomed(edge) & self.space.before(edge, goal)
        return self.space.surely_into(edge, goal, self.strict)

    def _into_or_doomed(self, edge: Edge) -> States:
        nothing = self.space.encoding.nothing
        states = self.region.get(edge.target, nothing) | self._doomed.get(edge.target, nothing)
        return self.space.surely_into(edge, states, strict=True)

    def _by_force(self, node: Node) -> Iterator[tuple[Bdd, Bdd]]:
        """Where a rule must take one of some edges: each leads in or to death, and one may lead in."""
        space, encoding = self.space, self.space.encoding
        some, every, unknowns = encoding.nothing, encoding.everything, encoding.everything
        for edge in (edge for edge in node.edges if edge.forced is not FALSE):
            guard, forced = space.transition(edge).condition, encoding.condition(edge.forced)
            is_open, unknowns = guard.holds & forced.holds, unknowns & guard.unknowns & forced.unknowns
            some |= is_open & space.before(edge, self.region.get(edge.target, encoding.nothing))
            every &= ~is_open | self._into_or_doomed(edge)
        yield some & every, unknowns


def first_holding(layers: list[tuple[States, Label]], bits: list[tuple[int, bool]]) -> Label | None:
    """The label of the first of some growing sets that holds this state."""
    index = bisect_left(layers, True, key=lambda layer: layer[0].eval(bits))
    return layers[index][1] if index < len(layers) else None

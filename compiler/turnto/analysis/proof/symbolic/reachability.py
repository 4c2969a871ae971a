"""Every state that a reader may be in, as a set at each node of the control flow graph."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property
from heapq import heappop, heappush
from typing import TypeAlias

from turnto.analysis.proof.model.cfg import Edge, Kind, Node
from turnto.analysis.proof.symbolic.abstraction import Abstraction
from turnto.analysis.proof.symbolic.encoding import States
from turnto.graphs import fixed_point

Region: TypeAlias = dict[Node, States]
"""Nodes with no state are left out."""
Passable: TypeAlias = Callable[[Edge], bool]


def any_edge(edge: Edge) -> bool:
    return True


def alive(edge: Edge) -> bool:
    """Leaves out the way from a death by the rules to the `death` paragraph."""
    return edge.source.kind is not Kind.DEATH


class ReachableStates(Abstraction):
    """They hold all that the machine can do, and perhaps more."""

    @cached_property
    def reached(self) -> Region:
        return self.forward({self.cfg.start: self.encoding.everything})

    def forward(self, sources: Region, passable: Passable = any_edge) -> Region:
        """All that the sources lead to, themselves included.

        Settling a loop before going on keeps the diagrams small, but settling each of many tangled loops
        anew for every other takes for ever. So a way back that was taken often waits for the next lap.
        """
        region = dict(sources)
        pending = sorted((0, node.rank) for node in sources)
        queued = set(sources)
        taken: Counter[tuple[int, Edge]] = Counter()
        while pending:
            lap, rank = heappop(pending)
            node = self.cfg.nodes[rank]
            queued.remove(node)
            for edge in node.edges:
                if self.is_left_out(edge) or not passable(edge):
                    continue
                target, states = edge.target, self.after(edge, region[node])
                if self.may_repeat(edge):
                    grow(region, node, states)
                if not grow(region, target, states) or target in queued:
                    continue
                waits = False
                if edge.enters and target.rank <= rank:
                    taken[lap, edge] += 1
                    waits = taken[lap, edge] > 2 << lap
                queued.add(target)
                heappush(pending, (lap + waits, target.rank))
        return region

    def backward(self, targets: Region, within: Region, passable: Passable = any_edge) -> Region:
        """The part of `within` that may lead to the targets."""
        region = dict(targets)

        def spread(node: Node) -> Iterator[Node]:
            for edge in self.arrivals(node, within, passable) if node in region else ():
                if region.get(edge.source) != within[edge.source] and grow(
                    region, edge.source, self.before(edge, region[node]) & within[edge.source]
                ):
                    yield edge.source

        fixed_point(sorted(within | targets, key=lambda node: node.rank), spread)
        return region

    def arrivals(self, node: Node, within: Region, passable: Passable = any_edge) -> list[Edge]:
        return [
            edge
            for edge in node.arrivals
            if edge.source in within and not self.is_left_out(edge) and passable(edge)
        ]

    def reached_of(self, kinds: Collection[Kind]) -> Region:
        return {node: states for node, states in self.reached.items() if node.kind in kinds}

    def is_exact(self) -> bool:
        """Whether the cells decide every test and every sum that a reader meets."""
        for edge in (edge for node in self.reached for edge in node.edges):
            transition = self.transition(edge)
            if transition.condition.unknowns != self.encoding.everything:
                return False
            if any(each.certain != each.possible for _, each in transition.assignments):
                states = self.taking(edge)
                for _, assignment in transition.assignments:
                    self.charge(states, 1)
                    if (states & assignment.possible & ~assignment.certain).satisfiable():
                        return False
                    states = assignment.after(states)
        return True

    def taking(self, edge: Edge) -> States:
        """The states in which a reader may take it."""
        return self.reached.get(edge.source, self.encoding.nothing) & self.transition(edge).guard


def grow(region: Region, node: Node, states: States) -> bool:
    """Whether any of them was new."""
    known = region.get(node)
    grown = states if known is None else known | states
    if grown == known or not grown.satisfiable():
        return False
    region[node] = grown
    return True


def without(region: Region, removed: Mapping[Node, States]) -> Region:
    rest = {
        node: states if node not in removed else states & ~removed[node]
        for node, states in region.items()
        if removed.get(node) != states
    }
    return {node: states for node, states in rest.items() if states.satisfiable()}


def at_tops(region: Region) -> Region:
    """Where the reader has just turned to a paragraph."""
    return {node: states for node, states in region.items() if node.is_top_of_paragraph}

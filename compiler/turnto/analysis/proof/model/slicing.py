"""Forgetting what nothing later reads."""

from collections.abc import Iterable

from turnto.analysis.proof.model.cfg import ControlFlowGraph, Edge, Kind, Node, RangeAssignment, link_up
from turnto.graphs import fixed_point


class Liveness:
    """The variables whose value can still decide where play goes, as a bit for each."""

    def __init__(self, cfg: ControlFlowGraph) -> None:
        self._bits: dict[str, int] = {}
        self._names: list[str] = []
        self._tested = {edge: self.mask(edge.tests()) for edge in cfg.edges()}
        self._moves = {
            edge: [(put, self.mask([put.variable]), self.mask(put.reads())) for put in reversed(edge.puts)]
            for edge in cfg.edges()
            if edge.puts
        }
        self.at = dict.fromkeys(cfg.nodes, 0)
        fixed_point(cfg.nodes, self._update)

    def mask(self, names: Iterable[str]) -> int:
        mask = 0
        for name in names:
            if name not in self._bits:
                self._bits[name] = 1 << len(self._names)
                self._names.append(name)
            mask |= self._bits[name]
        return mask

    def names(self, mask: int) -> list[str]:
        names = []
        while mask:
            lowest = mask & -mask
            names.append(self._names[lowest.bit_length() - 1])
            mask ^= lowest
        return names

    def puts(self, edge: Edge) -> list[RangeAssignment]:
        """Those that something reads afterwards."""
        needed = []
        live = self.at[edge.target]
        for put, written, read in self._moves.get(edge, ()):
            if live & written:
                live = live & ~written | read
                needed.append(put)
        return needed[::-1]

    def _before(self, edge: Edge) -> int:
        live = self.at[edge.target]
        for _, written, read in self._moves.get(edge, ()):
            if live & written:
                live = live & ~written | read
        return live | self._tested[edge]

    def _update(self, node: Node) -> list[Node]:
        known = self.at[node]
        for edge in node.edges:
            self.at[node] |= self._before(edge)
        return [] if self.at[node] == known else [edge.source for edge in node.arrivals]


def prune(cfg: ControlFlowGraph) -> Liveness:
    """Drop the assignments that nothing reads, and the conditions that only choose between texts."""
    while True:
        liveness = Liveness(cfg)
        for edge in cfg.edges():
            if edge.puts:
                edge.puts = liveness.puts(edge)
        straightened = [_straighten(node) for node in reversed(cfg.nodes) if node.kind is Kind.BRANCH]
        if not any(straightened):
            return liveness
        cfg.nodes = link_up(cfg.start)
        kept = set(cfg.nodes)
        cfg.at = {position: node for position, node in cfg.at.items() if node in kept}


def _straighten(branch: Node) -> bool:
    first, second = branch.edges
    if not (_is_idle(first) and _is_idle(second)) or _landing(first) is not _landing(second):
        return False
    branch.kind, branch.edges = Kind.STEP, [Edge(branch, _landing(first))]
    return True


def _is_idle(edge: Edge) -> bool:
    return edge.keeps_calls and not (edge.puts or edge.enters or edge.progress)


def _landing(edge: Edge) -> Node:
    """The first node after it at which anything happens."""
    node = edge.target
    while node.kind is Kind.STEP and _is_idle(node.edges[0]) and node.edges[0].target.rank > node.rank:
        node = node.edges[0].target
    return node

"""The loops that never lead out."""

from collections.abc import Iterator

from turnto.analysis.proof.model.cfg import STOPS, Edge, Kind, Node
from turnto.analysis.proof.symbolic.encoding import States
from turnto.analysis.proof.symbolic.reachability import ReachableStates, Region, alive, without
from turnto.core.prompts import USE
from turnto.graphs import fixed_point


def closed_loops(space: ReachableStates, caught: Region) -> Iterator[Region]:
    """For each loop among states that cannot end the game alive, the states at its nodes."""
    caught = lasting(space, caught)
    while caught:
        loop = {node: caught[node] for node in _innermost(space, caught)}
        yield loop
        caught = without(caught, space.backward(loop, caught, alive))


def lasting(space: ReachableStates, region: Region) -> Region:
    """The states from which play may stay in the region for ever, or come to an ending in it.

    To put off a way on by drinking tea, or by changing weapons, is not to be in a loop.
    """
    region = dict(region)

    def narrow(node: Node) -> list[Node]:
        if node not in region or node.kind in STOPS:
            return []
        going_on = space.encoding.nothing
        for edge in node.edges:
            if edge.target in region and alive(edge) and not edge.sheet and not space.is_left_out(edge):
                states = space.before(edge, region[edge.target]) & region[node]
                going_on |= states & ~_with_a_way_on(space, node) if _uses_item(edge) else states
                if going_on == region[node]:
                    return []
        # An action on the sheet is no way of staying, but it may open one.
        actions, known = [edge for edge in node.edges if edge.sheet], None
        while actions and going_on != known:
            known = going_on
            for edge in actions:
                going_on |= space.before(edge, going_on) & region[node]
        if going_on == region[node]:
            return []
        region[node] = going_on
        if not going_on.satisfiable():
            del region[node]
        return [edge.source for edge in node.arrivals]

    fixed_point(sorted(region, key=lambda node: node.rank), narrow)
    return region


def _uses_item(edge: Edge) -> bool:
    _, routine, address = edge.target.position
    return edge.source.kind is Kind.PROMPT and routine.startswith(f"@{USE}") and address == 0


def _with_a_way_on(space: ReachableStates, prompt: Node) -> States:
    states = space.encoding.nothing
    for edge in prompt.edges:
        if not edge.sheet and not _uses_item(edge):
            states |= space.transition(edge).condition.surely()
    return states


def _innermost(space: ReachableStates, caught: Region) -> Region:
    """States that all lead to each other, and to no other that is caught."""
    candidates = caught
    while True:
        node = max(candidates, key=lambda each: each.rank)
        pivot = {node: space.encoding.one_of(candidates[node], space.live_at(node))}
        ahead = space.forward(pivot, lambda edge: alive(edge) and edge.target in caught)
        ahead = without(ahead, without(ahead, caught))
        candidates = without(ahead, space.backward(pivot, ahead, alive))
        if not candidates:
            return ahead

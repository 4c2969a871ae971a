"""Circular quests: things that can each be gained only by a reader who has the next."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from turnto.analysis.proof.model.cfg import Edge
from turnto.analysis.proof.model.intervals import NO, estimate, truth
from turnto.analysis.proof.model.terms import names_in
from turnto.analysis.proof.symbolic.reachability import ReachableStates
from turnto.graphs import distances


class Need(NamedTuple):
    """The paragraph gives one variable, and the way there needs the other."""

    paragraph: str
    gives: str
    needs: str


def circle(space: ReachableStates, goal: list[Edge]) -> list[Need]:
    """One that stands between every reader and those edges, which none can take. Empty if there is none."""
    givers: dict[str, list[Edge]] = defaultdict(list)
    for edge in space.cfg.edges():
        for put in edge.puts:
            if put.variable in space.precision and estimate(put.high, {put.variable: NO})[1] > 0:
                givers[put.variable].append(edge)
    lacking = {name for name, edges in givers.items() if not any(_is_open(space, edge) for edge in edges)}
    needs = {
        name: [
            Need(edge.source.paragraph, name, needed)
            for edge in givers[name]
            for needed in _needed(space, [edge], lacking)
        ]
        for name in lacking
    }

    def following(name: str) -> list[str]:
        return [need.needs for need in needs[name]]

    for first in distances(_needed(space, goal, lacking), following):
        if first in distances(following(first), following):
            found: list[Need] = []
            while not found or found[-1].needs != first:
                onward = needs[found[-1].needs if found else first]
                found.append(
                    min(onward, key=lambda need: distances([need.needs], following).get(first, len(needs)))
                )
            return found
    return []


def _is_open(space: ReachableStates, edge: Edge) -> bool:
    return space.taking(edge).satisfiable()


def _needed(space: ReachableStates, edges: Iterable[Edge], lacking: set[str]) -> Iterator[str]:
    """What is lacked by the readers who get nearest to the edges."""

    def leading_to(edge: Edge) -> list[Edge]:
        return [] if edge.source in space.reached else edge.source.arrivals

    for edge in distances(edges, leading_to):
        if edge.source in space.reached:
            tested = (name for name in names_in(edge.guard) if name in lacking)
            yield from (name for name in tested if truth(estimate(edge.guard, {name: NO})) == NO)

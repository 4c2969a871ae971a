"""Walks over any graph. Importing networkx would take longer than checking most books."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from sys import maxsize
from typing import TypeVar

Vertex = TypeVar("Vertex", bound=Hashable)
Successors = Callable[[Vertex], Iterable[Vertex]]


def distances(roots: Iterable[Vertex], successors: Successors[Vertex]) -> dict[Vertex, int]:
    """Breadth first: all that the roots lead to, with the fewest edges to each."""
    found = dict.fromkeys(roots, 0)
    queue = list(found)
    for vertex in queue:
        for successor in successors(vertex):
            if successor not in found:
                found[successor] = found[vertex] + 1
                queue.append(successor)
    return found


def components(
    roots: Iterable[Vertex], successors: Successors[Vertex], postorder: list[Vertex] | None = None
) -> list[list[Vertex]]:
    """Tarjan's strongly connected components, later ones first. Fills `postorder` on the way."""
    found: list[list[Vertex]] = []
    low: dict[Vertex, int] = {}
    stack: list[Vertex] = []

    def visit(vertex: Vertex) -> tuple[Vertex, int, Iterator[Vertex]]:
        low[vertex] = len(stack)
        stack.append(vertex)
        return vertex, low[vertex], iter(successors(vertex))

    for root in roots:
        trail = [] if root in low else [visit(root)]
        while trail:
            vertex, rank, targets = trail[-1]
            for target in targets:
                if target not in low:
                    trail.append(visit(target))
                    break
                low[vertex] = min(low[vertex], low[target])
            else:
                trail.pop()
                if postorder is not None:
                    postorder.append(vertex)
                if low[vertex] < rank:
                    low[trail[-1][0]] = min(low[trail[-1][0]], low[vertex])
                else:
                    found.append(stack[rank:])
                    low.update(dict.fromkeys(found[-1], maxsize))
                    del stack[rank:]
    return found


def reverse_postorder(roots: Iterable[Vertex], successors: Successors[Vertex]) -> list[Vertex]:
    """Loops aside, every edge leads to a later vertex."""
    finished: list[Vertex] = []
    components(roots, successors, finished)
    return finished[::-1]


def fixed_point(vertices: Sequence[Vertex], update: Successors[Vertex]) -> None:
    """Update each vertex, the last first, and again each that an update gives back as out of date."""
    ranks = {vertex: rank for rank, vertex in enumerate(vertices)}
    pending = list(range(1 - len(vertices), 1))
    queued = set(vertices)
    while pending:
        vertex = vertices[-heappop(pending)]
        queued.remove(vertex)
        for stale in update(vertex):
            if stale not in queued and stale in ranks:
                queued.add(stale)
                heappush(pending, -ranks[stale])

"""Loops that ask the reader nothing. One that does end may still take longer than the machine allows."""

from collections.abc import Iterator
from dataclasses import replace

from turnto.algebra import parts_of
from turnto.analysis import faults
from turnto.analysis.proof.explanations import replayed
from turnto.analysis.proof.model.cfg import Edge, Kind, Node
from turnto.analysis.proof.model.intervals import EVERYTHING
from turnto.analysis.proof.model.trends import DOWN, UP, Trends
from turnto.analysis.proof.symbolic.reachability import at_tops
from turnto.analysis.proof.symbolic.refinement import Refiner
from turnto.analysis.proof.witness import find_witness
from turnto.core.expressions import Binary, Constant, Slot
from turnto.core.instructions import Choose, Play, Throw
from turnto.core.limits import STEPS_WITHOUT_QUESTION
from turnto.graphs import components
from turnto.messages import message, shortlist
from turnto.parsing.book import Book
from turnto.parsing.diagnostics import Diagnostic


def long_loops(book: Book, refiner: Refiner) -> Iterator[Diagnostic]:
    trends, space = Trends(refiner.cfg.vocabulary, refiner.bounds), refiner.coarsest
    silent = {node: [it for it in node.edges if _asks_nothing(book, it)] for node in refiner.cfg.nodes}
    for nodes in map(set, components(silent, lambda node: [edge.target for edge in silent[node]])):
        edges = [edge for node in nodes for edge in silent[node] if edge.target in nodes]
        steps = sum(edge.enters or _is_counted(book, edge.source) for edge in edges)
        if not steps or steps * _laps(trends, nodes, edges) < STEPS_WITHOUT_QUESTION:
            continue
        loop = [it for it in book.story.titles if any(node.paragraph == it for node in nodes)]
        facts = {"paragraphs": shortlist(loop), "limit": STEPS_WITHOUT_QUESTION}
        goal = at_tops({node: space.reached[node] for node in nodes if node in space.reached})
        trace = find_witness(book, refiner, space, goal) if goal else None
        if trace and replayed(book.story, replay := trace.replay()).halt == "endless":
            cause = message("proof.step-limit", route=faults.arrows(replay.route), **facts)
            fault = faults.trap(book, replay.route[-1], loop)
            yield replace(fault, cause=cause, remedy=message("proof.step-limit-fix"), replay=replay)
        elif goal:
            yield faults.partial(book, loop[0], message("proof.long-loop", **facts))


def _asks_nothing(book: Book, edge: Edge) -> bool:
    if edge.source.kind is not Kind.PROMPT:
        return True
    _, routine, address = edge.source.position
    prompt = book.story.code[routine][address]
    passes = isinstance(prompt, Choose) and not edge.exit and edge.keeps_calls
    return not edge.sheet and (passes or (isinstance(prompt, Play) and prompt.aside))


def _is_counted(book: Book, node: Node) -> bool:
    _, routine, address = node.position
    return isinstance(book.story.code[routine][address], Throw | Play)


def _laps(trends: Trends, nodes: set[Node], edges: list[Edge]) -> int:
    """At most, if it counts its way out. A loop that dice end has no such number, and ends soon."""
    marks: dict[str, list[int]] = {}
    for part in (part for node in nodes for edge in node.edges for part in parts_of(edge.guard)):
        match part:
            case Binary(_, Slot(name), Constant(mark)):
                marks.setdefault(name, []).append(int(mark))
    laps = 1
    for name, tested in marks.items():
        low, high = trends.bounds.get(name, EVERYTHING)
        spans = [1]
        for way, span in ((UP, min(max(tested), high) - low), (DOWN, high - max(min(tested), low))):
            steps = [step for edge in edges if (step := trends.along(edge, name, way).step)]
            spans += [-(-span // min(steps))] if steps else []
        laps *= max(spans)
    return laps

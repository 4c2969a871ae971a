"""What no reader can do. An abstraction holds all that readers can, so these need no witness."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from turnto.analysis import faults
from turnto.analysis.proof.circles import Need, circle
from turnto.analysis.proof.explanations import Explainer
from turnto.analysis.proof.model.cfg import ControlFlowGraph, Kind
from turnto.analysis.proof.questions import Question
from turnto.analysis.proof.symbolic.refinement import OUT_OF_BUDGET
from turnto.analysis.structure import Structure
from turnto.core.instructions import Offer
from turnto.messages import Message, message, shortlist
from turnto.parsing.book import Book, PlayLink
from turnto.parsing.diagnostics import Diagnostic


class Prospects:
    """The questions: can each paragraph be reached, can each choice open, and can the book be won?"""

    def __init__(self, structure: Structure, cfg: ControlFlowGraph) -> None:
        self._structure = structure
        book = structure.book
        self._paragraphs = {paragraph: Question(paragraph, []) for paragraph in book.story.titles}
        choices = _choices(book, structure.sections)
        self._choices = {exit_id: Question(paragraph, []) for paragraph, exit_id in choices}
        self._victory = Question(book.story.start, [])
        for edge in cfg.edges():
            if edge.target.is_top_of_paragraph:
                self._paragraphs[edge.target.paragraph].edges.append(edge)
            if edge.target.kind is Kind.VICTORY:
                self._victory.edges.append(edge)
            if edge.exit in self._choices:
                self._choices[edge.exit].edges.append(edge)

    @property
    def questions(self) -> list[Question]:
        """The victory, and the rest in the order of play."""
        rest = [*self._choices.values(), *self._paragraphs.values()]
        return [self._victory, *sorted(rest, key=lambda each: each.edges[0].source.rank if each.edges else 0)]

    def faults(self, explainer: Explainer) -> Iterator[Diagnostic]:
        structure, book = self._structure, self._structure.book
        reached = {name for name, question in self._paragraphs.items() if question.possible is not False}
        ways_in: dict[str, list[PlayLink]] = defaultdict(list)
        for link in structure.links:
            ways_in[link.target].append(link)

        for paragraph in structure.linked - reached:
            yield faults.unreachable(book, paragraph, _why_unreached(ways_in[paragraph], reached))

        cut_short = {
            fault.paragraph for fault in faults.placed(book, book.diagnostics) if fault.code == "dead-text"
        }
        for exit_id, question in self._choices.items():
            paragraph, space = question.paragraph, question.space
            if space is None or question.possible is not False or paragraph not in reached:
                continue
            offered = any(edge.source in space.reached for edge in question.edges)
            if offered or paragraph not in cut_short:
                way, span = book.story.exits[exit_id], book.source_map.exits[exit_id]
                links = [it for it in ways_in[way.target] if it.source == paragraph and it.span >= span]
                condition = min(links, key=lambda link: link.span).condition if links and offered else ""
                reason = _why_closed(condition, explainer.origins(way.condition))
                yield faults.impossible_choice(paragraph, way.target, span, reason)

        victories, victory = structure.endings("victory"), self._victory
        if victories and victory.space is not None and victory.possible is False:
            fault = faults.unwinnable(book, victories)
            with suppress(*OUT_OF_BUDGET):  # The fault is certain, even if no work is left to explain it.
                fault = _naming_the_circle(fault, circle(victory.space, victory.edges), explainer)
            yield fault


def _naming_the_circle(fault: Diagnostic, needs: list[Need], explainer: Explainer) -> Diagnostic:
    names = {name: explainer.name(name) for need in needs for name in (need.gives, need.needs)}
    if not needs or not all(names.values()) or not all(need.paragraph for need in needs):
        return fault
    steps = [
        message("faults.circle-step", paragraph=paragraph, gives=names[gives], needs=names[needed])
        for paragraph, gives, needed in needs
    ]
    cause = message("faults.circle", cause=fault.cause, steps=steps)
    return replace(fault, cause=cause, remedy=message("faults.circle-fix", names=shortlist(names.values())))


def _choices(book: Book, paragraphs: Iterable[str]) -> Iterator[tuple[str, str]]:
    for paragraph in paragraphs:
        for instruction in book.story.code[paragraph]:
            if isinstance(instruction, Offer) and book.story.exits[instruction.exit].kind == "choice":
                yield paragraph, instruction.exit


def _why_unreached(links: list[PlayLink], reached: set[str]) -> Message:
    near = [link for link in links if link.source in reached]
    if not near:
        sources = [link.source for link in links if link.source and link.source != link.target]
        return faults.behind(sources) if sources else message("faults.rule-never-fires")
    conditions = shortlist(f"`{link.condition}`" for link in near if link.condition)
    key = "faults.way-needs" if conditions else "faults.way-closed"
    return message(key, sources=shortlist(link.source for link in near), conditions=conditions)


def _why_closed(condition: str, origins: list[Message]) -> Message:
    if not condition:
        return message("faults.never-offered")
    key = "faults.never-holds-since" if origins else "faults.never-holds"
    return message(key, condition=condition, origins=origins)

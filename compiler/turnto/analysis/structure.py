"""The faults that show in a book's links alone, whatever the reader carries."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property

from turnto.analysis import faults
from turnto.core.instructions import End, Halt
from turnto.graphs import components, distances
from turnto.parsing.book import Book, PlayLink
from turnto.parsing.diagnostics import Diagnostic
from turnto.parsing.tree import Choice, Directive, Prose, Section
from turnto.parsing.walking import may_leave, walk


def closure(roots: Iterable[str], successors: Mapping[str, Iterable[str]]) -> set[str]:
    return set(distances(roots, lambda paragraph: successors.get(paragraph, ())))


class Structure:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.sections = book.manuscript.sections
        self._endings = book.endings()
        self.links = [link for link in book.source_map.links if link.target in self.sections]
        self.successors: dict[str, list[str]] = defaultdict(list)
        self.predecessors: dict[str, list[str]] = defaultdict(list)
        for link in self.links:
            self.successors[link.source].append(link.target)
            self.predecessors[link.target].append(link.source)

    @cached_property
    def linked(self) -> set[str]:
        """The paragraphs that some chain of links leads to."""
        return closure([self.book.story.start, ""], self.successors) & self.sections.keys()

    def count_links(self) -> int:
        return len({(link.source, link.target) for link in self.links if link.source in self.sections})

    def endings(self, kind: str | None = None) -> list[str]:
        return [
            paragraph
            for paragraph in self.sections
            if any(kind in (None, ending) for ending in self._endings[paragraph])
        ]

    def dead_ends(self) -> Iterator[Diagnostic]:
        for section in self.sections.values():
            if is_bare(section) and not self._misread(section):
                yield faults.no_exit(self.book, section.id)

    def unreachable(self) -> Iterator[Diagnostic]:
        # What could not be read may have been a link to any paragraph that it names.
        doubtful = {word for section in self.sections.values() for word in self._misread_words(section)}
        excused = closure(doubtful & self.sections.keys(), self.successors)
        for paragraph in self.sections:
            if paragraph not in self.linked and paragraph not in excused:
                yield faults.unlinked(self.book, paragraph, self.predecessors[paragraph])

    def traps(self, but: Collection[str] = ()) -> Iterator[Diagnostic]:
        """The loops from which no link leads out, but those through the paragraphs given."""
        if self._rules_end() or set(self.successors[""]) - {self.book.meanings.death}:
            return
        ways_out = [section.id for section in self.sections.values() if self._may_stop(section)]
        caught = self.linked - closure(ways_out, self.predecessors)
        for component in map(set, components(caught, self.successors.__getitem__)):
            closed = all(component.issuperset(self.successors[paragraph]) for paragraph in component)
            if closed and component.isdisjoint(but):
                loop = [paragraph for paragraph in self.sections if paragraph in component]
                yield faults.trap(self.book, loop[0], loop)

    def unwinnable(self) -> Iterator[Diagnostic]:
        victories = self.endings("victory")
        if victories and self.book.readable and self.linked.isdisjoint(victories) and not self._rules_end():
            yield faults.unwinnable(self.book, victories)

    def stray_returns(self) -> Iterator[Diagnostic]:
        """Each `@return` that no `@call` leads to."""
        called = closure([link.target for link in self._calls()], self.successors)
        if any(self._misread(section) for section in self.sections.values()):
            return
        for paragraph in self.linked - called:
            for directive in _directives(self.sections[paragraph], "return"):
                yield faults.no_call(paragraph, directive.span)

    def recursions(self) -> Iterator[Diagnostic]:
        """Each `@call` whose paragraph calls its way back to it."""
        callees = defaultdict(list)
        for link in self._calls():
            callees[link.source].append(link.target)
        blamed: set[str] = set()
        for link in self._calls():
            below = closure([link.target], callees)
            if link.source in below and link.source not in blamed:
                blamed |= below
                yield faults.recursion(link.source, link.target, link.span)

    def _rules_end(self) -> bool:
        """Whether the use of an item can end the game, from wherever the reader is."""
        uses = (code for routine, code in self.book.story.code.items() if routine not in self.sections)
        return any(isinstance(instruction, End) for code in uses for instruction in code)

    def _calls(self) -> list[PlayLink]:
        return [link for link in self.links if link.kind == "call"]

    def _may_stop(self, section: Section) -> bool:
        """Whether play may end here, go back to a caller, or meet a fault that is reported as such."""
        return (
            not self.successors[section.id]
            or bool(self._endings[section.id])
            or section.id in self.faulty
            or section.damaged
            or Halt("unreadable") in self.book.story.code.get(section.id, [])
            or bool(_directives(section, "return"))
            or (self.book.for_paper and not all(isinstance(node, Prose | Choice) for node in section.body))
        )

    @cached_property
    def faulty(self) -> dict[str, set[str]]:
        """The codes of the errors met in reading each paragraph."""
        codes = defaultdict(set)
        for diagnostic in faults.placed(self.book, self.book.diagnostics):
            if diagnostic.severity == "error" and diagnostic.paragraph is not None:
                codes[diagnostic.paragraph].add(diagnostic.code)
        return dict(codes)

    def _misread(self, section: Section) -> bool:
        return section.damaged or not self.faulty.get(section.id, set()).isdisjoint({"syntax", "limit"})

    def _misread_words(self, section: Section) -> list[str]:
        if not self._misread(section) or section.id not in self.linked:
            return []
        lines = self.book.manuscript.sources[section.span.file].split("\n")
        return re.findall(r"[\w-]+", "\n".join(lines[section.span.line : section.last_line]).lower())


def is_bare(section: Section) -> bool:
    """Whether it has no exit, no ending, and no `@call` that might lead to one."""
    return not section.ending and not may_leave(section.body) and not _directives(section, "call")


def _directives(section: Section, word: str) -> list[Directive]:
    return [node for node in walk(section.body) if isinstance(node, Directive) and node.word == word]

"""Where the prose repeats a figure that changes, as an imported "TOAD SKILL 5 STAMINA 6" does."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from turnto.analysis.tuning.tunables import Tunables, Values
from turnto.parsing.book import Book
from turnto.parsing.source import Snippet, Span
from turnto.parsing.tree import Choice, Directive, Prose, Section
from turnto.parsing.walking import walk

_NOT_READ = re.compile(r"<!--.*?-->|\]\([^)]*\)|\{\{.*?\}\}|@\w.*")


class Repeat(NamedTuple):
    """A line of text that holds the old value of a figure, in a paragraph where that figure is used."""

    span: Span
    text: str
    before: str
    after: str


def repeats(book: Book, tunables: Tunables, values: Values) -> list[Repeat]:
    found = []
    for it, value in zip(tunables.each, values, strict=True):
        before = it.text(it.value)
        if before and value != it.value:
            edge = r"\d" if before.isdigit() else r"\w"
            said = re.compile(rf"(?<!{edge}){re.escape(before)}(?!{edge})", re.IGNORECASE)
            lines = (line for at in it.paragraphs for line in _prose_of(book, book.manuscript.sections[at]))
            found += [
                Repeat(line.span, text, before, it.text(value))
                for line, text in lines
                if said.search(line.text)
            ]
    return sorted(set(found))


def _prose_of(book: Book, section: Section) -> Iterator[tuple[Snippet, str]]:
    """Each line without its directive, its labels and the numbers of its links; and then whole."""
    hidden: list[Span] = []
    for node in walk(section.body):
        if isinstance(node, Directive):
            hidden += [label.span for outcome in node.outcomes for label in outcome.labels]
        elif isinstance(node, Prose | Choice):
            hidden += [link.span for link in (node if isinstance(node, Prose) else node.label).links]
    lines = book.manuscript.sources[section.span.file].split("\n")[: section.last_line]
    first = section.span.line + section.has_a_heading
    for number, whole in enumerate(lines[first - 1 :], first):
        line = whole
        for span in (span for span in hidden if span.line == number):
            line = line[: span.column - 1] + " " * span.length + line[span.column - 1 + span.length :]
        yield Snippet(_NOT_READ.sub(" ", line), Span(section.span.file, number)), whole.strip()

"""What is defined away from its use: the `[cave]: #12` of `[Go in][cave]`, and the text of a footnote."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice

from turnto.core import limits
from turnto.parsing.source import Snippet, Span
from turnto.parsing.syntax.comments import OffsetLocator, ScannedFile
from turnto.parsing.syntax.lines import HIDDEN, Line, split_lines

# A label, and all the lines that might be its definition.
_CANDIDATE = re.compile(
    r"""^[ ]{0,3}(?:>[ >]*+)? (?=(?P<lines> \[(?P<label>[^\[\]\n]{1,999}+)\]: [^\n]*+
    (?: \n++[ \t][^\n]*+ | \n(?!(?:>[ >]*+)?\[[^\n\]]*+\]:)[^\n]++ ){0,1000}+ ))\[""",
    re.MULTILINE | re.VERBOSE,
)
_MARK = re.compile(r"\[(\^[^\s\[\]]++)\]")
# A destination must look like one, so that "[Guard]: Halt!" stays text.
_DESTINATION = re.compile(r"[#/]|\.\w|^$|^mailto:")
_ANY_TITLE = re.compile(r"""(?<=[^:\s])\s++["'(].*["')]\s*+$""")


@dataclass(frozen=True)
class Definition:
    span: Span
    destination: Snippet | None = None
    title: str = ""
    blocks: list[list[Line]] = field(default_factory=list)
    """A footnote's text."""


class Definitions:
    def __init__(self) -> None:
        self._by_label: dict[str, list[Definition]] = {}

    def add(self, label: str, definition: Definition) -> None:
        self._by_label.setdefault(_folded(label), []).append(definition)

    def find(self, label: str, file: str, line: int) -> Definition | None:
        """The next one in the file comes first, so that each paragraph may have its own `[^1]`."""
        anywhere = self._by_label.get(_folded(label), [])
        here = [each for each in anywhere if each.span.file == file]
        below = (each for each in here if each.span.line >= line)
        return next(below, (here or anywhere)[-1]) if anywhere else None


def take_definitions(files: list[ScannedFile]) -> Definitions:
    """Hides their lines. A footnote that nothing marks stays where it is, so that no text is lost."""
    definitions = Definitions()
    files_with_some = [each for each in files if "]:" in each.text]
    marks = Counter(_folded(mark) for each in files if files_with_some for mark in _MARK.findall(each.text))
    for scanned in files_with_some:
        cursor = OffsetLocator(scanned.file, scanned.text)
        kept, position = [], 0
        for found in islice(_CANDIDATE.finditer(scanned.text), 3 * limits.PARAGRAPHS):
            start, label = found.start("lines"), found["label"]
            if start < position or scanned.is_fenced(start) or marks[_folded(label)] == 1:
                continue
            span = cursor.span(start)
            lines = split_lines(" " * (span.column - 1) + found["lines"], span.line)
            if read := (_footnote if _MARK.fullmatch(f"[{label}]") else _link)(lines, span):
                definitions.add(label, read[0])
                taken = found["lines"].split("\n")[: read[1].number - span.line + 1]
                kept += [scanned.text[position:start], "\n".join(HIDDEN * len(line) for line in taken)]
                position = start + len(kept[-1])
        scanned.text = "".join(kept) + scanned.text[position:]
    return definitions


def _link(lines: list[Line], span: Span) -> tuple[Definition, Line] | None:
    """With the last line that it takes."""
    from turnto.parsing.syntax.markdown.blocks import BlockParser

    # `[//]: # (a note (to self))` is no definition in Markdown, and must not be published for that.
    untitled = lines[0].before(len(_ANY_TITLE.sub("", lines[0].text)))
    found = BlockParser(lines).link_definition() or BlockParser([untitled]).link_definition()
    if found is None or not _DESTINATION.search(found[0]):
        return None
    to, title, count = found
    rest = [lines[0].after(lines[0].text.index("]:") + 2), *lines[1:count]]
    line = next((line for line in rest if to in line.text), rest[0])
    start = max(line.text.find(to), 0)
    return Definition(span, Snippet(to, line.span(span.file, start, start + len(to))), title), rest[-1]


def _footnote(lines: list[Line], span: Span) -> tuple[Definition, Line]:
    from turnto.parsing.syntax.markdown.blocks import BlockParser

    blocks = BlockParser(lines).footnote() or [lines[:1]]
    if blocks[0][0] is lines[0]:
        blocks[0][0] = lines[0].after(lines[0].text.index("]:") + 2)
    return Definition(span, blocks=blocks), blocks[-1][-1]


def _folded(label: str) -> str:
    return " ".join(label.split()).casefold()

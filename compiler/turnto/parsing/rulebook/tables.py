"""Reads a table, and refuses one whose headings overlap or leave a gap."""

import re
from itertools import pairwise

from turnto.core import limits
from turnto.messages import message
from turnto.parsing.diagnostics import BookError, book_error, syntax_error
from turnto.parsing.ids import slug
from turnto.parsing.rulebook.tree import Heading, Table
from turnto.parsing.source import Snippet, Span
from turnto.parsing.syntax.labels import total_of
from turnto.parsing.syntax.lines import HIDDEN, Line

MOST_HEADINGS = 100

_RULING = re.compile(r"[\s|:–—-]+")
_LEGEND = re.compile(r"(?:[-*] )?[*`]*([^\W\d]\w*)[*`]*\s*=\s*(-?[0-9]{1,9})\b")
_RANGE = re.compile(r"(?:(<=|>=|==|<|>) )?(-?[0-9]+)(?:-(-?[0-9]+)|(\+))?")
_PLUS = re.compile(r"\+(?=[0-9])")


def read_table(title: str, span: Span, lines: list[Line]) -> Table:
    rows = [
        _cells(line, span.file) for line in lines if "|" in line.text and not _RULING.fullmatch(line.text)
    ]
    if len(rows) < 2 or len(rows[0]) < 2:
        raise syntax_error(span, message("rulebook.empty-table", name=title))
    head, *body = rows
    for row in body:
        if len(row) != len(head):
            raise syntax_error(row[0].span, message("rulebook.ragged", cells=len(row), wanted=len(head)))
    legend = {found[1].lower(): int(found[2]) for line in lines if (found := _LEGEND.match(line.text))}
    columns = read_headings(head[1:]) if head[2:] else [Heading(head[1], is_word=True)]
    markdown = "\n".join(line.text.replace(HIDDEN, "") for line in lines).strip()
    headings, cells = read_headings([row[0] for row in body]), [row[1:] for row in body]
    return Table(title, span, headings, columns, cells, legend, markdown)


def read_headings(typed: list[Snippet]) -> list[Heading]:
    if len(typed) > MOST_HEADINGS:
        cause = message("rulebook.large-table", most=MOST_HEADINGS)
        raise book_error("limit", typed[-1].span, cause, message("rulebook.shorten"))
    headings = list(map(_heading, typed))
    if odd := [it for it in headings if it.is_word != headings[0].is_word]:
        raise syntax_error(odd[0].typed.span, message("rulebook.mixed-headings", heading=odd[0].typed.text))
    if headings[0].is_word:
        words = [slug(it.text) for it in typed]
        for rank, word in enumerate(words):
            if word in words[:rank]:
                raise _overlap(headings[words.index(word)], headings[rank])
        return headings
    for lower, higher in pairwise(sorted(headings, key=rank_of)):
        if lower.high is None or higher.low is None or higher.low <= lower.high:
            raise _overlap(lower, higher)
        if higher.low > lower.high + 1:
            first, last = lower.high + 1, higher.low - 1
            gap = str(first) if first == last else message("common.range", low=str(first), high=str(last))
            raise syntax_error(higher.typed.span, message("rulebook.gap", gap=gap))
    return headings


def rank_of(heading: Heading) -> int:
    return -limits.NUMBER - 1 if heading.low is None else heading.low


def _heading(typed: Snippet) -> Heading:
    found = _RANGE.fullmatch(total_of(_PLUS.sub("", typed.text).replace("/", " to ")) or "")
    if found is None or any(abs(int(it)) > limits.NUMBER for it in found.group(2, 3) if it):
        return Heading(typed, is_word=True)
    sign, number = found[1] or "", int(found[2])
    if sign.startswith("<"):
        return Heading(typed, None, number - (sign == "<"))
    if sign.startswith(">") or found[4]:
        return Heading(typed, number + (sign == ">"), None)
    low, high = sorted((number, int(found[3] or number)))
    return Heading(typed, low, high)


def _cells(line: Line, file: str) -> list[Snippet]:
    text = line.text.rstrip(HIDDEN + " \t")
    bars = [index for index, char in enumerate(text) if char == "|"]
    edges = [*([] if text.startswith("|") else [-1]), *bars, *([] if text.endswith("|") else [len(text)])]
    cells = [line.snippet(file, start + 1, end) for start, end in pairwise(edges)]
    return [Snippet(cell.text.strip("*`_"), cell.span) for cell in cells] or [line.snippet(file)]


def _overlap(first: Heading, second: Heading) -> BookError:
    cause = message("rulebook.overlap", first=first.typed.text, second=second.typed.text)
    return syntax_error(second.typed.span, cause)

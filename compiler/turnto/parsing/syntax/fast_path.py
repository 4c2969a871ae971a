"""A short cut for the two shapes that make up most of a book: a bare sentence and a bare link.

It gives just what the general reading would, in a fraction of the time.
"""

import re

from turnto.parsing.source import Span
from turnto.parsing.syntax.context import Context
from turnto.parsing.syntax.items import next_filled
from turnto.parsing.syntax.lines import Line
from turnto.parsing.syntax.links import check_words
from turnto.parsing.syntax.typography import typeset
from turnto.parsing.tree import Choice, Link, Prose

_MARKUP = r"\\`{\[\]<>&@*_~\x00"
_SENTENCE = re.compile(rf"[^{_MARKUP}0-9]{{1,5000}}+")
_LINK = re.compile(rf"\[((?!\s)[^{_MARKUP}]{{1,500}}+(?<!\s))\]\(#([a-z1-9][a-z0-9-]{{0,17}}+)\)")


def read_plain(line: Line, context: Context) -> Prose | None:
    text = line.text.rstrip(" ")
    if not text or text[-1].isspace():
        return None
    if _SENTENCE.fullmatch(text):
        span = Span(context.file, line.number, line.column, len(text))
        return Prose(typeset(text, context.conventions.language), span)
    return _link(_LINK.fullmatch(text), line, context)


def read_plain_choice(lines: list[Line], index: int, context: Context) -> Choice | None:
    """An item that is one bare link, if nothing below can belong to it."""
    line = lines[index]
    if not line.text.startswith("- [") or ":" in line.text:
        return None
    if (following := next_filled(lines, index + 1)) < len(lines):
        below = lines[following]
        if below.indent > line.indent or (following == index + 1 and not below.text.startswith("- ")):
            return None
    label = _link(_LINK.fullmatch(line.text, 2), line, context)
    return Choice(label, label.span) if label else None


def _link(typed: re.Match[str] | None, line: Line, context: Context) -> Prose | None:
    target = context.find(typed[2]) if typed and context.playable else None
    if not typed or not target or target.kind != "paragraph":
        return None
    link = Link(target.id, line.span(context.file, *typed.span(2)), False)
    check_words(typed[1], link, context)
    return Prose(f'<a data-exit="0">{typed[1]}</a>', line.span(context.file, *typed.span()), [link])

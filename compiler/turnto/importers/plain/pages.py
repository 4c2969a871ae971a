"""What a printed page adds to the text: its number, and its running head."""

import re
from collections import Counter
from itertools import groupby, pairwise

from turnto.importers.plain.lines import Line
from turnto.messages import message

PAGE_NUMBER = message("import.page-number")

_FOLIO = re.compile(r"[\s\[(–—-]{0,4}([0-9]{1,4})[\s\])–—-]{0,4}")
_NAMED_FOLIO = re.compile(
    r"page\s+[0-9]{1,4}\s*(?:of|sur|/)\s*[0-9]{1,4}|[0-9]{1,4}\s*\|\s*p\s?a\s?g\s?e", re.I
)


def set_furniture_aside(lines: list[Line]) -> None:
    """Only a dump that kept its form feeds shows where pages end. Elsewhere, the numbering tells."""
    for line in lines:
        if _NAMED_FOLIO.fullmatch(line.text):
            line.set_aside(PAGE_NUMBER)
    pages = [list(page) for _, page in groupby(lines, key=lambda line: line.page)]
    if len(pages) < 3:
        return
    for edge in (0, -1):
        _running_heads([page[edge] for page in pages])
    written = [rest for page in pages if (rest := [line for line in page if line.text])]
    numbers = sum(bool(_FOLIO.fullmatch(line.text)) for line in lines)
    for edge in (-1, 0):
        folios = _folios([page[edge] for page in written])
        # With a paragraph to a page, the numbers at the top are the only ones, and are the paragraphs'.
        if 2 * len(folios) >= len(pages) and (edge == -1 or numbers > 1.5 * len(folios)):
            for line in folios:
                line.set_aside(PAGE_NUMBER)
            return


def set_strays_aside(strays: list[Line], lines: list[Line], paged: bool) -> None:
    """Lone numbers that start no paragraph are page numbers, unless the pages are known and say otherwise."""
    edges = {line for pair in pairwise(lines) if pair[0].page != pair[1].page for line in pair}
    for line in strays:
        at_edge = not edges or line in edges or line is lines[-1]
        if paged and at_edge and _FOLIO.fullmatch(line.text):
            line.set_aside(PAGE_NUMBER)
        else:
            line.note(message("import.stray-number"))


def _running_heads(edges: list[Line]) -> None:
    def wording(line: Line) -> str:
        return " ".join(re.sub(r"\A[0-9]+\s|\s[0-9]+\Z", " ", line.text).split())

    counts = Counter(wording(line) for line in edges)
    for line in edges:
        text = wording(line)
        is_head = not text.endswith(".") and not re.search(
            r"\d|\b(?:to|au|section|paragraphe?)\Z", text, re.I
        )
        if text and is_head and counts[text] >= max(3, len(edges) / 3):
            line.set_aside(message("import.running-head"))


def _folios(edges: list[Line]) -> list[Line]:
    """The lines whose numbers keep step with the pages."""
    by_offset: dict[int, list[Line]] = {}
    for line in edges:
        if number := _FOLIO.fullmatch(line.text):
            by_offset.setdefault(int(number[1]) - line.page, []).append(line)
    return max(by_offset.values(), key=len, default=[])

"""Numbers that a PDF or a scan has spoilt, or that were typed twice, and so head no paragraph."""

import re
from collections.abc import Iterator
from itertools import pairwise

from turnto.analysis.stock_phrases.misreadings import as_digits
from turnto.importers.plain.lines import Line
from turnto.importers.plain.numbering import Heading
from turnto.importers.plain.references import awaits_number, ends_with_reference
from turnto.messages import message

_WIDEST_GAP = 5
_MOST_ON_A_PAGE = 20
_LAST_NUMBER = re.compile(r"[0-9]+\Z")
_BESIDE_A_FOLIO = re.compile(r"[0-9]{1,4}\s{3,}([0-9]{1,4})")
_SPOILT = re.compile(r"[\w :;.·'-]{3,6}")


def lost_headings(lines: list[Line], headings: list[Heading]) -> Iterator[Heading]:
    ids = {it.id for it in headings}
    for before, after in pairwise(headings):
        gap = range(before.rank[0] + 1, after.rank[0])
        missing = [it for it in map(str, gap) if it not in ids] if len(gap) <= _WIDEST_GAP else []
        written = [index for index in range(before.index, after.index) if missing and lines[index].text]
        for above, index, below in zip(written, written[1:], written[2:], strict=False):
            line, lead = lines[index], lines[above].text
            if id := next((it for it in missing if _is_glued(it, line, lead, ids)), None):
                line.text, line.looks = line.text[: -len(id)], line.looks[: -len(id)]
                yield Heading(below, id, 0)
            elif (id := _spoilt(line.text, missing)) in missing and ends_with_reference(lead):
                line.note(message("import.spoilt-number"))
                yield Heading(index, id, len(line.text))
            else:
                continue
            del missing[: missing.index(id) + 1]


def without_repeats(strays: list[Line], lines: list[Line], headings: list[Heading]) -> list[Line]:
    """Too few to be the pages' numbers, those that repeat a heading beside them are set aside as slips."""
    sparse = {*strays} if len(strays) * _MOST_ON_A_PAGE < len(headings) else set()
    for before, after in pairwise(headings if sparse else ()):
        for line in lines[before.index : after.index]:
            if line in sparse and line.text in (before.id, after.id):
                line.set_aside(message("import.repeated-number"))
    return [it for it in strays if it.text]


def _is_glued(id: str, line: Line, above: str, ids: set[str]) -> bool:
    """As 98 is in "turn to 29298", in a book that has a 292."""
    number = _LAST_NUMBER.search(line.text[-12:])
    if number is None or number[0] in ids or number[0].removesuffix(id) not in ids:
        return False
    return awaits_number(f"{above} {line.text[: -len(number[0])]}".rstrip())


def _spoilt(text: str, missing: list[str]) -> str:
    """For "11 6", "2.26", one wrong digit, and a number on the line of the page's."""
    if text.isdecimal() and len(missing) == 1 and len(text) == len(missing[0]) > 1:
        return missing[0] if sum(map(str.__ne__, text, missing[0])) <= 1 else ""
    if beside := _BESIDE_A_FOLIO.fullmatch(text):
        return beside[1]
    return "".join(filter(str.isalnum, as_digits(text))) if _SPOILT.fullmatch(text) else ""

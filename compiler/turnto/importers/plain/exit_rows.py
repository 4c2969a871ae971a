"""Exits that are set as a row of names above a row of numbers, as some books list their spells."""

import re
from itertools import pairwise

from turnto.importers.plain.lines import LINKED, Line

_NAMES = re.compile(r"[A-ZÀ-Þ]{2,8}(?: +[A-ZÀ-Þ]{2,8}){2,9}")
_NUMBERS = re.compile(r"[0-9]{1,4}(?: +[0-9]{1,4}){2,9}")
_FEWEST_KINDS = 5
"""Tables of scores all have the same names."""


def with_rows_as_choices(lines: list[Line]) -> list[Line]:
    rows = {
        names: numbers
        for names, numbers in pairwise(it for it in lines if it.text)
        if _NUMBERS.fullmatch(numbers.text)
        and _NAMES.fullmatch(names.text)
        and len(names.text.split()) == len(numbers.text.split())
    }
    if len({it.text for it in rows}) < _FEWEST_KINDS:
        return lines
    listed = []
    for line in lines:
        listed.append(line)
        if numbers := rows.get(line):
            for name, number in zip(line.text.split(), numbers.text.split(), strict=True):
                looks = bytes(len(name) + 3) + bytes([LINKED] * len(number))
                listed.append(Line(f"• {name} {number}", numbers.number, looks, page=line.page))
            line.drop_start(len(line.text))
            numbers.drop_start(len(numbers.text))
    return listed

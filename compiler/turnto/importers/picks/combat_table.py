"""A combat table, as a manuscript types it and as a rulebook holds it."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # The plain importer loads this module.
    from turnto.importers.plain.lines import Line

PICKED_NUMBERS = list("0123456789")

_FEWEST_COLUMNS = 3
_SIGNED = r"[-+]?\s?[0-9]{1,2}"
_RATIO = re.compile(rf"({_SIGNED})(?:\s?(?:/|à|to)\s?({_SIGNED}))?")
_LOSS = r"(?:[0-9]{1,2}|[KT])"
_LOSSES = re.compile(rf"({_LOSS})\s?/\s?({_LOSS})\b")
_ROW = re.compile(rf"[|\s]*([0-9])(?:[|;:\s]+{_LOSS}\s?/\s?{_LOSS}){{{_FEWEST_COLUMNS},}}[|\s]*")
_TITLE = re.compile(r"(?i)[^.\d]{0,30}\btable\b[^.\d]{0,30}")
_MINUS = str.maketrans("−–", "--")


def as_markdown(columns: Mapping[str, Sequence[str]]) -> str:
    """Each column is under its range of ratios, and has the paired losses of every pick."""
    rows = [
        ["pick", *columns],
        ["---"] * (len(columns) + 1),
        *zip(PICKED_NUMBERS, *columns.values(), strict=True),
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def take_combat_table(lines: list["Line"]) -> str:
    """Takes out a line of ratios, and below it a row such as `1 0/K 2/5 6/4` for each pick."""
    for top in (at for at, line in enumerate(lines) if at and "/" in line.text and _ROW.fullmatch(line.text)):
        rows = [_ROW.fullmatch(line.text) for line in lines[top : top + len(PICKED_NUMBERS)]]
        cells = {row[1]: _LOSSES.findall(row[0].replace("T", "K")) for row in rows if row}
        head = top - 1 - (top > 1 and not lines[top - 1].text.strip("|-: \xa0"))
        ratios = _ranges(lines[head].text)
        if len(cells) == len(PICKED_NUMBERS) and all(len(row) == len(ratios) for row in cells.values()):
            del lines[_with_title(head, lines) : top + len(PICKED_NUMBERS)]
            return as_markdown(
                {
                    it: ["/".join(cells[pick][place]) for pick in PICKED_NUMBERS]
                    for place, it in enumerate(ratios)
                }
            )
    return ""


def _with_title(head: int, lines: list["Line"]) -> int:
    above = next((at for at in reversed(range(head)) if lines[at].text), head)
    return above if _TITLE.fullmatch(lines[above].text) else head


def _ranges(head: str) -> list[str]:
    """Nothing unless they follow one another with no gap. The outer ones are open."""
    ends = [
        sorted(int("".join(it.split())) for it in (first, last or first))
        for first, last in _RATIO.findall(head[:300].translate(_MINUS))
    ]
    if len(ends) < _FEWEST_COLUMNS or any(low != high + 1 for (_, high), (low, _) in pairwise(ends)):
        return []
    inner = [f"{low} to {high}" if low < high else str(low) for low, high in ends[1:-1]]
    return [f"{ends[0][1]} or less", *inner, f"{ends[-1][0]} or more"]

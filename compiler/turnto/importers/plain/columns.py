"""Foes' figures that a PDF has parted: the last on a line of its own, or column by column."""

import re
from itertools import groupby, pairwise

from turnto.importers.plain.lines import Line, ends_sentence

_FIGURE = re.compile(
    r"(?:(?P<skill>SKILL|HABILET[EÉ])|(?P<stamina>STAMINA|ENDURANCE))\s*:?\s*[0-9]{1,3}", re.I
)
_CUT_SHORT = re.compile(r"[0-9] (?:STAMINA|ENDURANCE)\s?:?\Z")
_LONGEST_NAME = 40


def join_figures(lines: list[Line]) -> None:
    """Gives each foe one line, and empties the others."""
    for line, below in pairwise(lines):
        if below.text.isdecimal() and len(below.text) < 3 and not below.after_gap and _is_cut_short(line):
            _join((line, below))
    runs = [(kind, list(group)) for kind, group in groupby((it for it in lines if it.text), key=_kind)]
    for (_, above), (first, skills), (second, staminas) in zip(runs, runs[1:], runs[2:], strict=False):
        if (first, second) != ("skill", "stamina") or len(skills) != len(staminas):
            continue
        names = above[-len(skills) :]
        is_named = len(names) == len(skills) and all(map(_is_name, names))
        for row in zip(*[names] * is_named, skills, staminas, strict=True):
            _join(row)


def _is_cut_short(line: Line) -> bool:
    return _CUT_SHORT.search(line.text[-20:]) is not None and _FIGURE.search(line.text) is not None


def _join(row: tuple[Line, ...]) -> None:
    row[0].text, row[0].looks, row[0].after_gap = " ".join(line.text for line in row), b"", True
    for line in row[1:]:
        line.drop_start(len(line.text))


def _kind(line: Line) -> str | None:
    figure = _FIGURE.fullmatch(line.text)
    return figure and figure.lastgroup


def _is_name(line: Line) -> bool:
    return len(line.text) <= _LONGEST_NAME and line.text[:1].isupper() and not ends_sentence(line.text)

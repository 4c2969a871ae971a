"""Telling a slip of the keyboard from another word, so that a suggestion never changes what was meant."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from turnto.systems.common.naming import unaccented

LONG_WORD = 6
"""One of so many letters may hold two slips."""
SHORTEST_START = 3

_WORD = re.compile(r"[^\W_]+")


def lookalikes(word: str, known: Iterable[str]) -> list[str]:
    """The most alike first. They may mean something else: `name` looks like `damage`."""
    names = {_plain(name): name for name in known}
    return [names[match] for match in get_close_matches(_plain(word), names, n=5)]


def is_slip(typed: str, meant: str) -> bool:
    """Whether it is `meant` mistyped, cut short or with words left out."""
    ours, theirs = _WORD.findall(_plain(typed)), _WORD.findall(_plain(meant))
    joined, whole = "".join(ours), "".join(theirs)
    if _slips(joined, whole) <= 1 or (len(joined) >= SHORTEST_START and whole.startswith(joined)):
        return True
    left = iter(theirs)
    return all(any(_is_mistyped(word, other) for other in left) for word in ours)


def _plain(text: str) -> str:
    return unaccented(text.lower())


def _is_mistyped(typed: str, meant: str) -> bool:
    is_long = max(len(typed), len(meant)) >= LONG_WORD and typed[0] == meant[0]
    return _slips(typed, meant) <= (2 if is_long else 1)


def _slips(typed: str, meant: str, most: int = 3) -> int:
    """The letters added, dropped, changed or swapped, counted up to `most`."""
    same = next((at for at, (a, b) in enumerate(zip(typed, meant, strict=False)) if a != b), None)
    if same is None:
        return min(abs(len(typed) - len(meant)), most)
    if most <= 1:
        return most
    typed, meant = typed[same:], meant[same:]
    rests = [(typed[1:], meant), (typed, meant[1:]), (typed[1:], meant[1:])]
    if typed[:2] == meant[1::-1]:
        rests.append((typed[2:], meant[2:]))
    return 1 + min(_slips(*rest, most - 1) for rest in rests)

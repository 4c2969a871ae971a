"""Telling the paragraphs' numbers from page numbers, dice tables and numbered rules.

Each number that opens a line gets a score from its surroundings. The paragraphs are the rising
sequence with the best total. A second round also rewards numbers that are laid out like those of the first.
"""

import re
from bisect import bisect
from collections import Counter
from dataclasses import dataclass

from turnto.analysis.stock_phrases.misreadings import as_digits
from turnto.core import limits
from turnto.importers.plain.lines import BOLD, Line, ends_sentence
from turnto.importers.plain.references import awaits_number, ends_with_reference, label_id, mentions
from turnto.importers.refusal import within

_NUMBER = re.compile(
    r"""(?P<opening>[\s\#*\[(§=~–—-]{0,8}+(?:(?i:section|paragraphe?|chapitre|chapter)\s{1,4})?)
    (?P<label>[0-9]{1,5}+[A-Z]?)
    (?: (?P<closing>[\s*\])=~.:–—-]{0,8}+)\Z
      | (?P<joint>\s?[:.)\]](?![0-9])|\s[–—-]\s|\s{3}|(?P<space>\s(?=[A-ZÀ-Þ"“‘«])))\s*+ )""",
    re.X,
)
_MISREAD = re.compile("[1-9][0-9lo]{1,2}")
_CONSECUTIVE = 3.0


@dataclass(eq=False)
class Heading:
    index: int
    """Of its line."""
    id: str
    length: int
    """How much of the line the number and its marks take."""
    alone: bool = True
    layout: tuple[object, ...] = ()
    score: float = 0
    referenced: bool = False

    @property
    def rank(self) -> tuple[int, str]:
        """Some books number by page and letter: 12A, 12B."""
        number = self.id.rstrip("abcdefghijklmnopqrstuvwxyz")
        return int(number or 0), self.id[len(number) :]


def find_headings(lines: list[Line]) -> tuple[list[Heading], list[Line]]:
    """The headings in the order of the text, and the other lines that hold only a number."""
    candidates = _candidates(lines)
    within(len(candidates), 5 * limits.PARAGRAPHS, "numbered-lines")
    families = ([each for each in candidates if each.alone == alone] for alone in (True, False))
    sequences = filter(None, map(_best_sequence, families))
    first_round = max(sequences, key=lambda found: sum(each.score for each in found), default=None)
    if not first_round:
        return [], []
    _reward_usual_layout(candidates, first_round)
    headings = _best_sequence(candidates)
    headings += _in_gaps(candidates, headings)
    headings += _out_of_order(candidates, headings)
    if headings and headings[0].id == "2" and not any(heading.id == "1" for heading in headings):
        # The first number is often set apart from the others, as a title is.
        headings += [each for each in candidates if each.id == "1" and each.index < headings[0].index][-1:]
    chosen = set(headings)
    strays = [lines[other.index] for other in candidates if other.alone and other not in chosen]
    return sorted(headings, key=lambda heading: heading.index), strays


def _candidates(lines: list[Line]) -> list[Heading]:
    written = [(index, line) for index, line in enumerate(lines) if line.text]
    candidates: list[Heading] = []
    prose: list[str] = []
    above = ""
    for position, (index, line) in enumerate(written):
        below = written[position + 1][1] if position + 1 < len(written) else Line("")
        number = _NUMBER.match(as_digits(line.text) if _MISREAD.fullmatch(line.text) else line.text)
        if number and number["space"] and not (line.after_gap and ends_sentence(above or ".")):
            number = None
        if number and awaits_number(above) and not _interrupts(line, below):
            number = None
        if number:
            candidates.append(_candidate(index, line, number, above, below))
        if not number or number["joint"]:
            prose.append(line.text)
            above = f"{above[-60:]} {line.text}"
    text = " ".join(prose)
    targets = {label_id(text[start:end]) for start, end, _ in mentions(text)}
    for candidate in candidates:
        candidate.referenced = candidate.id in targets
        candidate.score += 2 * (candidate.referenced or candidate.id in ("1", "1a"))
    return candidates


def _interrupts(line: Line, below: Line) -> bool:
    """Whether a page ends between "turn to" and its number."""
    return line.text.isdigit() and line.after_gap and below.text[:1].isdigit()


def _candidate(index: int, line: Line, number: re.Match[str], above: str, below: Line) -> Heading:
    alone = not number["joint"]
    following = below.text if alone else line.text[number.end() :]
    score = (
        -1.5
        + (1.5 if ends_with_reference(above) else 1 if not above or ends_sentence(above) else -0.5)
        + (-2 if not following or following[0].islower() else 0.5)
        - 2 * following.strip(" .-").isdigit()
        + 2 * line.is_title
        + 0.25 * alone
    )
    marks = "".join((number["opening"] + (number["closing"] or number["joint"] or "")).split())
    bold = bool(line.looks and line.looks[0] & BOLD)
    layout = (alone, marks, line.is_title, bold, (line.indent > 8) + (line.indent > 64), line.after_gap)
    return Heading(index, label_id(number["label"]), number.end(), alone, (*layout, below.after_gap), score)


def _reward_usual_layout(candidates: list[Heading], sample: list[Heading]) -> None:
    for trait, weight in enumerate((4, 1.5, 1.5, 1, 1, 0.5, 0.5)):
        [(usual, count)] = Counter(heading.layout[trait] for heading in sample).most_common(1)
        if count >= 0.7 * len(sample):
            for candidate in candidates:
                candidate.score += 0.1 if candidate.layout[trait] == usual else -weight


def _best_sequence(candidates: list[Heading]) -> list[Heading]:
    """The rising subsequence of greatest score, by a Fenwick tree of the best total below each number."""
    places = {rank: place for place, rank in enumerate(sorted({each.rank for each in candidates}), 1)}
    nothing = (0.0, -1)
    tree = [nothing] * (len(places) + 1)
    best_at: dict[tuple[int, str], tuple[float, int]] = {}
    best_of_number: dict[int, tuple[float, int]] = {}
    parents: list[int] = []
    best = nothing
    for position, candidate in enumerate(candidates):
        number, letter = rank = candidate.rank
        before, place = nothing, places[rank] - 1
        while place:
            before = max(before, tree[place])
            place &= place - 1
        neighbour = (
            best_at.get((number, chr(ord(letter) - 1))) if letter > "a" else best_of_number.get(number - 1)
        )
        if neighbour:
            before = max(before, (neighbour[0] + _CONSECUTIVE, neighbour[1]))
        parents.append(before[1])
        total = (before[0] + candidate.score, position)
        best = max(best, total)
        best_at[rank] = max(best_at.get(rank, total), total)
        best_of_number[number] = max(best_of_number.get(number, total), total)
        place = places[rank]
        while place < len(tree):
            tree[place] = max(tree[place], total)
            place += place & -place
    sequence: list[Heading] = []
    position = best[1]
    while position >= 0:
        sequence.append(candidates[position])
        position = parents[position]
    return sequence[::-1]


def _in_gaps(candidates: list[Heading], headings: list[Heading]) -> list[Heading]:
    """Page numbers would not nearly all fall where the sequence has room for them."""
    chosen, layouts = set(headings), {heading.layout for heading in headings if heading.alone}
    others = [each for each in candidates if each.layout in layouts and each not in chosen]
    places = [heading.index for heading in headings]
    fitting: dict[str, Heading] = {}
    for other in others:
        after = bisect(places, other.index)
        if (
            after
            and headings[after - 1].rank < other.rank
            and (after == len(headings) or other.rank < headings[after].rank)
        ):
            fitting[other.id] = other
    return list(fitting.values()) if len(fitting) >= max(3, 0.8 * len(others)) else []


def _out_of_order(candidates: list[Heading], headings: list[Heading]) -> list[Heading]:
    """A manuscript may be in any order, so a missing number that is turned to counts wherever it is."""
    found = {heading.id for heading in headings}
    strays: dict[str, Heading] = {}
    for candidate in sorted(candidates, key=lambda candidate: candidate.score):
        if (
            candidate.id not in found
            and candidate.score > 0
            and (candidate.referenced or candidate.id == "1")
        ):
            strays[candidate.id] = candidate
    return list(strays.values())

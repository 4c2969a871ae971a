"""The labels of outcomes: which ones each directive has, in English and French, and their near misses."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from turnto import systems
from turnto.messages import Message, message
from turnto.parsing.ids import slug
from turnto.parsing.semantics.fight_events import EXAMPLES
from turnto.parsing.source import Snippet
from turnto.parsing.spelling import is_slip
from turnto.parsing.syntax.label_words import ROUNDS, SIGNS, SYNONYMS, folded, is_unmistakable
from turnto.parsing.syntax.lines import BLANK, Line
from turnto.parsing.tree import Label
from turnto.systems.interface import System

_COMMON = {
    "save": ("success", "failure"),
    "fight": ("win", "lose", "flee", "flee after 2 rounds", *EXAMPLES.values()),
    "spell": ("success", "failure"),
    "any spell": ("other", "none"),
    "roll": ("else", "doubles"),
    "ask": ("else",),
    "turn": ("else",),
}
_EXAMPLES = {
    "any spell": "syntax.labels-of-spell",
    "roll": "syntax.labels-of-roll",
    "ask": "syntax.labels-of-ask",
}
_MISTAKEN = {
    **dict.fromkeys(("pass", "passed", "succeed"), "success"),
    **dict.fromkeys(("fail", "failed", "fails"), "failure"),
    **dict.fromkeys(("won", "victory"), "win"),
    **dict.fromkeys(("lost", "defeat"), "lose"),
    **dict.fromkeys(("otherwise", "other", "default"), "else"),
}

_QUOTED = r""""[^"]*+"|[“„][^“”]*+[”“]|”[^”]*+”|«[^«»]*+»|‘.*?’(?!\w)|'.*?'(?!\w)"""
_ANSWERS = re.compile(rf"(?:[*_\s,]*+(?>{_QUOTED}|(?i:else|sinon|or|ou)\b))++[*_\s]*+(?=[:：])")
_ANSWER = re.compile(rf"{_QUOTED}|(?i:else|sinon)")
_HEAD = re.compile(r"[^:：\[\]@]{1,120}+(?=[:：])")
_OR = re.compile(r"(?<=[0-9]\s)o[ru](?=\s[0-9])")
_PART = re.compile(r"(?:[^,()]|\([^()]*+\))++")
_WITHOUT_COLON = re.compile(r"[*_]*+([^\W_]++(?:[-–][0-9]++|\+)?)[*_]*+\s*+(?:$|[-–—=→;.]|(?=[A-Z\[@]))")
_NUMBER = re.compile("[0-9]{1,9}")
_SPACED_NUMBER = re.compile(" ?[0-9]{1,9} ?")
_TOTAL = re.compile(
    r"(-?[0-9]{1,18})(?: ?(?:-|to|a|\.\.) ?(-?[0-9]{1,18})|( ?\+| or more| ou plus)|( or less| ou moins))?"
)
_COMPARISON = re.compile(r"(<=|>=|==|!=|<|>|=)\s*+(\S.*)")
_LONGEST = 2000


class Labels(NamedTuple):
    """Those that one directive has, in one book."""

    word: str
    """The directive's, or `any spell` for a `@spell` that names none."""
    names: tuple[str, ...]
    spellings: Mapping[str, str]
    """From each way to write one, folded, to its name."""

    @property
    def examples(self) -> Message:
        return message(_EXAMPLES.get(self.word, "syntax.labels"), names=self.names)

    def name_of(self, folded: str) -> str | None:
        number = _NUMBER.search(folded)
        if number is None or folded in self.spellings:
            return self.spellings.get(folded)
        shapes = {_SPACED_NUMBER.sub("0", spelling): name for spelling, name in self.spellings.items()}
        name = shapes.get(_SPACED_NUMBER.sub("0", folded))
        return name and _NUMBER.sub(str(int(number[0])), name)


def labels_of(system: System) -> dict[str, Labels]:
    """For each directive that has outcomes."""
    outcomes: dict[str, dict[str, Sequence[str]]] = {
        word: dict.fromkeys(it, ()) for word, it in _COMMON.items()
    }
    outcomes["save"] |= system.outcomes
    for word, own in system.directives.items():
        if own.outcomes:
            outcomes[word] = outcomes.get(word, {}) | dict.fromkeys(own.outcomes, ())
    return {word: _labels(word, spellings) for word, spellings in outcomes.items()}


def _labels(word: str, outcomes: Mapping[str, Sequence[str]]) -> Labels:
    spellings = {other: name for other, name in SYNONYMS.items() if name in outcomes}
    spellings |= {folded(it): name for name, others in outcomes.items() for it in (name, *others)}
    return Labels(word, tuple(outcomes), spellings)


@cache
def _of_any_system() -> Labels:
    """So that one written under the wrong system is refused, and not taken for the start of a choice."""
    every = [systems.find(name).outcomes for name in systems.built_in()]
    return _labels("save", {name: others for outcomes in every for name, others in outcomes.items()})


class Head(NamedTuple):
    """What stands before an item's colon."""

    parts: list[Snippet]
    rest: Line
    quoted: bool = False


def read_head(line: Line, file: str) -> Head | None:
    answers = _ANSWERS.match(line.text, 0, _LONGEST)
    head = answers or _HEAD.match(line.text)
    if head is None:
        return None
    found = _ANSWER.finditer(head[0]) if answers else _PART.finditer(_OR.sub(",,", head[0]))
    parts = [part for each in found if (part := _bare(line.snippet(file, *each.span()))).text]
    return Head(parts, _after_the_colon(line, head[0]), quoted=answers is not None) if parts else None


def _after_the_colon(line: Line, head: str) -> Line:
    """Emphasis that opens before the label may close before the colon, after it, or further on."""
    end = len(head) + 1
    opening = head[: len(head) - len(head.lstrip("*_"))]
    if not opening or opening in head[len(opening) :]:
        return line.after(end)
    if line.text.startswith(opening[::-1], end):
        return line.after(end + len(opening))
    rest = line.after(end)
    return Line(opening + rest.text, rest.number, rest.column - len(opening), rest.indent)


def read_label(part: Snippet, rule: Labels, quoted: bool) -> Label | None:
    if quoted and not part.text[0].isalpha():
        return Label(part.text[1:-1].strip(), part.span, answer=True) if rule.word == "ask" else None
    name = _name(part.text, rule)
    if name is None and rule.word == "save":
        name = _of_any_system().name_of(folded(part.text))
    return Label(name, part.span) if name else None


def intended_label(typed: str, rule: Labels) -> str | None:
    """The label of this rule that a near miss was meant to be."""
    word = folded(typed)
    return next((name for spelling, name in _lookalikes(word, rule) if is_slip(word, spelling)), None)


def looks_like_a_label(typed: str, rule: Labels) -> bool:
    return bool(_lookalikes(folded(typed), rule))


def _lookalikes(word: str, rule: Labels) -> list[tuple[str, str]]:
    """Each spelling with its name."""
    spellings = {other: name for other, name in _MISTAKEN.items() if name in rule.names}
    number = _NUMBER.search(word)
    for spelling, name in rule.spellings.items():
        if not _NUMBER.search(name):
            spellings[spelling] = name
        elif number:
            spellings[_NUMBER.sub(number[0], spelling)] = _NUMBER.sub(number[0], name)
    matches = get_close_matches(word, spellings, cutoff=0.75 if len(word) > 3 else 0.85)
    return [(match, spellings[match]) for match in matches]


def label_without_colon(line: Line, rule: Labels, file: str) -> Snippet | None:
    """The label of `- success You are across.`"""
    word = _WITHOUT_COLON.match(line.text)
    if word and not (rule.word == "any spell" and folded(word[1]) not in rule.names) and _name(word[1], rule):
        return line.snippet(file, *word.span(1))
    return None


def _name(typed: str, rule: Labels) -> str | None:
    word = folded(typed)
    if name := rule.name_of(word):
        return name
    if rule.word == "fight" and (rounds := ROUNDS.fullmatch(word)):
        return f"{'flee ' if rounds[1] else ''}after {int(rounds[2])} rounds"
    if rule.word == "any spell" and re.fullmatch(r"[^\W\d][\w'’!-]*", word) and not is_unmistakable(word):
        return slug(typed)
    return _total(word, typed) if rule.word == "roll" else None


def total_of(typed: str) -> str | None:
    """A total or a range of them, as a label under `@roll` names it."""
    return _total(folded(typed), typed)


def _total(word: str, typed: str) -> str | None:
    if comparison := _COMPARISON.fullmatch(" ".join(typed.translate(SIGNS).split())):
        return f"{'==' if comparison[1] == '=' else comparison[1]} {comparison[2]}"
    total = _TOTAL.fullmatch(word)
    if total is None:
        return None
    low, high, or_more, or_less = total.groups()
    if high:
        return f"{int(low)}-{int(high)}"
    return f"<= {int(low)}" if or_less else f"{int(low)}{'+' if or_more else ''}"


def _bare(part: Snippet) -> Snippet:
    marks = "*_`" + BLANK
    start = len(part.text) - len(part.text.lstrip(marks))
    return part.part(start, max(len(part.text.rstrip(marks)), start))

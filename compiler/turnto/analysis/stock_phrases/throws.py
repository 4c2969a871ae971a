"""Tests of luck and skill, saving rolls, and rolls with ranges."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from turnto.analysis.stock_phrases.bonuses import Bonus, read_bonus, totals_in
from turnto.analysis.stock_phrases.findings import Kind, Vocabulary
from turnto.analysis.stock_phrases.sentences import Sentence

Labeller: TypeAlias = Callable[[str], tuple[str, int] | None]
"""For a sentence that opens an outcome, its label and the length of the words that name it."""

_TOTALS = {"1d6": range(1, 7), "2d6": range(2, 13), "3d6": range(3, 19), "4d6": range(4, 25)}
_TOTALS["1d(0..9)"] = range(10)
_OPPOSITES = {"<=": ">", ">": "<=", "<": ">=", ">=": "<"}


@dataclass
class Throw:
    kind: Kind
    directive: str
    labeller: Labeller
    labels: Callable[[list[str]], list[str] | None]
    """The labels as they are written, or None unless those found cover every result once."""
    words: re.Match[str]
    """The words that call for it."""
    bonus: Bonus
    times: int = 1
    """How often it must be passed."""


def throw_in(text: str, following: list[Sentence], words: Vocabulary) -> Throw | None:
    phrases, spelling = words.phrases, words.spelling
    if not phrases.find("throws", text):
        return None
    for name, directive in (("test", spelling.test), ("saving_roll", spelling.saving_roll)):
        if directive and (call := phrases.find(name, text)) and (score := words.score(call["score"])):
            if score == spelling.health and name == "test":
                return None  # Each book that has such a test throws its own number of dice for it.
            again = phrases.opens("in_a_row", text[call.end() :].lstrip())
            bonus = Bonus("") if again else read_bonus(text[call.end() :], following, words)
            level = words.number(call.groupdict().get("number") or "1")
            # A test is passed by throwing low, and a saving roll by throwing high.
            score += bonus.term(-1 if name == "test" else 1)
            throw = _test(directive.format(score=score, level=level), call, bonus, words)
            throw.times = int(words.number(again["number"])) if again else 1
            return throw
    if (call := phrases.find("roll", text)) is None:
        return None
    dice, bonus = phrases.meaning("dice", call["dice"]), read_bonus(text[call.end() :], following, words)
    nearby = " ".join([text[call.end() :], *(it.folded for it in following[: 2 + bonus.sentences])])
    if (compared := phrases.find("compared", nearby)) and (score := words.score(compared["score"])):
        return _comparison(dice, score, call, bonus, words)
    return _table(dice, call, bonus, words)


def _test(directive: str, call: re.Match[str], bonus: Bonus, words: Vocabulary) -> Throw:
    def labeller(text: str) -> tuple[str, int] | None:
        opening = words.phrases.opens("result", text) or words.phrases.opens("otherwise", text)
        meaning = opening and words.phrases.meaning("result", opening[0])
        return opening and (meaning if meaning in ("success", "failure") else "else", opening.end())

    def labels(found: list[str]) -> list[str] | None:
        other = "failure" if found[0] == "success" else "success"
        return (
            [found[0], other][: len(found)]
            if found[0] != "else" and found[1:] in ([], [other], ["else"])
            else None
        )

    return Throw("test", directive, labeller, labels, call, bonus)


def _comparison(dice: str, score: str, call: re.Match[str], bonus: Bonus, words: Vocabulary) -> Throw:
    phrases = words.phrases
    is_skill_test = (dice, score) == ("2d6", "skill") and bool(words.spelling.test)

    def labeller(text: str) -> tuple[str, int] | None:
        if opening := phrases.opens("if_total_compares", text):
            other = opening.groupdict().get("score")
            is_same = not other or words.score(other) == score
            return (phrases.meaning("comparison", opening["comparison"]) if is_same else "?"), opening.end()
        opening = phrases.opens("otherwise", text)
        return opening and ("else", opening.end())

    def labels(found: list[str]) -> list[str] | None:
        if found[0] not in _OPPOSITES or found[1:] not in ([], [_OPPOSITES[found[0]]], ["else"]):
            return None
        if is_skill_test and found[0] in ("<=", ">"):
            throw.directive = words.spelling.test.format(score=score + bonus.term(-1))
            return (["success", "failure"] if found[0] == "<=" else ["failure", "success"])[: len(found)]
        return [f"{found[0]} {score}", "else"][: len(found)]

    throw = Throw("test", f"@roll {dice}{bonus.term()}", labeller, labels, call, bonus)
    return throw


def _table(dice: str, call: re.Match[str], bonus: Bonus, words: Vocabulary) -> Throw:
    phrases, faces = words.phrases, _TOTALS[dice]
    totals = range(faces.start + bonus.least, faces.stop + bonus.most)

    def labeller(text: str) -> tuple[str, int] | None:
        if opening := phrases.opens("if_total_is", text):
            fitting = sorted(totals_in(opening["totals"], words).intersection(totals))
            return " ".join(map(str, fitting)) or "?", opening.end()
        opening = phrases.opens("any_other_total", text)
        return opening and ("else", opening.end())

    def labels(found: list[str]) -> list[str] | None:
        has_else = found[-1] == "else"
        if len(found) < 2 or {"?", "else"}.intersection(found[: len(found) - has_else]):
            return None
        ranges = [[int(total) for total in label.split()] for label in found[: len(found) - has_else]]
        listed = [total for each in ranges for total in each]
        if len(listed) != len(set(listed)) or (len(listed) < len(totals)) != has_else:
            return None
        return [*(_label(each) for each in ranges), *["else"] * has_else]

    return Throw("roll", f"@roll {dice}{bonus.term()}", labeller, labels, call, bonus)


def _label(fitting: list[int]) -> str:
    if len(fitting) > 1 and fitting == list(range(fitting[0], fitting[-1] + 1)):
        return f"{fitting[0]}-{fitting[-1]}" if fitting[0] >= 0 else f"<= {fitting[-1]}"
    return ", ".join(str(total) if total >= 0 else f"== {total}" for total in fitting)

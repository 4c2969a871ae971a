"""Tests of luck and skill, saving rolls, and rolls with ranges."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile
from typing import TypeAlias

from turnto.analysis.stock_phrases.bonuses import Bonus, read_added_scores, read_bonus
from turnto.analysis.stock_phrases.findings import Kind, Vocabulary
from turnto.analysis.stock_phrases.sentences import Sentence, has_figure
from turnto.analysis.stock_phrases.totals import OPPOSITES, WIDEST, sign_in, totals_in
from turnto.core.slots import MAX

Labeller: TypeAlias = Callable[[str], tuple[str, int] | None]
"""For a sentence that opens an outcome, its label and the length of the words that name it."""

_TOTALS = {f"{dice}d6": range(dice, 6 * dice + 1) for dice in range(1, 9)}
_TOTALS |= {"1d(0..9)": range(10), "1d10": range(1, 11)}
_SIGNS = {"success": "<=", "failure": ">"}
_RESULTS = {"<=": "success", ">": "failure"}
_ASKED = "target"
_HIGHEST_SCORE = 50
_NEAR = 5


@dataclass
class Throw:
    kind: Kind
    directive: str
    labeller: Labeller
    labels: Callable[[list[str]], list[str] | None]
    """The labels as they are written, or None if those found overlap or leave a gap."""
    words: re.Match[str]
    """The words that call for it."""
    bonus: Bonus
    further: list[str] = field(default_factory=list)
    """The directives of the other tests that must be passed with it."""
    stretched: Callable[[list[str]], list[str]] = list
    """From the labeller's words to those that the text must mean, if it forgot the bonus."""
    is_in_passing: bool = False
    """Its call opens its first outcome, as in "If you make a saving roll on Luck, turn to 2"."""


def throw_in(text: str, following: list[Sentence], words: Vocabulary) -> Throw | None:
    phrases, spelling = words.phrases, words.spelling
    if not phrases.find("throws", text):
        return None
    if spelling.test and (call := phrases.find("test", text)):
        return _in_passing(_test(call, following, words), words)
    if spelling.saving_roll and (call := phrases.find("saving_roll", text)):
        return _in_passing(_saving_roll(call, following, words), words)
    if (call := phrases.find("roll", text)) is None:
        return None
    dice, after = phrases.meaning("dice", call["dice"]), text[call.end() :]
    if any(phrases.find("zero_is_ten", it) for it in [after, *(it.folded for it in following[:3])]):
        dice = dice.replace("(0..9)", "10")
    after = phrases.without("aside_on_dice", after)
    is_of_totals = any(phrases.opens("if_total_is", it.folded) for it in following[:_NEAR])
    if is_of_totals and (added := read_added_scores(after, following, words)):
        return _table(dice, call, added, words)
    bonus = read_bonus(after, following, words)
    if compared := phrases.find("compare_with", bonus.unread):
        bonus.unread, target = bonus.unread[: compared.start()], _target(compared[0], words)
        return _comparison(dice, target, call, bonus, words) if target else _asked(dice, call, bonus, words)
    for nearby in following[bonus.sentences :][:3]:
        if not any(phrases.opens(name, nearby.folded) for name in ("if_total_compares", "compare_with")):
            continue
        if target := _target(nearby.folded, words):
            return _comparison(dice, target, call, bonus, words)
        if _names_a_score(nearby, words):
            return _asked(dice, call, bonus, words)
    return _table(dice, call, bonus, words)


def _test(call: re.Match[str], following: list[Sentence], words: Vocabulary) -> Throw | None:
    phrases, after = words.phrases, call.string[call.end() :]
    scores = [words.score(call["score"])]
    while more := phrases.opens("further_test", after.lstrip(" ,")):
        scores.append(words.score(more["score"]))
        after = after.lstrip(" ,")[more.end() :]
    if times := call.groupdict().get("number"):
        scores *= int(words.number(times))
    elif again := phrases.opens("in_a_row", after.lstrip()):
        scores *= int(words.number(again["number"]))
        after = after.lstrip()[again.end() :]
    if not scores or not all(scores) or words.spelling.health in scores:
        return None  # Each book that tests health throws its own number of dice for it.
    after = phrases.without("as_ever", phrases.without("aside_on_dice", after))
    bonus = read_bonus(after, following, words)
    # A test is passed by throwing low, so what is added to the dice comes off the score.
    first, *further = (words.spelling.test.format(score=f"{score}{bonus.term(-1)}") for score in scores)

    def labeller(text: str) -> tuple[str, int] | None:
        found = _sign(text, scores[0] or "", words)
        return (_RESULTS.get(found[0], "?"), found[1]) if found else _result(text, words)

    return Throw("test", first, labeller, _results, call, bonus, further)


def _saving_roll(call: re.Match[str], following: list[Sentence], words: Vocabulary) -> Throw | None:
    phrases, tested = words.phrases, call["tested"]
    scores = [words.score(it[0]) or "" for it in phrases.each("score", tested)]
    bonus = read_bonus(call.string[call.end() :], following, words)
    if phrases.find("averaged", tested):
        score = f"({' + '.join(scores)}) / {len(scores)}"
    elif len(scores) == 1 or phrases.find("either", tested):
        score = " or ".join(scores)
    else:
        return None  # It is a roll on each, or one on their sum.
    if not all(scores) or (len(scores) > 1 and bonus.term()):
        return None
    level = words.number(call.groupdict().get("number") or "(level)")
    directive = words.spelling.saving_roll.format(score=score + bonus.term(), level=level)
    return Throw("test", directive, lambda it: _result(it, words), _results, call, bonus)


def _in_passing(throw: Throw | None, words: Vocabulary) -> Throw | None:
    if throw is None or throw.further or throw.bonus.term():
        return throw
    text, (start, end), others = throw.words.string, throw.words.span(), throw.labeller
    if (opening := words.phrases.opens("if_tested", f"{text[:start]}^{text[end:]}")) is None:
        return throw
    has_failed = any(
        words.phrases.meaning("result", it[0]) == "failure" for it in words.phrases.each("result", opening[0])
    )
    first = "failure" if has_failed else "success", end
    return replace(
        throw, labeller=lambda it: first if it == text else others(it), bonus=Bonus(""), is_in_passing=True
    )


def _result(text: str, words: Vocabulary) -> tuple[str, int] | None:
    """The first word for a success or a failure in the sentence's condition decides."""
    phrases = words.phrases
    opening = phrases.opens("if_result", text) or phrases.find("exit_if_result", text)
    if opening is None or phrases.find("wish", opening["lead"]):
        other = phrases.opens("otherwise", text)
        return other and ("else", other.end())
    is_success = phrases.meaning("result", opening["result"]) == "success"
    return "success" if is_success != bool(
        phrases.find("negation", opening["lead"])
    ) else "failure", opening.end()


def _results(found: list[str]) -> list[str] | None:
    known = [it for it in found if it != "else"]
    if len(found) > 2 or not known or len({*known} & _SIGNS.keys()) < len(known):
        return None
    other = "failure" if known[0] == "success" else "success"
    return [other if it == "else" else it for it in found]


def _target(text: str, words: Vocabulary) -> str | None:
    """The hero's score that a total is compared with, the sum of two, or the lower of two."""
    phrases, clause = words.phrases, words.phrases.clause(text)
    scores = words.scores_in(clause)
    if not scores or phrases.find("anothers_score", clause):
        return None
    if phrases.find("at_its_start", clause):
        is_kept = len(scores) == 1 and scores[0] not in words.spelling.unbounded
        return scores[0] + MAX if is_kept and not phrases.find("arithmetic", clause) else None
    if len(scores) == 1:
        return None if phrases.find("arithmetic", clause) else scores[0]
    if phrases.find("arithmetic", clause):
        return " + ".join(scores)
    return f"min({', '.join(scores)})" if phrases.find("in_both", clause) else None


def _names_a_score(sentence: Sentence, words: Vocabulary) -> bool:
    """One that the book does not keep, such as a companion's. Its capitals give it away."""
    phrases, clause = words.phrases, words.phrases.clause(sentence.folded)
    found = phrases.find("own_score", clause)
    is_named = phrases.find("score", clause) or (found and sentence.text[found.start("score_name")].isupper())
    return bool(is_named) and not has_figure(clause)


def _asked(dice: str, call: re.Match[str], bonus: Bonus, words: Vocabulary) -> Throw:
    throw, question = _comparison(dice, _ASKED, call, bonus, words), words.phrases.names["target"]
    throw.directive = f'@ask "{question}" into {_ASKED} from 0 to {_HIGHEST_SCORE}\n{throw.directive}'
    return throw


def _sign(text: str, target: str, words: Vocabulary) -> tuple[str, int] | None:
    opening = words.phrases.opens("if_total_compares", text)
    if opening is None:
        return None
    clause = words.phrases.clause(text)
    named = words.scores_in(clause)
    is_same = (target == _ASKED or all(it in target for it in named)) and not has_figure(clause)
    is_clear = named or not words.phrases.find("the_latter", opening[0])
    sign = sign_in(clause, words) if is_same and is_clear else ""
    if words.scores_in(opening[0]):  # "If your SKILL is higher than the total"
        sign = sign.translate(str.maketrans("<>", "><"))
    return sign or "?", len(clause)


def _comparison(dice: str, target: str, call: re.Match[str], bonus: Bonus, words: Vocabulary) -> Throw:
    again = words.phrases.opens("in_a_row", bonus.unread)
    bonus.unread = bonus.unread[again.end() if again else 0 :]

    def labeller(text: str) -> tuple[str, int] | None:
        result = _result(text, words)
        return _sign(text, target, words) or (result and (_SIGNS.get(result[0], "else"), result[1]))

    def labels(found: list[str]) -> list[str] | None:
        if sorted(found) == ["<", "==", ">"] and not again:
            return [f"{sign} {target}" for sign in found[:2]] + ["else"]
        if sorted(found) == ["<", ">"]:
            found = [it.replace("<", "<=") for it in found]  # As in a test, a tie is the hero's.
        if found[0] not in OPPOSITES or found[1:] not in ([], [OPPOSITES[found[0]]], ["else"]):
            return None
        if (dice, target) == ("2d6", "skill") and words.spelling.test and found[0] in _RESULTS:
            throw.directive = words.spelling.test.format(score=target + bonus.term(-1))
            throw.further = [throw.directive] * (int(words.number(again["number"])) - 1 if again else 0)
            return _results([_RESULTS.get(it, it) for it in found])
        return None if again else [f"{found[0]} {target}", "else"][: len(found)]

    throw = Throw("test", f"@roll {dice}{bonus.term()}", labeller, labels, call, bonus)
    return throw


def _table(dice: str, call: re.Match[str], bonus: Bonus, words: Vocabulary) -> Throw:
    phrases, faces = words.phrases, _TOTALS[dice]
    totals = range(faces.start + bonus.least, min(faces.stop + bonus.most, WIDEST.stop))

    def labeller(text: str) -> tuple[str, int] | None:
        if dice == "2d6" and not bonus.term() and (opening := phrases.opens("if_double_of", text)):
            # Only a double 1 or a double 6 is told by its total.
            return {"1": "2", "6": "12"}.get(words.number(opening["number"]), "?"), opening.end()
        if opening := phrases.opens("if_total_is", text) or phrases.find("exit_if_total", text):
            lead, named = opening.groupdict().get("lead") or "", totals_in(opening["totals"], words)
            if phrases.find("other_than", lead):
                named = set(WIDEST) - named
            is_the_total = not (phrases.find("stake", lead) or phrases.find("comparison_only", lead))
            fitting = sorted(named.intersection(totals)) if is_the_total else []
            return " ".join(map(str, fitting)) or "?", opening.end()
        if dice == "2d6" and (opening := phrases.opens("if_doubles", text)):
            return "doubles", opening.end()
        opening = phrases.opens("any_other_total", text)
        return opening and ("else", opening.end())

    def labels(found: list[str]) -> list[str] | None:
        has_else = found[-1] == "else"
        named = found[: len(found) - has_else]
        if named == ["doubles"]:
            return found
        if not named or {"?", "else", "doubles"}.intersection(named):
            return None
        ranges = [[int(total) for total in label.split()] for label in named]
        listed = [total for each in ranges for total in each]
        # With a score added, the text leaves out the low totals that no hero can get.
        reach = range(min(listed), totals.stop) if bonus.scores and found[1:] and not has_else else totals
        is_whole = len(listed) == len(reach)
        if len(listed) != len(set(listed)) or (is_whole == has_else and (is_whole or len(found) > 1)):
            return None
        return [*(_label(each, reach if bonus.scores else None) for each in ranges), *["else"] * has_else]

    directive, stretched = f"@roll {dice}{bonus.term()}", partial(_stretched, faces=faces, totals=totals)
    return Throw("roll", directive, labeller, labels, call, bonus, stretched=stretched)


def _stretched(found: list[str], faces: range, totals: range) -> list[str]:
    """A range that ends where the dice do, and forgets their bonus, is meant to be open."""
    ranges = [[int(total) for total in label.split()] for label in takewhile(has_figure, found)]
    if len(found) < 2 or not ranges:
        return found
    if min(low := min(ranges, key=min)) <= faces[0]:
        low[:0] = range(totals.start, min(low))
    if max(high := max(ranges, key=max)) >= faces[-1]:
        high += range(max(high) + 1, totals.stop)
    return [*(" ".join(map(str, each)) for each in ranges), *found[len(ranges) :]]


def _label(fitting: list[int], open_ended: range | None) -> str:
    if open_ended and fitting == [*range(fitting[0], open_ended.stop)]:
        return f"{fitting[0]}+"
    if open_ended and fitting == [*range(open_ended.start, fitting[-1] + 1)]:
        return f"<= {fitting[-1]}"
    if len(fitting) > 1 and fitting == list(range(fitting[0], fitting[-1] + 1)):
        return f"{fitting[0]}-{fitting[-1]}" if fitting[0] >= 0 else f"<= {fitting[-1]}"
    return ", ".join(str(total) if total >= 0 else f"== {total}" for total in fitting)

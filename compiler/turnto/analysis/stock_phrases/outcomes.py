"""The sentences below a throw, shared out among its outcomes."""

from dataclasses import dataclass
from typing import NamedTuple

from turnto.analysis.stock_phrases.findings import Vocabulary
from turnto.analysis.stock_phrases.foes import has_unread_figures
from turnto.analysis.stock_phrases.sentences import Sentence
from turnto.analysis.stock_phrases.throws import Throw, throw_in

_FARTHEST_OUTCOME = 5
_LONGEST_OUTCOME = 4


@dataclass
class Outcome:
    label: str
    length: int
    """Of the words that name it."""
    sentences: list[Sentence]
    is_fatal: bool = False
    """It tells of a death, without the stock phrase for one."""


class Outcomes(NamedTuple):
    above: list[Sentence]
    """What is read between the call for the throw and the throw."""
    outcomes: list[Outcome]
    length: int
    """How many sentences all this takes, with the call."""
    all_leave: bool


def read_outcomes(
    throw: Throw, rest: list[Sentence], words: Vocabulary, is_optional: bool
) -> Outcomes | None:
    """`rest` runs from the call to the end of the paragraph, or of the outcome that it is in."""
    phrases, start = words.phrases, _first_outcome(throw, rest, words)
    outcomes = _grouped(throw, rest[start:], words) if start else []
    labels = throw.labels([it.label for it in outcomes]) if outcomes else None
    end = start + sum(len(it.sentences) for it in outcomes)
    if labels is None or (len(outcomes) == 1 and _has_condition(_up_to_next_way(rest[start + 1 :]), words)):
        return None
    goes_on = _leaves(rest[end:], words) or (len(outcomes) > 1 and not any(it.exits for it in rest))
    staying = [it for it in outcomes if not _leaves(it.sentences, words)]
    is_last_word = len(outcomes) > 1 and len(staying) == 1 and not goes_on
    for outcome, label in zip(outcomes, labels, strict=True):
        opening = outcome.sentences[0].folded[outcome.length :]
        if throw.times > 1:
            is_plain = bool(phrases.opens(f"{label}_in_a_row", opening.lstrip(" ,")))
        else:
            is_plain = not phrases.find("several_throws", opening.partition(",")[0])
        if not is_plain or (is_optional and phrases.find("or_if", opening)):
            return None
        outcome.label = label
        outcome.is_fatal = outcome in staying and _is_fatal(
            outcome, words, is_last_word and label == "failure"
        )
    all_leave = len(outcomes) > 1 and all(it.is_fatal for it in staying)
    is_repeated = any(phrases.find("repeated", it.folded) for it in rest[start : end + 2])
    if not all_leave and (is_optional or is_repeated or throw.times > 1 or not goes_on):
        return None
    instead = _take_instead(outcomes[-1].sentences, words) if is_optional else []
    return Outcomes([*rest[1:start], *instead], outcomes, end, all_leave)


def _first_outcome(throw: Throw, rest: list[Sentence], words: Vocabulary) -> int:
    """Its place, or 0 if the words up to there may change the throw."""
    phrases = words.phrases
    after = phrases.without("harmless", throw.bonus.unread).lstrip(" ,.:;!)")
    has_figures = phrases.find("figure", after) or phrases.find("score", after)
    if phrases.find("altered_throw", after) or (has_figures and not phrases.opens("purpose", after)):
        return 0
    first = 1 + throw.bonus.sentences
    for place, sentence in enumerate(rest[first : first + _FARTHEST_OUTCOME], first):
        if throw.labeller(sentence.folded):
            return place
        if sentence.exits or phrases.find("altered_throw", sentence.folded):
            break
    return 0


def _grouped(throw: Throw, sentences: list[Sentence], words: Vocabulary) -> list[Outcome]:
    """The first of the sentences opens an outcome."""
    phrases = words.phrases
    outcomes: list[Outcome] = []
    for sentence in sentences:
        opening = throw.labeller(sentence.folded)
        last = outcomes[-1] if outcomes else Outcome("", 0, [])
        is_closed = len(outcomes) > 1 and throw.labels([it.label for it in outcomes])
        told = " ".join(it.folded for it in last.sentences)[last.length :]
        is_else = opening and opening[0] == "else"
        answers_another = any(throw_in(it.folded, [], words) for it in last.sentences[1:]) or (
            is_else and phrases.find("condition", phrases.without("harmless", told))
        )
        if not opening or answers_another or (is_closed and is_else):
            last.sentences.append(sentence)
        elif is_closed:
            return []
        else:
            outcomes.append(Outcome(*opening, [sentence]))
    if len(outcomes) == 1 or not all(
        _leaves(it.sentences, words) or _is_fatal(it, words) for it in outcomes[:-1]
    ):
        _end_last_outcome(outcomes[-1].sentences, words)
    return outcomes


def _end_last_outcome(sentences: list[Sentence], words: Vocabulary) -> None:
    """Where another outcome reads on below, the last one holds only its own rules, or its own exit."""
    length = 1
    for count, sentence in enumerate(sentences[1:_LONGEST_OUTCOME], 2):
        if _leaves(sentences[:1], words) or sentence.block is not sentences[0].block or sentence.exits:
            break
        has_rule = words.phrases.find("stake", sentence.folded) and not has_unread_figures(sentence.text, [])
        if has_rule or _leaves([sentence], words):
            length = count
    del sentences[length:]


def _take_instead(last_outcome: list[Sentence], words: Vocabulary) -> list[Sentence]:
    """What is written below the outcomes for the reader who does not throw. It must stand above the throw."""
    conditions = [
        index
        for index, it in enumerate(last_outcome)
        if index and words.phrases.opens("condition", it.folded)
    ]
    if not conditions or not last_outcome[conditions[0] - 1].exits:
        return []
    instead = last_outcome[conditions[0] :]
    del last_outcome[conditions[0] :]
    return instead


def _up_to_next_way(sentences: list[Sentence]) -> list[Sentence]:
    return sentences[: next((index + 2 for index, it in enumerate(sentences) if it.exits), None)]


def _has_condition(sentences: list[Sentence], words: Vocabulary) -> bool:
    """Below a lone outcome, that may be the other one, in words that are not known."""
    texts = (words.phrases.without("harmless", it.folded) for it in sentences)
    return any(words.phrases.opens("condition", it) and not words.phrases.find("wish", it) for it in texts)


def _is_fatal(outcome: Outcome, words: Vocabulary, leads_nowhere: bool = False) -> bool:
    """A figure may be a loss, or an exit that was garbled, and then it is no death."""
    text = " ".join(sentence.folded for sentence in outcome.sentences)
    if any(char.isdigit() for char in text) or words.phrases.find("lost_exit", text):
        return False
    return leads_nowhere or bool(words.phrases.find("fatal", text))


def _leaves(sentences: list[Sentence], words: Vocabulary) -> bool:
    return any(it.exits or words.phrases.find("death", it.folded) for it in sentences)

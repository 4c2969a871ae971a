"""Losses and gains of a score, and whether they are the hero's and always happen."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from turnto.analysis.stock_phrases.findings import Finding, Vocabulary
from turnto.analysis.stock_phrases.sentences import Sentence
from turnto.core.slots import MAX

_FARTHEST_VERB = 90
_LONGEST_ADVERB = 15


class _Change(NamedTuple):
    start: int
    """Of its verb."""
    end: int
    score: str
    directive: str


def changes(sentence: Sentence, text: str, words: Vocabulary) -> Iterator[Finding]:
    phrases, found = words.phrases, [*_stated(text, words)]
    amounts = [words.score(it["score"]) for it in phrases.each("points_of", text)] if found else []
    for change in found:
        before, after = text[: change.start][-80:], text[change.start :]
        if phrases.find("denied", f"{before}^{after.partition(' ')[2]}"):
            continue
        clause = _own_clause(text, change.start, change.end, words)
        is_plain = sentence.certain and not _is_doubtful(text, clause, words)
        is_the_foes = phrases.find("about_foe", text[clause.start :])
        is_the_heros = phrases.find("addresses_hero", f"{before}^{after}") or phrases.find(
            "signed_change", text
        )
        if not is_plain or (is_the_heros and not is_the_foes):
            is_whole = amounts.count(change.score) <= sum(it.score == change.score for it in found)
            is_clear = f"{change.score}{MAX} " not in change.directive or phrases.find("both_totals", text)
            is_sure = is_plain and is_whole and bool(is_clear) and change.score != "gold"
            yield Finding("change", sentence, change.directive, is_sure, change.score)


def is_in_doubt(text: str, start: int, end: int, words: Vocabulary) -> bool:
    """Of the words between these places. A "can" or a "while" in another clause is only story."""
    return _is_doubtful(text, _own_clause(text, start, end, words), words)


def _is_doubtful(text: str, clause: slice, words: Vocabulary) -> bool:
    phrases = words.phrases
    parts = text[: clause.start], text[clause], text[clause.stop :]
    lead, own, tail = (phrases.without("harmless", it) for it in parts)
    is_taken_back = phrases.find("stake", tail) and phrases.find("lessens", tail)
    is_taken_back = is_taken_back or phrases.opens("unless", tail)
    is_taken_back = is_taken_back or phrases.find("for_a_while", text[clause.start :])
    return bool(phrases.find("doubt", own) or phrases.find("governs", lead) or is_taken_back)


def _own_clause(text: str, start: int, end: int, words: Vocabulary) -> slice:
    opening = max((it.end() for it in words.phrases.each("new_clause", text[:start])), default=0)
    close = words.phrases.find("next_matter", text[end:])
    return slice(opening, end + close.end() if close else len(text))


def _stated(text: str, words: Vocabulary) -> Iterator[_Change]:
    phrases = words.phrases
    passives = ((it.start(), it["change"], it) for it in phrases.each("passive_change", text))
    signed = ((it.start(), it["change_sign"], it) for it in phrases.each("signed_change", text))
    for start, verb, amount in (*_with_verbs(text, words), *passives, *signed):
        for score in _scores(amount, words):
            if directive := _directive(score, "-" if words.sign(verb) < 0 else "+", start, amount, words):
                yield _Change(start, amount.end(), score, directive)
    for whole in phrases.each("restores_all", text):
        for score in (it for it in words.scores_in(whole[0]) if it not in words.spelling.unbounded):
            yield _Change(whole.start(), whole.end(), score, f"@set {score} = {score}{MAX}")


def _with_verbs(text: str, words: Vocabulary) -> Iterator[tuple[int, str, re.Match[str]]]:
    """Each amount belongs to the last verb before it, if only a few words or a list stand between."""
    phrases, passed = words.phrases, 0
    verbs = [*phrases.each("change", text)]
    found = (it for name in ("amount", "own_amount") if verbs for it in phrases.each(name, text))
    for amount in sorted((it for it in found if _scores(it, words)), key=re.Match.start):
        verb = next((it for it in reversed(verbs) if it.end() <= amount.start()), None)
        between = text[verb.end() : amount.start()].lstrip() if verb else ""
        is_near = amount.start() >= passed and len(between) < _FARTHEST_VERB
        if verb and is_near and phrases.opens("up_to_amount", f"{between}^"):
            passed = amount.end()
            yield verb.start(), verb[0], amount


def _scores(amount: re.Match[str], words: Vocabulary) -> list[str]:
    parts = amount.groupdict()
    if names := parts.get("scores") or parts.get("own_name"):
        return words.scores_in(names)
    score = "gold" if "gold" in parts else "meal" if "food" in parts else words.spelling.health
    return [score] if score else []


def _directive(score: str, sign: str, start: int, amount: re.Match[str], words: Vocabulary) -> str:
    parts = amount.groupdict()
    size = (
        words.phrases.meaning("dice", parts["dice"])
        if "dice" in parts
        else words.number(parts.get("number", "1"))
    )
    size += f" + {parts['added']}" if parts.get("added") else ""
    if score == "meal":
        return f"@take meal x{size}" if "meal" in words.conditions and sign == "-" else ""
    has_a_maximum = score not in ("gold", *words.spelling.unbounded)
    following = words.phrases.find("change", amount.string[amount.end() :])
    own_words = amount.string[
        max(start - _LONGEST_ADVERB, 0) : following and amount.end() + following.start()
    ]
    is_for_good = has_a_maximum and words.phrases.find("for_good", own_words)
    return change_of(score + MAX if is_for_good else score, sign, size, words)


def change_of(score: str, sign: str, size: str, words: Vocabulary) -> str:
    if score == words.spelling.health:
        return f"@{'damage' if sign == '-' else 'heal'} {size}"
    return f"@set {score} {sign}= {size}"

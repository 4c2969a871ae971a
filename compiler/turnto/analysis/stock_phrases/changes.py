"""Losses and gains of a score, and whether they are the hero's and always happen."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from turnto.analysis.stock_phrases.findings import Finding, Vocabulary
from turnto.analysis.stock_phrases.sentences import Sentence
from turnto.core.slots import MAX

_FARTHEST_VERB = 90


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
        before, after = text[: change.start], text[change.start :]
        if phrases.find("denied", f"{before[-80:]}^{after.partition(' ')[2]}"):
            continue
        is_plain = sentence.certain and not is_in_doubt(text, change.start, change.end, words)
        is_the_heros = phrases.find("addresses_hero", f"{before[-80:]}^{after}") and not phrases.find(
            "about_foe", text
        )
        if is_the_heros or not is_plain:
            is_whole = amounts.count(change.score) <= sum(it.score == change.score for it in found)
            is_safe = change.score != "gold" and f"{change.score}{MAX} " not in change.directive
            yield Finding(
                "change", sentence, change.directive, is_plain and is_whole and is_safe, change.score
            )


def is_in_doubt(text: str, start: int, end: int, words: Vocabulary) -> bool:
    """Of the words between these places. A "can" or a "while" in another clause is only story."""
    phrases = words.phrases
    opening = max((it.end() for it in phrases.each("new_clause", text[:start])), default=0)
    close = phrases.find("next_matter", text[end:])
    closing = end + close.end() if close else len(text)
    lead, own, tail = (
        phrases.without("harmless", it) for it in (text[:opening], text[opening:closing], text[closing:])
    )
    is_taken_back = phrases.find("stake", tail) and phrases.find("lessens", tail)
    return bool(phrases.find("doubt", own) or phrases.find("governs", lead) or is_taken_back)


def _stated(text: str, words: Vocabulary) -> Iterator[_Change]:
    phrases = words.phrases
    passives = ((it.start(), it["change"], it) for it in phrases.each("passive_change", text))
    for start, verb, amount in (*_with_verbs(text, words), *passives):
        for score in _scores(amount, words):
            if directive := _directive(score, "-" if words.sign(verb) < 0 else "+", amount, words):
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


def _directive(score: str, sign: str, amount: re.Match[str], words: Vocabulary) -> str:
    parts = amount.groupdict()
    size = (
        words.phrases.meaning("dice", parts["dice"])
        if "dice" in parts
        else words.number(parts.get("number", "1"))
    )
    if score == "meal":
        return f"@take meal x{size}" if "meal" in words.conditions and sign == "-" else ""
    has_a_maximum = score not in ("gold", *words.spelling.unbounded)
    is_for_good = has_a_maximum and words.phrases.find("for_good", amount.string)
    return change_of(score + MAX if is_for_good else score, sign, size, words)


def change_of(score: str, sign: str, size: str, words: Vocabulary) -> str:
    if score == words.spelling.health:
        return f"@{'damage' if sign == '-' else 'heal'} {size}"
    return f"@set {score} {sign}= {size}"

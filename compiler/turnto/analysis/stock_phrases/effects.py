"""Losses, gains and meals."""

import re
from collections.abc import Iterator

from turnto.analysis.stock_phrases.demands import names_in
from turnto.analysis.stock_phrases.findings import Finding, Spelling, Vocabulary
from turnto.analysis.stock_phrases.sentences import Sentence
from turnto.core.slots import MAX

_SIGNS = {"loses": "-", "gains": "+"}


def effects(sentence: Sentence, text: str, words: Vocabulary) -> list[Finding]:
    """`text` is the folded sentence, less any opening words that name the outcome it stands under."""
    phrases = words.phrases
    if not phrases.find("any_effect", text):
        return []
    lost = _lost_items(text, words)
    if meal := phrases.find("meal", text):
        rest = text.replace(meal[0], "")
        return [*effects(sentence, text[: meal.start()], words), *_meal(sentence, rest, meal, words)]
    is_plain = sentence.certain and not phrases.find("doubt", phrases.without("harmless", text))
    found = [Finding("change", sentence, f"@take {', '.join(lost)}", is_plain, "item")] if lost else []
    changes = [*_changes(text, words)]
    amounts = [words.score(it["score"]) for it in phrases.each("points_of", text)] if changes else []
    for verb, score, directive in changes:
        before = text[: verb.start()]
        is_the_heros = phrases.find("addresses_hero", f"{before}^") and not phrases.find("about_foe", text)
        is_denied = phrases.find("denied", f"{before[-80:]}^{text[verb.end() :]}")
        if not is_denied and (is_the_heros or not is_plain):
            is_whole = amounts.count(score) <= sum(it == score for _, it, _ in changes)
            sure = is_plain and is_whole and score != "gold" and f"{score}{MAX} " not in directive
            found.append(Finding("change", sentence, directive, sure, score))
    return found


def _lost_items(text: str, words: Vocabulary) -> list[str]:
    """Those named after "Cross off" or, for "cross it off", the one that is named before."""
    phrases = words.phrases
    erased = phrases.find("erases", text) if words.conditions else None
    if erased is None or phrases.find("negation", " ".join(text[: erased.start()].split()[-3:])):
        return []
    items = {
        name: it[4:-1] for name, it in words.conditions.items() if it.startswith("has(") and name != "meal"
    }
    if things := erased.groupdict().get("things"):
        return [items[name] for name in names_in(things, phrases) if name in items]
    before = text[: erased.start()]
    named = [name for name in items if re.search(rf"\b{re.escape(name)}\b", before)]
    is_whole = all(phrases.find("determiner", f"{before.partition(name)[0]}^") for name in named)
    ids = {items[name] for name in named}
    return [*ids] if len(ids) == 1 and is_whole else []


def without_hunting(meal: Finding, words: Vocabulary) -> None:
    """The rulebook's own meal spares a hunter, so one that does not is spelt out."""
    if meal.directive == words.spelling.meal and (told := words.phrases.find("meal", meal.sentence.folded)):
        penalty = told.groupdict().get("number")
        meal.directive = Spelling.meal.format(penalty=words.number(penalty)) if penalty else "@take meal"


def _meal(sentence: Sentence, rest: str, meal: re.Match[str], words: Vocabulary) -> list[Finding]:
    penalty = words.number(meal.groupdict().get("number") or words.hunger)
    if "{penalty}" not in words.spelling.meal:
        rest = words.phrases.without("unless_hunter", rest)  # The rulebook's own meal spares a hunter.
    sure = sentence.certain and "meal" in words.conditions and not words.phrases.find("doubt", rest)
    if not penalty and "{penalty}" in words.spelling.meal:
        return [Finding("meal", sentence, "@take meal", sure)]
    return [Finding("meal", sentence, words.spelling.meal.format(penalty=penalty), sure)]


def _changes(text: str, words: Vocabulary) -> Iterator[tuple[re.Match[str], str, str]]:
    """Each with its verb, its score and its directive."""
    phrases = words.phrases
    for verb in phrases.each("change", text):
        sign, rest = _SIGNS[phrases.meaning("change", verb[0])], text[verb.end() :].lstrip()
        while amount := phrases.opens("amount", rest):
            if change := _change(amount, sign, words, bool(phrases.find("for_good", text))):
                yield verb, *change
            joint = phrases.opens("also", rest[amount.end() :].lstrip())
            rest = rest[amount.end() :].lstrip()[joint.end() :].lstrip() if joint else ""
    if (whole := phrases.find("restores_all", text)) and (score := words.score(whole["score"])):
        yield whole, score, f"@set {score} = {score}.max"


def _change(amount: re.Match[str], sign: str, words: Vocabulary, is_for_good: bool) -> tuple[str, str] | None:
    parts = amount.groupdict()
    size = words.phrases.meaning("dice", parts["dice"]) if "dice" in parts else words.number(parts["number"])
    if "gold" in parts:
        return "gold", f"@set gold {sign}= {size}"
    if "food" in parts:
        is_known = "meal" in words.conditions
        return ("meal", f"@take meal x{size}") if is_known and sign == "-" else None
    score = words.score(parts["score"]) if "score" in parts else words.spelling.health
    if not score:
        return None
    place = score + MAX if is_for_good and score not in words.spelling.unbounded else score
    return score, change_of(place, sign, size, words)


def change_of(score: str, sign: str, size: str, words: Vocabulary) -> str:
    if score == words.spelling.health:
        return f"@{'damage' if sign == '-' else 'heal'} {size}"
    return f"@set {score} {sign}= {size}"

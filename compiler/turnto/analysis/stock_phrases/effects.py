"""What a sentence does to the hero: a change to a score, a lost item, or a meal."""

import re

from turnto.analysis.stock_phrases.changes import changes, is_in_doubt
from turnto.analysis.stock_phrases.demands import names_in
from turnto.analysis.stock_phrases.findings import USUAL_HUNGER, Finding, Spelling, Vocabulary
from turnto.analysis.stock_phrases.sentences import Sentence


def effects(sentence: Sentence, text: str, words: Vocabulary) -> list[Finding]:
    """`text` is the folded sentence, less any opening words that name the outcome it stands under."""
    phrases = words.phrases
    if not phrases.find("any_effect", text):
        return []
    spares_a_hunter = words.spelling.has_own_meal and phrases.names["meal"].lower() in text
    if meal := phrases.find("meal", phrases.without("unless_hunter", text) if spares_a_hunter else text):
        return [*effects(sentence, meal.string[: meal.start()], words), _meal(sentence, meal, words)]
    return [*_lost_items(sentence, text, words), *changes(sentence, text, words)]


def _lost_items(sentence: Sentence, text: str, words: Vocabulary) -> list[Finding]:
    phrases = words.phrases
    erased = phrases.find("erases", text) if words.conditions else None
    if erased is None or words.is_negated(erased):
        return []
    is_plain = not (is_in_doubt(text, *erased.span(), words) or phrases.find("either", erased[0]))
    ids = ", ".join(_erased(erased, words))
    return [Finding("change", sentence, f"@take {ids}", sentence.certain and is_plain, "item")] if ids else []


def _erased(erased: re.Match[str], words: Vocabulary) -> list[str]:
    """Those named after "Cross off" or, for "cross it off", the one that is named before."""
    phrases = words.phrases
    items = {
        name: it[4:-1] for name, it in words.conditions.items() if it.startswith("has(") and name != "meal"
    }
    if things := erased.groupdict().get("things"):
        return [items[name] for name in names_in(things, phrases) if name in items]
    before = erased.string[: erased.start()]
    named = [name for name in items if re.search(rf"\b{re.escape(name)}\b", before)]
    is_whole = all(phrases.find("determiner", f"{before.partition(name)[0]}^") for name in named)
    ids = {items[name] for name in named}
    return [*ids] if len(ids) == 1 and is_whole else []


def without_hunting(meal: Finding, words: Vocabulary) -> None:
    """The rulebook's own meal spares a hunter, so one that does not is spelt out."""
    if meal.directive == words.spelling.meal and (told := words.phrases.find("meal", meal.sentence.folded)):
        penalty = told.groupdict().get("number")
        meal.directive = Spelling.meal.format(penalty=words.number(penalty)) if penalty else "@take meal"


def _meal(sentence: Sentence, meal: re.Match[str], words: Vocabulary) -> Finding:
    penalty, spelling = words.number(meal.groupdict().get("number") or words.hunger), words.spelling
    before, after = meal.string[: meal.start()], meal.string[meal.end() :]
    is_plain = not is_in_doubt(f"{before} {after}", len(before), len(before), words)
    is_plain &= not spelling.has_own_meal or penalty in ("", USUAL_HUNGER)
    directive = spelling.meal.format(penalty=penalty) if penalty or spelling.has_own_meal else "@take meal"
    return Finding("meal", sentence, directive, sentence.certain and "meal" in words.conditions and is_plain)

"""What is added to a throw, always or on a condition."""

from dataclasses import dataclass, field

from turnto.analysis.stock_phrases.findings import Vocabulary
from turnto.analysis.stock_phrases.needs import condition_in
from turnto.analysis.stock_phrases.sentences import Sentence
from turnto.analysis.stock_phrases.thresholds import threshold_in

_BONUS = "bonus"
_MOST_TIMES = 12
"""Of a bonus "for every rank that you have"."""
_FARTHEST = 10
_MOST_ADDED = 99


@dataclass
class Bonus:
    unread: str
    """The words after the call for the throw, less any bonus."""
    sentences: int = 0
    """How many of the next sentences it accounts for."""
    least: int = 0
    most: int = 0
    preparation: list[str] = field(default_factory=list)
    """The directives that work it out, if it has a condition."""
    scores: list[str] = field(default_factory=list)
    """What is added that has no known bound."""

    @property
    def is_asked(self) -> bool:
        return any(it.startswith("@ask") for it in self.preparation)

    def term(self, sign: int = 1) -> str:
        if self.scores or self.preparation:
            return "".join(f" {'+' if sign > 0 else '-'} {it}" for it in self.scores or [_BONUS])
        return f" {'+' if self.most * sign > 0 else '-'} {abs(self.most)}" if self.most else ""


def read_bonus(after: str, following: list[Sentence], words: Vocabulary) -> Bonus:
    """Where one hangs on what the book does not keep, such as a rank, the reader is asked for the sum."""
    phrases, bonus = words.phrases, Bonus(after)
    parts = _parts(after, "", words)
    if parts:
        bonus.unread = phrases.without("bonus", after) if all(it == "" for _, it in parts) else ""
    above = ""
    for count, sentence in enumerate(following[:_FARTHEST], 1):
        text = phrases.without("aside_on_dice", sentence.folded)
        found = [] if sentence.exits or phrases.find("roll", text) else _parts(text, above, words)
        if parts and phrases.find("about_bonuses", text) and not (found or sentence.exits):
            found = [(0, None)]
        if found:
            parts, above, bonus.sentences = parts + found, text, count
            rest = phrases.without("bonus", text)
            if found[0][1] == "" and phrases.find("heros_score", rest):
                bonus.unread += f" {rest}"
        elif sentence.exits or phrases.find("condition", text) or phrases.find("stake", text):
            break
    if sum(condition == "" for _, condition in parts) > 1:  # They are the rows of a table, and one applies.
        parts = [(amount, condition or None) for amount, condition in parts]
    always = sum(amount for amount, condition in parts if condition == "")
    bonus.least = always + sum(min(amount, 0) for amount, condition in parts if condition != "")
    bonus.most = always + sum(max(amount, 0) for amount, condition in parts if condition != "")
    if any(condition is None for _, condition in parts):
        question = phrases.names["added_or_deducted" if bonus.least < 0 else "added"]
        bonus.preparation = [f'@ask "{question}" into {_BONUS} from {bonus.least} to {bonus.most}']
    elif bonus.least != bonus.most:
        bonus.preparation = summed(_BONUS, [(amount, condition or "") for amount, condition in parts])
    return bonus


def read_added_scores(after: str, following: list[Sentence], words: Vocabulary) -> Bonus | None:
    """For "and add your ENDURANCE". The reader is asked for what the book does not keep."""
    phrases, texts = words.phrases, [after, *(it.folded for it in following[:1])]
    found = ((index, phrases.find("adds_score", it)) for index, it in enumerate(texts))
    place, added = next((it for it in found if it[1]), (0, None))
    if added is None:
        return None
    bonus = read_bonus(texts[place].replace(added[0], ""), following[place:], words)
    bonus.unread = f"{after} {bonus.unread}" if place else bonus.unread
    bonus.sentences += place
    addends = phrases.without("kind_of_score", added["addends"])
    bonus.scores = words.scores_in(addends)
    unknown = set(phrases.without("no_addend", addends).split()) - words.spelling.scores.keys()
    if unknown or bonus.least or bonus.most or not bonus.scores:
        question = phrases.names["added"]
        bonus.preparation = [f'@ask "{question}" into {_BONUS} from {min(bonus.least, 0)} to {_MOST_ADDED}']
        bonus.scores = [_BONUS]
    bonus.least, bonus.most = min(bonus.least, 0), _MOST_ADDED
    return bonus


def summed(variable: str, parts: list[tuple[int, str]]) -> list[str]:
    """The directives that add up these amounts, each on its condition if it has one."""
    lines = [f"@set {variable} = {sum(amount for amount, condition in parts if not condition)}"]
    for amount, condition in (part for part in parts if part[1]):
        lines += [f"@if {condition}", *_changed(variable, amount), "@endif"]
    return lines


def _changed(variable: str, amount: int) -> list[str]:
    return [f"@set {variable} {'-' if amount < 0 else '+'}= {abs(amount)}"] if amount else []


def _parts(text: str, above: str, words: Vocabulary) -> list[tuple[int, str | None]]:
    """Amounts, each with its condition, which is empty if it has none, and None if the book cannot tell."""
    phrases = words.phrases
    if not phrases.find("change", text) or phrases.find("repeated", text):
        return []
    found = [*phrases.each("bonus", text)]
    amounts = [int(words.number(it["number"])) * words.sign(it["change"]) for it in found]
    asked = phrases.without("bonus", text).strip(" ,.()")
    is_an_outcome = phrases.opens("if_total_is", text) and not words.scores_in(
        f"{phrases.clause(text)} {above}"
    )
    if is_an_outcome or phrases.opens("if_test_result", text):
        return []
    if not found:
        return [(_MOST_TIMES, None)] if phrases.find("unknown_bonus", text) else []
    if phrases.find("for_each", asked):
        return [(amount * _MOST_TIMES, None) for amount in amounts]
    if phrases.find("negation", text[: found[0].start()].rpartition(",")[2]):
        return [(-amount, None) for amount in amounts]  # "With oil, you need not add 2"
    if further := phrases.find("further_bonus", asked):
        first = None if phrases.find("hedge", asked[: further.start()]) else ""
        return [*((amount, first) for amount in amounts), (int(words.number(further["number"])), None)]
    cases = len([*phrases.each("condition", asked)])
    if len(found) > 1 or (phrases.find("hedge", text) and not cases):
        return [(amount, None) for amount in amounts]
    if cases > 1 and phrases.find("the_same_if", asked):
        return [(amounts[0], None)] * cases
    if not cases:
        return [(amounts[0], "")]
    return [(amounts[0], condition_in(f"{asked},", words) or threshold_in(asked, above, words))]

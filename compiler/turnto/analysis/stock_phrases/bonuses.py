"""What is added to a throw, always or on a condition."""

import re
from dataclasses import dataclass, field

from turnto.analysis.stock_phrases.findings import Vocabulary
from turnto.analysis.stock_phrases.needs import condition_in
from turnto.analysis.stock_phrases.sentences import Sentence

_BONUS = "bonus"
_MOST_TIMES = 12
"""Of a bonus "for every rank that you have"."""
_WIDEST = range(-30, 60)


@dataclass
class Bonus:
    unread: str
    """The words after the call for the throw, unless they are a bonus."""
    sentences: int = 0
    """How many of the next sentences it accounts for."""
    least: int = 0
    most: int = 0
    preparation: list[str] = field(default_factory=list)
    """The directives that work it out, if it has a condition."""

    def term(self, sign: int = 1) -> str:
        if self.preparation:
            return f" {'+' if sign > 0 else '-'} {_BONUS}"
        return f" {'+' if self.most * sign > 0 else '-'} {abs(self.most)}" if self.most else ""


def read_bonus(after: str, following: list[Sentence], words: Vocabulary) -> Bonus:
    """Where one hangs on what the book does not keep, such as a rank, the reader is asked for the sum."""
    phrases, bonus = words.phrases, Bonus(after)
    parts: list[tuple[int, str | None]] = []
    if part := _part(after, words):
        bonus.unread, parts = "", [part]
    for sentence in following:
        if sentence.exits or not (part := _part(sentence.folded, words)):
            break
        parts.append(part)
        bonus.sentences += 1
    always = sum(amount for amount, condition in parts if condition == "")
    bonus.least = always + sum(min(amount, 0) for amount, condition in parts if condition != "")
    bonus.most = always + sum(max(amount, 0) for amount, condition in parts if condition != "")
    remarks = [it for it in following[bonus.sentences :][:1] if phrases.find("about_bonuses", it.folded)]
    if parts and (remarks or any(condition is None for _, condition in parts)):
        bonus.sentences += len(remarks)
        question = phrases.names["bonus"]
        bonus.preparation = [f'@ask "{question}" into {_BONUS} from {bonus.least} to {bonus.most}']
    elif bonus.least != bonus.most:
        bonus.preparation = summed(_BONUS, [(amount, condition or "") for amount, condition in parts])
    return bonus


def summed(variable: str, parts: list[tuple[int, str]]) -> list[str]:
    """The directives that add up these amounts, each on its condition if it has one."""
    lines = [f"@set {variable} = {sum(amount for amount, condition in parts if not condition)}"]
    for amount, condition in (part for part in parts if part[1]):
        lines += [
            f"@if {condition}",
            f"@set {variable} {'-' if amount < 0 else '+'}= {abs(amount)}",
            "@endif",
        ]
    return lines


def _part(text: str, words: Vocabulary) -> tuple[int, str | None] | None:
    """An amount and its condition, which is empty if it has none, and None if the book cannot tell."""
    phrases = words.phrases
    found = phrases.find("bonus", text)
    if found is None:
        return None
    asked = f"{text[: found.start()]}{text[found.end() :]}".strip(" ,.()")
    is_an_outcome = phrases.opens("if_total_is", text) or phrases.opens("result", text)
    if is_an_outcome or phrases.find("bonus", asked) or phrases.find("repeated", asked):
        return None
    amount = int(words.number(found["number"])) * words.sign(found["change"])
    if phrases.find("each", asked):
        return (amount * _MOST_TIMES, None) if phrases.opens("for_each", asked) else None
    if not phrases.find("condition", asked):
        return amount, ""
    return amount, condition_in(f"{asked},", words) or _score_condition(asked, words)


def _score_condition(text: str, words: Vocabulary) -> str | None:
    """For "If your ENDURANCE is 20 or higher"."""
    found = words.phrases.opens("if_score_is", text)
    score = found and words.score(found["score"])
    fitting = totals_in(found["totals"], words) if found else set()
    if not score or (_WIDEST[0] in fitting) == (_WIDEST[-1] in fitting):
        return None
    return f"{score} <= {max(fitting)}" if _WIDEST[0] in fitting else f"{score} >= {min(fitting)}"


def totals_in(text: str, words: Vocabulary) -> set[int]:
    """The totals that "1, 2 or 5-6", "4 or less" or "even" stand for."""
    phrases = words.phrases
    if parity := phrases.find("parity", text):
        return {total for total in _WIDEST if total % 2 == (phrases.meaning("parity", parity[0]) == "odd")}
    text = re.sub(r"(?<=[0-9])-", " - ", text)
    figures = [
        int(words.number(found[0])) * (-1 if re.search(r"(?<![0-9] )-\Z", text[: found.start()]) else 1)
        for found in phrases.each("figure", text)
    ]
    bound = phrases.find("bound", text)
    sign = phrases.meaning("bound", bound[0]) if bound else ""
    if not sign and (compared := phrases.find("comparison", text)):
        sign = phrases.meaning("comparison", compared[0])
    if sign and len(figures) == 1:
        lowest, highest = figures[0] + (sign == ">"), figures[0] - (sign == "<")
        return {total for total in _WIDEST if (total >= lowest if ">" in sign else total <= highest)}
    if phrases.find("span", text):
        return set(range(figures[0], figures[1] + 1)) if len(figures) == 2 else set()
    return set() if sign else set(figures)

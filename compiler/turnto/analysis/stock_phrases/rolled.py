"""A loss or a gain whose amount is thrown: "Roll one die. That is how much STAMINA you lose"."""

from turnto.analysis.stock_phrases.changes import change_of, changes
from turnto.analysis.stock_phrases.findings import Finding, Step, Vocabulary
from turnto.analysis.stock_phrases.sentences import Sentence, has_figure
from turnto.analysis.stock_phrases.throws import Throw

_FARTHEST = 3
_THROWN_LOSSES = {"missed_by": "loses_the_margin", "roll": "loses_the_total"}


def rolled_amount(throw: Throw, rest: list[Sentence], words: Vocabulary) -> tuple[list[Finding], int] | None:
    """It and any fixed change told with it, and how many sentences they take from the call on."""
    if throw.kind != "roll" or throw.bonus.is_asked:
        return None
    phrases, first = words.phrases, 1 + throw.bonus.sentences
    texts = [throw.bonus.unread, *(it.folded for it in rest[first : first + _FARTHEST])]
    texts = [phrases.without("harmless", phrases.without("aside_on_dice", it)) for it in texts]
    last = next((index for index, it in enumerate(texts) if words.scores_in(it)), None)
    if last is None or any(it.exits for it in rest[: first + last - 1]):
        return None
    fixed = phrases.find("further_change", texts[last])
    texts[last], further = (fixed["rolled"], texts[last][fixed.end() :]) if fixed else (texts[last], "")
    told, text = " ".join(texts[: last + 1]), texts[last].partition("@")[0]
    score, factor = _score(told, text, words), _factor(told, text, words)
    verbs = {words.sign(it[0]) for it in phrases.each("change", text)}
    if not (score and factor) or len(verbs) != 1:
        return None
    below = " ".join(it.folded for it in rest[first + last :][:1])
    is_compared = any(phrases.opens(name, below) for name in ("if_total_compares", "if_total_is"))
    is_a_contest = is_compared or score == words.spelling.scores.get("skill") or phrases.find("roll", below)
    is_lessened = any(phrases.find("may_be_lessened", it.folded) for it in rest[first + last :][:_FARTHEST])
    is_lessened = is_lessened or any(phrases.find(it, below) for it in ("that_reduced", "takes_back"))
    if (-1 not in verbs and is_a_contest) or is_lessened:
        return None  # The total has some further use.
    size = throw.directive.removeprefix("@roll ")
    if factor > 1:
        size = f"({size}) * {factor}" if " " in size else f"{size} * {factor}"
    lines = [*throw.bonus.preparation, change_of(score, "-" if -1 in verbs else "+", size, words)]
    is_sure = rest[0].certain and not any(phrases.find(it, told) for it in ("whole_fight", "in_a_round"))
    named = rest[first + last - 1]
    named.certain = is_sure
    rolled = Finding("change", rest[0], "\n".join(lines), is_sure, score, is_rolled=True)
    return [rolled, *changes(named, further, words)], first + last


def add_thrown_loss(steps: list[Step], label_length: int, amount: str, words: Vocabulary) -> None:
    """For "Take as many hits as you missed by" or "You lose that many points", in a throw's outcome."""
    for place, sentence in enumerate(steps):
        if isinstance(sentence, Sentence) and sentence.certain:
            text = sentence.folded[0 if place else label_length :]
            lost = words.phrases.find(_THROWN_LOSSES[amount], text)
            if lost and not any(
                words.phrases.find(it, text.replace(lost[0], "")) for it in ("governs", "other_arithmetic")
            ):
                steps.insert(place + 1, Finding("change", sentence, f"@damage {amount}", is_rolled=True))
                return


def _score(told: str, text: str, words: Vocabulary) -> str | None:
    """The hero's score that changes by that many points."""
    phrases, scores = words.phrases, words.scores_in(text)
    doubts = ("condition", "about_foe", "other_arithmetic", "roll", "repeated")
    is_plain = phrases.find("that_many", told) and not any(phrases.find(name, told) for name in doubts)
    return scores[0] if is_plain and len(scores) == 1 and phrases.find("heros_score", text) else None


def _factor(told: str, text: str, words: Vocabulary) -> int:
    """For "each costs you 2 STAMINA" and "double the number". It is 0 if a figure has some other use."""
    phrases = words.phrases
    amount = phrases.find("points_each", text)
    if amount and phrases.find("each", text):
        return int(words.number(amount["number"]))
    is_counted = amount or has_figure(phrases.without("dice", text))
    return 0 if is_counted else 2 if phrases.find("doubled", told) else 1

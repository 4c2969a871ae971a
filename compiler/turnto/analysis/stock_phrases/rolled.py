"""A loss or a gain whose amount is thrown: "Roll one die. That is how much STAMINA you lose"."""

from turnto.analysis.stock_phrases.effects import change_of
from turnto.analysis.stock_phrases.findings import Finding, Vocabulary
from turnto.analysis.stock_phrases.sentences import Sentence
from turnto.analysis.stock_phrases.throws import Throw

_FARTHEST = 3


def rolled_amount(throw: Throw, rest: list[Sentence], words: Vocabulary) -> tuple[Finding, int] | None:
    """With how many sentences it takes, from the call to the one that names the score."""
    if throw.kind != "roll":
        return None
    phrases, first = words.phrases, 1 + throw.bonus.sentences
    texts = [throw.bonus.unread, *(it.folded for it in rest[first : first + _FARTHEST])]
    texts = [phrases.without("harmless", phrases.without("aside_on_dice", it)) for it in texts]
    last = next((index for index, it in enumerate(texts) if phrases.find("score", it)), None)
    if last is None or any(it.exits for it in rest[: first + last - 1]):
        return None
    told, text = " ".join(texts[: last + 1]), texts[last].partition("@")[0]
    scores = {words.score(it[0]) for it in phrases.each("score", text)}
    verbs = {words.sign(it[0]) for it in phrases.each("change", text)}
    score, factor = scores.pop() if len(scores) == 1 else None, _factor(told, text, words)
    if not (score and factor and phrases.find("that_many", told)) or len(verbs) != 1:
        return None
    doubts = ("condition", "about_foe", "other_arithmetic", "roll", "repeated")
    if not phrases.find("heros_score", text) or any(phrases.find(name, told) for name in doubts):
        return None
    below = " ".join(it.folded for it in rest[first + last :][:1])
    is_compared = any(phrases.opens(name, below) for name in ("if_total_compares", "if_total_is"))
    is_a_contest = is_compared or score == words.spelling.scores.get("skill") or phrases.find("roll", below)
    if (-1 not in verbs and is_a_contest) or phrases.find("that_reduced", below):
        return None  # The total has some further use.
    size = throw.directive.removeprefix("@roll ")
    if factor > 1:
        size = f"({size}) * {factor}" if " " in size else f"{size} * {factor}"
    lines = [*throw.bonus.preparation, change_of(score, "-" if -1 in verbs else "+", size, words)]
    is_sure = (
        rest[0].certain and not phrases.find("whole_fight", told) and not phrases.find("in_a_round", told)
    )
    return Finding("change", rest[0], "\n".join(lines), is_sure, score, is_rolled=True), first + last


def _factor(told: str, text: str, words: Vocabulary) -> int:
    """For "each costs you 2 STAMINA" and "double the number". It is 0 if a figure has some other use."""
    phrases = words.phrases
    amount = phrases.find("points_each", text)
    if amount and phrases.find("each", text):
        return int(words.number(amount["number"]))
    has_figure = amount or any(char.isdigit() for char in phrases.without("dice", text))
    return 0 if has_figure else 2 if phrases.find("doubled", told) else 1

"""What goes after a fight's `with` for what helps or hinders the hero."""

from dataclasses import dataclass, field

from turnto.analysis.stock_phrases.bonuses import summed
from turnto.analysis.stock_phrases.findings import Vocabulary
from turnto.analysis.stock_phrases.needs import condition_in
from turnto.analysis.stock_phrases.sentences import Sentence

_EDGE = "edge"


@dataclass
class Modifiers:
    words: list[str] = field(default_factory=list)
    preparation: list[str] = field(default_factory=list)
    """The directives that work out a modifier which has a condition."""
    spent: set[Sentence] = field(default_factory=set)
    """The sentences that these account for."""


def is_lasting(sentence: Sentence, words: Vocabulary) -> bool:
    """Above a foe, "lose 1 SKILL" is for good, but "deduct 1 from your SKILL" is for that fight alone."""
    text = sentence.folded
    return bool(words.phrases.find("lasting", text)) and not words.phrases.find("whole_fight", text)


def read_modifiers(sentences: list[Sentence], words: Vocabulary) -> Modifiers:
    modifiers = Modifiers()
    if words.spelling.attack:
        _attack(sentences, modifiers, words)
    for sentence in sentences if words.spelling.immune else ():
        is_immune = words.phrases.find("immune", sentence.folded) and not words.phrases.find(
            "negation", sentence.folded
        )
        if is_immune and words.spelling.immune not in modifiers.words:
            modifiers.words.append(words.spelling.immune)
            modifiers.spent.add(sentence)
    return modifiers


def _attack(sentences: list[Sentence], modifiers: Modifiers, words: Vocabulary) -> None:
    phrases = words.phrases
    changes: list[tuple[int, str]] = []
    for above, sentence in zip([None, *sentences], sentences, strict=False):
        change = phrases.find("attack_change", sentence.folded)
        if not change or is_lasting(sentence, words):
            continue
        if above and not above.exits and _hangs_on(above.folded, sentence.folded, words):
            continue
        text = phrases.without("whole_fight", sentence.folded)
        condition = _condition(text, words)
        if phrases.find("whole_fight", sentence.folded):
            text = phrases.without("granted", text)  # No reader declines a bonus.
        if condition or not phrases.find("doubt", text):
            changes.append((words.sign(change["change"]) * int(words.number(change["number"])), condition))
            modifiers.spent.add(sentence)
    if any(condition for _, condition in changes):
        modifiers.preparation = summed(_EDGE, changes)
    if changes:
        amount_typed = f"({_EDGE})" if modifiers.preparation else f"{sum(it for it, _ in changes):+}"
        modifiers.words.append(words.spelling.attack.format(amount=amount_typed))


def _hangs_on(above: str, text: str, words: Vocabulary) -> bool:
    phrases = words.phrases
    return bool(
        phrases.opens("hedge", above) or (phrases.find("likewise", text) and phrases.opens("however", above))
    )


def _condition(text: str, words: Vocabulary) -> str:
    """For "if you have…" or "unless you have…", where nothing else is in doubt."""
    phrases = words.phrases
    lacking = phrases.find("if_lacking", text)
    asked = f"{text[: lacking.start()]}{phrases.names['if_have']}{text[lacking.end() :]}" if lacking else text
    condition = condition_in(asked, words)
    if not condition or phrases.find("in_a_round", text):
        return ""
    return f"not ({condition})" if lacking else condition

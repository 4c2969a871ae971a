"""What goes after a fight's `with` for what helps or hinders the hero."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from turnto.analysis.stock_phrases.bonuses import summed
from turnto.analysis.stock_phrases.changes import is_in_doubt
from turnto.analysis.stock_phrases.findings import Vocabulary
from turnto.analysis.stock_phrases.foes import Foe
from turnto.analysis.stock_phrases.needs import condition_in
from turnto.analysis.stock_phrases.sentences import Sentence

_EDGE = "edge"
_USUAL_WOUND = 2


@dataclass
class Modifiers:
    words: list[str] = field(default_factory=list)
    wound: str = ""
    preparation: list[str] = field(default_factory=list)
    """The directives that work out a modifier which has a condition."""
    spent: set[Sentence] = field(default_factory=set)
    """The sentences that these account for."""


def is_lasting(sentence: Sentence, words: Vocabulary) -> bool:
    """Above a foe, "lose 1 SKILL" is for good, but "deduct 1 from your SKILL" is for that fight alone."""
    text = sentence.folded
    return bool(words.phrases.find("lasting", text)) and not words.phrases.find("whole_fight", text)


def read_modifiers(sentences: list[Sentence], foes: list[Foe], words: Vocabulary) -> Modifiers:
    modifiers = Modifiers()
    if words.spelling.attack:
        _attack(sentences, modifiers, words)
    if words.spelling.unhurt:
        _unhurt(sentences, modifiers, words)
    if words.spelling.doubled:
        _doubled(sentences, modifiers, words)
    if words.spelling.wound and len(foes) == 1:
        _wound(sentences, modifiers, words)
    if words.spelling.immune:
        about_all = [it for it in sentences if len(foes) == 1 or words.phrases.find("they_are", it.folded)]
        _immune(about_all, modifiers, words)
    return modifiers


def _immune(sentences: list[Sentence], modifiers: Modifiers, words: Vocabulary) -> None:
    """The rulebook plays only the psychic attack that costs nothing, so a stronger one is left unplayed."""
    phrases = words.phrases
    for sentence in sentences:
        said = phrases.find("immune", sentence.folded)
        if said is None or words.is_negated(said):
            continue
        exceptions = sentence.folded[said.end() :]
        if not phrases.find("not_to_the_least", exceptions):
            modifiers.words.append(words.spelling.immune)
        if not phrases.find("but_for", exceptions):
            modifiers.spent.add(sentence)
        return


def _wound(sentences: list[Sentence], modifiers: Modifiers, words: Vocabulary) -> None:
    """For "Each time it wounds you, lose 3 STAMINA instead of 2", if nothing else speaks of its blows."""
    phrases = words.phrases
    about = [it for it in sentences if phrases.find("wound_costs", it.folded)]
    others = (it.folded for it in sentences if it not in about)
    if len(about) != 1 or any(phrases.find(name, it) for it in others for name in ("roll", "test")):
        return
    text, above = about[0].folded, sentences[: sentences.index(about[0])][-1:]
    cost = phrases.find("wound_costs", text)
    if not cost or any(phrases.find("hedge", it.folded) for it in above):
        return
    rest = phrases.without("usual_wound", phrases.without("each_wound", text.replace(cost[0], "")))
    if phrases.find("each_wound", text) and not any(
        phrases.find(it, rest) for it in ("doubt", "stake", "number", "have")
    ):
        amount = int(words.number(cost["number"])) + _USUAL_WOUND * bool(phrases.find("extra", cost[0]))
        modifiers.wound = words.spelling.wound.format(amount=amount) * (amount != _USUAL_WOUND)
        modifiers.spent.add(about[0])


def _unhurt(sentences: list[Sentence], modifiers: Modifiers, words: Vocabulary) -> None:
    """For "Ignore any ENDURANCE losses that you sustain in the first round"."""
    for sentence in _on_their_own(sentences, words):
        text, limit = _less_first_rounds(sentence.folded, words)
        if limit and (said := words.phrases.find("unhurt", text)):
            if not words.phrases.find("doubt", text.replace(said[0], "")):
                modifiers.words.append(words.spelling.unhurt + limit)
                modifiers.spent.add(sentence)
            return


def _doubled(sentences: list[Sentence], modifiers: Modifiers, words: Vocabulary) -> None:
    phrases = words.phrases
    for sentence in _on_their_own(sentences, words):
        text = sentence.folded
        is_limited = any(phrases.find(it, text) for it in ("condition", "in_a_round"))
        if phrases.find("foe_loses_double", text) and not is_limited:
            modifiers.words.append(words.spelling.doubled)
            modifiers.spent.add(sentence)
            return


def _attack(sentences: list[Sentence], modifiers: Modifiers, words: Vocabulary) -> None:
    phrases = words.phrases
    by_limit: dict[str, dict[Sentence, tuple[int, str]]] = defaultdict(dict)
    for sentence in _on_their_own(sentences, words):
        change = phrases.find("attack_change", sentence.folded)
        if not change or is_lasting(sentence, words):
            continue
        text, limit = _less_first_rounds(sentence.folded, words)
        text = phrases.without("whole_fight", text)
        condition = _condition(text, words)
        if limit or phrases.find("whole_fight", sentence.folded):
            text = phrases.without("granted", text)  # No reader declines a bonus.
        place = text.find(change[0])
        if phrases.find("and_more", text[place + len(change[0]) :]):
            continue
        if condition or not is_in_doubt(text, max(place, 0), place + len(change[0]), words):
            amount = words.sign(change["change"]) * int(words.number(change["number"]))
            by_limit[limit][sentence] = amount, condition
    # A fight takes one such modifier, and that for the whole of it comes first.
    limit = min(by_limit, default="")
    changes = [*by_limit[limit].values()]
    modifiers.spent.update(by_limit[limit])
    if any(condition for _, condition in changes):
        modifiers.preparation = summed(_EDGE, changes)
    if changes:
        amount_typed = f"({_EDGE})" if modifiers.preparation else f"{sum(it for it, _ in changes):+}"
        modifiers.words.append(words.spelling.attack.format(amount=amount_typed) + limit)


def _less_first_rounds(text: str, words: Vocabulary) -> tuple[str, str]:
    """The text without its "for the first two rounds", and what says so after a modifier."""
    if not (words.spelling.times_modifiers and (found := words.phrases.find("first_rounds", text))):
        return text, ""
    count = words.number(found["number"] or "1")
    return text.replace(found[0], "").lstrip(" ,"), f" for {count} round{'s' * (count != '1')}"


def _on_their_own(sentences: list[Sentence], words: Vocabulary) -> Iterator[Sentence]:
    """Those that hang on no condition in the sentence above, and that the next does not take back."""
    for above, sentence, below in zip([None, *sentences], sentences, [*sentences[1:], None], strict=False):
        hangs = above and not above.exits and _hangs_on(above.folded, sentence.folded, words)
        if not (hangs or (below and words.phrases.opens("takes_back", below.folded))):
            yield sentence


def _hangs_on(above: str, text: str, words: Vocabulary) -> bool:
    phrases = words.phrases
    is_one_case = any(phrases.opens(it, above) for it in ("hedge", "if_test_result"))
    return is_one_case or bool(phrases.find("likewise", text) and phrases.opens("however", above))


def _condition(text: str, words: Vocabulary) -> str:
    """For "if you have…" or "unless you have…", where nothing else is in doubt."""
    phrases = words.phrases
    lacking = phrases.find("if_lacking", text)
    asked = f"{text[: lacking.start()]}{phrases.names['if_have']}{text[lacking.end() :]}" if lacking else text
    condition = condition_in(asked, words)
    if not condition or any(phrases.find(it, text) for it in ("in_a_round", "in_place_of", "if_you_wish")):
        return ""
    return f"not ({condition})" if lacking else condition

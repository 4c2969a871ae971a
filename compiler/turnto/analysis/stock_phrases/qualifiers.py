"""What, outside its own sentence, makes a loss or a gain unsure."""

from turnto.analysis.stock_phrases.findings import Finding, Vocabulary
from turnto.analysis.stock_phrases.modifiers import is_lasting
from turnto.analysis.stock_phrases.sentences import Sentence


def is_qualified(
    change: Finding, above: list[str], below: list[Sentence], is_above_a_foe: bool, words: Vocabulary
) -> bool:
    """The next sentence may lessen it, and those before may hang it on a condition or on a blow."""
    phrases = words.phrases
    if any(phrases.opens("takes_back", it.folded) for it in below[:1]):
        return True
    if any(phrases.find("may_be_lessened", it.folded) for it in below):
        return True
    if any(phrases.opens("supposes", phrases.without("harmless", it)) for it in above[-1:]):
        return True
    if _describes_a_remedy(change, " ".join([*above, *(it.folded for it in below[:2])]), words):
        return True
    if not is_above_a_foe:
        return False
    is_for_the_fight = change.subject == words.spelling.scores.get("skill") and not is_lasting(
        change.sentence, words
    )
    return is_for_the_fight or any(phrases.find("blow_by_blow", it) for it in above)


def _describes_a_remedy(change: Finding, around: str, words: Vocabulary) -> bool:
    """As "It restores 4 STAMINA" does, beside "You may keep it in your backpack"."""
    phrases, text = words.phrases, change.sentence.folded
    is_a_gain = change.directive.startswith(("@heal", f"@set {words.spelling.scores.get('skill')} +="))
    if not (is_a_gain and phrases.find("enables", text)):
        return False
    passage = f"{text} {around}"
    return bool(phrases.find("for_later", passage)) and not phrases.find("swallows", passage)

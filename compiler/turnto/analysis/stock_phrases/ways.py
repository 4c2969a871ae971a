"""A way on from a throw or a fight: where it opens, where it is over, and whether it is a death."""

from turnto.analysis.stock_phrases.findings import Finding, Vocabulary
from turnto.analysis.stock_phrases.foes import unread_figures
from turnto.analysis.stock_phrases.phrases import Phrases
from turnto.analysis.stock_phrases.sentences import Sentence, has_figure

CLOSING = 3
"""How many sentences tell how a paragraph ends."""


def opens_a_way(sentence: Sentence, words: Vocabulary) -> bool:
    """A condition that is no choice of the reader's."""
    text = words.phrases.without("harmless", sentence.folded)
    is_no_result = text.endswith(":") or words.phrases.find("wish", words.phrases.clause(text))
    return bool(words.phrases.opens("however", text)) and not is_no_result


def leaves(sentences: list[Sentence], words: Vocabulary) -> bool:
    return any(it.exits or words.phrases.find("death", it.folded) for it in sentences)


def ways_beyond(sentences: list[Sentence], length: int, words: Vocabulary) -> list[Sentence]:
    """What follows an outcome's exit, if that hangs on nothing more and yet other exits follow.

    No reader of the outcome comes to those, so they are for someone else. `length` is that of its label.
    """
    phrases = words.phrases
    last = next((index for index, it in enumerate(sentences) if it.exits), len(sentences))
    beyond = sentences[last + 1 :]
    if not any(it.exits for it in beyond) or len(sentences[last].exits) > 1:
        return []
    is_bare = not last or phrases.opens("bare_exit", sentences[last].folded)
    if not is_bare or (last and phrases.opens("or_else", beyond[0].folded)):
        return []
    told = " ".join(it.folded for it in sentences[: last + 1])[length:]
    has_fight = any(unread_figures(it.text, []) for it in sentences[:last])
    return [] if has_fight or phrases.find("fork", phrases.without("harmless", told)) else beyond


def tells_a_death(told: str, words: Vocabulary, leads_nowhere: bool = False) -> bool:
    """A figure may be a loss, or an exit that was garbled, and then it is no death."""
    told = words.phrases.without("harmless", told)
    if has_figure(told) or words.phrases.find("lost_exit", told):
        return False
    is_whole = len(told.split()) > 2 and told.rstrip().endswith((".", "!", "…", "»", '"'))
    return (leads_nowhere and is_whole) or bool(words.phrases.find("fatal", told))


def death_in(sentences: list[Sentence], is_an_outcome: bool, words: Vocabulary) -> list[Finding]:
    """The one that closes a paragraph or an outcome with no exit. Beside another way it is unsure."""
    phrases, told = words.phrases, [it for it in sentences if it.markdown]
    if any(it.exits for it in told):
        return []
    deaths = (
        it for it in told[-CLOSING:] if phrases.find("death", it.folded) and not _is_a_triumph(it, words)
    )
    if (death := next(deaths, None)) is None:
        return []
    others = told[1 if is_an_outcome else told.index(death) :]
    has_ways = any(phrases.opens(name, it.folded) for it in others for name in ("condition", "otherwise"))
    is_alive = is_a_capture(" ".join(it.folded for it in told[-CLOSING:]), phrases)
    return [Finding("ending", death, "@end" if is_alive else "@end death", not has_ways)]


def is_deadly(closing: str, phrases: Phrases) -> bool:
    return bool(phrases.find("fatal", closing) or phrases.find("deathly", closing))


def is_a_capture(closing: str, phrases: Phrases) -> bool:
    return bool(phrases.find("captive", closing)) and not is_deadly(closing, phrases)


def _is_a_triumph(sentence: Sentence, words: Vocabulary) -> bool:
    """As in "Your quest is over, and a success"."""
    phrases, text = words.phrases, sentence.folded
    return bool(phrases.find("triumph", text)) and not phrases.find("in_vain", text)

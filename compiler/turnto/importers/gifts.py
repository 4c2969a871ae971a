"""Whether the hero comes by a thing where a paragraph names it."""

from enum import IntEnum

from turnto.analysis.stock_phrases.phrases import Phrases
from turnto.analysis.stock_phrases.sentences import Sentence
from turnto.importers.mentions import Mention, Name
from turnto.importers.plain.lines import ends_sentence

_LONGEST_ENTRY = 45
_FEWEST_PRICES = 4
"""That make a shop of a list, with no word for buying."""


class Sign(IntEnum):
    """What a mention tells, from the weakest sign of a gift to the strongest."""

    OWNED = 0
    NONE = 1
    NAMED = 2
    NEW = 3
    SHOWN = 4
    """It is set before the hero, who is not said to take it."""
    CHOSEN = 5
    """The next exit is for a reader who takes it."""
    LIKELY = 6
    """Something is then taken, in words such as "You keep it"."""
    OFFERED = 7
    GIVEN = 8


def sign_of(mention: Mention, sentences: list[Sentence], phrases: Phrases) -> Sign:
    text, before = mention.sentence.folded, mention.before
    if phrases.find("owned", f"{before[-60:]}{mention.after[:40]}"):
        return Sign.OWNED
    is_denied = phrases.find("not_had", before[-45:]) or phrases.find("out_of_reach", mention.after)
    if is_denied or phrases.find("no_gift", text) or is_followed_by("erases_it", mention, sentences, phrases):
        return Sign.NONE
    is_entry = _is_an_entry(mention, phrases)
    is_new = is_entry or bool(phrases.find("introduces", before[-50:]))
    if not (is_new or mention.is_capitalised or phrases.find("described", before[-50:])):
        return Sign.NONE
    above = sentences[: mention.index]
    is_hedged = any(phrases.find("hedge", it.folded) for it in above[-1:] if not it.exits)
    is_hedged = is_hedged or bool(phrases.find("hedge", text) or phrases.opens("condition", text))
    after = _up_to_next(mention, phrases)
    is_noted = phrases.find("is_noted", before[-120:]) or phrases.find("note_it", after)
    if is_noted:
        return Sign.OFFERED if is_hedged or phrases.find("condition", text) else Sign.GIVEN
    around = f"{before[-40:]}{mention.after}"
    is_kept = phrases.find("keeps", before[-80:]) or phrases.find("puts_away", around)
    is_on_offer = _is_on_offer(mention, is_entry, is_new, sentences, phrases)
    is_a_choice = is_entry or phrases.find("choice", text) or phrases.opens("in_a_condition", before)
    if "?" in text or (mention.sentence.exits and is_a_choice):
        is_sure = (is_kept or is_on_offer) and not phrases.find("attempts", text)
        return Sign.CHOSEN if is_sure else Sign.NAMED
    if is_kept:
        return Sign.OFFERED if is_hedged else Sign.GIVEN
    if is_on_offer or (is_new and phrases.find("finds", before)):
        return Sign.OFFERED
    if is_new and is_followed_by("stows", mention, sentences, phrases):
        return Sign.OFFERED
    if is_followed_by("takes_it", mention, sentences, phrases):
        return Sign.LIKELY
    is_shown = phrases.find("turns_out", before[-70:]) and not _is_wanted(mention, sentences, phrases)
    return Sign.SHOWN if is_shown else Sign.NEW if is_new else Sign.NAMED


def sign_of_learning(
    mention: Mention, name: Name, sentences: list[Sentence], phrases: Phrases
) -> Sign | None:
    before, text = mention.before[-120:], phrases.without("if_new", mention.sentence.folded)
    if name.is_codeword:
        is_learnt = bool(phrases.find("notes_codeword", before))
    else:
        is_named = (mention.is_capitalised or phrases.find("trait_of", before)) and not mention.sentence.exits
        is_told = phrases.find("is_noted", before) or phrases.find("learns", before)
        is_noted = is_told or is_followed_by("note_it", mention, sentences, phrases)
        is_learnt = bool(is_named and is_noted and not phrases.find("no_gift", text))
    if not is_learnt:
        return None
    above = sentences[: mention.index]
    is_hedged = phrases.find("condition", mention.before) or (
        above and phrases.find("opening_hedge", above[-1].folded)
    )
    return Sign.OFFERED if is_hedged else Sign.GIVEN


def exit_to_take(below: list[Sentence], chosen: Mention | None, phrases: Phrases) -> str | None:
    """That of "If you want to buy the lamp, turn to 2", or of "If you take it, turn to 2"."""
    for sentence, after in zip(below, [*below[1:], below[-1]], strict=True):
        text = sentence.folded.partition("@")[0]
        is_asked = phrases.opens("if_you", text) or "?" in text
        is_the_choice = sentence is chosen.sentence if chosen else is_asked and phrases.find("takes_it", text)
        if is_the_choice:
            exits = sentence.exits or (after.exits if text.endswith("?") else ())
            is_taken_here = phrases.find("note_it", sentence.folded) or phrases.find("negation", text)
            return exits[0] if exits and not is_taken_here else None
    return None


def is_taken_in(sentences: list[Sentence], phrases: Phrases) -> bool:
    told = (it.folded for it in sentences if not it.exits)
    return any(phrases.find("stows", it) or phrases.find("takes_it", it) for it in told)


def is_among_finds(mention: Mention, sentences: list[Sentence], phrases: Phrases) -> bool:
    is_held = phrases.find("holds", mention.before) or is_followed_by("acquires", mention, sentences, phrases)
    if mention.has_a_longer_name or (mention.is_capitalised and mention.details):
        told = (it.folded for it in sentences if not it.exits)
        is_held = is_held or any(
            phrases.find("present", it) and not phrases.find("negation", it) for it in told
        )
    if phrases.find("condition", mention.before) or phrases.find("must_have", mention.before):
        return False
    is_put_off = exit_to_take(sentences[mention.index :], None, phrases)
    return bool(is_held) and not (is_put_off or _is_wanted(mention, sentences, phrases))


def is_a_sale(told: list[Sentence], phrases: Phrases) -> bool:
    text = " ".join(it.folded for it in told)
    prices = len([*phrases.each("money", text)])
    return prices >= _FEWEST_PRICES or bool(prices and phrases.find("for_sale", text))


def _up_to_next(mention: Mention, phrases: Phrases) -> str:
    """The words after it in which "it" can only be this thing."""
    other = phrases.find("and_another", mention.after)
    return mention.after[: other.start()] if other else mention.after


def _is_an_entry(mention: Mention, phrases: Phrases) -> bool:
    """In a list that has a line or a price for each thing."""
    text = mention.sentence.folded
    is_short = len(text) < _LONGEST_ENTRY and not ends_sentence(text)
    is_bullet = mention.sentence.block.kind == "item" and len(mention.before) < _LONGEST_ENTRY // 2
    is_short |= is_bullet and not ends_sentence(text) and not mention.sentence.exits
    return is_short or bool(phrases.find("entry", f"{mention.before[-30:]}{mention.after[:50]}"))


def _is_on_offer(
    mention: Mention, is_entry: bool, is_new: bool, sentences: list[Sentence], phrases: Phrases
) -> bool:
    is_listed = (
        is_entry
        or (is_new and mention.is_capitalised)
        or phrases.find("in_a_list", mention.before[-50:])
        or (mention.has_a_longer_name and phrases.find("last_by_name", mention.before[-90:]))
    )
    if not (is_listed or phrases.find("priced", f"{mention.before[-60:]}{mention.after[:40]}")):
        return False
    told = " ".join(it.folded for it in sentences)
    is_there = (
        is_a_sale(sentences, phrases)
        or (is_listed and phrases.find("stows", told))
        or (is_entry and phrases.find("finds", told))
    )
    return bool(is_there) and not _is_wanted(mention, sentences, phrases)


def _is_wanted(mention: Mention, sentences: list[Sentence], phrases: Phrases) -> bool:
    """As in a list of what a trader buys."""
    return any(phrases.find("buys", it.folded) for it in sentences[: mention.index + 2])


def is_followed_by(words: str, mention: Mention, sentences: list[Sentence], phrases: Phrases) -> bool:
    """Within two sentences, and before a foe or another find could be what they mean."""
    after = [mention.after]
    for sentence in sentences[mention.index + 1 : mention.index + 3]:
        text = sentence.folded
        if sentence.exits and (phrases.find("condition", text) or phrases.find("choice", text)):
            continue
        if phrases.find("foe_line", text) or phrases.find("finds_more", text):
            break
        after.append(text)
    return bool(phrases.find(words, " ".join(after)))

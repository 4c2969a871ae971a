"""What a condition below a foe stands for: a win, a defeat, flight, or an event of the fight.

The condition is told by its key words, in any order, once the words that change nothing are left out.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from turnto.analysis.stock_phrases.findings import Vocabulary
from turnto.analysis.stock_phrases.phrases import Phrases
from turnto.analysis.stock_phrases.sentences import Sentence


class Event(NamedTuple):
    label: str
    length: int = 0
    """Of the words that name it."""
    condition: str = ""
    """What else must hold."""
    in_a_row: int = 0
    """How many rounds running it must happen."""


def win_in(sentence: Sentence, words: Vocabulary) -> int:
    """The length of the words that say that the fight is won, or 0."""
    return _win_in(sentence.folded.partition("@")[0], words.phrases)


@lru_cache(maxsize=256)
def _win_in(text: str, phrases: Phrases) -> int:
    for won in phrases.each("if_won", text):
        if phrases.opens("if_lost", phrases.clause(text)):
            return 0  # "S'il vous tue" has the words of "si vous tuez".
        lead = phrases.without("earlier_clause", won.groupdict().get("lead") or "")
        is_part = phrases.opens("part_of_a_fight", text[won.end() :].lstrip())
        is_part = is_part or phrases.find("and_lowered", text[won.end() :].partition(",")[0])
        if not (is_part or phrases.find("not_won", lead) or phrases.find("may_flee", text[: won.start()])):
            return won.end()
    managed = phrases.opens("if_managed", text)
    is_whole = managed and not (phrases.find("of_fighting", managed[0]) or phrases.find("may_flee", text))
    return managed.end() if managed and is_whole else 0


def event_in(sentence: Sentence, above: list[Sentence], words: Vocabulary) -> Event | None:
    phrases, text = words.phrases, sentence.folded
    plain = _without_filler(text, words)
    if phrases.find("flight", plain) and not phrases.find("no_flight", text):
        lead = [it for it in above if it.text][-1:]
        flight = _flight(text, [it.folded for it in lead if not it.exits], words)
        if flight or phrases.find("may_flee", text):
            return flight
    if lowered := phrases.opens("until_weakened", text):
        return Event(f"foe down to {words.number(lowered['number'])}", lowered.end())
    if not phrases.opens("when", plain):
        return None
    if len(either := events_among(sentence, words)) > 1:
        return Event(", ".join(it.label for it in either), either[-1].length)
    timed = phrases.opens("after_rounds", plain)
    clause = timed[0] if timed else phrases.clause(plain)
    event = _event(clause, words)
    terms = "and_wished" if event and event.label.startswith("after") else "left_to_choose"
    if event and event.label != "lose" and phrases.find(terms, plain.partition("@")[0]):
        return None  # An event leaves the reader no choice.
    return event and event._replace(length=len(clause) + len(text) - len(plain))


def time_out(sentence: Sentence, above: list[Sentence], words: Vocabulary) -> Event | None:
    """For "If it goes on any longer, stop the fight", below "If you win within three rounds"."""
    phrases, text = words.phrases, sentence.folded
    goes_on = any(phrases.opens(it, text) for it in ("when", "otherwise")) and phrases.find("stops", text)
    limit = phrases.find("within_rounds", above[-1].folded) if goes_on and above else None
    if not (limit and win_in(above[-1], words)):
        return None
    return Event(f"after {words.number(limit['number'])} rounds", len(phrases.clause(text)))


def events_among(sentence: Sentence, words: Vocabulary) -> list[Event]:
    """Those of "After three rounds, or if you reduce its STAMINA to 4", where a sentence has several."""
    phrases, text = words.phrases, _without_filler(sentence.folded, words)
    cuts = [*phrases.each("or_when", text.partition("@")[0])]
    starts, ends = [0, *(it.end() for it in cuts)], [*(it.start() for it in cuts), len(text)]
    events = []
    for start, end in zip(starts, ends, strict=True) if cuts else ():
        way = text[start:end].strip(" ,-")
        opening = "" if phrases.opens("when", way) else f"{phrases.names['if']} "
        clause = phrases.clause(opening + way)
        if (event := _event(clause, words)) and not (event.condition or event.in_a_row):
            length = start + len(clause) - len(opening) + len(sentence.folded) - len(text)
            events.append(event._replace(length=length))
    return events


def _without_filler(text: str, words: Vocabulary) -> str:
    return re.sub(r" +(?=[ ,])|(?<=,),", "", words.phrases.without("filler", text))


def _flight(text: str, lead: list[str], words: Vocabulary) -> Event | None:
    phrases = words.phrases
    if not phrases.find("heros_flight", text) or any(
        phrases.opens(it, text) for it in ("if_test_result", "if_avoided")
    ):
        return None
    terms = [text, *(it for it in lead if phrases.find("flight", it) or phrases.opens("when", text))]
    if any(phrases.find(name, it) for it in terms for name in ("test", "roll", "earned_flight")):
        return None
    if delay := next(filter(None, (phrases.find("after_rounds", it) for it in terms)), None):
        return Event(f"flee after {words.number(delay['number'])} rounds")
    if start := phrases.find("from_round", text):
        return Event(
            f"flee after {int(words.number(start['number'])) - 1} rounds".removesuffix(" after 0 rounds")
        )
    return None if phrases.find("in_a_round", text) and not phrases.find("any_time", text) else Event("flee")


def _event(clause: str, words: Vocabulary) -> Event | None:
    phrases = words.phrases
    if phrases.opens("if_doubles", clause):
        return Event("doubles")
    if phrases.opens("if_lost", clause):
        return Event("lose")
    counts = [int(words.number(it[0])) for it in phrases.each("number", phrases.without("no_count", clause))]
    if len(counts) > 1 or phrases.find("intricate", clause):
        return None
    count, sign = (counts or [1])[0], phrases.find("comparison", clause)
    beyond = 0
    if sign and not phrases.find("or_beyond", clause):
        beyond = {"<": -1, ">": 1}.get(phrases.meaning("comparison", sign[0]), 0)
    if counts and phrases.find("lowered", clause):
        if not phrases.find("heros_health", clause):
            return Event(f"foe down to {count + beyond}") if count + beyond > 0 else None
        least = f"{words.spelling.health} <= {count + beyond}"
        return Event("wounded", condition=least) if count + beyond > 0 else Event("lose")
    is_negated = phrases.find("negation", clause)
    for name, label in (("hero_hurt", "wounded"), ("foe_hurt", "hit")):
        if phrases.find(name, clause):
            times = count + beyond
            is_plain = not (is_negated or beyond < 0 or (counts and phrases.find("score", clause)))
            if is_plain and phrases.find("running", clause):
                return Event(label, in_a_row=times)
            return Event(f"{label} {times} times".removesuffix(" 1 times")) if is_plain else None
    is_sooner = sign and phrases.meaning("comparison", sign[0]) == "<"
    if is_sooner or not (counts and phrases.find("in_rounds", clause) and phrases.find("goes_on", clause)):
        return None
    rounds = count - bool(phrases.find("round_begins", clause) or phrases.find("or_beyond", clause))
    return Event(f"after {rounds} rounds") if rounds else None

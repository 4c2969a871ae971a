"""Who is fought: which of the figures are foes, how many there are, and how many come at a time."""

import re
from itertools import pairwise
from typing import NamedTuple

from turnto.analysis.stock_phrases.demands import demand_in
from turnto.analysis.stock_phrases.findings import Vocabulary
from turnto.analysis.stock_phrases.foes import Foe, unread_figures
from turnto.analysis.stock_phrases.sentences import Sentence, fold
from turnto.core import limits

_NEAR = 3
"""How many sentences above the figures are taken to be about the fight."""
_NAME_WORD = re.compile(r"[a-z]{3,}")


class Lineup(NamedTuple):
    foes: list[Foe]
    at_once: int
    """How many are fought at a time."""
    is_sure: bool
    spent: set[Sentence]
    """The sentences that say how the foes come."""
    times: str = ""
    """As `x(1d6)`, if the number of the one foe is thrown."""


def read_lineup(
    above: list[Sentence],
    told: list[Sentence],
    won: list[Sentence],
    foes: dict[Sentence, list[Foe]],
    words: Vocabulary,
) -> Lineup:
    """`told` runs from the first foe's figures to the first round, and `won` is the win."""
    phrases, near = words.phrases, [*above[-_NEAR:], *told]
    listed = [foe for sentence in told for foe in foes.get(sentence, [])]
    if len(listed) == 1 and (thrown := _thrown_number(above, told, words)):
        return Lineup(listed, 1, _are_read_whole(above, told, foes), *thrown)
    copies = _copies(near, won, listed[0], words) if len(listed) == 1 else 1
    if copies > 1 and any(phrases.find("roll", it.folded) for it in above):
        copies = 0  # A throw may decide how many come.
    fought = listed * (copies or 1)
    is_sure = 0 < len(listed) * copies <= limits.FOES and _are_read_whole(above, told, foes)
    if any(it not in foes and phrases.opens("second_foe", it.folded) for it in [*told, *won[:1]]):
        is_sure &= not phrases.opens("first_foe", fold(listed[-1]["name"]))  # Its figures could not be read.
    if len(listed) > 1 and is_sure:
        prose = [it.folded for it in [*above, *told, *won[:1]] if it not in foes]
        is_sure = _are_all_fought(above, told, foes, words) and not _may_hold_an_ally(listed, prose, words)
    if len(fought) == 1 or not words.spelling.in_turn:
        return Lineup(fought, len(fought), is_sure, set())
    about = [*(it for it in above[:-_NEAR] if phrases.find("call_to_fight", it.folded)), *near]
    all_strike = any(phrases.find("others_strike", it.folded) for it in [*above, *told])
    at_once = _at_once([it.folded for it in about], len(fought), words)
    at_once = len(fought) if all_strike and at_once == 1 else at_once
    spent = {it for it in about if phrases.find("in_turn" if at_once == 1 else "usual_rules", it.folded)}
    return Lineup(fought, at_once or len(fought), is_sure and at_once > 0, spent)


def _thrown_number(
    above: list[Sentence], told: list[Sentence], words: Vocabulary
) -> tuple[set[Sentence], str] | None:
    """For "Roll one die to see how many rats attack", if they come in turn and nothing changes the number."""
    phrases, near = words.phrases, above[-_NEAR - 1 :]
    calls = [(index, call) for index, it in enumerate(near) if (call := phrases.find("roll", it.folded))]
    if len(calls) != 1 or not words.spelling.in_turn:
        return None
    [(index, call)] = calls
    prose = [it.folded for it in near[index:]]
    text, dice = " ".join(prose).replace(call[0], ""), phrases.meaning("dice", call["dice"])
    is_altered = any(phrases.find(it, text) for it in ("change", "condition", "other_arithmetic", "score"))
    is_in_turn = _at_once([*prose, *(it.folded for it in told)], limits.FOES, words) == 1
    is_plain = dice == "1d6" and is_in_turn and phrases.find("how_many_foes", text) and not is_altered
    return ({near[index]}, f" x({dice})") if is_plain else None


def _at_once(texts: list[str], count: int, words: Vocabulary) -> int:
    """How many foes are fought at a time. It is 0 if that depends, or if some join in later."""
    phrases, said = words.phrases, {}
    # A hero who picks a foe each round faces them all, and yet fights "one at a time".
    picks = any(phrases.find("chooses_foe", it) and phrases.find("each_round", it) for it in texts)
    orders = ("chooses_foe", "together") if picks else ("chooses_foe", "in_turn", "together")
    for text in (phrases.without("not_together", it) for it in texts):
        if phrases.find("joins_later", text):
            return 0
        if wave := phrases.find("in_waves", text):
            said[text] = min(count, int(words.number(wave.groupdict().get("number") or "2")))
        elif order := next((it for it in orders if phrases.find(it, text)), ""):
            said[text] = 1 if order == "in_turn" else count
    for text, below in pairwise(texts):
        if text in said and demand_in(text, phrases) and phrases.opens("otherwise", below):
            return 0  # "With a shield, fight them in turn. Otherwise…"
    sizes = [*said.values()] or [count if words.spelling.saving_roll else 1]
    if len({*sizes}) == 1:
        return sizes[0]
    if any(phrases.opens("however", it) or phrases.opens("otherwise", it) for it in said):
        return 0
    # "They charge together. Fight them one at a time" is no contradiction, and a pair is fought together.
    if len(orders_given := {size for it, size in said.items() if phrases.find("bids_fight", it)}) == 1:
        return orders_given.pop()
    return min(sizes) if sizes[-1] == 1 or 1 not in sizes else 0


def _are_read_whole(above: list[Sentence], told: list[Sentence], foes: dict[Sentence, list[Foe]]) -> bool:
    unread = sum(unread_figures(it.text, foes.get(it, [])) for it in [*above[-1:], *told])
    return unread <= 0 and all(int(foe.get("stamina", 1)) for it in told for foe in foes.get(it, []))


def _are_all_fought(
    above: list[Sentence], told: list[Sentence], foes: dict[Sentence, list[Foe]], words: Vocabulary
) -> bool:
    """Whether the hero fights each of several foes, rather than one picked by lot, or none."""
    phrases = words.phrases
    preamble = " ".join(sentence.folded for sentence in above)
    if (roll := phrases.find("roll", preamble)) and not phrases.find("of_fighting", preamble[roll.end() :]):
        return False
    between = told[: max(index for index, it in enumerate(told) if it in foes)]
    return not any(phrases.find("some_of_them", it.folded) for it in above + told) and not any(
        phrases.opens("condition", it.folded)
        or (it.exits and it is not told[0])
        or (it not in foes and phrases.find("stake", it.folded))
        for it in between
    )


def _may_hold_an_ally(listed: list[Foe], prose: list[str], words: Vocabulary) -> bool:
    """Among figures of more than one kind, any word of a helper, or of one that fights another, is enough."""
    phrases, names = words.phrases, [fold(foe["name"]) for foe in listed]
    if any(phrases.find("among_others", it) for it in prose):
        return True
    kinds = {frozenset(_NAME_WORD.findall(phrases.without("no_name", it))) for it in names}
    if len(kinds) == 1:
        return False
    named = re.compile(rf"(?:\b(?:{'|'.join(sorted(frozenset().union(*kinds)))})\b ?-?)++")
    is_heros = any(phrases.opens("heros_side", it) for it in names)
    return is_heros or any(phrases.find("ally", named.sub("^ ", it)) for it in prose)


def _copies(near: list[Sentence], won: list[Sentence], foe: Foe, words: Vocabulary) -> int:
    """How many foes one line stands for, as in "Fight the four rats in turn"; 0 if the text is unclear."""
    phrases, text, name = words.phrases, " ".join(it.folded for it in near), fold(foe["name"])
    if phrases.find("a_group", name) and not words.spelling.in_turn:
        return 1  # In a fight by a table, a band has one line of figures.
    is_one = bool(name) and not (phrases.find("a_group", name) or phrases.find("as_one", text))
    beats_several = is_one and any(phrases.opens("if_several_beaten", it.folded) for it in won[:1])
    if not (beats_several or any(phrases.find("one_of_many", it.folded) for it in near)):
        return 1
    if phrases.find("roll", text) or phrases.find("some_of_them", text):
        return 0
    plural = f" {name.rpartition(' ')[2].removesuffix('s')}s"
    counted = [it[0] for it in phrases.each("number", text) if name and text.startswith(plural, it.end())]
    counted += [it["number"] for it in phrases.each("they_number", text)]
    counts = {int(words.number(it)) for it in counted}
    return counts.pop() if len(counts) == 1 else 0

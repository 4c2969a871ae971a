"""A fight: its foes, its modifiers, and whether it is safe to play."""

from dataclasses import dataclass

from turnto.analysis.stock_phrases.events import Event, win_in
from turnto.analysis.stock_phrases.fight_outcomes import FightOutcomes
from turnto.analysis.stock_phrases.findings import Finding, Step, Vocabulary, sentences_in
from turnto.analysis.stock_phrases.foes import Foe, is_in_prose, unread_figures
from turnto.analysis.stock_phrases.lineup import Lineup, read_lineup
from turnto.analysis.stock_phrases.modifiers import Modifiers, read_modifiers
from turnto.analysis.stock_phrases.sentences import Sentence
from turnto.analysis.stock_phrases.ways import leaves


@dataclass
class Fight:
    finding: Finding
    before: list[Step]
    """What is read before the first round: the foes' figures, and the fight's own rules."""
    outcomes: dict[str, tuple[Event, list[Sentence]]]
    """By their labels."""
    spent: set[Sentence]
    """The sentences that its modifiers play."""


def read_fight(
    above: list[Sentence], sentences: list[Sentence], foes: dict[Sentence, list[Foe]], words: Vocabulary
) -> Fight:
    """`sentences` runs from the first foe's figures to the end of the paragraph."""
    ways = FightOutcomes(above, sentences, foes, words)
    lineup = read_lineup(above, ways.told, ways.won, foes, words)
    is_sure = lineup.is_sure and ways.is_sure and _has_its_ends(ways, lineup.foes, foes, words)
    modifiers = read_modifiers([*above, *ways.told], lineup.foes, words)
    modifiers.spent |= lineup.spent
    unspent = [it for it in [*above[-2:], *ways.told] if it not in modifiers.spent]
    is_sure &= not _may_be_milder(ways, unspent, words)
    fights = _directives(lineup, modifiers, words)
    if len(fights) > 1 and [*ways.by_label] != ["win"]:
        is_sure = False  # Only the last of them would have the other outcomes.
    directive = "\n".join([*modifiers.preparation, *fights])
    before = _with_special_rules(ways, {*foes, *modifiers.spent}, words)
    finding = Finding("fight", sentences[0], directive, is_sure)
    return Fight(finding, [*before, *ways.instead], ways.by_label, modifiers.spent)


def _directives(lineup: Lineup, modifiers: Modifiers, words: Vocabulary) -> list[str]:
    """Foes that come two at a time are a fight for each pair."""
    spelling, nameless, size = words.spelling, words.phrases.names["foe"], lineup.at_once
    named, terms = [], modifiers.words
    for foe in lineup.foes:
        wound = spelling.wound.format(amount=foe["damage"]) if foe.get("damage") else modifiers.wound
        named.append(spelling.foe.format_map(foe | {"name": foe["name"] or nameless}) + wound + lineup.times)
    if size == 1 and (len(named) > 1 or lineup.times):
        terms, size = [spelling.in_turn, *terms], len(named)
    tail = f" with {', '.join(terms)}" if terms else ""
    return [f"@fight {', '.join(named[at : at + size])}{tail}" for at in range(0, len(named), size or 1)]


def win_without_foe(sentences: list[Sentence], words: Vocabulary) -> Sentence | None:
    """The "If you win" of a fight whose foe has no figures here, or none that can be read."""
    phrases = words.phrases
    for index, sentence in enumerate(sentences):
        is_a_way = sentence.exits or phrases.opens("however", sentence.folded)
        if is_a_way and phrases.find("if_victor", sentence.folded) and win_in(sentence, words):
            told = " ".join(it.folded for it in sentences[: index + 1])
            has_figures = any(unread_figures(it.text, []) for it in sentences[:index])
            return sentence if has_figures or phrases.find("call_to_fight", told) else None
    return None


def is_for_one_result(above: list[Step], words: Vocabulary) -> bool:
    """Whether a throw just above calls some readers to the fight, and says nothing of it to the others."""
    phrases, throw = words.phrases, above[-1] if above else None
    if not isinstance(throw, Finding) or throw.kind not in ("test", "roll"):
        return False
    outcomes = [sentences_in(steps) for _, steps in throw.outcomes]
    told = [" ".join(it.folded for it in each) for each in outcomes if not leaves(each, words)]
    uncalled = [it for it in told if not phrases.find("call_to_fight", it)]
    if any(phrases.find("foe_gone", it) for it in uncalled):
        return True
    return len(uncalled) < len(told) and any(not phrases.find("points_of", it) for it in uncalled)


def _with_special_rules(ways: FightOutcomes, played: set[Sentence], words: Vocabulary) -> list[Step]:
    """What is read before the fight, with a finding for each rule of its own that nothing plays."""
    phrases = words.phrases
    is_timed = by_duration(ways.won, words) or any("after" in it and "flee" not in it for it in ways.by_label)
    steps: list[Step] = []
    for sentence in ways.told:
        steps.append(sentence)
        is_played = sentence in played or (is_timed and phrases.find("for_rounds", sentence.folded))
        is_played = is_played or _only_delays_flight(sentence, ways, words)
        if not is_played and (sentence.exits or phrases.find("special", sentence.folded)):
            steps.append(Finding("special", sentence, "", sure=False))
    for sentence in () if is_timed and "win" in ways.by_label else ways.won:
        text = phrases.without("for_rounds", sentence.folded)
        if phrases.opens("condition", sentence.folded) and any(
            phrases.find(name, text) for name in ("in_a_round", "running")
        ):
            steps.append(Finding("special", sentence, "", sure=False))
    return steps


def _only_delays_flight(sentence: Sentence, ways: FightOutcomes, words: Vocabulary) -> bool:
    """As "After three rounds you reach the door" does, above the exit for a flight."""
    phrases, text = words.phrases, sentence.folded
    delay = phrases.find("after_rounds", text)
    if not delay or sentence.exits or phrases.find("special", text.replace(delay[0], "")):
        return False
    return f"flee after {words.number(delay['number'])} rounds" in ways.by_label


def by_duration(won: list[Sentence], words: Vocabulary) -> tuple[str, int] | None:
    """For "If you win in three rounds or less": when the first way is taken, and where the other starts."""
    phrases = words.phrases
    ways = [index for index, it in enumerate(won) if it.exits]
    if len(ways) != 2 or not phrases.find("in_a_round", won[0].folded):
        return None
    other = ways[0] + 1
    below = next(it for it in won[other:] if it.text)
    if not (phrases.opens("otherwise", below.folded) or phrases.find("longer", below.folded)):
        return (f"rounds > {most}", other) if (most := _most_rounds(below, words)) else None
    return (f"rounds <= {most}", other) if (most := _most_rounds(won[0], words)) else None


def _most_rounds(sentence: Sentence, words: Vocabulary) -> int:
    if under := words.phrases.find("under_rounds", sentence.folded):
        return int(words.number(under["number"])) - 1
    within = words.phrases.find("within_rounds", sentence.folded)
    return int(words.number(within["number"])) if within else 0


def _may_be_milder(ways: FightOutcomes, unplayed: list[Sentence], words: Vocabulary) -> bool:
    """Whether a fight to the death, as played, may end sooner, or cost nothing, by its own rule."""
    phrases, told = words.phrases, " ".join(it.folded for it in unplayed if not it.exits)
    if any(
        phrases.find("spares_the_hero", it.folded) and not phrases.find("condition", it.folded)
        for it in unplayed
    ):
        return True
    if [*ways.by_label] != ["win"]:
        return False
    is_survived = phrases.opens("if_alive", ways.won[0].folded) and phrases.find("after_rounds", told)
    return bool(is_survived or phrases.find("not_to_the_death", told))


def _has_its_ends(
    ways: FightOutcomes, listed: list[Foe], foes: dict[Sentence, list[Foe]], words: Vocabulary
) -> bool:
    """Whether it can be won, and its outcomes mean what the text says."""
    for label, (event, sentences) in ways.by_label.items():
        means_one_foe = "foe down" in label and not words.phrases.find("any_foe", sentences[0].folded)
        is_also_the_win = label.startswith("win, ")
        if means_one_foe and len(listed) > 1:
            return False
        if is_also_the_win and (event.in_a_row or any(it in foes for it in sentences)):
            return False
    phrases, win = words.phrases, words.phrases.clause(ways.won[0].folded) if ways.won else ""
    if (some := phrases.find("beats_some", win)) and int(words.number(some["number"])) < len(listed):
        return False
    if phrases.find("running", win) and phrases.find("either", win):
        return False  # A run of blows also ends it.
    if any(it in foes and is_in_prose(it.text) for it in ways.told):
        # Figures in the middle of a sentence may be anyone's.
        return bool(ways.won and win_in(ways.won[0], words)) and (len(listed) == 1 or "skill" in listed[0])
    return any(label.startswith("win") for label in ways.by_label)

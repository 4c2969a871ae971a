"""A fight: its foes, its modifiers, and the sentences that say what follows it."""

import re
from dataclasses import dataclass, field

from turnto.analysis.stock_phrases.findings import Finding, Step, Vocabulary
from turnto.analysis.stock_phrases.foes import Foe, has_unread_figures
from turnto.analysis.stock_phrases.modifiers import read_modifiers
from turnto.analysis.stock_phrases.sentences import Sentence
from turnto.core import limits

_EVENTS = {
    "if_lost": "lose",
    "if_doubles": "doubles",
    "if_wounded": "wounded {} times",
    "if_hit": "hit {} times",
    "if_weakened": "foe down to {}",
    "if_still_fighting": "after {} rounds",
}
"""From the phrase that opens a sentence to its label."""
_AS_GOOD_AS_WON = ("foe", "hit", "after")


@dataclass
class Fight:
    finding: Finding
    before: list[Step] = field(default_factory=list)
    """What is read before the first round: the foes' figures, and the fight's own rules."""
    outcomes: dict[str, tuple[int, list[Sentence]]] = field(default_factory=dict)
    """For each label, the length of the words that name it, and its sentences."""
    spent: set[Sentence] = field(default_factory=set)
    """The sentences that its modifiers play."""


def read_fight(
    above: list[Sentence], sentences: list[Sentence], foes: dict[Sentence, list[Foe]], words: Vocabulary
) -> Fight:
    """`sentences` runs from the first foe's figures to the end of the paragraph."""
    phrases = words.phrases
    fight = Fight(Finding("fight", sentences[0], ""))
    told, won = _take_win(_take_events(sentences, fight, foes, words), fight, foes, words)
    fought = [foe for sentence in told for foe in foes.get(sentence, [])]
    fight.finding.sure = _has_its_ends(fight, told, won, foes, words) and _are_the_foes(
        above, told, foes, words
    )
    modifiers = read_modifiers([*above, *told], len(fought), words)
    is_timed = any("after" in label and "flee" not in label for label in fight.outcomes) or by_duration(
        won, words
    )
    for sentence in told:
        fight.before.append(sentence)
        is_special = sentence.exits or phrases.find("special", sentence.folded)
        is_played = sentence in modifiers.spent or (is_timed and phrases.find("for_rounds", sentence.folded))
        if is_special and not is_played and sentence not in foes:
            fight.before.append(Finding("special", sentence, "", sure=False))
    for sentence in () if is_timed else won:
        if phrases.opens("condition", sentence.folded) and phrases.find("in_a_round", sentence.folded):
            fight.before.append(Finding("special", sentence, "", sure=False))
    named = [
        words.spelling.foe.format_map(it | {"name": it["name"] or phrases.names["foe"]}) for it in fought
    ]
    terms = f" with {', '.join(modifiers.words)}" if modifiers.words else ""
    fight.finding.directive = "\n".join([*modifiers.preparation, f"@fight {', '.join(named)}{terms}"])
    fight.spent = modifiers.spent
    return fight


def by_duration(won: list[Sentence], words: Vocabulary) -> tuple[str, int] | None:
    """For "If you win in three rounds or less": when the first way is taken, and where the other starts."""
    phrases = words.phrases
    ways = [index for index, it in enumerate(won) if it.exits]
    if len(ways) != 2 or not phrases.find("in_a_round", won[0].folded):
        return None
    other = ways[0] + 1
    if not (phrases.opens("otherwise", won[other].folded) or phrases.find("longer", won[other].folded)):
        return (f"rounds > {most}", other) if (most := _most_rounds(won[other], words)) else None
    return (f"rounds <= {most}", other) if (most := _most_rounds(won[0], words)) else None


def _most_rounds(sentence: Sentence, words: Vocabulary) -> int:
    if under := words.phrases.find("under_rounds", sentence.folded):
        return int(words.number(under["number"])) - 1
    within = words.phrases.find("within_rounds", sentence.folded)
    return int(words.number(within["number"])) if within else 0


def _has_its_ends(
    fight: Fight,
    told: list[Sentence],
    won: list[Sentence],
    foes: dict[Sentence, list[Foe]],
    words: Vocabulary,
) -> bool:
    """Whether it can be won, and its outcomes mean what the text says."""
    fought = [foe for sentence in told for foe in foes.get(sentence, [])]
    if len(fought) > 1 and any("foe down" in label for label in fight.outcomes):
        return False  # The text means one of them.
    if any(it.exits and words.phrases.opens("mid_fight", it.folded) for it in won[1:]):
        return False
    if any(it in foes and not it.text[-1].isdigit() for it in told):
        # Figures in the middle of a sentence may be anyone's.
        return bool(won and _opens_win(won[0], words)) and (len(fought) == 1 or "skill" in fought[0])
    return any(label.startswith("win") for label in fight.outcomes)


def _are_the_foes(
    above: list[Sentence], told: list[Sentence], foes: dict[Sentence, list[Foe]], words: Vocabulary
) -> bool:
    """Whether the hero fights each of those that have figures, once, and no other."""
    phrases = words.phrases
    fought = [foe for sentence in told for foe in foes.get(sentence, [])]
    if not 0 < len(fought) <= limits.FOES or not all(int(foe.get("stamina", 1)) for foe in fought):
        return False
    if any(has_unread_figures(it.text, foes.get(it, [])) for it in [*above[-1:], *told]):
        return False
    if len(fought) == 1:
        return not any(phrases.find("one_of_many", it.folded) for it in [*above[-3:], *told])
    preamble = " ".join(sentence.folded for sentence in above)
    if phrases.find("roll", preamble) and not phrases.find("of_fighting", preamble):
        return False
    if any(phrases.find("some_of_them", it.folded) for it in above):
        return False
    between = told[: max(index for index, it in enumerate(told) if it in foes)]
    return not any(
        phrases.opens("condition", it.folded)
        or (it.exits and it is not told[0])
        or (it not in foes and phrases.find("stake", it.folded))
        for it in between
    )


def _take_win(
    sentences: list[Sentence], fight: Fight, foes: dict[Sentence, list[Foe]], words: Vocabulary
) -> tuple[list[Sentence], list[Sentence]]:
    """What is read before the fight, and once it is won. If nothing is, an event may stand for the win."""
    has_test = any(words.phrases.find("test", it.folded) for it in sentences[:-1])
    openings = (
        (index, _opens_win(it, words))
        for index, it in enumerate(sentences)
        if it not in foes and not (has_test and words.phrases.opens("result", it.folded))
    )
    start, length = next(((index, won.end()) for index, won in openings if won), (0, 0))
    start = start or _unworded_win(sentences, foes, words)
    if start:
        bounds = (words.phrases.find("for_rounds", it.folded) for it in sentences[: start + 1])
        limit = next(filter(None, bounds), None)
        is_one_way = sum(bool(it.exits) for it in sentences) == 1
        label = f"win, after {words.number(limit['number'])} rounds" if limit and is_one_way else "win"
        fight.outcomes[label] = (length, sentences[start:])
        return sentences[:start], sentences[start:]
    last = next((it for word in _AS_GOOD_AS_WON for it in fight.outcomes if it.startswith(word)), "")
    if last and not any(it.exits for it in sentences):
        fight.outcomes[f"win, {last}"] = fight.outcomes.pop(last)
    return sentences, []


def _unworded_win(sentences: list[Sentence], foes: dict[Sentence, list[Foe]], words: Vocabulary) -> int:
    """Where the story goes on below named foes, if nothing from there on is about the fighting."""
    phrases = words.phrases
    start = 1 + max(index for index, it in enumerate(sentences) if it in foes)
    is_named = all(foe["name"] for foe in foes[sentences[start - 1]])
    while sentences[start:] and phrases.find("aside", sentences[start].folded) and not sentences[start].exits:
        start += 1
    leaving = next((index for index, it in enumerate(sentences) if it.exits and index >= start), start)
    for index, sentence in enumerate(sentences[start : leaving + 1], start):
        if phrases.opens("once_you", sentence.folded) and not phrases.find(
            "wish", sentence.folded.partition(",")[0]
        ):
            start = index
    below = sentences[start:]
    doubtful = [*below[:1], *(it for it in below if it.exits or phrases.opens("condition", it.folded))]
    is_plain = any(it.exits for it in below) and not any(
        phrases.find("undecided", it.folded) for it in doubtful
    )
    return start if is_named and is_plain else 0


def _opens_win(sentence: Sentence, words: Vocabulary) -> re.Match[str] | None:
    text = sentence.folded
    won = words.phrases.find("if_won", text.partition("@")[0])
    if won is None and (managed := words.phrases.opens("if_managed", text)):
        return None if words.phrases.find("of_fighting", managed[0]) else managed
    if won is None or words.phrases.find("negation", won[0].rpartition(" et ")[2].rpartition(" and ")[2]):
        return None
    return None if words.phrases.opens("part_of_a_fight", text[won.end() :].lstrip()) else won


def _take_events(
    sentences: list[Sentence], fight: Fight, foes: dict[Sentence, list[Foe]], words: Vocabulary
) -> list[Sentence]:
    """Moves flight, defeat and interruptions to the fight's outcomes, and gives the other sentences."""
    rest: list[Sentence] = []
    index, is_won, is_left = 0, False, False
    while index < len(sentences) and not (is_won and sentences[index] in foes):
        sentence = sentences[index]
        wins = bool(_opens_win(sentence, words))
        label, length = ("", 0) if sentence in foes or wins else _label(sentence, rest, words)
        is_new = label and not any(other.split()[0] == label.split()[0] for other in fight.outcomes)
        is_in_the_win = is_won and not is_left and not label.startswith(("lose", "after"))
        group = _event(label, sentences[index:], foes, words) if is_new and not is_in_the_win else []
        if group:
            fight.outcomes[label] = (length, group)
        else:
            rest.append(sentence)
        index += len(group) or 1
        is_won = is_won or wins
        is_left = is_left or (is_won and not group and bool(sentence.exits))
    return rest + sentences[index:]


def _event(
    label: str, rest: list[Sentence], foes: dict[Sentence, list[Foe]], words: Vocabulary
) -> list[Sentence]:
    """Its sentences, up to its exit. One with no exit lets the fight go on, and stays prose."""
    phrases = words.phrases
    is_the_end = label.startswith("foe") and not any(it in foes or _opens_win(it, words) for it in rest)
    for count, sentence in enumerate(rest, 1):
        is_another_way = phrases.opens("condition", sentence.folded) or _opens_win(sentence, words)
        if count > 1 and (is_another_way or sentence in foes):
            return rest if is_the_end else []
        if sentence.exits or phrases.find("death", sentence.folded):
            return rest[:count]
    return []


def _label(sentence: Sentence, above: list[Sentence], words: Vocabulary) -> tuple[str, int]:
    """With the length of the words that name it."""
    phrases, text = words.phrases, sentence.folded
    for name, label in _EVENTS.items():
        if (event := phrases.opens(name, text)) and not phrases.find("may_flee", text):
            number = int(words.number(event.groupdict().get("number") or "1"))
            return label.format(number).removesuffix(" 1 times"), event.end()
    if (begun := phrases.opens("if_round_begins", text)) and (
        number := int(words.number(begun["number"]))
    ) > 1:
        return f"after {number - 1} rounds", begun.end()
    if not phrases.find("flight", text) or phrases.find("no_flight", text):
        return "", 0
    lead = [it.folded for it in above[-1:] if not it.exits]
    if any(phrases.find("throws", each) for each in [text, *lead]):
        return "", 0
    if delay := next(filter(None, (phrases.find("after_rounds", each) for each in [text, *lead])), None):
        return f"flee after {words.number(delay['number'])} rounds", 0
    return ("" if phrases.find("in_a_round", text) and not phrases.find("any_time", text) else "flee"), 0

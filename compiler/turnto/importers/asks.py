"""The places where a book's exits ask for things."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from turnto.analysis.stock_phrases.blocks import Block
from turnto.analysis.stock_phrases.demands import Thing, demand_in, entry_in
from turnto.analysis.stock_phrases.findings import Finding, Step, Vocabulary, step_lists
from turnto.analysis.stock_phrases.needs import demand_of, has_throw
from turnto.analysis.stock_phrases.phrases import Phrases
from turnto.analysis.stock_phrases.sentences import Sentence, sentences_of
from turnto.importers.draft import item_from
from turnto.importers.mentions import Name, name_from
from turnto.parsing.syntax.references import ReferenceFinder

_AFTER_EXIT = re.compile(r"(?:\s[^()]{1,40}(?=\)))?\)?[\s,;.?!]*")


class Ask(NamedTuple):
    place: str
    thing: Thing
    written: str
    exits: tuple[str, ...]
    """Where a hero who has the thing goes."""
    is_plain: bool
    """It is understood in full, and says that the hero must have the thing."""


def asks_in(paragraphs: dict[str, list[Sentence]], words: Vocabulary) -> dict[Name, list[Ask]]:
    asks: dict[Name, list[Ask]] = defaultdict(list)
    for id, sentences in paragraphs.items():
        asked_above: list[str] = []
        for index, sentence in enumerate(sentences):
            demand = demand_of(sentences, index, words.phrases)
            if demand is None or demand.is_a_lack:
                continue
            for thing in (it for it in demand.group.things() if not _is_short_for(it, asked_above)):
                written = sentence.text[thing.start : thing.end]
                if _may_be_given(thing, written, words) and (name := name_from(thing, words.phrases)):
                    exits = next((each.exits for each in sentences[index : index + 2] if each.exits), ())
                    is_needed = demand.form != "use" or _has_a_way_without(sentences[index:], words.phrases)
                    asks[name].append(Ask(id, thing, written, exits[:1], demand.is_whole and is_needed))
            if demand.form == "question":
                asked_above += [it.name for it in demand.group.things()]
    return {name: each for name, each in asks.items() if any(it.is_plain for it in each)}


def _is_short_for(thing: Thing, names: list[str]) -> bool:
    """As "the key" is, below "Do you have a brass key?"."""
    return any(thing.name != it and f" {thing.name} " in f" {it} " for it in names)


def _has_a_way_without(below: list[Sentence], phrases: Phrases) -> bool:
    """Then the things that the choices above it use are not at hand for every hero."""
    return any(phrases.find("none_of_these", it.folded) for it in below)


def _may_be_given(thing: Thing, written: str, words: Vocabulary) -> bool:
    """As "a key" or "Laumspur" may be, but not "time", "3 Meals" or a rulebook's trait."""
    if thing.name in words.conditions or thing.kind == "rank" or (thing.kind == "trait" and words.conditions):
        return False
    is_counted = words.phrases.opens("number", thing.name) or words.phrases.opens("stake", thing.name)
    return (thing.is_a_noun or written.lstrip("‘'")[0].isupper()) and not is_counted


def cut_into_choices(
    sentences: list[Sentence], references: ReferenceFinder, phrases: Phrases
) -> list[Sentence]:
    """A choice has a single exit and words of its own, though a sentence may hold several."""
    return [
        piece
        for it in sentences
        for piece in _at_exits(it, references, phrases) or _at_colon(it, references, phrases) or [it]
    ]


def _at_exits(sentence: Sentence, references: ReferenceFinder, phrases: Phrases) -> list[Sentence]:
    """For "Run (turn to 2), or shoot, if you have a bow (turn to 3)"."""
    text, markdown = sentence.folded, sentence.markdown
    if len(sentence.exits) < 2 or not phrases.find("may_demand", text):
        return []
    ends = [after.end() for it in references.find(markdown) if (after := _AFTER_EXIT.match(markdown, it.end))]
    pieces = _cut(sentence, ends[:-1], references)
    demands = [demand for it in pieces if (demand := demand_in(it.folded, phrases))]
    asks_in_each = demands and all(it.form in ("aside", "use") for it in demands)
    # As prose, the ways for a hero with none of the things would be shown above those things.
    is_apart = asks_in_each or phrases.find("none_of_these", text)
    return pieces if is_apart and all(it.exits for it in pieces) and not has_throw(text, phrases) else []


def _at_colon(sentence: Sentence, references: ReferenceFinder, phrases: Phrases) -> list[Sentence]:
    """For "You may use: A rope? Turn to 2", where a list has lost its lines."""
    lead, colon, _ = sentence.folded.partition(":")
    if not (colon and phrases.find("asks_which", f"{lead}:")):
        return []
    pieces = _cut(
        sentence, [len(sentence.markdown) - len(sentence.markdown.partition(":")[2].lstrip())], references
    )
    return pieces if len(pieces) == 2 and entry_in(pieces[1].folded, phrases) else []


def _cut(sentence: Sentence, places: list[int], references: ReferenceFinder) -> list[Sentence]:
    markdown = sentence.markdown
    if "*" in markdown or "[" in markdown:
        return []  # A cut could fall inside the markup.
    blocks = [Block("text", markdown[start:end]) for start, end in pairwise([0, *places, len(markdown)])]
    return [replace(it, block=sentence.block) for it in sentences_of(blocks, references)]


def with_a_way_on(steps: list[Step]) -> list[Step]:
    """Where every exit needs something, one stays open, since the others' fate was not understood."""
    for each in list(step_lists(steps)):
        needs = [it for it in each if isinstance(it, Finding) and it.choice]
        typed = {exit for it in each if isinstance(it, Sentence) for exit in it.exits}
        for need in (it for it in needs if not typed.isdisjoint(it.choice[-1].exits)):
            need.directive = ""  # A choice hides a typed exit to the same place.
        has_other_way = any(it.exits if isinstance(it, Sentence) else it.outcomes for it in each)
        if needs and not has_other_way and all(_may_be_closed(it) for it in needs):
            each.insert(
                each.index(needs[-1]) + 1, Finding("guard", needs[-1].sentence, needs[-1].directive, False)
            )
            needs[-1].directive = ""
    return steps


def _may_be_closed(need: Finding) -> bool:
    """False too for the opposite of another, since one of the two is open."""
    return bool(need.directive) and not need.directive.startswith("@needs not ")


def mark_open_exits(steps: list[Step], words: Vocabulary) -> list[Step]:
    """Suggests a condition for each exit that asks for an ungiven item, or for more than items."""
    for each in list(step_lists(steps)):
        for sentence in [it for it in each if isinstance(it, Sentence) and (it.exits or "?" in it.folded)]:
            if note := _open_exit(sentence, words):
                each.insert(each.index(sentence) + 1, note)
    return steps


def _open_exit(sentence: Sentence, words: Vocabulary) -> Finding | None:
    demand = demand_in(sentence.folded, words.phrases)
    if demand is None or demand.is_a_lack or demand.form == "use":
        return None
    things = list(demand.group.things())
    if any(words.phrases.opens("idiom", it.name) for it in things):
        return None
    if unknown := [it for it in things if it.name not in words.conditions]:
        directive = f"@needs has({item_from(unknown[0].name)})"
        return Finding("need", sentence, directive, False) if unknown[0].is_a_noun else None
    is_half = sentence.exits and not demand.is_whole
    directive = f"@needs {demand.group.condition(words.conditions)}"
    return Finding("guard", sentence, directive, False) if is_half else None

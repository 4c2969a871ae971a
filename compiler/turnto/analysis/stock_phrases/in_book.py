"""What a finished book gives the recogniser: its system's spelling, its items and its own Markdown."""

import re
from dataclasses import dataclass

from turnto.analysis.stock_phrases.blocks import Block
from turnto.analysis.stock_phrases.findings import PICKS, SPELLINGS, Spelling, Vocabulary
from turnto.analysis.stock_phrases.phrases import phrases_for
from turnto.analysis.stock_phrases.sentences import MARKER, fold
from turnto.parsing.book import Book

_OPAQUE = {"<!--": "-->", "```": "```", "~~~": "~~~"}
_CONDITION = re.compile(r"\s@(?:needs|if|once)\b")


@dataclass(frozen=True, slots=True, eq=False)
class TypedBlock(Block):
    first_line: int = 0
    last_line: int = 0


def vocabulary_of(book: Book) -> Vocabulary | None:
    """None for a book with no rules, or in a language whose phrases are unknown."""
    rulebook = book.manuscript.rulebook
    phrases = phrases_for(book.manuscript.front.language) if book.has_rules else None
    if phrases is None:
        return None
    conditions: dict[str, str] = {}
    for id in book.meanings.obtainable:
        names = (id.replace("-", " "), book.meanings.items[id].name if id in book.meanings.items else id)
        conditions |= dict.fromkeys(map(fold, names), f"has({id})")
    for id, trait in rulebook.traits.items() if rulebook else ():
        conditions[fold(trait.label)] = f"knows({id})"
    gauges = book.story.gauges
    labels = {name: gauges[name].label for name in book.meanings.variables if name in gauges}
    return Vocabulary(phrases, _spelling(book), conditions).with_scores(labels)


def _spelling(book: Book) -> Spelling:
    """Of an author's own rules, only the scores that have the usual names are known."""
    rulebook = book.manuscript.rulebook
    if rulebook is None or rulebook.base != "none":
        return SPELLINGS.get(rulebook.base if rulebook else book.story.system, Spelling())
    if set(PICKS.scores.values()) <= rulebook.scores.keys() and "skill" in rulebook.modifiers:
        return PICKS
    usual = {"skill": "skill", "stamina": "stamina", "endurance": "stamina", "luck": "luck"}
    scores = {usual[name]: name for name in rulebook.scores if name in usual}
    return Spelling(scores, rulebook.health, unbounded=tuple({*scores.values()} - {rulebook.health}))


def typed_blocks(lines: list[str], first_line: int, outcome_lines: set[int]) -> list[TypedBlock]:
    """Only as much of Markdown as tells prose from the rest. A choice that has a condition is not prose."""
    groups: list[tuple[int, list[str]]] = []
    closing, is_open = "", False
    for number, line in enumerate(lines, first_line):
        words = line.strip()
        opening = next((mark for mark in _OPAQUE if words.startswith(mark)), "")
        stands_alone = bool(opening) or words.startswith(("@", "#", "|"))
        if closing or (words and is_open and not stands_alone and not MARKER.match(words)):
            groups[-1][1].append(line)
        elif words:
            groups.append((number, [line]))
        closing = closing or _OPAQUE.get(opening, "")
        is_open = bool(words) and not stands_alone and not closing
        closing = "" if closing in words.removeprefix(opening) else closing
    return [_block(number, group, number in outcome_lines) for number, group in groups]


def _block(number: int, lines: list[str], is_outcome: bool) -> TypedBlock:
    markdown = "\n".join(line.strip() for line in lines)
    place = (lines[0][0].isspace(), number, number + len(lines) - 1)
    if markdown.startswith(tuple(_OPAQUE)):
        return TypedBlock("comment", "\n".join(lines).lstrip(), *place)
    if markdown.startswith("@") or _CONDITION.search(markdown):
        return TypedBlock("directive", markdown, *place)
    if is_outcome:
        return TypedBlock("outcome", markdown, *place)
    return TypedBlock("item" if MARKER.match(markdown) else "text", markdown, *place)

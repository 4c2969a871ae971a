"""The warning `unplayed-rule`, and its quick fix."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, cast

from turnto.analysis.stock_phrases.blocks import spaced
from turnto.analysis.stock_phrases.demands import demand_in
from turnto.analysis.stock_phrases.findings import (
    UNKNOWN_FIGHT,
    Finding,
    Step,
    Vocabulary,
    findings_in,
    sentences_in,
)
from turnto.analysis.stock_phrases.in_book import TypedBlock, typed_blocks, vocabulary_of
from turnto.analysis.stock_phrases.recognise import recognise
from turnto.analysis.stock_phrases.rewrite import rewrite
from turnto.analysis.stock_phrases.sentences import Sentence, fold, sentences_of
from turnto.analysis.stock_phrases.stated import plainest
from turnto.core.encounter import FLEE, LOSE, WIN
from turnto.core.slots import MAX
from turnto.messages import message
from turnto.parsing import statements
from turnto.parsing.book import Book
from turnto.parsing.diagnostics import Diagnostic
from turnto.parsing.source import Span
from turnto.parsing.syntax.references import ReferenceFinder
from turnto.parsing.tree import Choice, Conditional, Directive, Section
from turnto.parsing.walking import walk

CODE = "unplayed-rule"

_ANYTHING = "anything"
_PARTS = ("ending", "guard")
"""What is not warned of: a missing ending is a `dead-end` already, and a guard goes with its fight."""
_QUOTED = 80
_DICE = re.compile(r"\b[0-9]d\S+")


class Rewriting(NamedTuple):
    directive: str
    first_line: int
    last_line: int
    markdown: str
    """What to put in place of those lines."""


def unplayed_rules(book: Book) -> Iterator[Diagnostic]:
    if words := vocabulary_of(book):
        reader = _Reader(book, words)
        for section in book.manuscript.sections.values():
            found = reader.unplayed(section, reader.steps(section))
            # Several doubts about one score, in one sentence, are one warning.
            for finding in {it if it.sure else (it.sentence, _key(it)): it for it in found}.values():
                yield _warning(finding, section, reader.span(section, finding.sentence))


def quick_fix(book: Book, section: Section, span: Span) -> Rewriting | None:
    """Plays the rules of the blocks that hold this one, if it is sure and no directive is in the way."""
    words = vocabulary_of(book)
    if words is None:
        return None
    reader = _Reader(book, words)
    steps = reader.steps(section)
    unplayed = [finding for finding in reader.unplayed(section, steps) if finding.sure]
    meant = next((it for it in unplayed if reader.span(section, it.sentence) == span), None)
    if meant is None:
        return None
    top = next(it for it in steps if isinstance(it, Finding) and meant in findings_in([it]))
    first, last = _lines(top)
    inside = [step for step in steps if first <= _lines(step)[0] <= last]
    told = [_block(sentence) for sentence in sentences_in(inside)]
    is_tangled = any(block.kind in ("directive", "outcome") or block.depth for block in told)
    played = [it for it in findings_in(inside) if it.sure and it not in unplayed and it.kind not in _PARTS]
    if (
        is_tangled
        or any(it.outcomes or it.choice for it in played)
        or max(_lines(it)[1] for it in inside) > last
    ):
        return None
    for finding in played:
        finding.sure = False
    markdown = "".join(text for _, text in spaced(rewrite(inside, lambda _: [])))
    return Rewriting(meant.directive, first, last, markdown.rstrip("\n"))


def _block(sentence: Sentence) -> TypedBlock:
    return cast(TypedBlock, sentence.block)


def _lines(step: Step) -> tuple[int, int]:
    own = [step.sentence] if isinstance(step, Finding) else []
    blocks = [_block(sentence) for sentence in (*own, *sentences_in([step]))]
    return min(block.first_line for block in blocks), max(block.last_line for block in blocks)


def _warning(finding: Finding, section: Section, span: Span) -> Diagnostic:
    text = finding.sentence.text.replace("@", "…")
    cause = message("unplayed.rule", words=text[:_QUOTED] + "…" * (len(text) > _QUOTED))
    directive = " ".join(finding.directive.split("\n"))
    if finding.kind == "special":
        fix = message("unplayed.special")
    elif finding.directive == UNKNOWN_FIGHT:
        fix = message("unplayed.no-foe")
    elif not finding.sure:
        fix = message("unplayed.doubtful", directive=directive)
    elif finding.outcomes:
        labels = [f"`{it}`" if it.startswith("@") else f"`- {it}:`" for it, _ in finding.outcomes]
        fix = message("unplayed.with-outcomes", directive=directive, labels=labels)
    else:
        fix = message("unplayed.on-choice" if finding.choice else "unplayed.below", directive=directive)
    return Diagnostic(CODE, span, cause, fix, paragraph=section.id)


class _Reader:
    def __init__(self, book: Book, words: Vocabulary) -> None:
        self._book, self._words = book, words
        self._references = None if book.manuscript.front.references is None else ReferenceFinder()
        self._files: dict[str, list[str]] = {}

    def steps(self, section: Section) -> list[Step]:
        lines = self._lines(section)[section.span.line - 1 : section.last_line]
        text, phrases = fold(" ".join(lines)), self._words.phrases
        may_need = self._words.conditions and phrases.find("have", text)
        if not (phrases.find("any_rule", text) or may_need or self._words.scores_in(text)):
            return []
        outcomes = (it for node in walk(section.body) if isinstance(node, Directive) for it in node.outcomes)
        blocks = typed_blocks(lines, section.span.line, {outcome.span.line for outcome in outcomes})
        return recognise(sentences_of(blocks, self._references), self._words)

    def unplayed(self, section: Section, steps: list[Step]) -> Iterator[Finding]:
        """A directive plays the change that has its figures, or else any rule of its kind."""
        findings = [it for it in findings_in(steps) if it.kind not in _PARTS]
        plays = self._plays(section) if findings else Counter()
        if plays["special"] and _has_only_stock_fights(section, findings):
            plays["special"] = 0
        typed = self._changes(section) if findings else []
        exact = _played_exactly(findings, typed)
        plays -= Counter(_key(it) for it in exact if it.sure)
        spare = plays.copy()
        for finding in (it for it in findings if it not in exact and not plays[_ANYTHING]):
            key = _key(finding)
            targets = (self._book.manuscript.sections.get(id) for id in finding.sentence.exits)
            if key == "gold" and statements.GOLD not in self._book.meanings.variables:
                continue
            if key == "special" and plays["need"] and demand_in(finding.sentence.folded, self._words.phrases):
                continue
            if finding.sure and finding.kind == "change":
                spare[key] -= 1
                if spare[key] < 0:
                    yield finding
                continue
            is_in_the_fight = finding.kind in ("change", "test", "roll") and plays["special"]
            is_played_otherwise = not finding.sure and (
                is_in_the_fight or any(self._plays(it)[key] for it in targets if it)
            )
            if not (plays[key] or is_played_otherwise or (key == "special" and not plays["fight"])):
                yield finding

    def span(self, section: Section, sentence: Sentence) -> Span:
        block, opening = _block(sentence), sentence.markdown.partition("\n")[0].rstrip()
        for number in range(block.first_line, block.last_line + 1):
            if (column := self._lines(section)[number - 1].find(opening)) >= 0:
                return Span(section.span.file, number, column + 1, len(opening))
        return Span(section.span.file, block.first_line)

    def _lines(self, section: Section) -> list[str]:
        file = section.span.file
        if file not in self._files:
            self._files[file] = self._book.manuscript.sources[file].split("\n")
        return self._files[file]

    def _changes(self, section: Section) -> list[str]:
        meanings = self._book.meanings
        return [
            plainest(node, meanings, self._words)
            for node in walk(section.body)
            if isinstance(node, Directive)
            and isinstance(meanings.statements.get(node), statements.Harm | statements.Set)
        ]

    def _plays(self, section: Section) -> Counter[str]:
        plays: Counter[str] = Counter()
        for node in walk(section.body):
            if isinstance(node, Directive):
                plays.update(self._played_by(node))
            elif isinstance(node, Conditional) or (isinstance(node, Choice) and node.condition):
                conditions = (
                    [arm.condition for arm in node.arms]
                    if isinstance(node, Conditional)
                    else [node.condition]
                )
                plays.update(["need", *("special" for it in conditions if it and "rounds" in it.text)])
        return plays

    def _played_by(self, directive: Directive) -> list[str]:
        if directive.word == "meal":
            return ["meal"]
        match statement := self._book.meanings.statements.get(directive):
            case statements.Harm():
                return [self._words.spelling.health, "meal"]
            case statements.Set(place):
                return [place.name.removesuffix(MAX)]
            case statements.Transfer(giving=True, lots=lots):
                return ["meal", "item", *self._raised_by(lots)]
            case statements.Transfer() | statements.TransferAll():
                return ["meal", "item"]
            case statements.Loot(lots=lots):
                return self._raised_by(lots)
            case statements.Shop(lots=lots):
                return ["gold", *self._raised_by(lots)]
            case statements.Wager():
                return ["gold"]
            case statements.RollTable() | statements.SystemRule():
                return ["throw"]
            case statements.Fight(encounter=encounter):
                labels = {label.name.split()[0] for outcome in directive.outcomes for label in outcome.labels}
                is_special = (
                    labels - {WIN, LOSE, FLEE}
                    or encounter.numbers
                    or encounter.allies
                    or "immune" in encounter.flags
                    or "count(" in directive.argument.text
                )
                return ["fight", *["special"] * bool(is_special)]
            case statements.Move() | statements.Ending() | statements.Puzzle():
                return [_ANYTHING] * (directive.word == "call")
        return [_ANYTHING] * (not isinstance(statement, statements.Riddle | statements.Company))

    def _raised_by(self, lots: list[statements.Lot]) -> list[str]:
        """The scores to which these items give a bonus."""
        bonuses = self._book.meanings.bonuses
        return [place.name.removesuffix(MAX) for lot in lots for place, _ in bonuses.get(lot.item, ())]


def _played_exactly(findings: list[Finding], typed: list[str]) -> set[Finding]:
    """The changes that are typed with their own figures, and the unread rolls whose dice are in a change."""
    spare, exact = Counter(typed), set()
    for finding in findings:
        directive = finding.directive.casefold()
        if finding.kind == "change" and finding.sure:
            spare[directive] -= 1
            is_typed = spare[directive] >= 0
        elif finding.kind == "roll" and not finding.sure:
            is_typed = any(dice in it for it in typed for dice in _DICE.findall(directive))
        else:
            is_typed = finding.kind == "change" and directive in typed
        if is_typed:
            exact.add(finding)
    return exact


def _has_only_stock_fights(section: Section, findings: list[Finding]) -> bool:
    """Then their modifiers and events are those of the stock phrases, and play no rule beside."""
    stock = [
        (it.directive.splitlines()[-1], ", ".join(label for label, _ in it.outcomes).count(",") + 1)
        for it in findings
        if it.kind == "fight" and it.sure
    ]
    fights = (it for it in walk(section.body) if isinstance(it, Directive) and it.word == "fight")
    typed = [(f"@fight {it.argument.text}", sum(len(each.labels) for each in it.outcomes)) for it in fights]
    return sorted(stock) == sorted(typed)


def _key(finding: Finding) -> str:
    return finding.subject or ("throw" if finding.kind in ("test", "roll") else finding.kind)

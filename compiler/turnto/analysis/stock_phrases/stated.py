"""Which directives the prose beside them already states, so that a printed book says each rule once."""

import html
import re
from collections.abc import Iterator
from typing import Literal

from turnto.analysis.stock_phrases.blocks import Block
from turnto.analysis.stock_phrases.effects import effects
from turnto.analysis.stock_phrases.findings import Finding, Vocabulary
from turnto.analysis.stock_phrases.needs import condition_in
from turnto.analysis.stock_phrases.recognise import recognise
from turnto.analysis.stock_phrases.sentences import Sentence, sentences_of
from turnto.core.expressions import Constant
from turnto.parsing import statements
from turnto.parsing.source import Span
from turnto.parsing.statements import Meanings
from turnto.parsing.tree import Choice, Conditional, Directive, Node, Prose
from turnto.parsing.walking import bodies

Stated = Literal["with all that it holds", "wholly", "but for its outcomes"]

_EXIT = re.compile(r'<a data-exit="\d+">(.*?)</a>', re.S)
_BLOCK_END = re.compile(r"</(?:p|li|tr|h\d)>|<br ?/>")
_TAG = re.compile(r"<[^<>]*+>")
_WORDS = "…"
"""Stands for prose among the lines of directives, and equals none of them."""
_SYNONYMS = {"habileté": "skill", "endurance": "stamina", "chance": "luck"}


def stated_in(nodes: list[Node], meanings: Meanings, words: Vocabulary) -> dict[Span, Stated]:
    """Of the directives and `@if` blocks among these nodes, and under their outcomes. Figures must agree."""
    if not any(isinstance(node, Directive | Conditional) for node in nodes):
        return {}
    blocks = {node.span: [*_blocks([node])] for node in nodes}
    sentences = sentences_of([it for each in blocks.values() for it in each], None)
    plain = {id(it) for node in nodes if isinstance(node, Prose | Choice) for it in blocks[node.span]}
    told = [it for it in sentences if id(it.block) in plain]
    rules = [it for it in recognise(sentences, words) if isinstance(it, Finding)]
    # What only some readers are told in an `@if` does not state a rule for all.
    findings = [it for it in rules if it.kind == "guard" or id(it.sentence.block) in plain]
    findings = [*_changes(told, words), *(it for it in findings if not it.subject or it.is_rolled)]
    return _Matcher(meanings, words).stated(nodes, findings)


class _Matcher:
    """One rule in prose may take a run of directives, such as those that add up a bonus for a roll."""

    def __init__(self, meanings: Meanings, words: Vocabulary) -> None:
        self._meanings, self._words = meanings, words

    def stated(self, nodes: list[Node], findings: list[Finding]) -> dict[Span, Stated]:
        stated: dict[Span, Stated] = {}
        for start, node in enumerate(nodes):
            runs = ((it, self._run(it, nodes[start:])) for it in findings if node.span not in stated)
            if found := next((it for it in runs if it[1]), None):
                findings.remove(found[0])
                stated |= self._stated_by(*found)
        return stated

    def _run(self, finding: Finding, nodes: list[Node]) -> list[Node]:
        """The first of the nodes, if they are what the finding would write."""
        arms = [label for label, _ in finding.outcomes if label.startswith("@")]
        wanted = [it.strip().casefold() for it in [*finding.directive.splitlines(), *arms]]
        lines: list[str] = []
        for count, node in enumerate(nodes[: len(wanted)], 1):
            if lines + self._heads(node) == wanted:
                return nodes[:count]
            lines += self._lines(node)
            if lines == wanted:
                return nodes[:count]
            if lines != wanted[: len(lines)]:
                break
        return []

    def _stated_by(self, finding: Finding, run: list[Node]) -> dict[Span, Stated]:
        *preparation, last = run
        branches, told = dict(self._branches(last)), _by_label(finding)
        if isinstance(last, Conditional) and not told:
            preparation.append(last)
            branches = {}
        if not finding.sure or branches.keys() != told.keys():
            is_a_throw = finding.kind in ("test", "roll") and len(run) == 1 and isinstance(last, Directive)
            return {last.span: "but for its outcomes"} if is_a_throw else {}
        stated: dict[Span, Stated] = {last.span: "wholly"}
        for label, body in branches.items():
            stated |= self.stated(body, [it for it in told[label] if it.kind == "guard"])
        return stated | {it.span: "with all that it holds" for it in preparation}

    def _branches(self, node: Node) -> Iterator[tuple[str, list[Node]]]:
        if isinstance(node, Directive):
            yield from ((label.name, it.body) for it in node.outcomes for label in it.labels)
        elif isinstance(node, Conditional):
            yield from zip(self._heads(node), (arm.body for arm in node.arms), strict=True)

    def _heads(self, node: Node) -> list[str]:
        if isinstance(node, Directive):
            return [plainest(node, self._meanings, self._words)]
        if not isinstance(node, Conditional):
            return [_WORDS]
        return [
            f"@{'el' * bool(rank)}if {arm.condition.text}".casefold() if arm.condition else "@else"
            for rank, arm in enumerate(node.arms)
        ]

    def _lines(self, node: Node) -> list[str]:
        is_a_block = isinstance(node, Conditional)
        lines = [] if is_a_block else self._heads(node)
        for head, body in self._branches(node):
            lines += [
                head if is_a_block else f"- {head}:",
                *(line for it in body for line in self._lines(it)),
            ]
        return lines + ["@endif"] * is_a_block


def _by_label(finding: Finding) -> dict[str, list[Finding]]:
    """The rules under each of its outcomes."""
    return {
        name.casefold(): [it for it in steps if isinstance(it, Finding)]
        for label, steps in finding.outcomes
        for name in ([label] if label.startswith("@") else label.split(", "))
    }


def states_its_condition(choice: Choice, words: Vocabulary) -> bool:
    text = " ".join(sentence.folded for sentence in sentences_of(list(_blocks([choice])), None))
    return choice.condition is not None and condition_in(text, words) == choice.condition.text


def _changes(sentences: list[Sentence], words: Vocabulary) -> Iterator[Finding]:
    """The prose need only state a change with no condition but that of the outcome that it stands under."""
    for sentence in sentences:
        text, sentence.certain = sentence.folded, True
        for opening in (
            ("if_result", "if_total_is", "if_total_compares", "if_won") if sentence is sentences[0] else ()
        ):
            if found := words.phrases.opens(opening, text):
                text = text[found.end() :].lstrip(" ,")
        yield from (finding for finding in effects(sentence, text, words) if finding.sure)


def _blocks(nodes: list[Node]) -> Iterator[Block]:
    """The words alone, as they would read with no directive."""
    for node in nodes:
        if isinstance(node, Directive | Conditional):
            for body in bodies(node):
                yield from _blocks(body)
        elif isinstance(prose := node.label if isinstance(node, Choice) else node, Prose):
            for part in _BLOCK_END.split(_EXIT.sub(r"[\1](#exit)", prose.html)):
                if text := html.unescape(
                    _TAG.sub(lambda tag: " " * (tag[0] in ("</td>", "</th>")), part)
                ).strip():
                    yield Block("text", text)


def plainest(directive: Directive, meanings: Meanings, words: Vocabulary) -> str:
    """As the recogniser would spell it."""
    typed = f"@{directive.word} {' '.join(directive.argument.text.split())}".strip().casefold()
    match meanings.statements.get(directive):
        case statements.Set(place, "-=" | "+=" as sign, Constant(amount)) if not getattr(place, "hero", ""):
            if place.name == words.spelling.health:
                return f"@{'damage' if sign == '-=' else 'heal'} {amount}"
            return f"@set {place.name} {sign} {amount}".casefold()
        case statements.SystemRule():
            return " ".join(_SYNONYMS.get(word, word) for word in typed.split())
    return typed

"""A paragraph's blocks, with directives among the author's words."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import groupby

from turnto.analysis.stock_phrases.blocks import Block
from turnto.analysis.stock_phrases.findings import Finding, Step
from turnto.analysis.stock_phrases.sentences import MARKER, Sentence
from turnto.parsing.syntax.label_words import is_unmistakable

_FIRST_WORD = re.compile(r"\w+\s?(?=:|,[^:]{0,120}:)")


def rewrite(steps: list[Step], suggest: Callable[[Finding], list[Block]]) -> list[Block]:
    """`suggest` gives the blocks to leave for a rule that is not sure."""
    writer = _Writer(suggest)
    for step in steps:
        if isinstance(step, Sentence):
            writer.say(step)
        else:
            writer.play(step)
    writer.end_block()
    return writer.blocks


class _Writer:
    def __init__(self, suggest: Callable[[Finding], list[Block]]) -> None:
        self.blocks: list[Block] = []
        self._suggest = suggest
        self._sentences: list[Sentence] = []
        self._below: list[Block] = []
        """Effects wait for the end of their block, so as not to cut the author's text."""
        self._choosing = False
        """Choices are shown last, so the exits that follow one must be choices too."""

    def say(self, sentence: Sentence) -> None:
        above = self._sentences[-1] if self._sentences else sentence
        is_next_choice = self._choosing and above.exits and sentence.exits
        if above.block is not sentence.block or (is_next_choice and self._sentences):
            self.end_block()
        self._sentences.append(sentence)

    def play(self, finding: Finding) -> None:
        directives = [Block("directive", line) for line in finding.directive.splitlines()]
        if not finding.sure:
            self._below += self._suggest(finding)
        elif finding.choice:
            self.end_block()
            self.blocks.append(
                Block("item", f"- {_as_choice(_joined(finding.choice))} {finding.directive}".strip())
            )
            self._choosing = True
        elif finding.outcomes or finding.kind in ("item", "guard", "ending"):
            self.end_block()
            self.blocks += directives
            for label, steps in finding.outcomes:
                self._outcome(label, rewrite(steps, self._suggest))
            if finding.outcomes and finding.outcomes[0][0].startswith("@if"):
                self.blocks.append(Block("directive", "@endif"))
        else:
            self._below += directives

    def end_block(self) -> None:
        sentences, self._sentences = self._sentences, []
        if sentences:
            self.blocks.append(self._block(sentences))
        self.blocks += self._below
        self._below = []

    def _block(self, sentences: list[Sentence]) -> Block:
        block, words = sentences[0].block, _joined(sentences)
        exits = sum(len(sentence.exits) for sentence in sentences)
        # A choice's words are a button, which is drawn below the effects that they tell of.
        tells_effect = any(below.kind == "directive" for below in self._below)
        if exits == 1 and not tells_effect and (self._choosing or block.kind == "item"):
            return Block("item", f"- {_as_choice(words)}", block.depth)
        is_whole = MARKER.sub("", block.markdown, count=1).strip() == words
        if not words or (is_whole and not (exits and tells_effect)):
            return block
        return Block("text", _as_text(words), block.depth)

    def _outcome(self, label: str, blocks: list[Block]) -> None:
        if label.startswith("@"):
            self.blocks += [Block("directive", label), *blocks]
            return
        opening = ""
        if blocks and blocks[0].kind in ("text", "item") and " @needs " not in blocks[0].markdown:
            first, *blocks = blocks
            opening = MARKER.sub("", first.markdown, count=1) if first.kind == "item" else first.markdown
        self.blocks.append(Block("outcome", f"- {label}: {opening}".rstrip()))
        self.blocks += [replace(block, depth=block.depth + 1) for block in blocks]


def _joined(sentences: list[Sentence]) -> str:
    blocks = groupby(sentences, key=lambda sentence: id(sentence.block))
    return " ".join("".join(sentence.markdown for sentence in group).strip() for _, group in blocks)


def _as_choice(words: str) -> str:
    """As it stands, "Sinon, fuyez : rendez-vous au 9" would be taken for an outcome."""
    first = _FIRST_WORD.match(words)
    return f"{first[0]}\\{words[first.end() :]}" if first and is_unmistakable(first[0].strip()) else words


def _as_text(words: str) -> str:
    """A sentence from the middle of a block may open with what would start a list or a heading."""
    marker = MARKER.match(words)
    if marker is None:
        return f"\\{words}" if words.startswith(("#", ">", "|")) else words
    cut = len(marker[0].rstrip()) - 1
    return words if words[cut] in "•–" else f"{words[:cut]}\\{words[cut:]}"

"""What the preface gives the hero, or lets the reader choose: equipment, skills, spells."""

import re
from collections import defaultdict
from typing import NamedTuple

from turnto.analysis.stock_phrases.blocks import Block
from turnto.analysis.stock_phrases.phrases import Phrases
from turnto.analysis.stock_phrases.sentences import Sentence, fold
from turnto.importers.mentions import Mention, Name, Nouns

_SENTENCE = re.compile(r"[^.!?]{1,500}")
_MOST_MENTIONS = 200
_LONGEST_HEADING = 40
_LONGEST_LIST = 60
"""In sentences, from the words that let the reader choose to the last thing listed."""


class Outfit(NamedTuple):
    word: str
    """`give` or `offer`."""
    source: Mention | Name


class Preface:
    def __init__(self, blocks: list[str], nouns: Nouns, phrases: Phrases) -> None:
        self._phrases = phrases
        self._sentences = [
            Sentence(block, text, text, fold(text))
            for block in (Block("text", " ".join(re.sub(r"[*_#\\]", "", it).split())) for it in blocks)
            for text in map(str.strip, _SENTENCE.findall(block.markdown))
        ]
        self._mentions: dict[str, list[Mention]] = defaultdict(list)
        for mention in nouns.mentions_in(self._sentences):
            self._mentions[mention.noun].append(mention)

    def outfit(self, name: Name, is_trait: bool) -> Outfit | None:
        """None for a thing that it only speaks of, such as the object of the quest."""
        mentions = [it for it in self._mentions[name.noun][:_MOST_MENTIONS] if it.is_of(name)]
        if listed := [it for it in mentions if self._is_listed(it, is_trait)]:
            return Outfit("offer", listed[0])
        held = [it for it in mentions if self._is_held(it) and not is_trait]
        sure = [it for it in held if self._is_sure(it)]
        return Outfit("give", sure[0]) if sure else Outfit("offer", held[0]) if held else None

    def _is_listed(self, mention: Mention, is_trait: bool) -> bool:
        if self._phrases.find("trait_of", mention.before[-50:]):
            return mention.is_capitalised or is_trait
        if is_trait or not mention.is_capitalised:
            return mention.is_capitalised
        if len(mention.sentence.block.markdown) < _LONGEST_HEADING and len(mention.before.split()) <= 3:
            above = self._sentences[max(mention.index - _LONGEST_LIST, 0) : mention.index]
            return any(self._phrases.find("lets_choose", it.folded) for it in above)
        return bool(self._phrases.opens("heads_entry", f"{mention.before[:40]}{mention.after[:40]}"))

    def _is_held(self, mention: Mention) -> bool:
        before = mention.before[-200:]
        return bool(self._phrases.find("at_the_start", before) and not self._phrases.find("supposed", before))

    def _is_sure(self, mention: Mention) -> bool:
        around = self._sentences[max(mention.index - 1, 0) : mention.index + 1]
        is_chosen = any(self._phrases.find("may_differ", it.folded) for it in around)
        return bool(self._phrases.find("starts_with", mention.before[-200:])) and not is_chosen

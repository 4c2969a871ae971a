"""Whether prose already tells the reader to write down the items that a directive gives or offers."""

import html
import re

from turnto.analysis.stock_phrases.phrases import Phrases
from turnto.analysis.stock_phrases.sentences import fold

_TAG = re.compile(r"<[^<>]*+>")
_WORD = re.compile(r"\w+")


def are_noted(names: list[str], xhtml: str, is_a_choice: bool, phrases: Phrases) -> bool:
    """It must name each in full. Of things that the reader may leave, it is enough to say so."""
    text = fold(" ".join(html.unescape(_TAG.sub(" ", xhtml)).split()))
    told = {word.removesuffix("s") for word in _WORD.findall(text)} | phrases.fillers
    is_named = all(word.removesuffix("s") in told for name in names for word in _WORD.findall(fold(name)))
    cues = ["sheet", "into_the_pack", *(["may_take"] if is_a_choice else [])]
    return is_named and any(phrases.find(cue, text) for cue in cues)

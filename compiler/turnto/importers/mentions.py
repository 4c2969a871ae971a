"""Where a book names the things that its exits ask for, in full or only by their noun."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from turnto.analysis.stock_phrases.demands import Thing
from turnto.analysis.stock_phrases.phrases import Phrases
from turnto.analysis.stock_phrases.sentences import Sentence

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_ONLY_WORDS = bytes.maketrans(b",;:.!?()'\"/", b" " * 11)
"""Most sentences name no item, and this splits them several times quicker than `_WORD`."""
_REACH = 80
"""How many characters on each side of a noun may describe it."""


class Name(NamedTuple):
    """It is the same for "a key of gold" and "golden keys"."""

    noun: str
    details: frozenset[str]
    is_codeword: bool = False


@dataclass(eq=False, slots=True)
class Mention:
    sentence: Sentence
    index: int
    """That of the sentence in its paragraph."""
    noun: str
    before: str
    """The folded text up to the noun, with `^` for the noun."""
    after: str
    details: frozenset[str]

    def is_of(self, name: Name) -> bool:
        return name.details <= self.details

    @property
    def is_in_a_choice(self) -> bool:
        return bool(self.sentence.exits) or "?" in self.sentence.folded

    @property
    def is_capitalised(self) -> bool:
        return self.sentence.text[len(self.before) - 1].isupper()

    @property
    def has_a_longer_name(self) -> bool:
        """Another word of it has a capital too, as in "the Skeleton Key"."""
        text = self.sentence.text
        beside = [
            *text[: len(self.before) - 1].split()[1:][-1:],
            *text[len(text) - len(self.after) :].split()[:1],
        ]
        return self.is_capitalised and any(word[0].isupper() and word.isalpha() for word in beside)


def name_from(thing: Thing, phrases: Phrases) -> Name | None:
    """None for what is no item, such as "time" or "a way to make fire"."""
    if thing.kind == "codeword":
        return Name(_singular(thing.name.split()[-1], phrases), frozenset(), is_codeword=True)
    words = phrases.without("beside_name", thing.name.strip("'").replace("- ", "-"))
    found = phrases.opens("up_to_noun", words)
    is_no_item = thing.kind == "item" and phrases.opens("no_item", words)
    if found is None or is_no_item or phrases.opens("unnamed_trait", words):
        return None
    noun = _singular(_WORD.findall(found[0])[-1], phrases)
    return Name(noun, _details(words, phrases) - _details(noun, phrases))


class Nouns:
    def __init__(self, names: Iterable[Name], phrases: Phrases) -> None:
        self._phrases = phrases
        nouns = {name.noun for name in names}
        nouns |= {word for word, usual in phrases.alike.items() if usual in nouns}
        self._spellings = {noun + ending for noun in nouns for ending in ("", "s", "x")}
        self._in_ascii = {piece for it in self._spellings for piece in _pieces(it)}
        self._end_of_name = re.compile(rf"[,;:.()?!@]| (?:{'|'.join(phrases.joints)}) ")

    def mentions_in(self, sentences: list[Sentence]) -> Iterator[Mention]:
        for index, sentence in enumerate(sentences):
            if not self._in_ascii.isdisjoint(_pieces(sentence.folded)):
                yield from self._in(sentence, index)

    def _in(self, sentence: Sentence, index: int) -> Iterator[Mention]:
        text, phrases = sentence.folded, self._phrases
        for word in (it for it in _WORD.finditer(text) if it[0] in self._spellings):
            before, after = text[: word.start()], text[word.end() :]
            if (following := _WORD.match(after, 1)) and after[0] == " " and following[0] in self._spellings:
                continue  # A "ruby ring" is no ruby.
            ahead = self._end_of_name.split(before[-_REACH:])[-1].split()[-4:]
            details = _details(" ".join([*ahead, self._end_of_name.split(after[:_REACH])[0]]), phrases)
            yield Mention(sentence, index, _singular(word[0], phrases), f"{before}^", after, details)


def details_in(sentences: list[Sentence], name: Name, phrases: Phrases) -> frozenset[str]:
    """Those of the name that they hold, though not side by side."""
    return name.details & _details(" ".join(it.folded for it in sentences), phrases)


def _pieces(text: str) -> list[bytes]:
    return text.encode("ascii", "replace").translate(_ONLY_WORDS).split()


def _singular(word: str, phrases: Phrases) -> str:
    is_plural = word.endswith(("s", "aux", "oux")) and len(word) > 3 and not word.endswith("ss")
    word = word[:-1] if is_plural else word
    return phrases.alike.get(word, word)


def _details(text: str, phrases: Phrases) -> frozenset[str]:
    words = (_singular(word, phrases) for word in _WORD.findall(text.replace("-", " ")))
    return frozenset(word.rstrip("e")[:6] for word in words if word not in phrases.fillers)

"""A book's paragraphs, indexed by the things that its exits ask for."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import islice

from turnto.analysis.stock_phrases.phrases import Phrases
from turnto.analysis.stock_phrases.sentences import Sentence
from turnto.importers.asks import Ask
from turnto.importers.gifts import Sign, is_a_sale, sign_of
from turnto.importers.mentions import Mention, Name, Nouns
from turnto.importers.routes import Routes

_MOST_MENTIONS = 100
"""In a paragraph, since each is weighed against all of it."""


class Story:
    def __init__(
        self,
        paragraphs: dict[str, list[Sentence]],
        routes: Routes,
        asked: Mapping[Name, list[Ask]],
        nouns: Nouns,
        phrases: Phrases,
    ) -> None:
        self.paragraphs, self.routes, self.phrases = paragraphs, routes, phrases
        self.mentions: dict[str, dict[str, list[Mention]]] = defaultdict(dict)
        """By noun, then by paragraph."""
        for id, sentences in paragraphs.items():
            for mention in islice(nouns.mentions_in(sentences), _MOST_MENTIONS):
                self.mentions[mention.noun].setdefault(id, []).append(mention)
        self._asked, self._bits = asked, {name: 1 << index for index, name in enumerate(asked)}
        places = {name: [it.place for it in asks] for name, asks in asked.items()}
        self._asked_later = self.routes.ahead(self._marks(places))
        self._signs: dict[Mention, Sign] = {}

    def sign(self, id: str, mention: Mention) -> Sign:
        if mention not in self._signs:
            self._signs[mention] = sign_of(mention, self.paragraphs[id], self.phrases)
        return self._signs[mention]

    def in_use(self, name: Name) -> set[str]:
        """The paragraphs that ask for the thing, and those to which a hero goes by using it."""
        places = {id for it in self._asked[name] for id in (it.place, *it.exits)}
        choices = (it for each in self.mentions[name.noun].values() for it in each)
        for mention in (it for it in choices if self.phrases.find("parts_with", it.before[-40:])):
            places.update(mention.sentence.exits[:1])
        return places

    def is_a_trial(self, id: str) -> bool:
        """Whether dice or a fight decide what comes of it."""
        told = " ".join(it.folded for it in self.paragraphs[id])
        return any(self.phrases.find(words, told) for words in ("throws", "foe_line"))

    def is_before_ask(self, id: str, name: Name) -> bool:
        return bool(self._asked_later.get(id, 0) & self._bits[name])

    def asked_too_soon(self, given: Mapping[Name, Iterable[str]], start: str) -> dict[Name, list[Ask]]:
        """The asks that links lead to, but from none of the paragraphs in which their thing is given."""
        linked = self.routes.behind({start: 0})
        left = {name: [it for id in ids for it in self._left_from(id)] for name, ids in given.items()}
        passed = self.routes.behind({id: bits for id, bits in self._marks(left).items() if id in linked})
        return {
            name: [it for it in asks if it.place in linked and not passed.get(it.place, 0) & self._bits[name]]
            for name, asks in self._asked.items()
        }

    def sells(self, id: str, mention: Mention) -> bool:
        return self.sign(id, mention) >= Sign.OFFERED and is_a_sale(self.paragraphs[id], self.phrases)

    def leads_on(self, id: str) -> bool:
        closing = " ".join(it.folded for it in self.paragraphs[id][-2:])
        return bool(self.routes.exits[id] or self.phrases.find("lost_exit", closing))

    def _left_from(self, id: str) -> list[str]:
        """One that closes with "Go back to where you were", and has no link, is left from those before it."""
        return [id] if self.routes.exits[id] else self.routes.entries[id]

    def _marks(self, places: Mapping[Name, Iterable[str]]) -> dict[str, int]:
        marks: dict[str, int] = defaultdict(int)
        for name, ids in places.items():
            for id in ids:
                marks[id] |= self._bits[name]
        return marks

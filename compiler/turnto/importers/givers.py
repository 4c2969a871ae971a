"""Choosing, among the paragraphs that name an item, those where the hero comes by it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from turnto.analysis.stock_phrases.phrases import Phrases
from turnto.analysis.stock_phrases.sentences import Sentence
from turnto.importers.asks import Ask
from turnto.importers.gifts import Sign, exit_to_take, is_taken_in, sign_of, sign_of_learning
from turnto.importers.mentions import Mention, Name, Nouns, is_described
from turnto.importers.routes import Routes

# Each mention is weighed against its paragraph, and for each name with its noun, so both counts have a bound.
_MOST_MENTIONS = 100
_MOST_NAMESAKES = 40


class Giver(NamedTuple):
    place: str
    sentence: Sentence
    word: str
    """`give` or `offer`."""


class Givers:
    def __init__(
        self,
        paragraphs: dict[str, list[Sentence]],
        asked: Mapping[Name, list[Ask]],
        nouns: Nouns,
        phrases: Phrases,
        start: str,
    ) -> None:
        self._paragraphs, self._asked, self._phrases = paragraphs, asked, phrases
        self._signs: dict[Mention, Sign] = {}
        self._mentions: dict[str, dict[str, list[Mention]]] = defaultdict(lambda: defaultdict(list))
        """By noun, then by paragraph."""
        for id, sentences in paragraphs.items() if asked else ():
            for mention in islice(nouns.mentions_in(sentences), _MOST_MENTIONS):
                self._mentions[mention.noun][id].append(mention)
        self._routes = routes = Routes(paragraphs)
        self._bits = {name: 1 << index for index, name in enumerate(asked)}
        self._linked = routes.behind({start: 0})
        self._asked_later = routes.ahead(self._marks(asked))
        self._unclear: set[Name] = set()
        namesakes = Counter(name.noun for name in asked)
        self._givers = {it: self._search(it) if namesakes[it.noun] < _MOST_NAMESAKES else [] for it in asked}
        self._given_before = routes.behind(self._marks(self._givers))

    def of(self, name: Name) -> list[Giver]:
        return self._givers[name]

    def is_in_time(self, name: Name) -> bool:
        """Whether a giver lies on some way to each exit that asks for it."""
        places = (it.place for it in self._asked[name] if it.place in self._linked)
        return bool(self.of(name)) and all(self._given_before.get(it, 0) & self._bits[name] for it in places)

    def may_give(self, name: Name) -> bool:
        """Whether the hero meets the thing, in words that may be those of a gift that was not understood."""
        return name in self._unclear

    def _marks(self, things: Mapping[Name, Iterable[Ask | Giver]]) -> dict[str, int]:
        marks: dict[str, int] = defaultdict(int)
        for name, each in things.items():
            for it in each:
                marks[it.place] |= self._bits[name]
        return marks

    def _search(self, name: Name) -> list[Giver]:
        in_use = {id for it in self._asked[name] for id in (it.place, *it.exits)}
        mentions = self._mentions[name.noun]
        if any(it.thing.kind != "item" for it in self._asked[name]):
            return self._written_down(name, (id for id in mentions if name.is_codeword or id not in in_use))
        places = [id for id in mentions if id not in in_use]
        named = {id: self._clearest(id, name) for id in places if any(it.is_of(name) for it in mentions[id])}
        found: dict[str, Giver] = {}
        for id, mention in named.items():
            found |= self._from(id, mention, name, in_use)
        met = [id for id, it in named.items() if self._signs[it] >= Sign.NEW]
        met = [id for id in met if self._is_before_ask(id, name)] or met
        unexplained = [id for id in met if found.keys().isdisjoint([id, *self._routes.exits[id]])]
        # The book gives what it asks for somewhere, so weaker signs will do where there is no strong one.
        for id in unexplained if name.details or not found else ():
            found |= self._taken(id, named[id], Sign.LIKELY)
        found = found or self._described_apart(name, places)
        shown = [id for id in met if self._signs[named[id]] == Sign.SHOWN]
        if not found and len(shown) == 1:
            found = self._taken(shown[0], named[shown[0]], Sign.SHOWN)
        if any(id not in found and self._is_before_ask(id, name) for id in unexplained):
            self._unclear.add(name)
        return [*found.values()]

    def _written_down(self, name: Name, places: Iterable[str]) -> list[Giver]:
        """A skill or a codeword is not picked up: the hero learns it, or the reader is told to note it."""
        return [
            Giver(id, it.sentence, "give" if sign == Sign.GIVEN else "offer")
            for id in places
            for it in self._mentions[name.noun][id]
            if it.is_of(name) and (sign := sign_of_learning(it, name, self._paragraphs[id], self._phrases))
        ]

    def _from(self, id: str, mention: Mention, name: Name, in_use: set[str]) -> dict[str, Giver]:
        """A thing is often named in full where it is seen, and by its noun or "it" where it is taken."""
        sign, mentions = self._signs[mention], self._mentions[name.noun]
        if sign < Sign.NAMED:
            return {}
        below = self._paragraphs[id][mention.index :]
        is_only_found = sign == Sign.OFFERED and not is_taken_in(below, self._phrases)
        wanted = (Sign.CHOSEN, Sign.NAMED) if is_only_found else (Sign.CHOSEN,)
        choices = [it for it in mentions[id] if self._signs.get(it) in wanted and it.is_in_a_choice]
        chosen = max(choices, key=lambda it: len(it.details & name.details), default=None)
        exit = exit_to_take(below, chosen, self._phrases) if sign != Sign.GIVEN else None
        if exit in self._paragraphs and exit not in in_use and (taken := self._chosen(exit, name)):
            return taken
        later: dict[str, Giver] = {}
        for exit in (it for each in below for it in each.exits if it in mentions and it not in in_use):
            if not self._is_qualified(clearest := self._clearest(exit, name)):
                later |= self._taken(exit, clearest)
        is_only_seen = len(self._routes.exits[id]) > 1 and sign != Sign.GIVEN
        is_taken_later = is_only_seen and any(it.word == "give" for it in later.values())
        return later if is_taken_later else self._taken(id, mention) or later

    def _chosen(self, id: str, name: Name) -> dict[str, Giver]:
        """Where a reader goes who has chosen to take the thing."""
        if not self._routes.exits[id]:
            return {}
        if id in self._mentions[name.noun]:
            return self._taken(id, self._clearest(id, name), Sign.NAMED)
        first = self._paragraphs[id][0]
        return {id: Giver(id, first, "offer")} if self._phrases.find("takes_it", first.folded) else {}

    def _described_apart(self, name: Name, places: Iterable[str]) -> dict[str, Giver]:
        """As in "You take the dagger. Its blade is of silver"."""
        found: dict[str, Giver] = {}
        for id in (it for it in places if name.details and self._is_before_ask(it, name)):
            if is_described(name, self._paragraphs[id], self._phrases):
                mention = self._clearest(id, name)
                found |= self._from(id, mention, name, set()) or self._taken(id, mention, Sign.LIKELY)
        return found

    def _is_before_ask(self, id: str, name: Name) -> bool:
        return bool(self._asked_later.get(id, 0) & self._bits[name])

    def _taken(self, id: str, mention: Mention, least: Sign = Sign.OFFERED) -> dict[str, Giver]:
        sign = self._signs[mention]
        word = "give" if sign == Sign.GIVEN else "offer"
        return {id: Giver(id, mention.sentence, word)} if sign >= least else {}

    def _clearest(self, id: str, name: Name) -> Mention:
        """The mention that most plainly gives the thing, unless the hero has it already."""
        mentions = self._mentions[name.noun][id]
        if any(it.is_of(name) for it in mentions):
            mentions = [it for it in mentions if it.is_of(name) or not self._is_qualified(it)]
        for it in mentions:
            if it not in self._signs:
                self._signs[it] = sign_of(it, self._paragraphs[id], self._phrases)
        is_owned = self._signs[mentions[0]] == Sign.OWNED
        return mentions[0] if is_owned else max(mentions, key=self._signs.__getitem__)

    def _is_qualified(self, mention: Mention) -> bool:
        return bool(self._phrases.opens("qualifies", mention.after.lstrip()))

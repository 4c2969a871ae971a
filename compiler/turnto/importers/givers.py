"""Choosing, among the paragraphs that name a thing, those where the hero comes by it."""

from collections.abc import Iterable
from itertools import chain, takewhile
from typing import NamedTuple

from turnto.analysis.stock_phrases.sentences import Sentence
from turnto.importers.asks import Ask
from turnto.importers.gifts import (
    Sign,
    exit_to_take,
    is_among_finds,
    is_followed_by,
    is_taken_in,
    sign_of_learning,
)
from turnto.importers.mentions import Mention, Name, details_in
from turnto.importers.story import Story

_FEW = 3


class Giver(NamedTuple):
    place: str
    sentence: Sentence
    word: str
    """`give` or `offer`."""


class Search:
    """For one thing. A book gives what it asks for, so weak signs will do where there is no strong one."""

    def __init__(self, story: Story, name: Name, asks: list[Ask], by_noun: bool) -> None:
        """`by_noun` if its noun alone may stand for it, as no other thing has the same."""
        self._story, self._name, self._phrases = story, name, story.phrases
        in_use = set() if name.is_codeword else story.in_use(name)
        self._all_mentions = story.mentions[name.noun]
        self._mentions = {
            id: each
            for id, each in self._all_mentions.items()
            if id not in in_use or story.sells(id, each[0])
        }
        self._in_use = in_use
        self.is_usual_kit = bool(self._phrases.opens("usual_kit", name.noun))
        self._unexplained: list[str] = []
        if any(it.thing.kind != "item" for it in asks):
            self.givers = self._written_down()
        else:
            found = self._named_in_full() or self._described_apart() or self._shown_once()
            found = found or (self._named_by_its_noun() if by_noun else {})
            found = self._among_finds(found) | found
            self.givers = [it for it in found.values() if story.leads_on(it.place)]

    def may_have_missed_one(self) -> bool:
        """Whether the hero meets the thing, in words that may be those of a gift."""
        places = {it.place for it in self.givers}
        alike = (id for id in self._mentions if self._sign(id) >= Sign.LIKELY and self._details_in(id))
        return any(id not in places and self._is_before_ask(id) for id in chain(self._unexplained, alike))

    def may_be_taken_elsewhere(self) -> bool:
        """Whether, far from any giver, the reader is told to take or note something just after its name."""
        near = self._near(it.place for it in self.givers)
        return not self._name.is_codeword and any(
            it.is_of(self._name)
            and not it.is_in_a_choice
            and self._story.sign(id, it) >= Sign.NAMED
            and is_followed_by("bids_keep", it, self._story.paragraphs[id], self._phrases)
            for id, mentions in self._mentions.items()
            if id not in near and self._is_before_ask(id)
            for it in mentions
        )

    def is_loosely_kept(self) -> bool:
        """Whether the hero may part with it, or take it, where no directive says so."""
        places = {it.place for it in self.givers}
        return any(id not in places for id in self._unexplained) or self.may_be_lost()

    def may_be_lost(self) -> bool:
        return any(
            self._phrases.find("loses_it", it.sentence.folded)
            for id, mentions in self._all_mentions.items()
            if any(self._is_before_ask(exit) for exit in self._story.routes.exits[id])
            for it in mentions
        )

    def _written_down(self) -> list[Giver]:
        """A skill or a codeword is not picked up: the hero learns it, or the reader is told to note it."""
        return [
            _giver(id, it, sign)
            for id, mentions in self._mentions.items()
            for it in mentions
            if it.is_of(self._name)
            and (sign := sign_of_learning(it, self._name, self._story.paragraphs[id], self._phrases))
        ]

    def _named_in_full(self) -> dict[str, Giver]:
        named = [
            id for id, mentions in self._mentions.items() if any(it.is_of(self._name) for it in mentions)
        ]
        found = {place: giver for id in named for place, giver in self._here_or_next(id).items()}
        met = [id for id in named if self._sign(id) >= Sign.NEW]
        self._unexplained = [
            id
            for id in [*filter(self._is_before_ask, met)] or met
            if found.keys().isdisjoint([id, *self._story.routes.exits[id]])
        ]
        for id in self._unexplained:
            found |= self._taken(id, Sign.LIKELY)
        return found

    def _described_apart(self) -> dict[str, Giver]:
        """As in "You take the dagger. Its blade is of silver"."""
        found: dict[str, Giver] = {}
        for id in filter(self._is_before_ask, self._mentions if self._name.details else ()):
            if self._details_in(id) == self._name.details:
                found |= self._here_or_next(id) or self._taken(id, Sign.LIKELY)
        return found

    def _shown_once(self) -> dict[str, Giver]:
        shown = [id for id in self._unexplained if self._sign(id) == Sign.SHOWN]
        return self._taken(shown[0], Sign.SHOWN) if len(shown) == 1 else {}

    def _among_finds(self, known: dict[str, Giver]) -> dict[str, Giver]:
        """Where a thing is seldom named, any word of finding or taking beside it will do."""
        story, told = self._story, {}
        near = self._near(known)
        for id in (it for it in self._mentions if self._is_before_ask(it) and it not in near):
            named = (it for it in self._mentions[id] if it.is_of(self._name) and not it.is_in_a_choice)
            if mention := next((it for it in named if story.sign(id, it) >= Sign.NAMED), None):
                told[id] = mention
        found = {id: it for id, it in told.items() if is_among_finds(it, story.paragraphs[id], self._phrases)}
        found = {id: it for id, it in found.items() if not self._has_own_name(it)}
        is_rare = len(told) <= _FEW and (known or len(found) == 1)
        return {id: _giver(id, it, Sign.OFFERED) for id, it in found.items() if is_rare}

    def _named_by_its_noun(self) -> dict[str, Giver]:
        """The only helmet that the book gives is the one that it later calls the Helmet of Kings."""
        found = {place: giver for id in self._mentions for place, giver in self._here_or_next(id).items()}
        if len(found) != 1 or (id := next(iter(found))) not in self._mentions:
            return {}
        mention = self._clearest(id)
        has_own_name = mention.is_capitalised or self._is_another(mention)
        is_taken = self._sign(id) == Sign.GIVEN or is_taken_in(self._story.paragraphs[id], self._phrases)
        return found if is_taken and not has_own_name and self._is_before_ask(id) else {}

    def _here_or_next(self, id: str) -> dict[str, Giver]:
        """A thing is often named in full where it is seen, and by its noun or "it" where it is taken."""
        sign = self._sign(id)
        if sign < Sign.NAMED:
            return {}
        below = self._story.paragraphs[id][self._clearest(id).index :]
        if sign != Sign.GIVEN and (chosen := self._chosen(id, below)):
            return chosen
        later: dict[str, Giver] = {}
        for exit in (it for each in below for it in each.exits if it in self._mentions):
            later |= {} if self._names_another(exit) else self._taken(exit)
        is_only_seen = len(self._story.routes.exits[id]) > 1 and sign != Sign.GIVEN
        is_taken_later = is_only_seen and any(it.word == "give" for it in later.values())
        return later if is_taken_later else self._taken(id) or later

    def _chosen(self, id: str, below: list[Sentence]) -> dict[str, Giver]:
        """The gift at the end of the exit for a reader who takes the thing."""
        story = self._story
        is_only_found = self._sign(id) == Sign.OFFERED and not is_taken_in(below, self._phrases)
        wanted = (Sign.CHOSEN, Sign.NAMED) if is_only_found else (Sign.CHOSEN,)
        choices = [it for it in self._mentions[id] if it.is_in_a_choice and story.sign(id, it) in wanted]
        choice = max(choices, key=self._fit, default=None)
        exit = exit_to_take(below, choice, self._phrases)
        if exit is None or exit in self._in_use or not story.routes.exits.get(exit):
            return {}
        if exit in self._mentions:
            return self._taken(exit, Sign.LIKELY if story.is_a_trial(exit) else Sign.NAMED)
        first = story.paragraphs[exit][0]
        return {exit: Giver(exit, first, "offer")} if self._phrases.find("takes_it", first.folded) else {}

    def _fit(self, choice: Mention) -> tuple[int, bool]:
        return len(choice.details & self._name.details), bool(choice.sentence.exits)

    def _taken(self, id: str, least: Sign = Sign.OFFERED) -> dict[str, Giver]:
        mention, sign = self._clearest(id), self._sign(id)
        near = self._story.paragraphs[id][max(mention.index - 2, 0) : mention.index + 3]
        is_optional = any(self._phrases.find("may_take", it.folded) for it in near if not it.exits)
        return {id: _giver(id, mention, Sign.OFFERED if is_optional else sign)} if sign >= least else {}

    def _sign(self, id: str) -> Sign:
        return self._story.sign(id, self._clearest(id))

    def _clearest(self, id: str) -> Mention:
        """The mention that most plainly gives the thing, unless the hero has it already."""
        mentions = self._mentions[id]
        if any(it.is_of(self._name) for it in mentions):
            mentions = [it for it in mentions if it.is_of(self._name) or not self._is_another(it)]
        is_noted = any(self._phrases.find("is_noted", it.before[-120:]) for it in mentions[1:])
        if self._story.sign(id, mentions[0]) == Sign.OWNED and not is_noted:
            return mentions[0]
        return max(mentions, key=lambda it: self._story.sign(id, it))

    def _details_in(self, id: str) -> frozenset[str]:
        return details_in(self._story.paragraphs[id], self._name, self._phrases)

    def _is_another(self, mention: Mention) -> bool:
        """As "a key of bone", "a steel key" or "the Skeleton Key" is, beside a brass key."""
        if self._phrases.opens("qualifies", mention.after.lstrip()):
            return True
        has_hue = self._phrases.find("has_hue", f"{mention.before[-30:]}{mention.after[:30]}")
        return bool(has_hue or mention.has_a_longer_name) and not mention.is_of(self._name)

    def _names_another(self, id: str) -> bool:
        mentions = self._mentions[id]
        return any(map(self._is_another, mentions)) and not any(it.is_of(self._name) for it in mentions)

    def _has_own_name(self, mention: Mention) -> bool:
        """As "the Great Brass Key" has, beside a brass key."""
        words = mention.sentence.text[: len(mention.before) - 1].split()[1:]
        titles = takewhile(str.istitle, reversed(words))
        return len([*titles]) > len(self._name.details)

    def _near(self, places: Iterable[str]) -> set[str]:
        routes = self._story.routes
        return {it for id in places for it in (id, *routes.exits[id], *routes.entries[id])}

    def _is_before_ask(self, id: str) -> bool:
        return self._story.is_before_ask(id, self._name)


def _giver(id: str, mention: Mention, sign: Sign) -> Giver:
    return Giver(id, mention.sentence, "give" if sign == Sign.GIVEN else "offer")

"""Where each thing that a book's exits ask for comes from: the story, the preface, or an earlier book.

A thing with no source stays in the reader's hands, as on paper: a condition could shut them out.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field

from turnto.analysis.stock_phrases.findings import Vocabulary
from turnto.analysis.stock_phrases.sentences import Sentence, fold
from turnto.importers.asks import Ask, asks_in
from turnto.importers.draft import Names, Rulebook, item_from
from turnto.importers.givers import Giver, Search
from turnto.importers.mentions import Name, Nouns
from turnto.importers.preface import Outfit, Preface
from turnto.importers.routes import Routes
from turnto.importers.story import Story

_MOST_NAMESAKES = 40
"""Each name is sought among all the mentions of its noun."""


@dataclass(eq=False)
class Item:
    id: str
    label: str
    """Empty for one that the rulebook declares."""
    at_start: str = ""
    """`give`, `offer`, or `kept` for one from an earlier book."""
    names: set[str] = field(default_factory=set)
    givers: list[Giver] = field(default_factory=list)
    asked_too_soon: list[Ask] = field(default_factory=list)
    is_loosely_kept: bool = False


def items_of(
    paragraphs: dict[str, list[Sentence]],
    routes: Routes,
    told_first: list[str],
    start: str,
    words: Vocabulary,
    rulebook: Rulebook | None,
) -> list[Item]:
    phrases, asked = words.phrases, asks_in(paragraphs, words)
    namesakes = Counter(name.noun for name in asked)
    asked = {name: asks for name, asks in asked.items() if namesakes[name.noun] < _MOST_NAMESAKES}
    if not asked:
        return []
    nouns = Nouns(asked, phrases)
    story, preface = Story(paragraphs, routes, asked, nouns, phrases), Preface(told_first, nouns, phrases)
    # A book with a rulebook names each item in full where it gives it.
    by_noun = {name for name in asked if namesakes[name.noun] == 1 and not rulebook}
    found = {name: Search(story, name, asks, name in by_noun) for name, asks in asked.items()}
    too_soon = story.asked_too_soon({name: [it.place for it in found[name].givers] for name in asked}, start)
    traits = {name for name, asks in asked.items() if any(it.thing.kind == "trait" for it in asks)}
    are_learnt = sum(bool(found[name].givers) for name in traits) > 1
    is_sequel = (
        rulebook.past_question if rulebook else phrases.find("earlier_books", fold(" ".join(told_first)))
    )
    stock = _Stock(rulebook, phrases.names["codeword"], bool(is_sequel))
    for name in sorted(asked, key=lambda name: -len(name.details)):
        outfit = None if name.is_codeword else preface.outfit(name, name in traits)
        is_usual = name in traits and (len(asked[name]) > 1 or start in story.mentions[name.noun])
        if is_usual and _is_proper(asked[name]) and not (outfit or are_learnt or found[name].givers):
            outfit = Outfit("offer", name)  # The list to choose from is not in the preface.
        stock.add(name, asked[name], found[name], too_soon[name], outfit if start in paragraphs else None)
    return [*stock.by_source.values()]


class _Stock:
    def __init__(self, rulebook: Rulebook | None, codeword: str, is_sequel: bool) -> None:
        self.by_source: dict[Hashable, Item] = {}
        self._equipment = rulebook.equipment if rulebook else {}
        self._is_sequel, self._codeword = is_sequel, codeword
        self._keeps_kit = is_sequel and rulebook is None
        """What this book gives, and often asks for, may have been found before. Not so a special item."""
        self._ids = Names(reserved=frozenset({"meal", "all", "weapons", "gold", *self._equipment.values()}))
        self._names: dict[str, list[tuple[Hashable, Name]]] = defaultdict(list)

    def add(
        self, name: Name, asks: list[Ask], search: Search, too_soon: list[Ask], outfit: Outfit | None
    ) -> None:
        givers, is_kit = search.givers, self._keeps_kit and len(asks) > 1
        may_be_kept = self._is_sequel and _is_proper(asks) and (too_soon or not givers or is_kit)
        if id := self._as_equipment(asks[0].thing.name):
            if not _is_proper(asks):
                return  # "If you have a Sword" asks for that item, but "a sword" for any of its kind.
            item = self.by_source.setdefault(id, Item(id, ""))
            givers = [it for it in givers if _offers(it, asks[0].written)]
        elif outfit:
            item = self._item(outfit.source, name, asks[0], outfit.word)
            givers = [it for it in givers if it.word == "give" or outfit.word != "give"]
        elif may_be_kept and not search.may_have_missed_one():
            item = self._item("kept", name, asks[0], "kept")
        elif not name.details and search.is_usual_kit:
            return  # Every hero has one, though the preface does not say so.
        elif givers and 2 * len(too_soon) < len(asks) and not search.may_be_taken_elsewhere():
            item = self._item(frozenset(it.place for it in givers), name, asks[0], "kept" * is_kit)
            item.asked_too_soon += too_soon
        else:
            return
        item.names |= {it.thing.name for it in asks}
        item.givers += givers
        is_lost = search.is_loosely_kept() if asks[0].thing.kind == "item" else search.may_be_lost()
        item.is_loosely_kept |= item.at_start == "give" or is_lost

    def _as_equipment(self, name: str) -> str | None:
        """An exit may call a "Potion of Mint" "Mint"."""
        longer = (id for full, id in self._equipment.items() if full.endswith(f" of {name}"))
        return self._equipment.get(name) or self._equipment.get(name.removesuffix("s")) or next(longer, None)

    def _item(self, origin: Hashable, name: Name, ask: Ask, at_start: str) -> Item:
        """An "Orb" is the "Frost Orb" that another exit asks for, if they share an origin."""
        namesakes = self._names[name.noun]
        namesakes.append((origin, name))
        source = next(it for it in namesakes if name.details <= it[1].details and _meet(origin, it[0]))
        if source not in self.by_source:
            words = ask.written.strip("‘’'")
            words = words.capitalize() if words.isupper() else words
            words = f"{self._codeword} {words}" if ask.thing.kind == "codeword" else words
            label = words[:1].upper() + words[1:]
            self.by_source[source] = Item(self._ids.claim(item_from(ask.thing.name)), label, at_start)
        return self.by_source[source]


def _meet(one: Hashable, other: Hashable) -> bool:
    """Things from the story meet if most of the places that give one give the other."""
    if isinstance(one, frozenset) and isinstance(other, frozenset):
        return 2 * len(one & other) > len(one)
    return one == other


def _is_proper(asks: list[Ask]) -> bool:
    return 2 * sum(not it.written[0].islower() for it in asks) > len(asks)


def _offers(giver: Giver, written: str) -> bool:
    """More of the equipment: "a Bow", but not "a Silver Bow" or "a bow"."""
    before, found, _ = giver.sentence.text.partition(written)
    return (
        giver.word == "offer" and bool(found) and not any(word.istitle() for word in before.split()[1:][-1:])
    )

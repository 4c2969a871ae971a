"""The items that a book's exits ask for, and the sentences that give them.

An item counts only if the reader can come by it before each exit that asks for it: in the story, from the
preface, or in an earlier book. Any other stays in the reader's hands, as on paper: a condition could shut
them out. Where taking it is a choice, or has a price, it is offered.
"""

from collections import defaultdict
from collections.abc import Hashable

from turnto.analysis.stock_phrases.blocks import Block
from turnto.analysis.stock_phrases.findings import Finding, Step, Vocabulary, step_lists
from turnto.analysis.stock_phrases.sentences import Sentence
from turnto.importers.asks import Ask, asks_in
from turnto.importers.draft import Names, Rulebook, item_from
from turnto.importers.gifts import is_a_sale
from turnto.importers.givers import Giver, Givers
from turnto.importers.mentions import Name, Nouns
from turnto.importers.preface import Preface


class Items:
    def __init__(
        self,
        paragraphs: dict[str, list[Sentence]],
        preface: list[str],
        words: Vocabulary,
        start: str,
        rulebook: Rulebook | None,
    ) -> None:
        self.names: dict[str, str] = {}
        self.conditions: dict[str, str] = {}
        self.loosely_kept: set[str] = set()
        self._words, self._rulebook = words, rulebook
        self._equipment = rulebook.equipment if rulebook else {}
        self._ids = Names(reserved=frozenset({"meal", "all", "weapons", "gold", *self._equipment.values()}))
        self._by_source: dict[Hashable, str] = {}
        self._gifts: dict[Sentence, dict[tuple[str, str], None]] = defaultdict(dict)
        self._at_start: dict[str, dict[str, None]] = defaultdict(dict)
        """The ids to `give`, to `offer`, and that may be `kept` from an earlier book."""
        asked = asks_in(paragraphs, words)
        nouns = Nouns(asked, words.phrases)
        self._story = Givers(paragraphs, asked, nouns, words.phrases, start)
        self._preface = Preface(preface if asked and start in paragraphs else [], nouns, words.phrases)
        for name in sorted(asked, key=lambda name: -len(name.details)):
            self._provide(name, asked[name])
        if "meal" in words.conditions:
            self._offer_food(paragraphs)

    def opening(self) -> list[Block]:
        """What the hero has before the first paragraph."""
        listed = {word: ", ".join(sorted(ids)) for word, ids in self._at_start.items()}
        lines = [f"@give {listed['give']}"] if "give" in listed else []
        if "offer" in listed:
            lines += [self._notice("chosen"), f"@offer {listed['offer']}"]
        if self._rulebook and "kept" in listed:
            lines += [f"@if {self._rulebook.is_returning}", self._notice("kept")]
            lines += [f"@offer {listed['kept']}", "@endif"]
        return [Block("directive", line) for line in lines]

    def given_in(self, steps: list[Step]) -> list[Step]:
        """Adds each `@give` and `@offer`, above any exit, since exits above an offer lapse."""
        for each in list(step_lists(steps)):
            told = [it for step in each for it in (step.choice if isinstance(step, Finding) else [step])]
            gifts = [(sentence, *gift) for sentence in told for gift in self._gifts.get(sentence, ())]
            for word in ("give", "offer") if gifts else ():
                if given := [(sentence, id) for sentence, its_word, id in gifts if its_word == word]:
                    directive = f"@{word} {', '.join(dict.fromkeys(id for _, id in given))}"
                    if word == "offer" and is_a_sale(told, self._words.phrases):
                        directive = f"{self._notice('sold')}\n{directive}"
                    place = _place(each, given[-1][0] if word == "give" else None)
                    each.insert(place, Finding("item", given[0][0], directive))
        return steps

    def _notice(self, name: str) -> str:
        return f"{{{{ if on screen }}}}*{self._words.phrases.notices[name]}*{{{{ end }}}}"

    def _provide(self, name: Name, asks: list[Ask]) -> None:
        givers, is_trait = self._story.of(name), any(it.thing.kind == "trait" for it in asks)
        # "If you have a Sword" asks for that item, but "a sword" for any of its kind.
        is_proper = 2 * sum(not it.written[0].islower() for it in asks) > len(asks)
        is_in_time = self._story.is_in_time(name)
        if id := self._as_equipment(asks[0].thing.name):
            if is_proper:
                self._add(id, asks, [it for it in givers if _offers(it, asks[0].written)])
        elif outfit := None if name.is_codeword else self._preface.outfit(name, is_trait):
            id = self._id((name.noun, outfit.source), asks)
            self._at_start[outfit.word][id] = None
            self._add(id, asks, givers)
            if not (is_trait or outfit.word == "offer"):
                self.loosely_kept.add(f"has({id})")
        elif is_in_time:
            self._add(self._id((name.noun, frozenset(givers)), asks), asks, givers)
        elif is_proper and self._rulebook and self._rulebook.is_returning and not self._story.may_give(name):
            id = self._id(self._fuller(name), asks)
            self._at_start["kept"][id] = None
            self._add(id, asks, givers)

    def _as_equipment(self, name: str) -> str | None:
        """An exit may call a "Potion of Mint" "Mint"."""
        longer = (id for full, id in self._equipment.items() if full.endswith(f" of {name}"))
        return self._equipment.get(name) or next(longer, None)

    def _fuller(self, name: Name) -> Name:
        """A "Firesphere" is the "Kalte Firesphere" that another exit asks for."""
        known = (it for it in self._by_source if isinstance(it, Name) and it.noun == name.noun)
        return next((it for it in known if name.details <= it.details), name)

    def _id(self, source: Hashable, asks: list[Ask]) -> str:
        """Names that come from the same source are those of one item."""
        if source not in self._by_source:
            thing, written = asks[0].thing, asks[0].written.strip("‘’'")
            self._by_source[source] = id = self._ids.claim(item_from(thing.name))
            written = (
                f"{self._words.phrases.names['codeword']} {written}" if thing.kind == "codeword" else written
            )
            self.names[id] = written.capitalize() if written.isupper() else written[:1].upper() + written[1:]
        return self._by_source[source]

    def _add(self, id: str, asks: list[Ask], givers: list[Giver]) -> None:
        self.conditions |= {it.thing.name: f"has({id})" for it in asks}
        for giver in givers:
            self._gifts[giver.sentence][giver.word, id] = None

    def _offer_food(self, paragraphs: dict[str, list[Sentence]]) -> None:
        words = self._words
        meal = words.phrases.names["meal"].lower()
        for sentence in (it for each in paragraphs.values() for it in each if meal in it.folded):
            if not sentence.exits and (food := words.phrases.find("food_found", sentence.folded)):
                self._gifts[sentence]["offer", f"meal x{words.number(food['number'])}"] = None


def _offers(giver: Giver, written: str) -> bool:
    """More of the equipment: "a Bow", but not "a Silver Bow" or "a bow"."""
    before, found, _ = giver.sentence.text.partition(written)
    return (
        giver.word == "offer" and bool(found) and not any(word.istitle() for word in before.split()[1:][-1:])
    )


def _place(steps: list[Step], told: Sentence | None) -> int:
    """Above the first exit or rule, or sooner, after the block that tells of the gift."""
    block = None
    for index, step in enumerate(steps):
        if isinstance(step, Finding):
            if step.choice or step.outcomes or step.kind == "ending":
                return index
        elif step.exits or (block and step.block is not block):
            return index
        elif step is told:
            block = step.block
    return len(steps)

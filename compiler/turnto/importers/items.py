"""A book's rules, read with the items that its exits ask for, and the directives that give those."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from turnto.analysis.stock_phrases.findings import Finding, Step, Vocabulary, findings_in, step_lists
from turnto.analysis.stock_phrases.recognise import recognise
from turnto.analysis.stock_phrases.sentences import Sentence
from turnto.importers.asks import mark_open_exits, with_a_way_on
from turnto.importers.gifts import is_a_sale
from turnto.importers.sources import Item

_ID = re.compile(r"(?<=has\()[^()]+|(?<=@take )[^\n]+")


def read_with(
    items: list[Item], paragraphs: dict[str, list[Sentence]], words: Vocabulary
) -> tuple[dict[str, list[Step]], "Inventory"]:
    """An item that no directive tests is left out, since to give it could only be wrong."""
    inventory = Inventory(items, words)
    steps = {id: inventory.read(id, sentences) for id, sentences in paragraphs.items()}
    sure = (it for each in steps.values() for it in findings_in(each) if it.sure)
    tested = {id for it in sure if not it.directive.startswith("@take") for id in _ids([it])}
    unused = {it.id for it in items} - tested
    inventory = Inventory([it for it in items if it.id in tested], words)
    for id, sentences in paragraphs.items():
        if not unused.isdisjoint(_ids(findings_in(steps[id]))):
            steps[id] = inventory.read(id, sentences)
    return {id: inventory.with_gifts(id, each) for id, each in steps.items()}, inventory


def _ids(findings: Iterable[Finding]) -> Iterator[str]:
    for finding in findings:
        for found in _ID.findall("\n".join([finding.directive, *(label for label, _ in finding.outcomes)])):
            yield from found.split(", ")


class Inventory:
    def __init__(self, items: list[Item], words: Vocabulary) -> None:
        self.labels = {it.id: it.label for it in items if it.label}
        self._items, self._without_items = items, words
        self._too_soon = {ask.place for it in items for ask in it.asked_too_soon}
        """The paragraphs that ask for an item before the hero can have it. Their exits stay open."""
        conditions = {name: f"has({it.id})" for it in items for name in it.names} | dict(words.conditions)
        loose = frozenset(f"has({it.id})" for it in items if it.is_loosely_kept)
        self._words = replace(words, conditions=conditions, loosely_kept=loose)
        self._gifts: dict[Sentence, list[tuple[str, str]]] = defaultdict(list)
        for item in items:
            for giver in item.givers:
                self._gifts[giver.sentence].append((giver.word, item.id))

    def read(self, id: str, sentences: list[Sentence]) -> list[Step]:
        return with_a_way_on(recognise(sentences, self._known_in(id)))

    def opening(self) -> list[str]:
        """The lines that give what the hero has before the first paragraph."""
        given, offered = self._at_start("give"), self._at_start("offer")
        lines = [f"@give {given}"] if given else []
        return [*lines, self._notice("chosen"), f"@offer {offered}"] if offered else lines

    def past(self) -> list[str]:
        """The lines that offer what a hero may have kept from earlier books."""
        kept = self._at_start("kept")
        return [f"*{self._words.phrases.notices['kept']}*", f"@offer {kept}"] if kept else []

    def _at_start(self, word: str) -> str:
        return ", ".join(sorted(it.id for it in self._items if it.at_start == word))

    def with_gifts(self, id: str, steps: list[Step]) -> list[Step]:
        """Adds each `@give` and `@offer`, above any exit, since exits above an offer lapse."""
        for each in list(step_lists(steps)):
            told = [it for step in each for it in (step.choice if isinstance(step, Finding) else [step])]
            exits = [at + 1 for at, it in enumerate(told) if it.exits]
            on_one_way = told[exits[0] : exits[-1]] if exits else []
            gifts = [
                (sentence, "offer" if sentence in on_one_way else word, item)
                for sentence in told
                for word, item in self._gifts_in(sentence)
            ]
            for word in ("give", "offer") if gifts else ():
                if given := [(sentence, item) for sentence, its_word, item in gifts if its_word == word]:
                    directive = f"@{word} {', '.join(dict.fromkeys(item for _, item in given))}"
                    if word == "offer" and is_a_sale(told, self._words.phrases):
                        directive = f"{self._notice('sold')}\n{directive}"
                    place = _place(each, given[-1][0] if word == "give" else None)
                    each.insert(place, Finding("item", given[0][0], directive))
        return mark_open_exits(steps, self._known_in(id))

    def _gifts_in(self, sentence: Sentence) -> list[tuple[str, str]]:
        words, gifts = self._words, self._gifts.get(sentence, [])
        may_feed = words.spelling.has_own_meal and words.phrases.names["meal"].lower() in sentence.folded
        food = words.phrases.find("food_found", sentence.folded) if may_feed and not sentence.exits else None
        if not food or words.phrases.find("loses_it", sentence.folded):
            return gifts
        return [*gifts, ("offer", f"meal x{words.number(food['number'])}")]

    def _known_in(self, id: str) -> Vocabulary:
        return self._without_items if id in self._too_soon else self._words

    def _notice(self, name: str) -> str:
        return f"{{{{ if on screen }}}}*{self._words.phrases.notices[name]}*{{{{ end }}}}"


def _place(steps: list[Step], told: Sentence | None) -> int:
    """Above the first exit or rule, or sooner, after the block that tells of the gift."""
    block = None
    for index, step in enumerate(steps):
        if isinstance(step, Finding):
            if step.choice or step.outcomes or step.kind == "ending":
                return index
        elif step.exits or _is_answered_by_exit(steps, index) or (block and step.block is not block):
            return index
        elif step is told:
            block = step.block
    return len(steps)


def _is_answered_by_exit(steps: list[Step], index: int) -> bool:
    """As "Draw your sword?" is by "Turn to 30"."""
    question, *answer = steps[index : index + 2]
    is_a_question = isinstance(question, Sentence) and question.folded.endswith("?")
    return is_a_question and any(isinstance(it, Sentence) and it.exits for it in answer)

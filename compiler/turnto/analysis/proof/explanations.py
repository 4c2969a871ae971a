"""Saying, in the book's own terms, what about a reader brings a fault about."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce

from turnto.analysis import faults
from turnto.analysis.proof.model.intervals import Interval
from turnto.analysis.proof.model.terms import GameScope, Vocabulary, names_in
from turnto.core import limits, slots
from turnto.core.assignment import SPELL
from turnto.core.dice import seeded
from turnto.core.expressions import Binary, Expr, Not, Slot
from turnto.core.instructions import Assign, Instruction
from turnto.core.run import started
from turnto.core.slots import HERO, MAX, ONCE
from turnto.core.state import State
from turnto.core.story import Story
from turnto.core.table import STANDING, Table
from turnto.messages import Message, message, shortlist
from turnto.parsing.book import Book
from turnto.parsing.diagnostics import Replay
from turnto.parsing.source import Span

MOST_SOURCES_TOLD = 2


class Explainer:
    def __init__(self, book: Book, vocabulary: Vocabulary) -> None:
        self._book = book
        self._vocabulary = vocabulary

    def arrival(self, replay: Replay, table: Table, closed: Iterable[Expr]) -> Message:
        """As in "a reader arriving by 1 → 4 → 7 without `brass-key`, which only paragraph 3 gives"."""
        scope = GameScope(self._vocabulary, table)
        names = dict.fromkeys(name for guard in closed for name in self._culprits(guard, scope))
        values = {name: self._vocabulary.read(name, table) for name in names}
        told = self.circumstances({name: (value, value) for name, value in values.items()})
        key = "reader.arriving-so" if told else "reader.arriving"
        return message(key, route=faults.arrows(replay.route), circumstances=told)

    def circumstances(self, values: dict[str, Interval]) -> Message | None:
        alike: dict[str, list[str | Message]] = {}
        for variable, value in values.items():
            key, subject = self._circumstance(variable, value)
            if subject:
                alike.setdefault(key, []).append(subject)
        told = []
        for key, subjects in alike.items():
            if key == "reader.without" and len(values) <= MOST_SOURCES_TOLD:
                told += self._lacking([name for name, value in values.items() if value == (0, 0)])
            else:
                told.append(message(key, these=shortlist(subjects)))
        return (
            reduce(lambda first, last: message("reader.both", first=first, last=last), told) if told else None
        )

    def name(self, variable: str) -> str:
        """Empty for what the author has no name for."""
        vocabulary = self._vocabulary
        if variable in vocabulary.stats:
            stat = vocabulary.stats[variable]
            return "" if stat.name == STANDING else f"`{stat.hero}{'.' * bool(stat.hero)}{stat.name}`"
        if variable.startswith(slots.ITEM):
            return f"`{variable.removeprefix(slots.ITEM)}`"
        if variable.startswith(slots.VISITED):
            return f"`visited({variable.removeprefix(slots.VISITED)})`"
        if variable.startswith(ONCE):
            return "`@once`"
        return f"`{variable}`" if variable.removesuffix(MAX).isidentifier() else ""

    def origins(self, condition: Expr | None) -> list[Message]:
        """Where the items that a condition asks about come from."""
        names = dict.fromkeys(names_in(condition) if condition else ())
        items = [name for name in names if name.startswith(slots.ITEM)]
        if len(items) > MOST_SOURCES_TOLD:
            return []
        told = (self._sources(item, "faults.given-only", "faults.given-nowhere") for item in items)
        return list(filter(None, told))

    def _circumstance(self, variable: str, value: Interval) -> tuple[str, str | Message]:
        """The key of a message such as "without {these}", and what to list in it."""
        name, absent = self.name(variable), value == (0, 0)
        stat = self._vocabulary.stats.get(variable)
        if variable.startswith(ONCE):
            target = self._book.story.exits[variable.removeprefix(ONCE)].target
            return "reader.not-taken" if absent else "reader.taken", target
        if variable.startswith(slots.VISITED):
            return "reader.not-visited" if absent else "reader.visited", variable.removeprefix(slots.VISITED)
        if variable.startswith(slots.ITEM):
            if absent:
                return "reader.without", name
            counted = message("reader.count", amount=_amount(value), item=name)
            return "reader.with", name if value[0] == 1 else counted
        if stat is not None and stat.name.startswith(SPELL):
            return "reader.not-knowing" if absent else "reader.knowing", f"`{stat.name.removeprefix(SPELL)}`"
        return "reader.with", name and self._value(variable, value)

    def _lacking(self, variables: list[str]) -> list[Message]:
        items = [variable for variable in variables if variable.startswith(slots.ITEM)]
        traced = {item: self._sources(item, "reader.without-given", "reader.without-any") for item in items}
        others = [self.name(item) for item in items if not traced[item]]
        told = list(filter(None, traced.values()))
        return [*told, message("reader.without", these=others)] if others else told

    def _value(self, variable: str, value: Interval) -> Message:
        name, stat = self.name(variable), self._vocabulary.stats.get(variable)
        start = self._book.story.variables.get(variable, 0)
        kind = self._book.setup.spec_of(stat.name).kind if stat else type(start)
        if kind is bool:
            return message("reader.true" if value[0] else "reader.false", name=name)
        if kind is str:
            numbered = self._vocabulary.texts.items()
            texts = shortlist(f'"{text}"' for text, number in numbered if value[0] <= number <= value[1])
            return message("reader.text" if texts else "reader.other-text", name=name, texts=texts)
        return message("reader.number", name=name, amount=_amount(value))

    def _sources(self, item: str, if_given: str, if_not: str) -> Message | None:
        """The paragraphs that give an item, unless a rule may give it too."""
        story = self._book.story
        givers = [routine for routine, code in story.code.items() if any(_gives(each, item) for each in code)]
        if any(routine not in story.titles for routine in givers):
            return None
        return message(if_given if givers else if_not, item=self.name(item), givers=shortlist(givers))

    def _culprits(self, condition: Expr, scope: GameScope) -> Iterator[str]:
        """The variables that make it come out as it does."""
        match condition:
            case Not(operand):
                yield from self._culprits(operand, scope)
            case Binary("and" | "or", left, right):
                for operand in (left, right):
                    if bool(operand.evaluate(scope)) == bool(condition.evaluate(scope)):
                        yield from self._culprits(operand, scope)
            case _:
                for name in names_in(condition):
                    yield from names_in(self._vocabulary.formulas.get(name, Slot(name)))


def _gives(step: Instruction, item: str) -> bool:
    match step:
        case Assign(Slot(name), Binary("+")):
            return name == item
    return False


def _amount(value: Interval) -> int | Message:
    low, high = value
    if low == high:
        return low
    if high >= limits.NUMBER:
        return message("reader.or-more", low=low)
    return message("reader.or-less" if low <= -limits.NUMBER else "reader.between", low=low, high=high)


class _Traced(list[Instruction]):
    """A routine that remembers the addresses run since it was last entered."""

    def __init__(self, code: Sequence[Instruction]) -> None:
        super().__init__(code)
        self.trace: list[int] = []

    def __getitem__(self, address: int) -> Instruction:  # type: ignore[override]
        if address == 0:
            self.trace.clear()
        self.trace.append(address)
        return super().__getitem__(address)


def replayed(story: Story, replay: Replay) -> State:
    run = started(story, seeded(replay.seed or 0, replay.dice))
    for key in [HERO + replay.hero, *replay.choose] if isinstance(replay.hero, str) else replay.choose:
        run.answer(key)
    return run.table.state


def last_turn(book: Book, routine: str, replay: Replay) -> tuple[Message, Span] | None:
    """The last outcome or branch that the replay takes in that routine."""
    traced = _Traced(book.story.code[routine])
    story = replace(book.story, code=book.story.code | {routine: traced})
    replayed(story, replay)
    turns = (book.source_map.turns.get((routine, address)) for address in reversed(traced.trace))
    turn = next(filter(None, turns), None)
    if turn is None or all(site.span != turn[1] for site in book.source_map.rules):
        return turn
    # Every result that a rule leaves unlisted goes the same way, not just the one that the dice gave.
    ways = [way for way, span in book.source_map.turns.values() if span == turn[1]]
    results = shortlist(f"`{way.facts['result']}`" for way in ways if "result" in way.facts)
    return (message("faults.way-unlisted", results=results), turn[1]) if results[1:] else turn

"""The ways in which a trace can go on."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations_with_replacement, count
from math import comb
from random import Random

from turnto.analysis.proof.witness.loaded_dice import LoadedDice, first_loadings, further_loadings, own_keys
from turnto.analysis.proof.witness.trace import Trace
from turnto.core import machine
from turnto.core.host import fold
from turnto.core.instructions import Play, Question, Throw
from turnto.core.prompts import SAY
from turnto.core.requests import Ask, Roll
from turnto.core.throws import roll_of
from turnto.parsing.book import Book
from turnto.parsing.tree import Directive
from turnto.parsing.walking import walk

MOST_NUMBERS = 120
"""Of a longer range of totals or typed numbers, a sample is tried at a time."""


class Successors:
    def __init__(self, book: Book, random: Random, sheet_matters: bool) -> None:
        self._sheet_matters = sheet_matters
        self._book = book
        self._random = random

    def first(self, trace: Trace) -> Iterator[Trace]:
        probe = trace.fork()
        if trace.paused:
            probe.run_on()
            yield probe
            return
        request = probe.request()
        if machine.is_over(probe.table):
            yield probe
            return
        instruction = machine.current(trace.table)
        if isinstance(request, Ask):
            on_the_sheet = self._sheet_matters and request.at_ease and trace.table.state.party
            actions = probe.table.rules.actions(probe.table) if on_the_sheet else []
            keys = list(dict.fromkeys(it.key for it in (*request.options, *actions) if it.enabled))
            if isinstance(instruction, Play):
                keys = [key for key in keys if key not in own_keys(request)]
            elif isinstance(instruction, Question):
                keys += self._typed_answers(instruction)
            sheet = {action.key for action in actions}
            for key in keys:
                fork = self._answered(trace, key)
                fork.on_the_sheet = key in sheet
                yield fork
        yield from self._chances(trace, request if isinstance(request, Ask) else None, again=False)

    def further(self, trace: Trace) -> Iterator[Trace]:
        """More of them, where they are too many to list. Nothing where `first` gave them all."""
        if trace.paused:
            return iter(())
        request = trace.fork().request()
        return self._chances(trace, request if isinstance(request, Ask) else None, again=True)

    def _chances(self, trace: Trace, ask: Ask | None, again: bool) -> Iterator[Trace]:
        instruction = machine.current(trace.table)
        if isinstance(instruction, Play):
            for loaded in (further_loadings if again else first_loadings)(
                self._random, own_keys(ask) if ask else []
            ):
                fork = trace.fork()
                fork.play_rule(loaded)
                yield fork
        elif isinstance(instruction, Throw):
            for faces in self._throws(trace, instruction, again):
                fork = trace.fork()
                fork.throw(faces, LoadedDice(self._random))
                yield fork
        elif ask is not None and ask.bounds is not None:
            yield from (self._answered(trace, f"{SAY}{each}") for each in self._numbers(*ask.bounds, again))

    def _answered(self, trace: Trace, key: str) -> Trace:
        fork = trace.fork()
        fork.answer(key, LoadedDice(self._random))
        return fork

    def _throws(self, trace: Trace, throw: Throw, again: bool) -> list[list[int]]:
        if throw.pool:
            return self._pool_faces(roll_of(trace.table, throw), again)
        return [
            _faces(throw.count, it) for it in self._numbers(throw.count, throw.count * throw.sides, again)
        ]

    def _pool_faces(self, roll: Roll, again: bool) -> list[list[int]]:
        """More than their sum matters. Where they can fall in too many ways: all alike, then at random."""
        alike = [[face] * roll.count for face in self._numbers(1, roll.sides, again)]
        if comb(roll.count + roll.sides - 1, roll.count) > MOST_NUMBERS:
            return alike + [
                self._random.choices(range(1, roll.sides + 1), k=roll.count) for _ in range(MOST_NUMBERS)
            ]
        every = combinations_with_replacement(range(1, roll.sides + 1), roll.count)
        return [] if again else [list(faces) for faces in every]

    def _numbers(self, low: int, high: int, again: bool) -> list[int]:
        if high - low < MOST_NUMBERS:
            return [] if again else list(range(low, high + 1))
        return [low, high, *self._random.sample(range(low + 1, high), MOST_NUMBERS - 2)]

    def _typed_answers(self, question: Question) -> list[str]:
        wrong = next(str(number) for number in count(1) if str(number) not in question.answers)
        return [SAY + self._spellings.get(answer, answer) for answer in (*question.answers, wrong)]

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """Each answer as the author wrote it, without the commas that would part it from itself."""
        nodes = (node for section in self._book.manuscript.sections.values() for node in walk(section.body))
        outcomes = (outcome for node in nodes if isinstance(node, Directive) for outcome in node.outcomes)
        answers = [label.name for outcome in outcomes for label in outcome.labels if label.answer]
        return {fold(answer): answer.replace(",", "").strip() for answer in reversed(answers)}


def _faces(dice: int, total: int) -> list[int]:
    least, higher = divmod(total, dice)
    return [least + 1] * higher + [least] * (dice - higher)

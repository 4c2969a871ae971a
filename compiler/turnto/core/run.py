"""The machine with real dice: it plays on until it needs the reader."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any

from turnto.core import machine
from turnto.core.dice import Dice
from turnto.core.prompts import SAY, TO, TRY
from turnto.core.requests import Ask, Option, Request, Roll
from turnto.core.rules import Scene
from turnto.core.story import Story
from turnto.core.table import Table, opening_state


@dataclass(slots=True)
class Run:
    table: Table
    dice: Dice
    on_move: Callable[[], None] | None = None
    """Called whenever play has left a routine with no question asked."""
    ask: Ask | None = None
    """None once the game is over."""
    _play: Generator[Request | None, Any, None] | None = None

    def start(self) -> None:
        """Play on from the table's state."""
        self._play = self._requests()
        self._resume(None)

    def answer(self, key: str) -> None:
        """`key` must be on offer, as `resolve` spells it."""
        self.table.steps = 0
        self._resume(key)

    def options(self) -> list[Option]:
        """The question's options, and the sheet's."""
        if self.ask is None:
            return []
        if self.ask.at_ease and self.table.state.party:
            keys = [option.key for option in self.ask.options]
            actions = self.table.rules.actions(self.table)
            return self.ask.options + [action for action in actions if action.key not in keys]
        return self.ask.options

    def resolve(self, key: str) -> str | None:
        """The key as it is on offer, or None if it is not."""
        if self.ask is not None and self.ask.typed and key.startswith(SAY):
            bounds = self.ask.bounds
            return key if bounds is None else _number_key(key.removeprefix(SAY).strip(), bounds)
        if key.startswith(TRY):
            key = TRY + key.removeprefix(TRY).strip().lstrip("0")
        for option in self.options():
            if option.enabled and (option.key == key or (option.exit and TO + option.key == key)):
                return option.key
        return None

    def scene(self) -> Scene | None:
        """The rule that is asking."""
        frame = self.table.state.frame
        return frame.scenes.get(frame.address) if self.ask is not None else None

    def _requests(self) -> Generator[Request | None, Any, None]:
        table = self.table
        state = table.state
        while not state.ending and not state.halt:
            if not machine.run_routine(table):
                yield from machine.attend(table)
            elif self.on_move is not None:
                self.on_move()
        yield None

    def _resume(self, key: str | None) -> None:
        assert self._play is not None
        request = self._play.send(key)
        while request is not None and not isinstance(request, Ask):
            if isinstance(request, Roll):
                request = self._play.send(self._throw(request))
            else:
                request = self._play.send(self.dice.below(request.among))
        self.ask = request

    def _throw(self, roll: Roll) -> list[int]:
        return [self.dice.throw(roll.sides, roll.first_face) for _ in range(roll.count)]


def started(story: Story, dice: Dice) -> Run:
    """A new game, played up to its first question."""
    run = Run(Table(story, opening_state(story)), dice)
    run.start()
    return run


def _number_key(text: str, bounds: tuple[int, int]) -> str | None:
    digits = text.removeprefix("-")
    if not 0 < len(digits) <= 10 or any(digit not in "0123456789" for digit in digits):
        return None
    return f"{SAY}{int(text)}" if bounds[0] <= int(text) <= bounds[1] else None

"""The machine for thousands of games: it reaches the same states and questions, and shows no text.

It plays the commonest answers itself: an exit, a pick and a rule's own. Any other is left to the machine.
"""

from collections.abc import Generator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from turnto.analysis.playtest.basic_blocks import Blocks, basic_block, run_round
from turnto.core import machine, moves
from turnto.core.instructions import Choose
from turnto.core.prompts import any_enabled
from turnto.core.requests import Ask, Roll, Step
from turnto.core.run import Run
from turnto.core.scenes import end_step, open_scene
from turnto.core.state import Frame


@dataclass(slots=True)
class QuickRun(Run):
    """Its table is `quiet`, and its dice cannot be loaded."""

    blocks: Blocks = field(default_factory=dict)
    """Games of one story share them."""
    _asking: Any = None

    def start(self) -> None:
        self.table.run_compiled = partial(run_round, self.blocks)
        self._asking = self._questions()
        self.ask = next(self._asking, None)

    def answer(self, key: str) -> None:
        self.table.steps = 0
        try:
            self.ask = self._asking.send(key)
        except StopIteration:
            self.ask = None

    def _questions(self) -> Generator[Ask, str, None]:
        table, blocks = self.table, self.blocks
        state = table.state
        while not state.ending and not state.halt:
            frame = state.frame
            block = blocks[frame.routine][frame.address]
            if block is None:
                block = basic_block(table.story, table.story.code[frame.routine], frame.address)
                blocks[frame.routine][frame.address] = block
            for action in block.actions:
                action(table)
            frame.exits += block.exits
            frame.address = block.address
            if block.pages is not None and (page := block.pages.now(table, frame.exits)) is not None:
                key = yield page.ask
                if key in page.turns:
                    entered = page.turns[key]
                    state.slots[page.visited] = table.steps = 1
                    state.frame = Frame(entered.paragraph, entered.paragraph, 0, [], {})
                    table.events.append(entered)
                elif key in page.picks:
                    frame.exits, frame.address = [], page.picks[key]
                else:
                    yield from self._attend(key)
            elif block.play is not None and not frame.exits:
                scene = frame.scenes.get(block.address) or open_scene(table, block.play)
                ask = scene.ask(table)
                if ask is None:
                    moves.count_step(table)
                elif not any_enabled(ask.options):
                    yield from self._attend()
                    continue
                step = scene.step(table, "" if ask is None else (yield ask))
                end_step(table, frame, block.play, (yield from self._with_dice(step)))
            elif block.test is not None:
                frame.address = block.address + 1 if block.test(table) else block.otherwise
            elif block.transfer is not None:
                frame.address += 1
                machine.transfer(table, block.transfer)
                if self.on_move is not None:
                    self.on_move()
            elif not frame.exits and isinstance(machine.current(table), Choose):
                frame.address += 1
            else:
                yield from self._attend()

    def _attend(self, key: str | None = None) -> Generator[Ask, str, object]:
        """`key` answers the first question, if that has been put already."""
        step = machine.attend(self.table)
        if key is not None:
            next(step)
            self.table.steps = 0
        return self._with_dice(step, key)

    def _with_dice(self, step: Step[Any], answer: object = None) -> Generator[Ask, str, Any]:
        try:
            while True:
                request = step.send(answer)
                if isinstance(request, Roll):
                    answer = self.dice.roll(request.count, request.sides)
                elif isinstance(request, Ask):
                    answer = yield request
                else:
                    answer = self.dice.below(request.among)
        except StopIteration as end:
            return end.value

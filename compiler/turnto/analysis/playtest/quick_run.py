"""The machine for thousands of games: it reaches the same states and questions, and shows no text.

It plays the commonest answers itself: an exit, a pick and a rule's own. Any other is left to the machine.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from turnto.analysis.playtest.basic_blocks import Blocks, basic_block
from turnto.analysis.playtest.pages import Page, Pages
from turnto.core import machine, moves
from turnto.core.instructions import Choose, Instruction, Play
from turnto.core.prompts import any_enabled
from turnto.core.requests import Ask, Roll, Step
from turnto.core.rules import AGAIN, ROUND, FightScene
from turnto.core.run import Run
from turnto.core.scenes import end_step, innermost_fight, open_scene
from turnto.core.state import Frame
from turnto.core.table import Table

Reader = Callable[[Run, Ask], str]


@dataclass(slots=True)
class QuickRun(Run):
    """Its table is `quiet`, and its dice cannot be loaded."""

    blocks: Blocks = field(kw_only=True)
    keys: list[str] = field(default_factory=list)
    """The answers so far."""
    fight: tuple[Play, FightScene] | None = None
    """The one under way at the last answer."""

    def play(self, readers: Iterator[Reader]) -> None:
        """To the end. Each question goes to the next of the `readers`, which may stop play by raising."""
        self.table.run_compiled = self._run_round
        try:
            self._play_blocks(readers)
            self.ask = None
        finally:
            self.table.run_compiled = None  # Or the two would hold each other until garbage is collected.

    def _play_blocks(self, readers: Iterator[Reader]) -> None:
        table, blocks, state = self.table, self.blocks.by_routine, self.table.state
        while not state.ending and not state.halt:
            frame = state.frame
            block = blocks[frame.routine][frame.address] or self.blocks.at(frame.routine, frame.address)
            passes = block.run and block.run(table, state.slots)
            if block.exits:  # The list is shared, so it is never added to in place.
                frame.exits = frame.exits + block.exits if frame.exits else block.exits
            frame.address = block.address
            if block.pages is not None:
                self._turn_pages(block.pages, readers)
            elif block.play is not None and not frame.exits:
                self._play_rule(block.play, readers)
            elif block.otherwise is not None:
                frame.address = block.address + 1 if passes else block.otherwise
            elif block.transfer is not None:
                frame.address += 1
                machine.transfer(table, block.transfer)
                if self.on_move is not None:
                    self.on_move()
            else:
                self._attend(readers)

    def _turn_pages(self, pages: Pages, readers: Iterator[Reader]) -> None:
        """Goes on for as long as each paragraph leads straight to its exits."""
        table, state, keys = self.table, self.table.state, self.keys
        frame, slots, is_new_frame = state.frame, state.slots, False
        while True:
            if frame.exits is not pages.exits:
                pages.stand_beside(table.story, frame.exits)
            results = pages.conditions(table, slots)
            if (page := pages.kept.get(results) or pages.make(table, results, self.blocks)) is None:
                return self._attend(readers)
            self.ask = page
            keys.append(key := next(readers)(self, page))
            self.fight = innermost_fight(table) if frame.scenes else None
            if (block := page.turns.get(key)) is None:
                return self._stay(page, key, readers)
            slots[page.visited] = table.steps = 1
            table.events.append(block.entered)
            if not is_new_frame:  # One that has seen nothing but pages serves again.
                frame = state.frame = Frame("", "", 0, [], {})
                is_new_frame = True
            frame.routine = frame.paragraph = block.entered.paragraph
            if block.pages is None or state.halt:
                frame.address, frame.exits = 0, []
                return None
            frame.address, frame.exits, pages = block.address, block.exits, block.pages
            if block.run is not None:
                block.run(table, slots)

    def _stay(self, page: Page, key: str, readers: Iterator[Reader]) -> None:
        """An answer that does more than turn to a paragraph."""
        if key in page.picks:
            frame = self.table.state.frame
            frame.exits, frame.address, self.table.steps = [], page.picks[key], 0
        else:
            self._attend(readers, key)

    def _play_rule(self, play: Play, readers: Iterator[Reader]) -> None:
        """Goes on for as long as each step leads straight to the next."""
        table, state, keys = self.table, self.table.state, self.keys
        frame, scene, here = state.frame, open_scene(table, play), state.frame.address
        fight: Any = (play, scene) if play.fight else innermost_fight(table)
        while True:
            ask = scene.ask(table)
            if ask is None:
                moves.count_step(table)
                key = ""
            elif (ask.options and ask.options[0].enabled) or any_enabled(ask.options):
                self.ask = ask
                keys.append(key := next(readers)(self, ask))
                self.fight, table.steps = fight, 0
            else:
                return self._attend(readers)
            step = scene.step(table, key)
            try:
                request = next(step)
                while type(request) is Roll:
                    request = step.send(self.dice.roll(request.count, request.sides))
                outcome = self._finish(step, request, readers)
            except StopIteration as end:
                outcome = end.value
            if outcome != AGAIN or play.wounds:
                end_step(table, frame, play, outcome)
            if state.frame is not frame or state.ending or state.halt:
                return None
            if outcome != AGAIN:
                block = self.blocks.by_routine[frame.routine][frame.address]
                if outcome != ROUND or block is None or block.address != here or block.exits:
                    return None
                frame.address = here
                if block.run is not None:
                    block.run(table, state.slots)

    def _run_round(self, table: Table, frame: Frame, code: list[Instruction]) -> Instruction:
        """As `machine.run_straight` does, for the code of a rulebook's fights, which offers no exit.

        It also throws plain dice, unless the table is a trial's.
        """
        blocks, address, slots = self.blocks.of_rounds, frame.address, table.state.slots
        while True:
            block = blocks.get(address)
            if block is None:
                block = blocks[address] = basic_block(table.story, code, address)
            passes = block.run and block.run(table, slots)
            address = block.address + 1
            if block.otherwise is not None:
                address = address if passes else block.otherwise
            elif (throw := block.throw) is not None and table is self.table:
                slots[throw.slot] = sum(self.dice.roll(throw.count, throw.sides))
            else:
                frame.address = block.address
                return code[block.address]

    def _attend(self, readers: Iterator[Reader], key: str | None = None) -> None:
        """`key` answers the first question, if that has been put already."""
        table = self.table
        if not table.state.frame.exits and isinstance(machine.current(table), Choose):
            table.state.frame.address += 1
            return
        step = machine.attend(table)
        if key is not None:
            next(step)
            table.steps = 0
        self._finish(step, None, readers, key)

    def _finish(self, step: Step[Any], request: Any, readers: Iterator[Reader], answer: Any = None) -> Any:
        """The rest of a step: from this request on or, with none, from this answer."""
        try:
            while True:
                if isinstance(request, Roll):
                    answer = self.dice.roll(request.count, request.sides)
                elif isinstance(request, Ask):
                    self.ask = request
                    self.keys.append(answer := next(readers)(self, request))
                    self.table.steps = 0
                    self.fight = innermost_fight(self.table) if self.table.state.frame.scenes else None
                elif request is not None:
                    answer = self.dice.below(request.among)
                request = step.send(answer)
        except StopIteration as end:
            return end.value

"""A story's code in basic blocks, each compiled when play first reaches it, with no text and no captions."""

from dataclasses import dataclass, field
from sys import intern
from typing import assert_never

from turnto.analysis.playtest.pages import Pages
from turnto.analysis.playtest.python_source import Compiled, compiled
from turnto.core import instructions as op
from turnto.core.events import Entered
from turnto.core.story import Story


@dataclass(slots=True)
class BasicBlock:
    exits: list[str]
    address: int
    """Of the instruction that ends it. At most one of the last five fields says more about that."""
    entered: Entered = field(init=False)
    """The event of turning to its routine."""
    run: Compiled | None = None
    """Does its actions, and gives the result of a branch's test."""
    otherwise: int | None = None
    transfer: op.Transfer | None = None
    throw: op.Throw | None = None
    """Of plain dice, with nothing to do but keep their sum."""
    pages: Pages | None = None
    play: op.Play | None = None
    """A rule that sees the whole party, and beside which no item is offered."""


class Blocks:
    """Those of one story, which its games share."""

    def __init__(self, story: Story) -> None:
        self._story = story
        self.by_routine: dict[str, list[BasicBlock | None]] = {
            intern(routine): [None] * len(code) for routine, code in story.code.items()
        }
        """Then by first address."""
        self.of_rounds: dict[int, BasicBlock] = {}
        """Those of a rulebook's fights, whose code is no routine."""

    def at(self, routine: str, address: int) -> BasicBlock:
        block = self.by_routine[routine][address]
        if block is None:
            block = basic_block(self._story, self._story.code[routine], address)
            block.entered = Entered(intern(routine))
            self.by_routine[routine][address] = block
        return block


def basic_block(story: Story, code: list[op.Instruction], address: int) -> BasicBlock:
    block = BasicBlock([], address)
    actions: list[op.Assign | op.Apply] = []
    while True:
        match step := code[block.address]:
            case op.Text() | op.Tell():
                pass
            case op.Offer():
                block.exits.append(step.exit)
            case op.Assign() | op.Apply():
                actions.append(step)
            case op.Jump():
                block.address = step.address
                continue
            case op.Branch() if _only_tells(code, block.address + 1, step.otherwise):
                pass
            case op.Branch():
                block.otherwise = step.otherwise
                break
            case op.Goto() | op.Call() | op.Return() | op.Perish() | op.End() | op.Halt():
                block.transfer = step
                break
            case op.Choose() | op.Menu():
                block.pages = Pages(step)
                break
            case op.Play(alone=None) if not (step.fight and any(use.in_fight for use in story.uses)):
                block.play = step
                break
            case op.Throw(pool=None) if step.quiet or step.caption is not None:
                block.throw = step
                break
            case op.Throw() | op.Question() | op.AskNumber() | op.Play():
                break
            case _:
                assert_never(step)
        block.address += 1
    tests = [step.condition] if isinstance(step, op.Branch) else []
    block.run = compiled(actions, tests) if actions or tests else None
    return block


def _only_tells(code: list[op.Instruction], start: int, end: int) -> bool:
    return start <= end and all(isinstance(code[it], op.Text | op.Tell) for it in range(start, end))

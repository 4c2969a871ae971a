"""A story's code in basic blocks, each compiled when play first reaches it, with no text and no captions."""

from dataclasses import dataclass
from typing import assert_never

from turnto.analysis.playtest.closures import Action, Evaluator, assignment, evaluator
from turnto.analysis.playtest.pages import Pages
from turnto.core import instructions as op
from turnto.core.state import Frame
from turnto.core.story import Story
from turnto.core.table import Table


@dataclass(slots=True)
class BasicBlock:
    actions: list[Action]
    exits: list[str]
    address: int
    """Of the instruction that ends it. At most one of the fields below says more about that."""
    test: Evaluator | None = None
    otherwise: int = 0
    transfer: op.Transfer | None = None
    pages: Pages | None = None
    play: op.Play | None = None
    """A rule that sees the whole party, and beside which no item is offered."""


Blocks = dict[str, list[BasicBlock | None]]
"""By routine and first address."""
ROUND_CODE = ""
"""Stands for a routine's name, which the code of a rulebook's fights lacks."""


def no_blocks(story: Story) -> Blocks:
    return {routine: [None] * len(code) for routine, code in story.code.items()}


def run_round(blocks: Blocks, table: Table, frame: Frame, code: list[op.Instruction]) -> op.Instruction:
    """As `machine.run_straight` does, for the code of a rulebook's fights, which offers no exit."""
    if ROUND_CODE not in blocks:
        blocks[ROUND_CODE] = [None] * len(code)
    compiled, address = blocks[ROUND_CODE], frame.address
    while True:
        block = compiled[address]
        if block is None:
            block = compiled[address] = basic_block(table.story, code, address)
        for action in block.actions:
            action(table)
        if block.test is None:
            frame.address = block.address
            return code[block.address]
        address = block.address + 1 if block.test(table) else block.otherwise


def basic_block(story: Story, code: list[op.Instruction], address: int) -> BasicBlock:
    block = BasicBlock([], [], address)
    while True:
        match step := code[block.address]:
            case op.Text() | op.Tell():
                pass
            case op.Offer():
                block.exits.append(step.exit)
            case op.Assign():
                block.actions.append(assignment(step))
            case op.Apply():
                block.actions.append(step.effect.apply)
            case op.Jump():
                block.address = step.address
                continue
            case op.Branch():
                block.test, block.otherwise = evaluator(step.condition), step.otherwise
                return block
            case op.Goto() | op.Call() | op.Return() | op.Perish() | op.End() | op.Halt():
                block.transfer = step
                return block
            case op.Choose() | op.Menu():
                block.pages = Pages(step)
                return block
            case op.Play(alone=None) if not (step.fight and any(use.in_fight for use in story.uses)):
                block.play = step
                return block
            case op.Throw() | op.Question() | op.AskNumber() | op.Play():
                return block
            case _:
                assert_never(step)
        block.address += 1

"""Which exits have been gathered at each point of a routine."""

from collections.abc import Sequence
from typing import NamedTuple

from turnto.core.instructions import (
    Choose,
    Instruction,
    Offer,
    Play,
    Prompt,
)
from turnto.parsing.dataflow import Flow


class Known(NamedTuple):
    """Sets of exits, a bit for each."""

    surely: int = 0
    perhaps: int = 0


NONE = Known()


class PendingExits:
    def __init__(self, code: Sequence[Instruction], flows: Sequence[Flow]) -> None:
        self._code = code
        self._flows = flows
        offers = dict.fromkeys(each.exit for each in self._code if isinstance(each, Offer))
        self._bits = {exit_id: 1 << index for index, exit_id in enumerate(offers)}
        self._at: dict[int, Known] = {}
        self._spread()
        doubts = 0
        for address, gathered in self._at.items():
            if isinstance(self._code[address], Prompt):
                doubts |= gathered.perhaps & ~gathered.surely
        self.doubtful = [exit_id for exit_id, bit in self._bits.items() if doubts & bit]
        """The exits that some prompt has or lacks according to the way there."""

    def exits(self, address: int) -> list[tuple[str, bool]]:
        """Each exit that may have been gathered, and whether it surely has."""
        gathered = self._at.get(address, NONE)
        return [
            (way, bool(gathered.surely & bit)) for way, bit in self._bits.items() if gathered.perhaps & bit
        ]

    def _spread(self) -> None:
        pending = [(0, NONE)]
        while pending:
            address, gathered = pending.pop()
            if known := self._at.get(address):
                gathered = Known(known.surely & gathered.surely, known.perhaps | gathered.perhaps)
            if gathered != known:
                self._at[address] = gathered
                pending += self._successors(address, gathered)

    def _successors(self, address: int, gathered: Known) -> list[tuple[int, Known]]:
        instruction, addresses = self._code[address], self._flows[address].addresses
        if isinstance(instruction, Offer):
            bit = self._bits[instruction.exit]
            below = addresses[0], Known(gathered.surely | bit, gathered.perhaps | bit)
            return [below, (addresses[1], NONE)] if len(addresses) > 1 else [below]
        if isinstance(instruction, Choose) and gathered.surely:
            return []
        aside = isinstance(instruction, Play) and instruction.aside
        lapsed = isinstance(instruction, Prompt) and not aside
        return [(successor, NONE if lapsed else gathered) for successor in addresses]

"""A rulebook's `@round`, lowered, and the slots in which it finds the foe and the fight's modifiers."""

from dataclasses import dataclass

from turnto.core.events import Value
from turnto.core.instructions import Instruction

FOE = "#foe."
FIGHT = "#fight."
"""What starts the slots of a foe's fields, and of the fight's modifiers."""
FOE_NAME = FOE + "name"
TARGET = FOE + "target"
VARIANT = ":variant"
"""Ends the slot that says which dice or table a foe has for a field. 0: a plain number."""
GONE = FOE + ":gone"
NUMBER = FOE + ":number"


@dataclass(frozen=True)
class Program:
    """What all the fights of a book share. The lowering fills in the first five."""

    code: list[Instruction]
    entries: dict[str, int]
    """Where the round begins, and each hook that there is. Each runs up to a `Return` or an `End`."""
    locals: list[str]
    kept: dict[int, list[str]]
    """For each question, the locals that are read after it."""
    harmful: list[int]
    """The picks, by address, that may change a hero before any die is thrown."""
    health: str
    foe: dict[str, Value]
    monsters: dict[str, dict[str, Value]]
    modifiers: dict[str, Value]
    """These three go by slot."""
    shown: list[str]
    """The fields that the fight's screen shows beside health."""

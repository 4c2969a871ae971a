"""What the reader is told. Rules know no language: they give a key and facts, and a view words them."""

from dataclasses import dataclass, field
from typing import TypeAlias

Value: TypeAlias = bool | int | str
Fact: TypeAlias = "Value | Phrase | list[Fact]"


@dataclass(slots=True)
class Phrase:
    key: str
    facts: dict[str, Fact] = field(default_factory=dict)


@dataclass(slots=True)
class Die:
    sides: int
    face: int
    mark: str = ""
    """How to draw it: `good`, `bad`, `void`, or a colour: `red`, `yellow`, `green`, `blue`, `white`."""
    symbol: Phrase | None = None
    """Names a face that is more than a number. The words `KEY.glyph` stand on the die in its place."""


@dataclass(slots=True)
class Entered:
    paragraph: str


@dataclass(slots=True)
class Said:
    """The author's text. `data-value` and `data-exit` in `html` are indexes into the two lists."""

    html: str
    values: list[Value]
    exits: list[str]


@dataclass(slots=True)
class Told:
    """The referee's word: a roll, a wound, a find."""

    phrase: Phrase
    dice: list[Die]
    tone: str
    """Empty, `good`, `bad` or `heading`."""


Event: TypeAlias = Entered | Said | Told


def as_dice(sides: int, faces: list[int]) -> list[Die]:
    return [Die(sides, face) for face in faces]


def value_name(name: str) -> Phrase:
    return Phrase(f"value.{name}")

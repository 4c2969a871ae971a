"""What a rule system tells the proof: when each outcome can come, and what it then does to the hero.

Conditions speak of the first hero standing. Every default is the safe one: where a system says nothing,
anything may happen and nothing is sure to.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import reduce

from turnto.algebra import ZERO as ZERO
from turnto.algebra import at_least as at_least
from turnto.algebra import below as below
from turnto.algebra import plus as plus
from turnto.core import limits, slots
from turnto.core.expressions import Binary, Constant, Expr, Stat
from turnto.core.instructions import Place
from turnto.core.rules import Rule

ALWAYS: Expr = Constant(True)
NEVER: Expr = Constant(False)
ENDLESS = Constant(limits.NUMBER)


@dataclass(frozen=True)
class Change:
    """The place gets some value from `low` to `high`, which see the changes listed before it."""

    place: Place
    low: Expr
    high: Expr


@dataclass(frozen=True)
class Forecast:
    """One outcome of a rule. In a fight, its conditions are asked between rounds."""

    sure: Expr = NEVER
    """Where this holds, the right answers and the right dice bring it about."""
    possible: Expr = ALWAYS
    """Elsewhere, nothing does."""
    forced: Expr = ALWAYS
    """Elsewhere, a reader who does not want it can go on to another outcome."""


class Ends(Enum):
    """Whether a reader can always bring a fight to an outcome."""

    UNKNOWN = auto()
    UNLESS_HEALED = auto()
    """Some side can always be worn down, if nothing mends it between rounds."""
    ALWAYS = auto()


@dataclass(frozen=True)
class RuleForecast:
    outcomes: Mapping[str, Forecast] = field(default_factory=dict)
    changes: Sequence[Change] = ()
    """Bounds on some of the `Invocation`'s changes, whatever the outcome. For creation: the new hero."""
    ends: Ends = Ends.UNKNOWN
    deadly: Expr = NEVER
    """Where this holds, the foes can hurt a hero in any round. So healing them does not stop the end."""


@dataclass(frozen=True)
class SheetAction:
    changes: Sequence[Change]
    possible: Expr = ALWAYS
    sure: Expr = NEVER
    spends: bool = False
    """It uses something up. Otherwise doing it twice is the same as doing it once."""


@dataclass(frozen=True)
class Limits:
    """What else holds when the book sets a value, besides its `ValueSpec`."""

    floor: Expr | None = None
    ceiling: Expr | None = None
    """Healing stops there too. By default it is the value's `.max`."""
    moves: Sequence[str] = ()
    """The other settable values that may change with it, or with its `.max`."""


@dataclass(frozen=True)
class Foresight:
    rule: Callable[[Rule], RuleForecast] = lambda _: RuleForecast()
    sheet: Sequence[SheetAction] | None = None
    """All that `Rules.actions` may offer a hero who starts in this book. None: it may change any number."""
    limits: Mapping[str, Limits] = field(default_factory=dict)
    learns: Expr = ALWAYS
    """Whether a spell that is given becomes known."""


def becomes(name: str, value: Expr) -> Change:
    return Change(Stat(name), value, value)


def between(name: str, low: int, high: int) -> Change:
    return Change(Stat(name), Constant(low), Constant(high))


def falls(name: str, floor: int = 0) -> Change:
    return Change(Stat(name), Constant(floor), Stat(name))


def rises(name: str, ceiling: Expr = ENDLESS) -> Change:
    return Change(Stat(name), Stat(name), Binary("max", Stat(name), ceiling))


def maximum(name: str) -> Stat:
    return Stat(name + slots.MAX)


def modified(score: Expr, modifier: Expr) -> Expr:
    """Their sum, as it reads best on paper."""
    if isinstance(modifier, Constant) and int(modifier.value) < 0:
        return Binary("-", score, Constant(-int(modifier.value)))
    return score if modifier == ZERO else plus(score, modifier)


def every(*conditions: Expr) -> Expr:
    return reduce(lambda left, right: Binary("and", left, right), conditions, ALWAYS)


def some(*conditions: Expr) -> Expr:
    return reduce(lambda left, right: Binary("or", left, right), conditions, NEVER)


def exactly(condition: Expr) -> Forecast:
    """An outcome that can come where this holds, and only there."""
    return Forecast(condition, condition)

"""What the machine needs from a rule system."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from turnto.core.events import Fact, Value
from turnto.core.requests import Ask, Option, Step
from turnto.core.state import Hero
from turnto.core.views import Sheet, Stage

if TYPE_CHECKING:
    from turnto.core.table import Table

AGAIN = "again"
"""A step's result when the rule has more steps to take."""
ROUND = "round"
"""A round has ended and the fight goes on, after whatever the author has happen between rounds."""
DEAD = "dead"
"""The rule, though no fight, has left no hero standing."""
DONE = "done"
"""The only outcome of a rule that has none for the author."""
SUCCESS = "success"
FAILURE = "failure"


class Scene(Protocol):
    """A rule under way: a dataclass of plain data, which the odds copy and compare between steps."""

    def ask(self, table: "Table") -> Ask | None:
        """The question that opens the next step, if it has one. Asking changes nothing."""

    def step(self, table: "Table", key: str) -> Step[str]:
        """Play one step, such as a throw or a round, and give an outcome, `ROUND` or `AGAIN`."""


@dataclass(slots=True)
class FoeState:
    name: Fact
    health: int
    most: int
    standing: bool


class FightScene(Scene, Protocol):
    """Between steps, the author may change a foe. `foe` is an index into `foe_states`."""

    def foe_states(self) -> list[FoeState]:
        """In the order in which they were mustered."""

    def strike(self, table: "Table", foe: int, amount: int) -> None:
        """Harm a foe who stands. The next step notices if that has won the fight."""

    def set_health(self, table: "Table", foe: int, health: int) -> None:
        """Tells nothing and earns nothing. At 0, the foe had fallen before the fight began."""

    def stage(self, table: "Table") -> Stage: ...


class Rule(Protocol):
    def begin(self, table: "Table") -> Scene:
        """Changes nothing, since the reader may yet take an exit instead."""


class Effect(Protocol):
    def apply(self, table: "Table") -> None: ...


class Rules(Protocol):
    """A system with one book's heroes, monsters and items: a frozen dataclass."""

    def recruit(self, hero_id: str) -> Hero:
        """A ready-made hero, fresh."""

    def value(self, table: "Table", hero: Hero, name: str) -> Value: ...

    def set_value(self, table: "Table", hero: Hero, name: str, value: Value) -> None:
        """Stores it, and tells nothing. `assignment.set_stat` has already kept it within its bounds."""

    def damage(self, table: "Table", hero: Hero, amount: int, armoured: bool) -> int:
        """Gives what was lost, and leaves that much for the caller to tell."""

    def heal(self, table: "Table", hero: Hero, amount: int) -> int: ...

    def standing(self, hero: Hero) -> bool: ...

    def revive(self, table: "Table", hero: Hero) -> None:
        """Leave a beaten hero just alive."""

    def between_adventures(self, hero: Hero) -> None:
        """The recovery that a hero enjoys before entering another book."""

    def sheet(self, table: "Table", hero: Hero) -> Sheet:
        """Without the pack and the author's variables, which every system shows alike."""

    def actions(self, table: "Table") -> list[Option]:
        """What the reader may do on the sheet while exits are offered."""

    def act(self, table: "Table", key: str) -> Step[None]: ...

"""A `@fight` as the author wrote it, in terms that every system shares."""

from dataclasses import dataclass, field

from turnto.core import limits, slots
from turnto.core.events import Phrase
from turnto.core.expressions import Binary, Expr, clamp
from turnto.core.requests import Ask, Option
from turnto.core.rules import ROUND, FoeState
from turnto.core.table import Table

WIN = "win"
LOSE = "lose"
FLEE = "flee"
ATTACK = "attack"
UNWORDED_ATTACK = Ask([Option(ATTACK, Phrase(""))], ATTACK)
"""At a quiet table, the question before a round with one foe and no way out."""

DOUBLES = "doubles"
SPITE = "spite"
"""The events that read a round's dice: a hero's, all alike, and the foes' sixes."""
ALONE = "alone"
WOUNDS_KEPT = "wounds kept"
"""The modifiers that every system has."""
IN_TURN = "in turn"
UNARMED = "unarmed"
NO_ARMOUR = "no armour"
NO_MAGIC = "no magic"


@dataclass(frozen=True, slots=True)
class Group:
    monster: str
    """Empty for a monster given in place."""
    name: str
    count: Expr
    stats: dict[str, Expr]
    """Figures given in place, which stand over the monster's own."""


@dataclass(frozen=True, slots=True)
class EarlySpell:
    """One that counts in the fight if it was cast just before."""

    spell: str
    was_cast: Expr
    strength: int
    """What its damage is multiplied by."""


@dataclass(frozen=True, slots=True)
class Encounter:
    foes: list[Group]
    allies: list[Group] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    """Modifiers such as `unarmed`."""
    numbers: dict[str, Expr] = field(default_factory=dict)
    """Modifiers such as `attack -3`."""
    flee: Expr | None = None
    """When flight is on offer; None if the author lists no `flee`."""
    board: list[str] = field(default_factory=list)
    """One character a cell, without the spaces."""
    lasting: dict[str, Binary] = field(default_factory=dict)
    """For a number that counts in the first rounds alone: `rounds < N`."""
    watched: list[str] = field(default_factory=list)
    """Those of `DOUBLES` and `SPITE` that the author lists. Noting the others would only slow the odds."""
    early_spells: list[EarlySpell] = field(default_factory=list)

    def number(self, table: Table, modifier: str) -> int:
        return table.number(self.numbers[modifier]) if modifier in self.numbers else 0

    def may_flee(self, table: Table) -> bool:
        return self.flee is not None and table.holds(self.flee)


@dataclass(slots=True)
class Recruit:
    monster: str
    name: str
    stats: dict[str, int]


def muster(table: Table, groups: list[Group]) -> list[Recruit]:
    """Each member of each group, numbered where there are several."""
    recruits: list[Recruit] = []
    for group in groups:
        count = clamp(table.number(group.count), 0, limits.FOES - len(recruits))
        stats = {name: table.number(figure) for name, figure in group.stats.items()}
        for rank in range(1, count + 1):
            recruits.append(
                Recruit(group.monster, f"{group.name} {rank}" if count > 1 else group.name, stats)
            )
    return recruits


def end_round(
    table: Table, foes: list[FoeState], striker: int, struck: int, doubles: bool = False, sixes: int = 0
) -> str:
    """Close a round that has not decided the fight.

    `striker` hurt a hero and `struck` was hurt: each is a foe's number from 1, or 0 for none.
    """
    first, weakest, least = None, 0, 0
    for index, foe in enumerate(foes):
        if foe.standing:
            first = first or foe
            if foe.health < foe.most and (not weakest or foe.health < least):
                weakest, least = index + 1, foe.health
    held = table.state.slots
    held[slots.FOE] = first.health if first else 0
    held[slots.WOUNDED] = striker
    held[slots.HIT] = struck
    held[slots.DOUBLES] = doubles
    held[slots.SIXES] = sixes
    held[slots.WEAKEST] = weakest
    held[slots.WEAKEST_HEALTH] = least
    return ROUND

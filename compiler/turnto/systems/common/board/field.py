"""Who stands where in a fight, whatever the rules."""

from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from turnto.core.encounter import Encounter
from turnto.core.events import Die, Fact
from turnto.core.requests import Cell
from turnto.core.slots import MAX
from turnto.core.state import REVISION, Hero
from turnto.core.table import Table
from turnto.systems.common.board import hexes, squares
from turnto.systems.common.board.arena import HEX, Arena, cell_name
from turnto.systems.common.board.paths import shortest_path
from turnto.systems.common.board.squares import Size

HERO = "hero"
ALLY = "ally"
FOE = "foe"

HERE = "here"
WAITING = "waiting"
"""A foe who comes on when those before it have fallen."""
FLED = "fled"
GONE = "gone"
"""Dead, or no longer in the party."""

HP = "hp"
MAX_HP = HP + MAX


class Piece(Protocol):
    """What the shared code knows of a fighter."""

    id: str
    role: str
    body: Hero
    """A hero of the party itself, so that wounds outlast the fight; for the others, a name and hit points."""
    cell: Cell
    """The top left of its footprint."""
    size: Size
    presence: str
    side: int
    """0 for the heroes and their allies. Foes of different sides also fight each other."""


P = TypeVar("P", bound=Piece)


def hp(piece: Piece) -> int:
    return piece.body.numbers.get(HP, 0)


def is_up(piece: Piece) -> bool:
    return piece.presence == HERE and piece.body.numbers.get(HP, 0) > 0


def are_opposed(a: Piece, b: Piece) -> bool:
    return a.side != b.side


def cells_of(piece: Piece) -> list[Cell]:
    return squares.footprint(piece.cell, piece.size)


def tell_of(
    table: Table,
    piece: Piece,
    key: str,
    facts: dict[str, Fact] | None = None,
    dice: list[Die] | None = None,
    lucky: bool | None = None,
) -> None:
    """`lucky` says whether the news is good for that fighter; the tone is for the reader's side."""
    tone = "" if lucky is None else "good" if lucky == (piece.role != FOE) else "bad"
    table.tell(key, {"fighter": piece.id, "name": piece.body.name, **(facts or {})}, dice, tone)


def aimed_at(target: Piece) -> dict[str, Fact]:
    return {"target": target.id, "victim": target.body.name}


def tell_move(table: Table, piece: Piece, key: str, trail: list[Cell]) -> None:
    """`trail` starts where the fighter stood. One that goes nowhere is not told."""
    if len(trail) > 1:
        path: list[Fact] = [[cell[0], cell[1]] for cell in trail]
        tell_of(table, piece, key, {"path": path, "cell": cell_name(trail[-1]), "steps": len(trail) - 1})


def tell_harm(table: Table, piece: Piece, amount: int) -> None:
    key, lucky = ("fight.damage", False) if amount > 0 else ("fight.unhurt", None)
    tell_of(table, piece, key, {"amount": amount, "left": max(0, hp(piece))}, lucky=lucky)


def slay(table: Table, monster: Piece) -> None:
    monster.presence = GONE
    tell_of(table, monster, "fight.slain", lucky=False)


@dataclass(slots=True)
class Field(Generic[P]):
    arena: Arena
    encounter: Encounter
    fighters: list[P]
    """Heroes, allies and foes, as listed."""
    order: list[int] = field(default_factory=list)
    """Indexes into `fighters`, in the order of play."""
    round: int = 0
    retreating: bool = False
    """The reader has called the retreat, so `auto` makes for a way out."""
    unattended: bool = False
    """The reader has left the rest of the fight to `auto`."""
    consulted: str = ""
    """The hero who is being asked something in the middle of a turn."""
    striker: int = 0
    struck: int = 0
    """In this round, as `end_round` has them."""
    revision: int = REVISION
    """Of the rules, as in the state."""

    def present(self) -> list[P]:
        return [fighter for fighter in self.fighters if fighter.presence == HERE]

    def has_third_side(self) -> bool:
        return len({fighter.side for fighter in self.fighters}) > 2

    def foes_of(self, piece: P) -> list[P]:
        """Those still up."""
        return [other for other in self.fighters if are_opposed(piece, other) and is_up(other)]

    def friends_of(self, piece: P) -> list[P]:
        """The fallen included."""
        return [other for other in self.present() if other is not piece and not are_opposed(piece, other)]

    def names(self, ids: list[str]) -> list[Fact]:
        return [fighter.body.name for fighter in self.fighters if fighter.id in ids]

    def gap(self, piece: P, cell: Cell, other: P) -> int:
        """How far a fighter would be from another, if it stood on that cell."""
        if self.arena.shape == HEX:
            return hexes.distance(cell, other.cell)
        return squares.gap(cell, piece.size, other.cell, other.size)

    def nearest(self, piece: P, others: list[P]) -> P:
        """Among equals the weakest, and then the first listed."""
        return min(others, key=lambda other: (self.gap(piece, piece.cell, other), hp(other)))

    def has(self, flag: str, piece: P) -> bool:
        """Whether a modifier of the fight bears on this fighter. They are for the heroes alone."""
        return piece.role == HERO and flag in self.encounter.flags

    def ways_out(self, table: Table) -> list[Cell]:
        return self.arena.ways_out() if self.encounter.may_flee(table) else []

    def foes(self) -> list[P]:
        """The fallen included."""
        return [fighter for fighter in self.fighters if fighter.role == FOE]

    def lower_hp(self, piece: P, amount: int, by: P | None) -> None:
        piece.body.numbers[HP] = hp(piece) - amount
        if amount > 0 and piece.role == HERO:
            self.striker = self.striker or self._number_of(by)
        elif amount > 0 and piece.role == FOE:
            self.struck = self._number_of(piece)

    def _number_of(self, foe: P | None) -> int:
        """Harm that no foe dealt, such as a fall, is put down to the first one standing."""
        numbers = [rank + 1 for rank, it in enumerate(self.foes()) if it is foe]
        return (numbers + [rank + 1 for rank, it in enumerate(self.foes()) if is_up(it)] + [1])[0]

    def bring_on(self, piece: P, near: Cell) -> None:
        """Put a fighter on the nearest free spot. With no room left, only a hero squeezes in."""
        taken = {cell for other in self.present() if other is not piece for cell in cells_of(other)}

        def is_free(corner: Cell) -> bool:
            spot = squares.footprint(corner, piece.size)
            return all(self.arena.is_open(cell) and cell not in taken for cell in spot)

        path = shortest_path(near, lambda cell: self.arena.steps(cell), is_free)
        piece.cell = path[-1] if path else near
        piece.presence = HERE if path is not None or piece.role == HERO else GONE

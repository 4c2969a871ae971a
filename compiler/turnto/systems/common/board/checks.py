"""Reading an author's board, and reporting what would spoil the fight on it."""

from collections.abc import Sequence
from dataclasses import dataclass

from turnto.core.encounter import Encounter, Group
from turnto.core.expressions import Constant
from turnto.core.requests import Cell
from turnto.messages import Message, message
from turnto.systems.common.board import hexes
from turnto.systems.common.board.arena import (
    DOOR,
    GROUND,
    HEX,
    LOW_WALL,
    PASSABLE,
    TREE,
    WALL,
    Arena,
    cell_name,
)
from turnto.systems.common.board.layout import Layout
from turnto.systems.common.board.muster import SIDE
from turnto.systems.common.board.paths import ANY_LENGTH, safest_routes
from turnto.systems.common.board.squares import ONE_CELL, Size, footprint
from turnto.systems.interface import FightContext

HERO_PLACE = "H"
DIGITS = "1234567890"
"""By rank: 0 is the tenth."""
TERRAIN = PASSABLE + WALL + LOW_WALL + TREE
LEGEND = message("board.legend")


class BoardError(Exception):
    """The faults are reported, and the rest of the board cannot be judged."""


@dataclass(frozen=True)
class Token:
    name: str
    size: Size
    corner: Cell


def read_board(
    encounter: Encounter, context: FightContext, shape: str, sizes: Sequence[Size], longest_shot: int
) -> Layout | None:
    """None for open ground, which also stands in for a faulty board.

    `sizes` has a footprint for each entry of the directive; `longest_shot` is how far any hero can strike.
    """
    if any(SIDE in group.stats for group in encounter.allies):
        context.fault("syntax", message("board.ally-side"))
    if not encounter.board:
        return None
    reader = _Reader(encounter, context, shape, sizes)
    try:
        return reader.read(longest_shot)
    except BoardError:
        return None


class _Reader:
    def __init__(
        self, encounter: Encounter, context: FightContext, shape: str, sizes: Sequence[Size]
    ) -> None:
        self.encounter = encounter
        self.context = context
        self.sizes = sizes
        self.faulty = False
        self.marks: dict[str, list[Cell]] = {}
        for y, row in enumerate(encounter.board):
            for x, character in enumerate(row):
                self.marks.setdefault(character, []).append((x, y))
        self.terrain = TERRAIN if shape == HEX else TERRAIN + DOOR
        rows = ["".join(mark if mark in self.terrain else GROUND for mark in row) for row in encounter.board]
        self.arena = Arena(shape, rows)

    def read(self, longest_shot: int) -> Layout:
        self._check_drawing()
        self._stop_if_faulty()
        heroes = self._hero_places()
        highest = max((rank for rank, digit in enumerate(DIGITS, 1) if digit in self.marks), default=0)
        by_entry = highest <= len(self.encounter.foes) and not self._leaves_foes_out(highest)
        tokens = self._tokens_by_entry() if by_entry else self._tokens_by_foe(highest)
        self._stop_if_faulty()
        everyone = [token for marked in tokens for token in marked]
        self._check_room(everyone, heroes)
        self._stop_if_faulty()
        rows = self.arena.rows
        self.arena = self.arena.with_open(self.arena.doors())
        self._check_reach(everyone, heroes, longest_shot)
        self._stop_if_faulty()
        places = [[token.corner for token in marked] for marked in tokens]
        return Layout(rows, heroes, places, by_entry)

    def _fault(self, cause: Message, fix: Message | None = None, cell: Cell | None = None) -> None:
        self.faulty = True
        self.context.fault("board", cause, fix, cell)

    def _stop_if_faulty(self) -> None:
        if self.faulty:
            raise BoardError

    def _check_drawing(self) -> None:
        widths = [len(row) for row in self.encounter.board]
        usual = max(widths, key=widths.count)
        for y, width in enumerate(widths):
            if width != usual:
                self._fault(
                    message("board.ragged", width=width, usual=usual), cell=(max(0, min(width - 1, usual)), y)
                )
        for character, cells in self.marks.items():
            if character not in self.terrain + HERO_PLACE + DIGITS:
                capital = character.upper() in self.terrain + HERO_PLACE
                fix = message("board.capital", capital=character.upper()) if capital else LEGEND
                self._fault(message("board.unknown-mark", character=character), fix, cells[0])

    def _hero_places(self) -> list[Cell]:
        places = self.marks.get(HERO_PLACE, [])
        needed = max(1, self.context.party_size)
        if len(places) < needed:
            self._fault(message("board.hero-places", places=_places(len(places)), needed=needed))
        return places

    def _leaves_foes_out(self, highest: int) -> bool:
        """Digits drawn once each, and too few for a known crowd, are foes with some left out."""
        counts = [_known_count(group) for group in self.encounter.foes]
        drawn_once = all(len(self.marks.get(digit, [])) <= 1 for digit in DIGITS)
        return drawn_once and None not in counts and highest < sum(filter(None, counts)) <= len(DIGITS)

    def _tokens_by_entry(self) -> list[list[Token]]:
        tokens = []
        for entry, group in enumerate(self.encounter.foes):
            if entry >= len(DIGITS):
                self._fault(message("board.ten-kinds"))
                break
            marked = self._tokens(DIGITS[entry], entry)
            count = _known_count(group)
            if not marked or count not in (None, len(marked)):
                places = _places(len(marked))
                cause = message("board.foe-places", name=group.name, places=places, needed=count or 1)
                fix = message("board.foe-places-fix", digit=DIGITS[entry])
                self._fault(cause, fix, marked[-1].corner if marked else None)
            tokens.append(marked)
        return tokens

    def _tokens_by_foe(self, highest: int) -> list[list[Token]]:
        entries = self._entry_of_each_foe(highest)
        if len(entries) > len(DIGITS):
            self._fault(message("board.ten-digits", count=len(entries)))
            return []
        tokens = [self._tokens(digit, entry) for digit, entry in zip(DIGITS, entries, strict=False)]
        for digit, entry, marked in zip(DIGITS, entries, tokens, strict=False):
            name = self.encounter.foes[entry].name
            if not marked:
                self._fault(message("board.unplaced", digit=digit, name=name))
            elif len(marked) > 1:
                self._fault(message("board.placed-twice", digit=digit, name=name), cell=marked[1].corner)
        for digit in DIGITS[len(entries) :]:
            if digit in self.marks:
                self._fault(
                    message("board.no-foe", digit=digit, count=len(entries)), cell=self.marks[digit][0]
                )
        return tokens

    def _entry_of_each_foe(self, highest: int) -> list[int]:
        """The first entry whose number is left to play takes the digits that the others leave."""
        counts = [_known_count(group) for group in self.encounter.foes]
        sure = [1 if count is None else count for count in counts]
        if None in counts:
            sure[counts.index(None)] += max(0, highest - sum(sure))
        return [entry for entry, count in enumerate(sure) for _ in range(min(count, ANY_LENGTH))]

    def _tokens(self, digit: str, entry: int) -> list[Token]:
        """A large foe may be drawn by its top left cell alone, or whole."""
        tokens: list[Token] = []
        for cell in self.marks.get(digit, []):
            if not any(cell in footprint(token.corner, token.size) for token in tokens):
                tokens.append(Token(self.encounter.foes[entry].name, self.sizes[entry], cell))
        return tokens

    def _check_room(self, tokens: list[Token], heroes: list[Cell]) -> None:
        corners = set(heroes) | {token.corner for token in tokens}
        covered: set[Cell] = set()
        for token in tokens:
            cells = footprint(token.corner, token.size)
            clashes = [
                cell
                for cell in cells[1:]
                if not self.arena.is_open(cell) or cell in corners or cell in covered
            ]
            covered.update(cells)
            if clashes:
                (width, height), cell = token.size, cell_name(clashes[0])
                cause = message("board.no-room", name=token.name, width=width, height=height, cell=cell)
                self._fault(cause, cell=token.corner)

    def _check_reach(self, tokens: list[Token], heroes: list[Cell], longest_shot: int) -> None:
        ground = self._ground_from(heroes[: max(1, self.context.party_size)])
        for token in tokens:
            cells = footprint(token.corner, token.size)
            if token.corner not in ground and not any(
                self.arena.distance(stand, cell) <= longest_shot and not self._is_walled_off(stand, cell)
                for stand in ground
                for cell in cells
            ):
                self._fault(message("board.out-of-reach", name=token.name), cell=token.corner)
        if self.encounter.flee is not None and ground.isdisjoint(self.arena.ways_out()):
            self._fault(message("board.no-way-out"))

    def _is_walled_off(self, start: Cell, end: Cell) -> bool:
        if self.arena.shape == HEX:
            return any(self.arena.at(a) == self.arena.at(b) == WALL for a, b in hexes.between(start, end))
        return self.arena.is_walled_off(start, end)

    def _ground_from(self, places: list[Cell]) -> set[Cell]:
        ground: set[Cell] = set()
        for place in places:
            if place not in ground:
                ground.update(
                    safest_routes(place, lambda cell: self.arena.steps(cell, ONE_CELL), ANY_LENGTH, {})
                )
        return ground


def _known_count(group: Group) -> int | None:
    return int(group.count.value) if isinstance(group.count, Constant) else None


def _places(count: int) -> Message:
    return message("board.places" if count else "board.no-place", count=count)

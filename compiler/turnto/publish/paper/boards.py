"""A fight's board as it starts, drawn large enough to play on with a pencil."""

import re
from dataclasses import dataclass
from math import cos, pi, sin, sqrt
from typing import cast

from turnto.core.encounter import Encounter
from turnto.core.expressions import Constant
from turnto.core.instructions import Throw
from turnto.core.requests import Cell
from turnto.core.rules import FightScene
from turnto.core.views import Board, Stage
from turnto.parsing.dataflow import ranges_of
from turnto.parsing.statements import Fight, source_of
from turnto.parsing.tree import Directive
from turnto.publish.paper import markup
from turnto.publish.paper.edition import Edition
from turnto.publish.paper.heroes import table_with
from turnto.publish.paper.pictures import SVG
from turnto.publish.paper.volume import Picture
from turnto.systems.common.board.arena import cell_name

CELL = 40
MARGIN = 20
HEX_RADIUS = CELL / sqrt(3)
HERO = "H"
TERRAIN = {"#": "wall", "+": "low-wall", "T": "tree", "^": "high-ground", "X": "way-out", "D": "door"}

_RANK = re.compile(r" \d+$")
_FILLS = {"#": "#444", "^": "#e4e4e4"}
_SYMBOLS = {
    "+": '<rect x="-15" y="-5" width="30" height="10" fill="#999" stroke="#333"/>',
    "D": '<path d="M-11 15V-15H11V15zM6 0v3" fill="#ccc" stroke="#333" stroke-width="2.5"/>',
    "T": '<path d="M0-15 12 8H2v7h-4V8h-10z" fill="#777" stroke="#333"/>',
    "^": '<path d="M-11 6 0-7 11 6" fill="none" stroke="#666" stroke-width="2"/>',
    "X": '<path d="M-9-9 9 9M9-9-9 9" stroke="#333" stroke-width="2.5"/>',
}


@dataclass(frozen=True)
class Token:
    mark: str
    cells: list[Cell]
    name: str


def board_for(edition: Edition, directive: Directive, statement: Fight) -> list[str]:
    fighting = edition.book.setup.fight
    stage = _opening_stage(edition, directive, statement) if fighting and fighting.boards else None
    if stage is None or stage.board is None:
        return []
    say = edition.say
    tokens = _tokens(edition, stage, statement.encounter)
    name = f"board-{len(edition.pictures) + 1}.svg"
    edition.pictures[f"/{name}"] = Picture(name, SVG, _drawing(stage.board, tokens).encode())
    places = ", ".join(f"{token.mark} {cell_name(token.cells[0])}" for token in tokens)
    description = say("board", places=places).replace('"', "&quot;")
    width = max(map(len, stage.board.rows)) + 1
    key = _key(edition, tokens)
    key += [
        say(f"board.{kind}") for mark, kind in TERRAIN.items() if any(mark in row for row in stage.board.rows)
    ]
    return [
        markup.paragraph(f'<img data-picture="{name}" data-width="{width}" alt="{description}" />'),
        markup.element("p", " · ".join(key), "caption"),
    ]


def _opening_stage(edition: Edition, directive: Directive, statement: Fight) -> Stage | None:
    """With the starting party, and as many foes as the dice can bring."""
    book = edition.book
    table = table_with(edition, book.meanings.party or list(book.setup.heroes)[:1])
    for slot in book.meanings.dice.get(directive, []):
        throw = source_of(slot, book.meanings.prepared)
        if isinstance(throw, Throw):
            table.state.slots[slot.name] = table.number(ranges_of(throw)[slot.name][1])
    return cast(FightScene, statement.invocation.rule.begin(table)).stage(table)


def _tokens(edition: Edition, stage: Stage, encounter: Encounter) -> list[Token]:
    """The fighters, and the author's places that they leave empty, which a later party or crowd may fill."""
    marks = {
        (column, row): mark
        for row, line in enumerate(encounter.board)
        for column, mark in enumerate(line)
        if mark == HERO or mark.isdigit()
    }
    say = edition.say
    foes = [fighter for fighter in stage.fighters if fighter.cells and not fighter.friend]
    counted = all(isinstance(group.count, Constant) for group in encounter.foes)
    tokens = []
    for rank, foe in enumerate(foes, 1):
        name = _RANK.sub("", say.told(foe.name))
        if counted or not marks:
            tokens.append(Token(str(rank), foe.cells, name))
        elif min(foe.cells) in marks:
            tokens.append(Token(marks[min(foe.cells)], foe.cells, say("board.foes")))
    tokens += [Token(HERO, it.cells, say("board.heroes")) for it in stage.fighters if it.cells and it.friend]
    taken = {cell for token in tokens for cell in token.cells}
    for cell, mark in marks.items():
        if cell not in taken:
            tokens.append(Token(mark, [cell], say("board.heroes" if mark == HERO else "board.foes")))
    return tokens


def _key(edition: Edition, tokens: list[Token]) -> list[str]:
    marks: dict[str, dict[str, None]] = {}
    for token in sorted(tokens, key=lambda token: (token.mark == HERO, len(token.mark), token.mark)):
        marks.setdefault(token.name, {})[token.mark] = None
    return [
        edition.say("labelled", label=markup.element("strong", ", ".join(shared)), text=name)
        for name, shared in marks.items()
    ]


def _centre(board: Board, cell: Cell) -> tuple[float, float]:
    column, row = cell
    if board.shape == "hex":
        return MARGIN + CELL * (column + 0.5 + row % 2 / 2), MARGIN + HEX_RADIUS * (1 + 1.5 * row)
    return MARGIN + CELL * (column + 0.5), MARGIN + CELL * (row + 0.5)


def _drawing(board: Board, tokens: list[Token]) -> str:
    if board.shape == "hex":
        corners = [(HEX_RADIUS * sin(pi * turn / 3), HEX_RADIUS * cos(pi * turn / 3)) for turn in range(6)]
    else:
        corners = [(x * CELL / 2, y * CELL / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    outline = " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)
    columns, rows = max(map(len, board.rows)), len(board.rows)
    shapes = []
    for row, line in enumerate(board.rows):
        shapes.append(_text(MARGIN / 2 - 1, _centre(board, (0, row))[1], str(row + 1), 12, "#555"))
        for column, mark in enumerate(line):
            x, y = _centre(board, (column, row))
            cell = f'<polygon points="{outline}" fill="{_FILLS.get(mark, "#fff")}" stroke="#888"/>'
            shapes.append(f'<g transform="translate({x:.1f} {y:.1f})">{cell}{_SYMBOLS.get(mark, "")}</g>')
    for column in range(columns):
        letters = cell_name((column, 0)).removesuffix("1")
        shapes.append(_text(_centre(board, (column, 0))[0], MARGIN / 2, letters, 12, "#555"))
    shapes += [_token(board, token) for token in tokens]
    width = MARGIN + CELL * (columns + (board.shape == "hex") / 2) + 2
    height = _centre(board, (0, rows - 1))[1] + HEX_RADIUS + 2
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" '
        f'font-family="Libertinus Serif, serif" text-anchor="middle">{"".join(shapes)}</svg>'
    )


def _token(board: Board, token: Token) -> str:
    xs, ys = zip(*(_centre(board, cell) for cell in token.cells), strict=True)
    radius = CELL * 0.36
    fill, ink = ("#fff", "#000") if token.mark == HERO else ("#000", "#fff")
    place = f'x="{min(xs) - radius:.1f}" y="{min(ys) - radius:.1f}"'
    size = f'width="{max(xs) - min(xs) + 2 * radius:.1f}" height="{max(ys) - min(ys) + 2 * radius:.1f}"'
    body = f'<rect {place} {size} rx="{radius:.1f}" fill="{fill}" stroke="#000" stroke-width="1.5"/>'
    return body + _text((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, token.mark, 18, ink)


def _text(x: float, y: float, text: str, size: int, colour: str) -> str:
    return f'<text x="{x:.1f}" y="{y + size * 0.32:.1f}" font-size="{size}" fill="{colour}">{text}</text>'

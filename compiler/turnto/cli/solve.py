"""`turnto solve`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from turnto.cli.arguments import book_argument
from turnto.cli.output import CannotRun, say
from turnto.cli.proving import proving
from turnto.messages import Message, message

if TYPE_CHECKING:
    from turnto.analysis.solve import PointOfNoReturn, Solution
    from turnto.parsing.book import Book


@click.command("solve")
@book_argument
@click.option("--to", metavar="ID")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
def command(path: Path, to: str | None, form: str) -> None:
    from turnto.analysis.solve import solve
    from turnto.cli import reporting
    from turnto.parsing.load import load

    book = load(path)
    reporting.refuse_if_unreadable(book, form)
    paragraph = None if to is None else _paragraph(book, to)
    with proving() as observer:
        solution = solve(book, paragraph, observer=observer)
    if form == "json":
        click.echo(json.dumps(_as_json(solution), indent=2))
    else:
        say(*_way(book, solution, paragraph), *_points(book, solution))
    if solution.replay is None:
        raise click.exceptions.Exit(1)


def _paragraph(book: "Book", name: str) -> str:
    from turnto.parsing.diagnostics import nearest
    from turnto.parsing.ids import slug

    anchors = book.manuscript.anchors
    if slug(name) in anchors:
        return anchors[slug(name)]
    meant = nearest(name, book.story.titles)
    raise CannotRun(
        message("solve.no-paragraph-but" if meant else "solve.no-paragraph", name=name, meant=meant)
    )


def _as_json(solution: "Solution") -> dict[str, object]:
    from turnto.cli.reporting import replay_as_json

    way = replay_as_json(solution.replay) if solution.replay else {"route": None, "choose": None}
    points = [
        {
            "paragraph": point.paragraph,
            "to": point.target,
            "file": point.span.file,
            "line": point.span.line,
            "always": point.always,
            "when": point.circumstances,
        }
        for point in solution.points_of_no_return
    ]
    proof = "complete" if solution.complete else "partial"
    return {**way, "impossible": solution.impossible, "points_of_no_return": points, "proof": proof}


def _way(book: "Book", solution: "Solution", paragraph: str | None) -> list[Message | str]:
    from turnto.analysis.structure import Structure
    from turnto.cli.reporting import play_command

    goal = message("solve.victory") if paragraph is None else message("solve.paragraph", paragraph=paragraph)
    if solution.replay is not None:
        route = solution.replay.route
        return [
            message("solve.way", goal=goal, length=message("common.paragraphs", count=len(route))),
            f"  {' → '.join(route)}",
            f"  {play_command(book, solution.replay)}",
        ]
    if not solution.impossible:
        return [message("solve.not-found", goal=goal)]
    if paragraph is None and not Structure(book).endings("victory"):
        return [message("solve.no-victory")]
    return [message("solve.impossible", goal=goal)]


def _points(book: "Book", solution: "Solution") -> list[Message | str]:
    lines: list[Message | str] = [_point(book, point) for point in solution.points_of_no_return]
    if lines:
        lines = ["", message("solve.points"), *lines]
    return lines if solution.complete else [*lines, "", message("solve.partial")]


def _point(book: "Book", point: "PointOfNoReturn") -> str:
    from turnto.cli.reporting import path_of

    when = "" if point.always else f" {point.circumstances or message('solve.some-readers')}"
    return f"  {point.paragraph} → {point.target}{when}  ({path_of(book, point.span)}:{point.span.line})"

"""`turnto print`"""

from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click

from turnto.cli.arguments import book_argument
from turnto.cli.output import CannotRun, say
from turnto.cli.proving import checked, proof_option
from turnto.messages import message, shortlist
from turnto.progress import stage

if TYPE_CHECKING:
    from turnto.parsing.book import Book
    from turnto.parsing.diagnostics import Diagnostic

PAPERS = {"a5": "a5", "a4": "a4", "letter": "us-letter", "half-letter": "us-statement", "6x9": "us-trade"}
"""From our names to typst's."""


@click.command("print")
@book_argument
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--shuffle", is_flag=True)
@click.option("--seed", type=int)
@click.option(
    "--paper", type=click.Choice(list(PAPERS), case_sensitive=False), default="a5", show_default=True
)
@click.option("--force", is_flag=True)
@click.option("--overwrite", is_flag=True)
@proof_option
def command(
    path: Path,
    output: Path,
    shuffle: bool,
    seed: int | None,
    paper: str,
    force: bool,
    overwrite: bool,
    proof: bool,
) -> None:
    from turnto.cli import reporting
    from turnto.cli.measuring import guard_output
    from turnto.cli.waiting import interruptibly
    from turnto.files import write_whole
    from turnto.parsing.load import load
    from turnto.publish.paper.compose import compose
    from turnto.publish.recognise import is_a_printed_book

    form = output.suffix.lower()
    if form not in (".pdf", ".epub"):
        raise CannotRun(message("cli.print-name", name=output.name))
    if form == ".pdf" and find_spec("typst") is None:
        raise CannotRun(message("cli.no-typst"))
    if seed is not None and not shuffle:
        raise CannotRun(message("cli.seed-alone"))
    book = load(path)
    guard_output(book, output, is_a_printed_book, overwrite)
    report = checked(book, proof)
    reporting.show(book, report.diagnostics)
    if not book.readable or (report.errors and not force):
        say(message("cli.not-printed-unforced" if book.readable else "cli.not-printed"), err=True)
        raise click.exceptions.Exit(1)
    printing = partial(stage, message("progress.printing"))
    with printing():
        volume, warnings = compose(book, (seed or 0) if shuffle else None)
    reporting.show(book, warnings)
    if form == ".epub":
        from turnto.publish.paper.epub import to_epub

        with printing():
            write_whole(output, to_epub(volume))
    else:
        from turnto.publish.paper.pdf import TypesettingError, characters_without_a_font, to_pdf

        with printing():
            lacking = interruptibly(lambda: characters_without_a_font(volume))
        reporting.show(book, _font_warnings(book, lacking))
        try:
            with printing():
                write_whole(output, interruptibly(lambda: to_pdf(volume, PAPERS[paper])))
        except TypesettingError as error:
            raise CannotRun(error) from error
    say(message("cli.printed", output=output, size=message("common.paragraphs", count=len(volume.passages))))


def _font_warnings(book: "Book", characters: list[str]) -> "list[Diagnostic]":
    """One for them all, where the first of them stands."""
    from turnto.parsing.diagnostics import Diagnostic
    from turnto.parsing.syntax.comments import OffsetLocator

    if not characters:
        return []
    texts = book.manuscript.sources.items()
    places = (
        OffsetLocator(file, text).span(at) for file, text in texts if (at := text.find(characters[0])) >= 0
    )
    listed = shortlist(f"{each} (U+{ord(each):04X})" for each in characters)
    cause = message("layout.no-font", characters=listed)
    span = next(places, book.manuscript.front.key_span())
    return [Diagnostic("paper", span, cause, message("layout.install-a-font"))]

"""What the commands that measure a book have in common."""

from collections.abc import Callable, Sequence
from pathlib import Path

import click

from turnto.cli import reporting
from turnto.cli.output import CannotRun, harmless, say
from turnto.messages import Message, message
from turnto.parsing.book import Book
from turnto.parsing.diagnostics import nearest
from turnto.parsing.ids import slug
from turnto.parsing.load import load
from turnto.parsing.lowering.what_if import SuppositionError, supposing


def playable(path: Path, form: str, settings: Sequence[str] = (), gifts: Sequence[str] = ()) -> Book:
    book = load(path)
    reporting.refuse_if_unreadable(book, form)
    try:
        return supposing(book, settings, gifts)
    except SuppositionError as error:
        raise CannotRun(error.args[0]) from None


def reloaded(path: Path, settings: Sequence[str], gifts: Sequence[str]) -> Book:
    """The same book, for another process."""
    return supposing(load(path), settings, gifts)


def say_what_if(settings: Sequence[str], gifts: Sequence[str]) -> None:
    if settings or gifts:
        say(message("odds.what-if", changes=[*settings, *gifts]))


def find_hero(book: Book, name: str | None) -> str | None:
    if name is None:
        return None
    if book.manuscript.front.party:
        raise CannotRun(message("cli.whole-party"))
    known = [*book.story.heroes, *(["create"] if book.setup.creation else [])]
    if slug(name) in known:
        return slug(name)
    guess = nearest(name, known)
    advice = (
        message("common.did-you-mean", meant=guess)
        if guess
        else message("cli.heroes", heroes=known or message("cli.no-heroes"))
    )
    raise CannotRun(message("cli.no-hero", name=name, advice=advice))


def guard_output(book: Book, output: Path, is_ours: Callable[[bytes], bool], overwrite: bool) -> None:
    """Refuses to replace a file of the book or, unless asked to, one that this command did not write."""
    manuscript = book.manuscript
    sources = [*(manuscript.root / name for name in manuscript.sources), *manuscript.images.values()]
    if output.exists() and any(source.exists() and output.samefile(source) for source in sources):
        raise CannotRun(message("cli.part-of-book", output=output))
    if not overwrite and output.is_file() and (content := output.read_bytes()) and not is_ours(content):
        raise CannotRun(message("layout.not-ours", output=output))


def print_table(headings: Message, rows: Sequence[Sequence[object]], words: int = 1) -> None:
    """The headings are parted by `|`. The first `words` columns hold words, and the others figures."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for rank, heading in enumerate(str(headings).split("|")):
        table.add_column(heading, justify="left" if rank < words else "right", overflow="fold")
    for row in rows:
        table.add_row(*(Text(harmless(cell)) for cell in row))
    if rows:
        click.echo()
        Console(highlight=False).print(table)


def paragraph_name(book: Book, paragraph: str) -> str:
    title = book.story.titles.get(paragraph)
    return f"{paragraph}. {title}" if title and paragraph.isdecimal() else paragraph

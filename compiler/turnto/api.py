"""The public functions."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from turnto import theme_folders
from turnto.analysis import check as checking
from turnto.analysis.tuning.aim import Aim, TuningError, read_share
from turnto.core.game import NotOnOfferError
from turnto.core.plain import SaveError
from turnto.game import Game
from turnto.messages import message, speaking
from turnto.parsing import load as loading
from turnto.parsing.book import Book

if TYPE_CHECKING:
    from turnto.analysis.tuning.session import Tuning

__all__ = [
    "BuildError",
    "Game",
    "NotOnOfferError",
    "SaveError",
    "TuningError",
    "build",
    "check",
    "load",
    "speaking",
    "tune",
]

Location: TypeAlias = str | PathLike[str]


class BuildError(Exception):
    """Nothing was written: the book has errors, or its theme cannot be used."""


def load(path: Location) -> Book:
    """Read a Markdown file or a folder. Faults are in the book's `diagnostics`; only `OSError` is raised."""
    return loading.load(Path(path))


def check(book: Book | Location) -> checking.Report:
    """Every fault of the book, and the proof's verdict."""
    return checking.check(book if isinstance(book, Book) else load(book))


def tune(
    path: Location,
    victory: float | str = 0.6,
    hero: str | None = None,
    runs: int = 2000,
    seed: int = 0,
    jobs: int = 1,
) -> "Tuning":
    """The smallest changes that give each hero that share of victories. Only its `write` touches the book."""
    from turnto.analysis.tuning import session

    return session.tune(Path(path), load(path), Aim(read_share(str(victory)), hero, runs, seed), jobs)


def build(
    book: Book | Location, folder: Location, theme: Location | None = None, force: bool = False
) -> Path:
    """Check the book and write its page. `force` asks for a draft in spite of errors."""
    from turnto.publish.site import output

    book = book if isinstance(book, Book) else load(book)
    errors = check(book).errors
    if errors and not force:
        raise BuildError("\n".join(f"{error.span}: {error.message}" for error in errors))
    look = None if theme is None else (theme_folders.built_in(str(theme)) or Path(theme)).resolve()
    if look is not None and not look.is_dir():
        raise BuildError(message("theme.not-a-theme", theme=theme))
    try:
        output.write_site(Path(folder), output.book_files(book, output.Options(look), draft=bool(errors)))
    except theme_folders.ThemeError as error:
        raise BuildError(str(error)) from error
    return Path(folder, output.INDEX)

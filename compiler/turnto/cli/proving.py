"""What the commands that prove a book have in common."""

from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

import click

from turnto.messages import message
from turnto.progress import Advance, stage

if TYPE_CHECKING:
    from turnto.analysis.check import Report
    from turnto.parsing.book import Book

proof_option = click.option("--proof/--no-proof", default=True)


def checked(book: "Book", proof: bool) -> "Report":
    from turnto.analysis.check import check

    with proving() as observer:
        return check(book, proof, observer)


def proving() -> AbstractContextManager[Advance]:
    return stage(message("progress.proving"), 1)

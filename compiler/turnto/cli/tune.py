"""`turnto tune`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from turnto.cli.arguments import book_argument
from turnto.cli.output import CannotRun, harmless, say
from turnto.messages import message

if TYPE_CHECKING:
    from turnto.analysis.tuning.session import Tuning
    from turnto.parsing.book import Book


def _share(_: click.Context, __: click.Parameter, typed: str) -> float:
    from turnto.analysis.tuning.aim import TuningError, read_share

    try:
        return read_share(typed)
    except TuningError as error:
        raise click.BadParameter(harmless(error)) from None


@click.command("tune")
@book_argument
@click.option("--victory", metavar="SHARE", default="60%", show_default=True, callback=_share)
@click.option("--write", is_flag=True)
@click.option("--hero", metavar="ID")
@click.option("--runs", type=click.IntRange(100, 1_000_000), default=2000, show_default=True)
@click.option("--seed", type=int, default=0)
@click.option("--jobs", type=click.IntRange(1, 60))
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
def command(
    path: Path,
    victory: float,
    write: bool,
    hero: str | None,
    runs: int,
    seed: int,
    jobs: int | None,
    form: str,
) -> None:
    from turnto.analysis.tuning.aim import Aim, TuningError
    from turnto.analysis.tuning.session import tune
    from turnto.cli import measuring
    from turnto.processes import cores

    book = measuring.playable(path, form)
    try:
        tuning = tune(path, book, Aim(victory, measuring.find_hero(book, hero), runs, seed), jobs or cores())
        _print(book, tuning, form, write)
        for file in tuning.write() if write else []:
            say(message("cli.wrote", file=file), err=True)
    except TuningError as error:
        raise CannotRun(error) from None
    if not tuning.reached:
        raise click.exceptions.Exit(1)


def _print(book: "Book", tuning: "Tuning", form: str, write: bool) -> None:
    from turnto.analysis.tuning import wording
    from turnto.cli import measuring

    if form == "json":
        click.echo(json.dumps(wording.summarise(tuning), indent=2))
    else:
        say(*wording.verdict(tuning))
        measuring.print_table(message("tuning.changes"), wording.change_rows(book, tuning), words=2)
        measuring.print_table(message("tuning.shares"), wording.share_rows(book, tuning))
        advice = [message("tuning.not-written")] if tuning.changes and not write else []
        if notes := [*wording.notes(tuning), *advice]:
            say("", *notes)

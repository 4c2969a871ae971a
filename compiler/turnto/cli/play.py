"""`turnto play`"""

import json
import secrets
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from turnto.cli.arguments import book_argument
from turnto.cli.output import CannotRun, harmless, say
from turnto.messages import message, translated

if TYPE_CHECKING:
    from turnto.game import Game
    from turnto.parsing.book import Book

FILE = click.Path(dir_okay=False, path_type=Path)


def _faces(_: click.Context, __: click.Parameter, text: str) -> list[int]:
    try:
        return [int(face) for face in text.replace(",", " ").split()]
    except ValueError:
        raise click.BadParameter(harmless(message("play.dice"))) from None


@click.command("play")
@book_argument
@click.option("--hero")
@click.option("--veteran", type=FILE)
@click.option("--seed", type=click.IntRange(0, 2**53 - 1))
@click.option("--dice", default="", callback=_faces, metavar="2,3,5")
@click.option("--choose", multiple=True, metavar="KEY,…")
@click.option("--expect", type=click.Choice(["victory", "death", "end"]))
@click.option("--load", "saved", type=FILE)
@click.option("--save", "save_to", type=FILE)
@click.option("--force", is_flag=True)
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
def command(
    path: Path,
    hero: str | None,
    veteran: Path | None,
    seed: int | None,
    dice: list[int],
    choose: tuple[str, ...],
    expect: str | None,
    saved: Path | None,
    save_to: Path | None,
    force: bool,
    form: str,
) -> None:
    from turnto.cli import reporting
    from turnto.cli.console import Console, write_save
    from turnto.core.dice import LoadedDieError
    from turnto.parsing.load import load

    book = load(path)
    if not force:
        reporting.refuse_if_unreadable(book, form, message("play.mend"))
    scripted = bool(choose or expect or form == "json")
    if seed is None:
        seed = 0 if scripted else secrets.randbelow(1_000_000)
    try:
        game = _begin(book, seed, dice, hero, veteran, saved)
        if scripted:
            keys = ",".join(choose).encode(errors="replace").decode().split(",")
            _follow(game, [key.strip() for key in keys if key.strip()])
            _show(game, form)
        else:
            console = Console(game)
            console.open(None if saved else seed)
            console.play()
    except LoadedDieError as error:
        sides, face = error.args[0]
        raise CannotRun(message("play.loaded-die", sides=sides, face=face)) from error
    if save_to:
        write_save(save_to, game)
    if expect and game.ending != expect:
        key, ending = "play.other-ending" if game.ending else "play.no-ending", translated(game.ending or "")
        say(message(key, expected=translated(expect), ending=ending, paragraph=game.paragraph), err=True)
        raise click.exceptions.Exit(1)


def _begin(
    book: "Book", seed: int, dice: list[int], hero: str | None, veteran: Path | None, saved: Path | None
) -> "Game":
    from turnto.core.career import NotAdmittedError
    from turnto.core.events import Phrase
    from turnto.core.game import NotOnOfferError
    from turnto.core.plain import SaveError
    from turnto.core.wording import word
    from turnto.game import Game

    if sum(map(bool, (hero, veteran, saved))) > 1:
        raise CannotRun(message("play.one-start"))
    try:
        if saved:
            game = Game.restore(book, saved.read_bytes())
        elif veteran:
            game = Game.with_veteran(book, veteran.read_bytes(), seed, dice)
        else:
            game = Game(book, seed, dice, hero)
    except NotAdmittedError as error:
        raise CannotRun(ValueError(word(book.words, error.args[0]))) from error
    except NotOnOfferError:
        heroes = [*book.story.heroes, *["create"] * bool(book.setup.creation)]
        raise CannotRun(
            message("play.no-hero", hero=hero, heroes=heroes or message("play.no-heroes"))
        ) from None
    except SaveError as error:
        raise CannotRun(
            message("common.labelled", label=saved or veteran, text=word(book.words, Phrase(error.args[0])))
        ) from error
    if game.core.notice:
        click.echo(word(book.words, game.core.notice), err=True)
    return game


def _follow(game: "Game", keys: list[str]) -> None:
    from turnto.core.game import NotOnOfferError

    try:
        game.follow(keys)
    except NotOnOfferError as error:
        ask = game.core.ask
        offered = [option.key for option in game.options] + ["say:…"] * bool(ask and ask.typed)
        offered += ["try:…"] * game.core.may_try_numbers()
        reason = message("play.offered", keys=offered) if ask else message("play.over", closing=game.closing)
        raise CannotRun(
            message("play.wrong-key", key=error, paragraph=game.paragraph, reason=reason)
        ) from None


def _show(game: "Game", form: str) -> None:
    from turnto.cli.console import Console, echo_passages

    if form == "text":
        echo_passages(filter(None, [*game.passages, game.closing]))
        if game.core.ask and not game.stuck:
            Console(game).show_question(game.core.ask)
        return
    names = ("paragraph", "path", "ending", "stuck", "hero", "party", "variables", "items", "transcript")
    document = {name: getattr(game, name) for name in names}
    click.echo(
        json.dumps(
            {**document, "options": [asdict(it) for it in game.options], "typed": game.typed}, indent=2
        )
    )

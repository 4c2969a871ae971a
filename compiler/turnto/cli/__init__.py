"""The `turnto` command. Each subcommand is the `command` of the module that has its name."""

import atexit
import gc
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from typing import Any

import click

from turnto.cli.language import asked_language, system_language, translate_click, worded
from turnto.cli.output import CannotRun, prepare_streams
from turnto.messages import message, speaking, translated

COMMANDS = (
    "new",
    "serve",
    "check",
    "play",
    "build",
    "solve",
    "map",
    "playtest",
    "odds",
    "tune",
    "print",
    "import",
    "lsp",
)


class Commands(click.Group):
    def main(self, args: Sequence[str] | None = None, *others: Any, **settings: Any) -> Any:
        prepare_streams()
        translate_click()
        words = sys.argv[1:] if args is None else args
        for_a_program = "--schema" in words or "--format=json" in "=".join(words)
        with speaking(asked_language(words) or ("en" if for_a_program else system_language())):
            return click.Group.main(worded(self), args, *others, **settings)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = "import_" if cmd_name == "import" else cmd_name
        command: click.Command = import_module(f"{__name__}.{module}").command
        return worded(command)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        meant = get_close_matches(args[0].lower(), COMMANDS, n=1)
        if meant and args[0] not in COMMANDS and not ctx.resilient_parsing:
            ctx.fail(str(message("cli.no-command", name=args[0], meant=meant[0])))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            if sys.stderr.isatty():
                from turnto.cli.waiting import show_progress

                show_progress(ctx)
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when the reader of a pipe has left.
        except OSError as error:
            cause = OSError(translated(error.strerror or str(error)))
            placed = message("common.labelled", label=error.filename, text=cause)
            raise CannotRun(placed if error.filename else cause) from error


@click.group("turnto", cls=Commands)
@click.version_option(package_name="turnto")
def main() -> None:
    # A book is a great many small objects that all live on, so looking for garbage among them is wasted time.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)

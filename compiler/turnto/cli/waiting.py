"""Long work in a terminal: a line that shows its progress, and Ctrl-C at any moment."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from threading import Event, Thread
from typing import TypeVar

import click

from turnto.messages import Message, message
from turnto.progress import Advance, display

Result = TypeVar("Result")

QUIET_SECONDS = 0.5
TICK_SECONDS = 0.1
BAR_WIDTH = 20

_began = time.monotonic()


def show_progress(command: click.Context) -> None:
    command.call_on_close(partial(display.reset, display.set(_progress_line)))


@contextmanager
def _progress_line(doing: Message, total: float) -> Iterator[Advance]:
    """On standard error, once the command has taken a while. It is wiped at the end."""
    done, over = 0.0, Event()

    def advance(reached: float) -> None:
        nonlocal done
        done = reached

    def draw() -> None:
        line = ""
        while not over.wait(TICK_SECONDS):
            if (seconds := time.monotonic() - _began) >= QUIET_SECONDS:
                room = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 3  # Less room for `^C`.
                line = _line(doing, done, total, seconds).ljust(len(line))[:room]
                click.echo(f"\r{line}", nl=False, err=True)
        if line:
            click.echo(f"\r{' ' * (len(line) + 2)}\r", nl=False, err=True)

    drawer = Thread(target=draw, daemon=True)
    drawer.start()
    try:
        yield advance
    finally:
        over.set()
        drawer.join()


def _line(doing: Message, done: float, total: float, seconds: float) -> str:
    if not total:
        return str(message("progress.line", doing=doing, seconds=int(seconds)))
    share = min(done / total, 1)
    bar = ("█" * int(share * BAR_WIDTH)).ljust(BAR_WIDTH, "░")
    return str(message("progress.counted", doing=doing, bar=bar, share=share, seconds=int(seconds)))


def interruptibly(work: Callable[[], Result]) -> Result:
    """For a library's native code, which is deaf to Ctrl-C: it runs in a thread that is not waited for."""
    if sys.platform == "emscripten":
        return work()
    from multiprocessing.pool import ThreadPool

    with ThreadPool(1) as thread:
        job = thread.apply_async(work)
        while not job.ready():
            job.wait(TICK_SECONDS)  # On Windows, Ctrl-C does not break a wait that has no end.
        return job.get()

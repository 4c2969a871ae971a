"""How far long work has got. Any layer may say so; the terminal and the studio each show it their way."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

from turnto.messages import Message

Advance = Callable[[float], None]
"""Takes how much of the total is done."""
Display = Callable[[Message, float], AbstractContextManager[Advance]]
"""Shows one stage for as long as it lasts."""

display: ContextVar[Display | None] = ContextVar("display", default=None)


@contextmanager
def stage(doing: Message, total: float = 0) -> Iterator[Advance]:
    """Without a total there is nothing to count. Print nothing inside; a stage inside is not shown."""
    show = display.get()
    outer = display.set(None)
    try:
        with show(doing, total) if show else nullcontext(lambda done: None) as advance:
            yield advance
    finally:
        display.reset(outer)

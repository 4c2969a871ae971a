"""What turnto tells an author about a book."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from turnto.messages import Message
from turnto.parsing.source import Span
from turnto.parsing.spelling import is_slip, lookalikes

Severity = Literal["error", "warning"]

SEVERITIES: dict[str, Severity] = {
    "syntax": "error",
    "duplicate-id": "error",
    "broken-link": "error",
    "unknown-name": "error",
    "type-mismatch": "error",
    "missing-file": "error",
    "limit": "error",
    "layout": "error",
    "board": "error",
    "dead-end": "error",
    "soft-lock": "error",
    "trap": "error",
    "unwinnable": "error",
    "unreachable": "warning",
    "impossible-choice": "warning",
    "link-mismatch": "warning",
    "roll-gap": "warning",
    "unused": "warning",
    "no-effect": "warning",
    "dead-text": "warning",
    "fall-through": "warning",
    "unplayed-rule": "warning",
    "unknown-key": "warning",
    "proof-partial": "warning",
    "hopeless-fight": "warning",
    "paper": "warning",
}


@dataclass(frozen=True)
class Replay:
    """A way to see something happen: the paragraphs passed, and what `turnto play` needs to pass them."""

    route: list[str]
    choose: list[str] = field(default_factory=list)
    dice: list[int] = field(default_factory=list)
    hero: str | dict[str, int | str] | None = None
    seed: int | None = None
    """Where cards are drawn, which `dice` cannot fix."""


@dataclass(frozen=True)
class Diagnostic:
    code: str
    span: Span
    cause: Message
    remedy: Message | None = None
    """By default, the cause's own fix."""
    replacement: str | None = None
    """What to put in place of the span, when the fix is that simple."""
    paragraph: str | None = None
    replay: Replay | None = None
    lenient: bool = False
    """Makes a warning of an error, as for the dead ends of a book written for paper."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "remedy", self.remedy or self.cause.fix)

    @property
    def message(self) -> str:
        """The cause, in a writer's words."""
        return str(self.cause)

    @property
    def fix(self) -> str:
        return str(self.remedy or "")

    @property
    def severity(self) -> Severity:
        return "warning" if self.lenient else SEVERITIES[self.code]


class BookError(Exception):
    """Abandons the reading of one piece of a book. Whoever catches it goes on with the next piece."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic.cause)
        self.diagnostic = diagnostic


def book_error(code: str, span: Span, cause: Message, fix: Message | None = None) -> BookError:
    return BookError(Diagnostic(code, span, cause, fix))


def syntax_error(span: Span, cause: Message, fix: Message | None = None) -> BookError:
    return book_error("syntax", span, cause, fix)


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The name that this word is a slip for, if there is one."""
    return next((name for name in lookalikes(word, known) if is_slip(word, name)), None)

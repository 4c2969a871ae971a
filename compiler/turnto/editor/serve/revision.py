"""The book as it stood at one save, and all that the preview makes of it."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from turnto import theme_folders
from turnto.analysis.check import check
from turnto.core.game import NotOnOfferError
from turnto.editor.serve import panel
from turnto.editor.serve.controls import controls_of
from turnto.game import Game
from turnto.messages import language, message, templates, translated
from turnto.parsing.book import Book
from turnto.parsing.diagnostics import Diagnostic, Replay
from turnto.parsing.source import Span
from turnto.publish.site.page import Extension, render_page
from turnto.theme_folders import ThemeError

CLIENT = Path(__file__).parent / "client"
LONGEST_EXCERPT = 60
"""On each side of a fault."""


@dataclass
class Revision:
    book: Book
    stamp: str
    """Changes with anything that shows in the page."""
    page: str
    faults: list[Diagnostic]
    theme_faults: list[Diagnostic]
    proof: str = "running"

    @property
    def is_sound(self) -> bool:
        """All of it could be read. It may still hold a dead end, which the author will want to walk into."""
        return self.book.readable and not self.theme_faults

    def proved(self, faults: list[Diagnostic], proof: str) -> "Revision":
        return replace(self, faults=faults, proof=proof)

    def described_faults(self) -> list[dict[str, object]]:
        listed = [*enumerate(self.faults), *((-1, fault) for fault in self.theme_faults)]
        return [self._describe(rank, fault) for rank, fault in listed]

    def replay(self, rank: int) -> str | None:
        replay = self.faults[rank].replay if rank < len(self.faults) else None
        return replayed(self.book, replay) if replay else None

    @cached_property
    def _lines(self) -> dict[str, list[str]]:
        return {file: text.split("\n") for file, text in self.book.manuscript.sources.items()}

    def _describe(self, rank: int, fault: Diagnostic) -> dict[str, object]:
        span = fault.span
        line = "".join(self._lines.get(span.file, [])[span.line - 1 : span.line])
        start, end = span.column - 1, span.column - 1 + span.length
        excerpt = [
            line[:start][-LONGEST_EXCERPT:],
            line[start:end][: 2 * LONGEST_EXCERPT],
            line[end:][:LONGEST_EXCERPT],
        ]
        return {
            "rank": rank,
            "severity": fault.severity,
            "code": fault.code,
            "label": str(message("common.labelled", label=translated(fault.severity), text=fault.code)),
            "place": str(span),
            "message": fault.message,
            "fix": fault.fix,
            "excerpt": excerpt if line.strip() else [],
            "route": fault.replay.route if fault.replay else [],
        }


def revision_of(book: Book) -> Revision:
    stamp = stamp_of(book)
    host = Extension(scripts=[CLIENT / "preview.js"], data={"stamp": stamp}, connects=True)
    page, theme_faults = page_with_panel(book, host)
    return Revision(book, stamp, page, check(book, prove=False).diagnostics, theme_faults)


def page_with_panel(book: Book, host: Extension) -> tuple[str, list[Diagnostic]]:
    """`host` mounts the author's panel. A faulty theme gives way to the usual one, and its fault is given."""
    extension = replace(
        host,
        styles=[CLIENT / "preview.css", *host.styles],
        roots=[panel.__name__],
        data={
            **host.data,
            "controls": controls_of(book),
            "authorWords": templates("preview"),
            "authorLanguage": language(),
            "valueNames": book.translated_ids("value"),
        },
    )
    try:
        return render_page(book, extension=extension), []
    except ThemeError as error:
        page = render_page(book, theme_folders.BUILT_IN / theme_folders.USUAL, extension=extension)
        return page, [Diagnostic("syntax", _theme_span(book), error.args[0])]


def replayed(book: Book, replay: Replay) -> str | None:
    """The save of a game that has walked into a fault, if the book still allows it."""
    game = Game(book, replay.seed or 0, replay.dice, replay.hero if isinstance(replay.hero, str) else None)
    try:
        game.follow(replay.choose)
    except NotOnOfferError:
        return None
    return game.save()


def assets_of(book: Book) -> list[Path]:
    theme = theme_folders.named_by(book.manuscript)
    return [*book.manuscript.images.values(), *(sorted(theme.rglob("*")) if theme else [])]


def stamp_of(book: Book) -> str:
    files = [(str(file), file.stat().st_mtime_ns) for file in assets_of(book) if file.is_file()]
    shown = (book.manuscript.sources, files, book.diagnostics, language())
    return hashlib.sha256(ascii(shown).encode()).hexdigest()[:16]


def _theme_span(book: Book) -> Span:
    return book.manuscript.front.value_span("theme")

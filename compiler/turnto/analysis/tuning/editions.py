"""The book's text with other values in it, in memory or on disk."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from turnto.analysis.tuning.aim import TuningError
from turnto.analysis.tuning.tunables import Tunables, Values
from turnto.files import rewrite_together
from turnto.messages import message
from turnto.parsing.book import Book
from turnto.parsing.load import load
from turnto.parsing.source import Span
from turnto.parsing.syntax.files import decoded

BOM = "\ufeff"


@dataclass(frozen=True, order=True)
class Change:
    span: Span
    before: str
    after: str
    """Either is empty for a test that has no modifier."""
    owner: str
    figure: str
    """Empty for a test's level."""


@dataclass(frozen=True)
class Editions:
    path: Path
    root: Path
    sources: dict[str, str]
    """As first read, so that the author can write on meanwhile."""
    tunables: Tunables

    def changes(self, values: Values) -> list[Change]:
        return [
            Change(typed.span, typed.text, it.text(value), it.owner, it.name)
            for it, value in zip(self.tunables.each, values, strict=True)
            for typed in it.snippets
            if value != it.value
        ]

    def book(self, values: Values) -> Book:
        texts = self.sources | rewritten(self.sources, self.changes(values))
        return load(self.path, {self._file(name): text for name, text in texts.items()})

    def write(self, changes: Iterable[Change]) -> list[Path]:
        saved = {name: self._file(name).read_bytes() for name in self.sources}
        for name, data in saved.items():
            if decoded(data, name, []) != self.sources[name]:
                raise TuningError(message("tuning.changed-meanwhile", file=name))
        texts = rewritten({name: data.decode() for name, data in saved.items()}, changes)
        rewrite_together({self._file(name): text for name, text in texts.items()})
        return [self.root / name for name in texts]

    def _file(self, name: str) -> Path:
        return Path(os.path.realpath(self.root / name))


def rewritten(texts: Mapping[str, str], changes: Iterable[Change]) -> dict[str, str]:
    """Those that change, each with its own line ends and byte order mark."""
    files: dict[str, list[str]] = {}
    for change in sorted(changes, reverse=True):
        span = change.span
        if span.file not in files:
            files[span.file] = re.split(r"(\r\n|\r|\n)", texts[span.file])
        lines, rank = files[span.file], 2 * (span.line - 1)
        start = span.column - 1 + (rank == 0 and lines[0].startswith(BOM))
        left, right = lines[rank][:start], lines[rank][start + len(change.before) :]
        left = left + " " if not change.before else left if change.after else left.rstrip()
        lines[rank] = left + change.after + right
    return {file: "".join(lines) for file, lines in sorted(files.items())}

"""Places in an author's files."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, order=True, slots=True)
class Span:
    """A stretch of one line. Lines and columns count code points from 1, in the file as it was saved."""

    file: str
    line: int
    column: int = 1
    length: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Snippet(NamedTuple):
    """Text exactly as it was typed, and where."""

    text: str
    span: Span

    def part(self, start: int, end: int) -> "Snippet":
        span = Span(self.span.file, self.span.line, self.span.column + start, max(end - start, 1))
        return Snippet(self.text[start:end], span)

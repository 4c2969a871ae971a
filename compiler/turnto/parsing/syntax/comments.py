"""The first pass over a file: it hides the comments and finds the fences, which decide what else counts."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field

from turnto.messages import Message, message
from turnto.parsing.diagnostics import Diagnostic
from turnto.parsing.source import Snippet, Span
from turnto.parsing.syntax.lines import BLANK, CODE, CONTAINERS, FENCE, HIDDEN, UNPRINTABLE, closes_fence

# Word processors turn two hyphens into a dash, and an author's note must not be published for that.
_OPENING = re.compile(r"<!(?:--|[–—])|\\[`<\\]|`++|~~~")
_COMMENT_EDGE = re.compile(r"(?:--|[–—])>|(<!(?:--|[–—]))")
_CODE = re.compile(CODE)
_ROWS = re.compile(r"[^\n]*+(?:\n(?![ \t]*+(?:[-@`~]|##|# *+[0-9]++\n))[^\n]++)*+")
_QUOTED_LINE = re.compile(r"\n[ \t]*+>[ \t>]*+([^\n]*+)")
_INDENTED_LINE = re.compile(r"\n++[ \t]([^\n]*+)")
_ALLOW = re.compile(r"\s*+turnto\s*+:\s*+allow\b", re.IGNORECASE)
_OTHER_BREAKS = "\x0b\x0c\u2028\u2029"


@dataclass
class ScannedFile:
    """A file's text with `HIDDEN` in place of all that readers never see."""

    file: str
    text: str
    fences: list[range] = field(default_factory=list)
    """Offsets into the text."""
    allowances: list[Snippet] = field(default_factory=list)
    """Each code named by a `turnto: allow` comment."""

    def is_fenced(self, offset: int) -> bool:
        index = bisect_right(self.fences, offset, key=lambda fence: fence.start)
        return index > 0 and offset in self.fences[index - 1]


class OffsetLocator:
    """Gives the places of offsets, in one pass as long as they are asked for in order."""

    def __init__(self, file: str, text: str) -> None:
        self._file = file
        self._text = text
        self._offset = self._line_start = 0
        self._line = 1

    def span(self, offset: int, length: int = 1) -> Span:
        if breaks := self._text.count("\n", self._offset, offset):
            self._line += breaks
            self._line_start = self._text.rindex("\n", self._offset, offset) + 1
        self._offset = offset
        return Span(self._file, self._line, offset - self._line_start + 1, length)


def hide(text: str) -> str:
    return "\n".join(HIDDEN * max(len(line), 1) for line in text.split("\n"))


def scan(file: str, text: str, diagnostics: list[Diagnostic]) -> ScannedFile:
    for other_break in _OTHER_BREAKS:
        text = text.replace(other_break, " ")
    text = UNPRINTABLE.sub(HIDDEN, text)
    if not any(mark in text for mark in ("<!", "```", "~~~")):
        return ScannedFile(file, text)
    return _Scanner(file, text, diagnostics).scan()


class _Scanner:
    def __init__(self, file: str, text: str, diagnostics: list[Diagnostic]) -> None:
        self._text = text
        self._cursor = OffsetLocator(file, text)
        self._diagnostics = diagnostics
        self._scanned = ScannedFile(file, "")
        self._kept: list[str] = []
        self._copied = 0
        self._growth = 0
        self._never_closed: set[str] = set()

    def scan(self) -> ScannedFile:
        position = 0
        while opening := _OPENING.search(self._text, position):
            start, position = opening.span()
            if opening[0][0] == "<":
                position = self._comment(start, position)
            elif (fence := FENCE.match(self._text, start)) and (marks := self._marks_before(start)):
                position = (
                    self._nested_fence(fence, marks[0]) if marks[0].strip(BLANK) else self._fence(fence)
                )
            elif code := _CODE.match(self._text, start):
                position = code.end()
        self._scanned.text = "".join(self._kept) + self._text[self._copied :]
        return self._scanned

    def _comment(self, start: int, inside: int) -> int:
        edge = _COMMENT_EDGE.search(self._text, inside)
        if edge is None or edge[1]:
            self._report(start, inside, message("syntax.open-comment"))
            return self._hide(start, self._end_of_line(start))
        if allow := _ALLOW.match(self._text, inside, edge.start()):
            for code in re.compile(r"[^\s,]+").finditer(self._text, allow.end(), edge.start()):
                self._scanned.allowances.append(
                    Snippet(code[0], self._cursor.span(code.start(), len(code[0])))
                )
        return self._hide(start, edge.end())

    def _fence(self, fence: re.Match[str]) -> int:
        marker = fence[1]
        end = self._end_of_line(fence.start())
        while end < len(self._text) and marker[0] not in self._never_closed:
            start, end = end + 1, self._end_of_line(end + 1)
            line = self._text[start:end]
            if closes_fence(line, marker):
                self._scanned.fences.append(range(fence.start() + self._growth, end + self._growth))
                return end
            if fence[2] and line.strip(BLANK) == fence[0]:
                break
        else:
            self._never_closed.add(marker[0])
        fix = "syntax.open-fence-tildes" if marker[0] == "~" else "syntax.open-fence-backticks"
        self._report(*fence.span(), message("syntax.open-fence"), message(fix, count=len(marker)))
        rows = _ROWS.match(self._text, fence.start())
        return self._hide(fence.start(), rows.end() if rows else fence.end())

    def _nested_fence(self, fence: re.Match[str], marks: str) -> int:
        """One that opens after a `>` or a bullet ends with its quotation or item, at the latest."""
        end = self._end_of_line(fence.start())
        while below := (_QUOTED_LINE if ">" in marks else _INDENTED_LINE).match(self._text, end):
            end = below.end()
            if closes_fence(below[1], fence[1]):
                break
        self._scanned.fences.append(range(fence.start() + self._growth, end + self._growth))
        return end

    def _marks_before(self, offset: int) -> re.Match[str] | None:
        return CONTAINERS.fullmatch(self._text, self._text.rfind("\n", 0, offset) + 1, offset)

    def _end_of_line(self, offset: int) -> int:
        end = self._text.find("\n", offset)
        return len(self._text) if end < 0 else end

    def _hide(self, start: int, end: int) -> int:
        hidden = hide(self._text[start:end])
        self._kept += [self._text[self._copied : start], hidden]
        self._copied = end
        self._growth += len(hidden) - (end - start)
        return end

    def _report(self, start: int, end: int, cause: Message, fix: Message | None = None) -> None:
        self._diagnostics.append(Diagnostic("syntax", self._cursor.span(start, end - start), cause, fix))

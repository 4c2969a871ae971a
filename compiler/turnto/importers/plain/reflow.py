"""Joining the lines that a page's width broke."""

import re
from dataclasses import replace

from turnto.analysis.stock_phrases.foes import is_stat_line, is_table_row
from turnto.importers.plain.lines import Extras, Line, ends_sentence
from turnto.importers.plain.references import awaits_number, ends_with_reference

BULLET = re.compile(r"[•◦▪‣·●○■➢➤►→\uf0a7\uf0b7]\s*|[*–—-]\s+")

_WIDEST_PAGE = 140
_NUMBERED = re.compile(r"[0-9]{1,2}[.)]\s")
_WORD = re.compile(r"[^\W\d_]+")


class Reflow:
    def __init__(self, lines: list[Line], wrapped: bool) -> None:
        lengths = sorted(len(line.text) for line in lines if len(line.text) > 30)
        width = lengths[len(lengths) * 9 // 10] if lengths else 0
        cut_short = sum(len(line.text) > 0.7 * width and not ends_sentence(line.text) for line in lines)
        is_wrapped = wrapped and 0 < width <= _WIDEST_PAGE and 5 * cut_short >= len(lengths)
        self._width = width if is_wrapped else None
        spellings = {*" ".join(line.text for line in lines).split()}
        self._words = {*_WORD.findall(" ".join(spellings).lower())}

    def blocks(self, lines: list[Line]) -> list[Line]:
        groups: list[list[Line]] = []
        above: Line | None = None
        tail = ""
        for line in lines:
            if groups and (not line.text or (above and self._continues(above, tail, line))):
                groups[-1].append(line)
            else:
                groups.append([line])
                tail = ""
            if line.text:
                above, tail = line, f"{tail[-90:]} {line.text}"
        return [self._joined(group) for group in groups]

    def _continues(self, above: Line, tail: str, line: Line) -> bool:
        text = line.text
        if text[0] in "0123456789§#" and awaits_number(tail):
            return True
        if above.is_title or line.is_title or BULLET.match(text):
            return False
        if not ends_sentence(above.text) and text[0].islower() and not ends_with_reference(tail):
            return True
        new_page = line.page != above.page
        if self._width is None:
            return False
        # A page's end may have left only a blank line, in the middle of a sentence.
        is_cut = above.text[-1].islower() and len(above.text) >= 0.85 * self._width
        if line.after_gap and not (new_page or is_cut):
            return False
        if is_stat_line(text) or is_stat_line(above.text) or is_table_row(above.text):
            return False
        if "    " in above.text and ends_with_reference(tail):
            return False  # Choices set in two columns fill the line without being wrapped.
        next_word = text.partition(" ")[0]
        if ends_sentence(above.text):
            return (
                not new_page
                and not _NUMBERED.match(text)
                and len(above.text) + len(next_word) >= 0.93 * self._width
            )
        return len(above.text) + len(next_word) >= 0.7 * self._width

    def _joined(self, group: list[Line]) -> Line:
        written = [line for line in group if line.text]
        texts: list[str] = []
        looks: list[bytes] = []
        for line, below in zip(written, [*written[1:], None], strict=False):
            text = self._ending(line.text, below.text) if below else line.text
            texts.append(text)
            looks.append(line.looks.ljust(len(text), b"\0")[: len(text)])
        extras = Extras()
        for line in group:
            if line.extras:
                extras.add(line.extras)
        return replace(group[0], text="".join(texts), looks=b"".join(looks), extras=extras)

    def _ending(self, text: str, below: str) -> str:
        """A hyphen at a line's end goes if the book spells the word without one elsewhere."""
        if text.endswith("\xad"):
            return text[:-1]
        if not (text.endswith("-") and text[-2:-1].isalpha() and below[0].isalpha()):
            return f"{text} "
        halves = _WORD.findall(text[-40:])[-1] + _WORD.findall(below[:40])[0]
        return text[:-1] if halves.lower() in self._words else text

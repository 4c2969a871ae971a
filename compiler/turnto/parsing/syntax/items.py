"""Where a block starts, and which lines belong to a paragraph of text or to a list item."""

import re
from typing import NamedTuple

from turnto.parsing.syntax.context import Context
from turnto.parsing.syntax.headings import HASHES, says_the_end
from turnto.parsing.syntax.lines import BLANK, CODE, CONTAINERS, FENCE, Line, closes_fence
from turnto.parsing.syntax.references import ReferenceFinder
from turnto.parsing.syntax.vocabulary import DIRECTIVE, choice_word

RULE = re.compile(r"([-*_–—=])(?:[\s\0]*+\1){2,}+[\s\0]*+$")
DASHES = ("–", "—")

# Beside Markdown's markers: the bullets of word processors, and the dashes that they make of a hyphen.
_MARKER = re.compile(r"(?:[-*+–—]|[0-9]{1,9}[.)])(?=\s)|[•◦▪‣●○■·\uf0b7\uf0a7]|o(?=\t)|[-–](?=\[)")
_NO_TEXT = re.compile("|".join([RULE.pattern, FENCE.pattern, DIRECTIVE.pattern, HASHES.pattern, ">", "$"]))
_CHOICE_WORD = re.compile(rf"\\.|{CODE}|(?<![\w/])@(?P<word>[a-zA-Z]{{2,8}}+)(?![\w@-]|\.\w)")
_DIRECTIVE_AFTER_LABEL = re.compile(r"[:：][*_\s]*+@[a-zA-Z]")
_CLOSERS = BLANK + "*_\"'”’»)"


class Item(NamedTuple):
    marker: str
    line: Line
    """As typed, from the marker on."""
    lines: list[Line]
    """Its content, from what follows the marker."""
    end: int
    """The index of the first line after it."""


def marker_of(line: Line) -> str | None:
    marker = _MARKER.match(line.text)
    return marker[0] if marker and not RULE.match(line.text) else None


def choice_words(line: Line) -> list[re.Match[str]]:
    """Each `@if`, `@needs` and `@once` of the line, or a misspelling of one, outside code."""
    if "@" not in line.text:
        return []
    return [each for each in _CHOICE_WORD.finditer(line.text) if each["word"] and choice_word(each["word"])]


def next_filled(lines: list[Line], index: int) -> int:
    while index < len(lines) and not lines[index].text:
        index += 1
    return index


def item_at(lines: list[Line], index: int, context: Context) -> Item | None:
    marker = marker_of(lines[index]) if index < len(lines) else None
    if marker is None:
        return None
    first = lines[index]
    content = [first.after(len(marker))]
    end = index + 1
    fence = _fence_after(first, None)
    while (following := next_filled(lines, end)) < len(lines):
        line = lines[following]
        # The rows of a board are often left at the margin.
        is_inside = line.indent > first.indent or (fence is not None and fence.start() == 0)
        if not is_inside and not (following == end and _runs_on(content[-1], line, context)):
            break
        fence = _fence_after(line, fence)
        content += lines[end : following + 1]
        end = following + 1
    return Item(marker, first, content, end)


def _fence_after(line: Line, fence: re.Match[str] | None) -> re.Match[str] | None:
    """The opening of the fence that is still open below this line."""
    if fence is not None:
        return None if closes_fence(line.text.lstrip("> "), fence[1]) else fence
    if "```" not in line.text and "~~~" not in line.text:
        return None
    marks = CONTAINERS.match(line.text)
    return FENCE.match(line.text, marks.end() if marks else 0)


def is_text(line: Line) -> bool:
    return not _NO_TEXT.match(line.text)


def starts_a_block(line: Line, above: Line, phrasebook: ReferenceFinder | None) -> bool:
    if not is_text(line):
        return True
    marker = marker_of(line)
    if marker is None:
        return says_the_end(line.text) and _ends_a_sentence(above)
    if marker[0].isdigit():  # A wrapped sentence may put its last word, a number, at the start of a line.
        in_a_list = marker[:-1] == "1" or _ends_a_sentence(above, ":") or marker_of(above) is not None
        leaves_a_block = line.indent < above.indent or above.text[0] in ">|"
        return (in_a_list or leaves_a_block) and not _splits_a_reference(above, marker, phrasebook)
    return marker not in DASHES or not above.text.rstrip(BLANK)[-1:].isalpha() or "](" in line.text


def _runs_on(above: Line, line: Line, context: Context) -> bool:
    """Whether an unindented line goes on with the item above, which stopped in mid-sentence or in a link."""
    marker = marker_of(line)
    if (marker and not marker[0].isdigit()) or not is_text(above) or not is_text(line):
        return False
    if choice_words(above) or _DIRECTIVE_AFTER_LABEL.search(above.text):
        return False
    if marker:
        return _splits_a_reference(above, marker, context.conventions.phrasebook)
    text = above.text.rstrip(BLANK)
    if text.rfind("[") > text.rfind("]") or text.rfind("](") > text.rfind(")"):
        return True
    if _ends_a_sentence(above) or says_the_end(line.text) or line.text[0] == "|":
        return False
    ends_with_an_exit = text.endswith((")", "]")) or text.rstrip(_CLOSERS)[-1:].isdigit()
    return not ends_with_an_exit or line.text[0].islower()


def _ends_a_sentence(line: Line, also: str = "") -> bool:
    return line.text.rstrip(_CLOSERS).endswith(tuple(".!?…" + also))


def _splits_a_reference(above: Line, marker: str, phrasebook: ReferenceFinder | None) -> bool:
    tail = above.text[-100:]
    return phrasebook is not None and any(
        each.end > len(tail) for each in phrasebook.find(f"{tail} {marker}")
    )

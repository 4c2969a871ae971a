"""The lines of a manuscript, from a text file or from Word."""

import re
from dataclasses import dataclass, field

from turnto.importers.markdown import printable
from turnto.messages import Message

ITALIC, BOLD, LINKED = 1, 2, 4

# pdftotext drops the hyphen of a "rendez-vous" that a line's end has cut.
_LOST_HYPHEN = re.compile(r"\brendez(?=vous\s(?:au|alors|donc|ensuite|dans|plutôt)\b)", re.I)
# It also glues a paragraph's number to the end of the line above: "rendez-vous au 3.2".
_GLUED_NUMBER = re.compile(r"(?:(?:[^\W\d]{2}|[)»])\s?[.!?]|\b(?:au|to)\s[0-9]{1,4}\.\)?)([0-9]{1,4})\Z")
_SENTENCE_END = re.compile(r"[.!?…:][\s\"'”’»)\]]{0,4}\Z")


@dataclass(slots=True)
class Extras:
    """What comes with a line, beside its words."""

    notes: list[tuple[Message, str]] = field(default_factory=list)
    """Each a reason, and what the original said."""
    pictures: list[tuple[str, str]] = field(default_factory=list)
    """Each a path and a description."""
    bookmarks: list[str] = field(default_factory=list)
    links: list[tuple[str, str]] = field(default_factory=list)
    """Each some words, and the bookmark that they lead to."""

    def add(self, other: "Extras") -> None:
        self.notes += other.notes
        self.pictures += other.pictures
        self.bookmarks += other.bookmarks
        self.links += other.links


@dataclass(slots=True, eq=False)
class Line:
    text: str
    """With no space at either end, and never empty unless the line only carries an aside."""
    number: int | None = None
    looks: bytes = b""
    """ITALIC, BOLD and LINKED for each character, or nothing if all is plain."""
    indent: int = 0
    page: int = 0
    after_gap: bool = False
    is_title: bool = False
    """Word shows it as a heading."""
    extras: Extras | None = None

    def note(self, reason: Message) -> None:
        self.extras = self.extras or Extras()
        self.extras.notes.append((reason, self.text))

    def set_aside(self, reason: Message) -> None:
        self.note(reason)
        self.text, self.looks = "", b""

    def drop_start(self, length: int) -> None:
        self.text, self.looks = self.text[length:], self.looks[length:]


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text[-5:]) is not None


def lines_of(text: str) -> list[Line]:
    text = _LOST_HYPHEN.sub(r"\g<0>-", text)
    lines: list[Line] = []
    page, after_gap = 0, True
    for number, typed in enumerate(text.split("\n"), 1):
        for index, part in enumerate(typed.split("\f")):
            page += index > 0
            spaced = printable(part).replace("\u200b", "").replace("\t", "    ")
            words = spaced.strip()
            if words:
                indent = len(spaced) - len(spaced.lstrip())
                above = lines[-1].text[-20:] if lines else ""
                glued = words[-1].isdigit() and _GLUED_NUMBER.search(f"{above} {words[-20:]}")
                lines.append(
                    Line(words.removesuffix(glued[1] if glued else ""), number, b"", indent, page, after_gap)
                )
                if glued:
                    lines.append(Line(glued[1], number, page=page))
            after_gap = not words
    return lines

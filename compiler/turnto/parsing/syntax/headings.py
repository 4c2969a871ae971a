"""Headings, and the id that each way of typing one gives."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from turnto.core import limits
from turnto.parsing.ids import paragraph_id, slug
from turnto.parsing.source import Span
from turnto.parsing.syntax.comments import OffsetLocator, ScannedFile
from turnto.parsing.syntax.lines import BLANK, HIDDEN, UNPRINTABLE

HASHES = re.compile(r"#{2,6}+(?!#)|#(?=\s)")
_CANDIDATE = re.compile(
    rf"\n[{BLANK}]*+(?:(#{{2,6}}+(?!#)|#(?=\s))([^\n]*)|(-{{3,}}+|={{3,}}+)[{BLANK}]*+$)", re.M
)
_OWN_ID = re.compile(r"\{\s*+#([^\s{}]++)\s*+\}")
_MARKUP = re.compile(
    r"</?[a-zA-Z][^<>]*+>|(?<=\])\([^()]*+\)|[*`\[\]\0\\]|(?<![^\W_])_++|(?<!_)_++(?![^\W_])"
)
_NUMBERED = re.compile(
    r"""[-–—(\s]*+ (?i: (?:section|paragraphe?|para\.?|passage|entry|page|n[o°º]\.?) \s*+ ){0,2} [§\#]? \s*+
    0* (?P<number>[0-9]{1,18}) (?![0-9])
    (?: [-–—.:)\s]*+ $ | \s*+ (?:[.:)]++|[-–—]++) (?![0-9]) [-–—\s]*+ (?P<title>.+) | \s++ (?P<bare>.+) )""",
    re.VERBOSE,
)
_JUST_A_NUMBER = re.compile(r" *+([1-9][0-9]{0,17})")
_THE_END = re.compile(r"[\W_]*+(?:the\s++end|fin)[\W_]*+", re.IGNORECASE)
_BYLINE = re.compile(r"(?i:(?:written |écrit )?(?:by|par)) (.+)")
_HYPHENS = re.compile("--+")
_LONGEST = 1000


class Name(NamedTuple):
    id: str
    title: str
    words: str
    """The whole heading as plain text."""
    number: str
    aliases: tuple[str, ...]
    """Other slugs that find it."""
    start: int
    length: int
    """Where the id stands in what was typed."""


@dataclass(slots=True)
class Heading:
    level: int
    name: Name
    span: Span
    start: int
    end: int
    """The offsets of its first line's start and its last line's end."""
    doubtful: bool = False
    """Words with `---` under them, which may as well be a sentence and a rule."""
    stands_in: bool = False
    """Its id is not typed in the text: it comes from the file's name."""


def find_headings(scanned: ScannedFile) -> Iterator[Heading]:
    text = scanned.text
    cursor = OffsetLocator(scanned.file, text)
    taken = -1
    # With a line break put in front, a match starts at the very offset of its line in the real text.
    for match in _CANDIDATE.finditer("\n" + text):
        start, end = match.start(), match.end() - 1
        if scanned.is_fenced(start):
            continue
        if match[1]:
            level, typed, offset, doubtful = len(match[1]), match[2], match.start(2) - 1, False
        else:
            above = max(start - 1, 0)
            start = offset = text.rfind("\n", 0, above) + 1
            level, typed = (1 if match[3][0] == "=" else 2), text[start:above]
            if start <= taken or not _can_be_underlined(typed):
                continue
            doubtful = level == 2 and abs(len(typed.strip()) - len(match[3])) > 1
        name = read_name(typed[:_LONGEST])
        if name.number and not name.title:
            doubtful = False
        taken = end
        yield Heading(level, name, cursor.span(offset + name.start, name.length), start, end, doubtful)


def _can_be_underlined(typed: str) -> bool:
    text = typed.strip(BLANK)
    if not text or len(text) > 100 or text.startswith(("@", ">", "|", "```", "~~~")) or "](" in text:
        return False
    name = read_name(typed)
    if name.number and not name.title:
        return True
    return bool(name.id) and not (text[:2] in ("- ", "* ") or name.words[-1] in ".,;:…" or says_the_end(text))


def says_the_end(text: str) -> bool:
    return len(text) < _LONGEST and _THE_END.fullmatch(_MARKUP.sub("", text)) is not None


def named_after(file: str, id_: str) -> Heading:
    """Stands in for the heading of a paragraph that has none."""
    return Heading(0, Name(id_, "", "", "", (), 0, 0), Span(file, 1, 1, 0), 0, 0, stands_in=True)


def author_named(heading: Heading) -> str:
    """Empty unless it is a byline, such as "by A. Writer"."""
    byline = _BYLINE.fullmatch(heading.name.words)
    return byline[1] if byline and byline[1][0].isupper() else ""


def without_own_id(typed: str) -> str:
    """A heading's words, without `{#id}` or closing hashes."""
    text = _OWN_ID.sub(lambda own: HIDDEN * len(own[0]), typed).rstrip(BLANK)
    opened = text.rstrip("#")
    return opened.rstrip(BLANK) if opened[-1:] in BLANK or opened[-1].isdigit() else text


@lru_cache(maxsize=2 * limits.PARAGRAPHS)
def read_name(typed: str) -> Name:
    if plain := _JUST_A_NUMBER.fullmatch(typed):
        return Name(plain[1], "", plain[1], plain[1], (plain[1],), plain.start(1), len(plain[1]))
    shown = without_own_id(typed)
    words = " ".join(UNPRINTABLE.sub("", html.unescape(_MARKUP.sub("", shown))).split())
    number, title = "", words
    place = (len(shown) - len(shown.lstrip(BLANK)), len(shown))
    numbered = _NUMBERED.fullmatch(words)
    if numbered and not (numbered["bare"] or "A")[0].islower():
        number = numbered["number"]
        title = (numbered["title"] or numbered["bare"] or "").rstrip("-–— ")
        if digits := re.search("[0-9]+", _MARKUP.sub(lambda markup: " " * len(markup[0]), shown)):
            place = digits.span()
    names = [number, slug(words)]
    if own := _OWN_ID.search(typed):
        names.insert(0, paragraph_id(own[1]))
        place = own.span(1)
    id_, *aliases = [name for name in names if name] or [""]
    # A space beside "?" or an emoji leaves a hyphen on GitHub, which other editors and most people leave out.
    tidy = _HYPHENS.sub("-", slug(words).replace("\ufe0f", "")).strip("-")
    if tidy and tidy not in names:
        aliases.append(tidy)
    return Name(id_, title, words, number, tuple(aliases), place[0], max(place[1] - place[0], 1))

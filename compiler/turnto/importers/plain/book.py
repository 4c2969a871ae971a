"""From a manuscript's lines to paragraphs, choices and references."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from turnto.analysis.stock_phrases.blocks import Block
from turnto.core import limits
from turnto.importers.body import Body
from turnto.importers.draft import Draft, Paragraph
from turnto.importers.markdown import one_line
from turnto.importers.picks.combat_table import take_combat_table
from turnto.importers.plain.columns import join_figures
from turnto.importers.plain.exit_rows import with_rows_as_choices
from turnto.importers.plain.lines import BOLD, ITALIC, LINKED, Extras, Line
from turnto.importers.plain.lost_headings import lost_headings, without_repeats
from turnto.importers.plain.numbering import find_headings
from turnto.importers.plain.pages import set_furniture_aside, set_strays_aside
from turnto.importers.plain.references import (
    ends_with_reference,
    guesses,
    house_style,
    is_garbled,
    is_puzzle,
    is_way_back,
    label_id,
    mentions,
)
from turnto.importers.plain.reflow import BULLET, Reflow
from turnto.importers.refusal import CannotImport, within
from turnto.messages import message, speaking, spoken

_LONGEST_CHOICE = 160
_LONGEST_TITLE = 60
_FEWEST_PAGES = 3
_TITLE = re.compile(
    r"(?P<title>.{1,60}?)(?:(?:\n| {2,})(?:[Bb]y|[Pp]ar) (?P<author>.{1,60}))?(?<![.,])\n(?![a-z])"
)
_PERSON = re.compile(r"(?!(?:The|Les?|La|An?|Une?) )[A-ZÀ-Þ][a-zà-ÿ-]+(?: [A-Z]\.)? [A-ZÀ-Þ][a-zà-ÿ-]+")
_TITLE_WITH_ARTICLE = re.compile(r"(?:(?:The|Les?|La) |L['’])[A-ZÀ-Þ].{1,50}(?<![.,:])")
_COMMON_WORDS = {
    "": "you the to and of is",
    "fr": "vous le au et est une dans les rendez-vous",
    "it": "il di che è vai per non sei hai nel",
    "es": "el que y los pasa una por las con ve",
    "de": "du der die und das weiter bei ist zu ein",
}


@dataclass
class _Targets:
    ids: set[str]
    bookmarks: dict[str, str]
    bare: re.Pattern[str] | None
    """The book's own form of a reference with no phrase."""


class _Reference(NamedTuple):
    start: int
    end: int
    target: str
    typed: bool = False
    """The book's reader will find it without a link."""


def draft_from(lines: list[Line], wrapped: bool) -> Draft:
    """`wrapped` is false where a line is known to be a whole block of text, as in Word."""
    combat_table = take_combat_table(lines)
    set_furniture_aside(lines)
    join_figures(lines)
    lines = with_rows_as_choices(lines)
    headings, strays = find_headings(lines)
    if not headings:
        raise CannotImport(message("import.no-number"))
    headings = sorted([*headings, *lost_headings(lines, headings)], key=lambda it: it.index)
    opened = {lines[it.index] for it in headings}
    strays = without_repeats([it for it in strays if it not in opened], lines, headings)
    within(len(headings), limits.PARAGRAPHS, "paragraphs")
    ids = {heading.id for heading in headings}
    bare = house_style([line.text for line in lines], ids)
    if bare is None or len(strays) >= _FEWEST_PAGES:
        set_strays_aside(strays, lines, paged=wrapped)
    reflow = Reflow(lines, wrapped)
    ends = [heading.index for heading in headings[1:]] + [len(lines)]
    bookmarks = {
        name: heading.id
        for heading, end in zip(headings, ends, strict=True)
        for line in lines[heading.index : end]
        for name in (line.extras.bookmarks if line.extras else ())
    }
    targets = _Targets(ids, bookmarks, bare)
    title, author = _take_title(lines[: headings[0].index])
    draft = Draft({"title": title, "author": author, "language": _language(lines)})
    if "1" not in ids:
        draft.front["start"] = headings[0].id
    for block in reflow.blocks(lines[: headings[0].index]):
        _write(block, draft.introduction, None)
    for heading, end in zip(headings, ends, strict=True):
        paragraph = Paragraph(heading.id)
        first = lines[heading.index]
        first.drop_start(heading.length)
        if first.is_title and len(first.text) <= _LONGEST_TITLE and not mentions(first.text):
            paragraph.title = first.text
            first.drop_start(len(first.text))
        first.is_title = False
        for block in reflow.blocks(lines[heading.index : end]):
            _write(block, paragraph.body, targets)
        draft.paragraphs.append(paragraph)
    if combat_table:
        draft.combat_table, page = combat_table, Body()
        page.add(Block("text", combat_table))
        with speaking(spoken(str(draft.front["language"])) or "en"):
            draft.pages.append((str(message("picks.table")), page))
    return draft


def _take_title(introduction: list[Line]) -> tuple[str, str]:
    """The title and the author, if the book opens with them."""
    written = [line for line in introduction if line.text][:2]
    if written[1:] and _PERSON.fullmatch(written[0].text) and _TITLE_WITH_ARTICLE.fullmatch(written[1].text):
        author, title = (line.text for line in written)
        for line in written:
            line.drop_start(len(line.text))
        return title, author
    opening = _TITLE.match("".join(f"{line.text[:200]}\n" for line in written))
    if opening is None:
        return "", ""
    for line in written[: opening[0].count("\n")]:
        line.drop_start(len(line.text))
    return one_line(opening["title"]), one_line(opening["author"] or "")


def _language(lines: list[Line]) -> str:
    words = Counter(word for line in lines[:2000] for word in line.text.lower().split())
    return max(_COMMON_WORDS, key=lambda tag: sum(words[word] for word in _COMMON_WORDS[tag].split()))


def _write(block: Line, body: Body, targets: _Targets | None) -> None:
    """There are no `targets` for the introduction, which has no exits."""
    body.source_line = block.number
    within(len(block.text), limits.BLOCK_CHARACTERS, "block", block.number)
    extras = block.extras or Extras()
    for reason, source in extras.notes:
        body.note(reason, source)
    for path, description in extras.pictures:
        body.picture(path, description)
    references = _references(block, targets, body) if targets else []
    if block.is_title and not references:
        body.subheading(block.text)
        return
    bullet = BULLET.match(block.text)
    is_short = bool(body.last_words) and len(block.text) <= _LONGEST_CHOICE
    is_choice = len(references) == 1 and (
        bullet is not None
        or (is_short and (references[0].end == len(block.text) or ends_with_reference(block.text)))
    )
    is_item = is_choice or (bullet is not None and not references and block.text[0] not in "–—-")
    position = bullet.end() if bullet and is_item else 0
    for start, end, target, typed in references:
        _say(block, position, start, body)
        label, position = block.text[max(start, position) : end], end
        if targets and target not in targets.ids:
            target = body.missing(target, label)
        if typed:
            body.write(label)
            body.has_exit = True
        else:
            body.link(label, target)
    _say(block, position, len(block.text), body)
    if targets and is_way_back(block.text):
        body.note_way_back()
    elif targets and is_puzzle(block.text):
        body.note_puzzle()
    elif targets and not references and is_garbled(block.text):
        body.note(message("import.garbled-reference"), block.text[-60:])
        body.lost_exit = True
    body.end_line("-" if is_item else "")


def _references(block: Line, targets: _Targets, body: Body) -> list[_Reference]:
    text, looks = block.text, block.looks
    found: dict[int, _Reference] = {}
    for start, end, phrase_start in mentions(text):
        typed = phrase_start is not None and len(set(looks[phrase_start:end])) <= 1
        found[start] = _Reference(start, end, label_id(text[start:end]), typed)
    for guess in (_Reference(*it) for it in guesses(text, bool(found))):
        if guess.target in targets.ids:
            found.setdefault(guess.start, guess)
    for number in targets.bare.finditer(text) if targets.bare else ():
        found.setdefault(number.start(1), _Reference(*number.span(1), label_id(number[1])))
    for number in re.finditer(r"\b[0-9]{1,5}\b", text) if any(looks) else ():
        if looks[number.start()] & LINKED and label_id(number[0]) in targets.ids:
            found.setdefault(number.start(), _Reference(*number.span(), label_id(number[0])))
    end = 0
    for words, bookmark in block.extras.links if block.extras else ():
        places = (it.start() for it in re.finditer(re.escape(words), text[end:]) if words)
        start = next((end + it for it in places if looks[end + it] & LINKED), -1)
        if start < 0:
            continue
        end = start + len(words)
        inside = [found[it] for it in range(start, end) if it in found]
        target = targets.bookmarks.get(bookmark)
        if not inside and not any(it.start < start < it.end for it in found.values()):
            found[start] = _Reference(start, end, target or bookmark)
        elif target and any(it.target != target for it in inside):
            body.note(message("import.link-disagrees", paragraph=target), words)
    return sorted(found.values())


def _say(block: Line, start: int, end: int, body: Body) -> None:
    for look, characters in groupby(block.looks[start:end]):
        length = len(list(characters))
        body.italic, body.bold = bool(look & ITALIC), bool(look & BOLD)
        body.write(block.text[start : start + length])
        start += length
    body.italic = body.bold = False

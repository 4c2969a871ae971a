"""Cuts a book at the headings of one level, which it finds from the start or from what the links lead to."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from turnto.graphs import distances
from turnto.parsing.syntax.comments import ScannedFile
from turnto.parsing.syntax.files import is_a_readme
from turnto.parsing.syntax.headings import Heading, author_named, named_after, says_the_end
from turnto.parsing.syntax.parts import HeadedFile, Outline, Part, cut, is_among, is_blank
from turnto.parsing.syntax.pointers import pointed_at

_DIRECTIVE = re.compile(r"^[^\S\n]*+@\w", re.MULTILINE)


class Outliner:
    def __init__(self, files: list[HeadedFile], start: str, entries: set[str]) -> None:
        """`start` is the id that the front matter asks for, and `entries` are all the ids that it names."""
        self._texts = [scanned.text for scanned, _ in files]
        self._start = start
        self._entries = entries
        self.files = [(scanned, list(filter(self._is_meant, headings))) for scanned, headings in files]
        self._headings = [heading for _, headings in self.files for heading in headings]

    def outline(self) -> Outline:
        if start := self._start_heading():
            parts = self._parts(start.level)
            prologue = self._prologue(parts, start) if start.name.number else set()
            outline = _sorted_out(parts, start.level, prologue)
            outline.start = start
            return outline
        level = self._level()
        parts = self._parts(level)
        outline = _sorted_out(parts, level, self._title_page(parts, level))
        self._play_the_opening(outline)
        if outline.paragraphs and level == 1 and len(self.files) == 1:
            first = outline.paragraphs[0][0]
            outline.title = "" if self.is_aimed_at(first) or level == self._usual_level else first.name.title
        return outline

    @cached_property
    def wanted(self) -> set[str]:
        """Every id that something may lead to."""
        return self._entries | pointed_at(self._texts)

    def is_aimed_at(self, heading: Heading) -> bool:
        """A number counts, since "turn to 12" is no link yet."""
        return bool(heading.name.number) or is_among(heading, self.wanted)

    def _is_meant(self, heading: Heading) -> bool:
        return not heading.doubtful or is_among(heading, self.wanted)

    def _start_heading(self) -> Heading | None:
        """Where "# 1. The forest" and "## 1" both fit, the paragraphs are those of which there are more."""
        per_level = Counter(heading.level for heading in self._headings)
        for id_ in filter(None, (self._start, "1", "start")):
            if fitting := [heading for heading in self._headings if is_among(heading, {id_})]:
                return max(fitting, key=lambda heading: per_level[heading.level])
        return None

    @cached_property
    def _usual_level(self) -> int:
        levels = [heading.level for heading in self._headings]
        return 2 if 2 in levels or not levels else levels[0]

    def _level(self) -> int:
        """The usual level if there is a story at it, else the one that most links lead to."""
        usual = self._usual_level
        aimed_at = Counter(heading.level for heading in self._headings if self.is_aimed_at(heading))
        likeliest = max(aimed_at, key=lambda level: (aimed_at[level], level == usual), default=usual)
        if likeliest == usual:
            return usual
        parts = [part for part in self._parts(usual) if part.heading and part.heading.level == usual]
        inside = pointed_at(part.text for part in parts)
        goes_on = any(part.heading and is_among(part.heading, inside) for part in parts[1:])
        ends = any(plays(part) for part in parts if not any(map(self.is_aimed_at, part.subheadings)))
        return usual if goes_on or ends else likeliest

    def _parts(self, level: int) -> list[Part]:
        return [part for scanned, headings in self.files for part in self._cut(scanned, headings, level)]

    def _cut(self, scanned: ScannedFile, headings: list[Heading], level: int) -> Iterator[Part]:
        ends = [heading.start for heading in headings[1:]] + [len(scanned.text)]
        last_lines = {
            heading.start
            for heading, end in zip(headings, ends, strict=False)
            if self._is_a_last_line(heading, scanned.text, end)
        }
        if self._is_about_the_book(scanned.file, headings, level):
            return cut(scanned, headings, lambda heading: heading is headings[0] and heading.level < level)
        return cut(scanned, headings, lambda each: each.level <= level and each.start not in last_lines)

    def _is_about_the_book(self, file: str, headings: list[Heading], level: int) -> bool:
        """Whether this is a README beside the story, whose "## Install" is no paragraph."""
        if not is_a_readme(file) or not headings or len(self.files) == 1:
            return False
        return headings[0].level != level and not any(map(self.is_aimed_at, headings))

    def _is_a_last_line(self, heading: Heading, text: str, end: int) -> bool:
        """Whether this is "# The End" in large type, with nothing under it and no link to it."""
        if heading.name.number or not says_the_end(heading.name.words):
            return False
        return is_blank(text[heading.end : end]) and not is_among(heading, self.wanted)

    def _prologue(self, parts: list[Part], start: Heading) -> set[Part]:
        """The unnumbered parts above the start that no paragraph links to."""
        paragraphs = _at_level(parts, start.level)
        at = next(index for index, (heading, _) in enumerate(paragraphs) if heading is start)
        above = [(heading, part) for heading, part in paragraphs[:at] if not heading.name.number]
        if not above:
            return set()
        unlinked = {part for _, part in above}
        story = [part for _, part in paragraphs if part not in unlinked]
        return unlinked - _reached(self._entries | pointed_at(part.text for part in story), above)

    def _title_page(self, parts: list[Part], level: int) -> set[Part]:
        """A title or a byline at the paragraphs' own level, if it is no step of the story below it."""
        paragraphs = _at_level(parts, level)
        if len(paragraphs) < 2:
            return set()
        heading, part = paragraphs[0]
        is_a_title = level == 1 and len(self.files) == 1
        if not (is_a_title or author_named(heading)) or self.is_aimed_at(heading) or plays(part):
            return set()
        onward = pointed_at([part.text])
        if any(is_among(other, onward) for other, _ in paragraphs) or ".md" in part.text:
            return set()
        return {part} if any(is_among(other, self.wanted) for other, _ in paragraphs) else set()

    def _play_the_opening(self, outline: Outline) -> None:
        """Makes a paragraph of the text under the title, where its links are the only way into the story."""
        opening = next((part for part in reversed(outline.introduction) if not part.is_blank), None)
        if opening is None or any(heading.name.number for heading, _ in outline.paragraphs):
            return
        asked = pointed_at([opening.text])
        offered = {part for heading, part in outline.paragraphs if is_among(heading, asked)}
        if not offered or len(self.files) > 1:
            return
        reached = _reached({outline.paragraphs[0][0].name.id} | self._entries, outline.paragraphs)
        is_a_table_of_contents = len(offered) == len(outline.paragraphs) and len(reached) > 1
        if not offered <= reached and not is_a_table_of_contents:
            outline.introduction.remove(opening)
            opening.heading = opening.heading or named_after(opening.file, "start")
            outline.paragraphs.insert(0, (opening.heading, opening))
            outline.title = opening.heading.name.title


def plays(part: Part) -> bool:
    """Whether it has a directive or an ending, which only a paragraph can."""
    return part.says_the_end or _DIRECTIVE.search(part.text) is not None


def _at_level(parts: list[Part], level: int) -> list[tuple[Heading, Part]]:
    return [(part.heading, part) for part in parts if part.heading and part.heading.level == level]


def _sorted_out(parts: list[Part], level: int, prologue: set[Part]) -> Outline:
    outline = Outline()
    for part in parts:
        if part.heading and part.heading.level == level and part not in prologue:
            outline.paragraphs.append((part.heading, part))
        elif not outline.paragraphs or part in prologue:
            outline.introduction.append(part)
        elif not part.is_blank:
            outline.pages.append(part)
    return outline


def _reached(ids: set[str], paragraphs: Iterable[tuple[Heading, Part]]) -> set[Part]:
    """Those of the paragraphs that have one of these ids, and all that they lead to in turn."""
    by_name = {name: part for each, part in paragraphs for name in (each.name.id, *each.name.aliases)}

    def named(names: set[str]) -> list[Part]:
        return [by_name[name] for name in names if name in by_name]

    return set(distances(named(ids), lambda part: named(pointed_at([part.text]))))

"""Books that keep each scene in a file of its own, and link one file to the next."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import PurePosixPath

from turnto.graphs import distances
from turnto.parsing.ids import paragraph_id, slug
from turnto.parsing.syntax.comments import ScannedFile
from turnto.parsing.syntax.files import is_a_readme
from turnto.parsing.syntax.headings import Heading, named_after
from turnto.parsing.syntax.outline import Outliner, plays
from turnto.parsing.syntax.parts import Outline, Part, cut, is_among, is_blank
from turnto.parsing.syntax.pointers import composed, linked_files, pointed_at

_A_START = re.compile(r"[_0-]*+(?:start(?:[_-]here)?|index|intro(?:duction)?|begin|d[eé]but|readme)|1")
_ABOUT_THE_PROJECT = ("license", "licence", "contributing", "changelog", "code_of_conduct")
_MOST_STARTS_TRIED = 200


def file_id(file: str) -> str:
    """A file's name as an id. That of `cave/README.md` is `cave`."""
    path = PurePosixPath(file)
    is_its_folder = (is_a_readme(file) or path.stem == "index") and path.parent.name
    return paragraph_id((path.parent.name if is_its_folder else path.stem).replace("#", "")).strip("-_")


class SceneFiles:
    def __init__(self, outliner: Outliner, start_file: str, main_file: str) -> None:
        """`start_file` comes from the front matter. `main_file` is `book.md`, or the one file given."""
        self._outliner = outliner
        self._files = {composed(scanned.file): (scanned, headings) for scanned, headings in outliner.files}
        self._start_file = start_file
        self._main_file = composed(main_file)

    def outline(self, by_headings: Outline) -> Outline:
        """The book with a paragraph for each file, unless its headings already give the whole story."""
        if len(self._files) == 1 or self._has_chapters(by_headings):
            return by_headings
        by_headings.by_file = True
        if self._is_whole(by_headings):
            if by_headings.start is None and by_headings.paragraphs:
                by_headings.possible_starts = self._starts if self._linked else []
            return by_headings
        return self._as_scenes()

    @cached_property
    def _links(self) -> dict[str, set[str]]:
        by_id = {file_id(file): file for file in self._files}
        return {
            file: linked_files(scanned, self._files)
            | {by_id[id_] for id_ in pointed_at([scanned.text]) if id_ in by_id} - {file}
            for file, (scanned, _) in self._files.items()
        }

    @cached_property
    def _linked(self) -> set[str]:
        """A file named by a number counts, since "turn to 12" is no link yet."""
        numbered = {file for file in self._files if file_id(file).isdigit()}
        return numbered.union(*self._links.values(), {self._start_file} & self._files.keys())

    def _has_chapters(self, outline: Outline) -> bool:
        """Whether readers are sent to headings inside files, at least as often as to files."""
        aimed_at = [part.file for heading, part in outline.paragraphs if self._outliner.is_aimed_at(heading)]
        firsts = {part.file: heading for heading, part in reversed(outline.paragraphs)}
        inner = [
            part.file
            for heading, part in outline.paragraphs
            if heading is not firsts[part.file] and self._outliner.is_aimed_at(heading)
        ]
        return bool(inner) and (self._main_file in inner or len(aimed_at) >= len(self._left_out(outline)))

    def _left_out(self, outline: Outline) -> list[Part]:
        """The text at the top of linked files that is in no paragraph."""
        outside = [part for part in (*outline.introduction, *outline.pages) if not part.is_blank]
        begins = {part.file: part.first_line for _, part in reversed(outline.paragraphs)}
        tops = {
            part.file: part
            for part in reversed(outside)
            if part.first_line < begins.get(part.file, part.first_line + 1)
        }
        return [part for file, part in tops.items() if composed(file) in self._linked]

    def _is_whole(self, outline: Outline) -> bool:
        """Whether all that is left out reads as an introduction or as reference pages."""
        if not outline.paragraphs:
            return not self._linked
        if not self._linked:
            return True
        left_out = self._left_out(outline)
        story = {composed(part.file) for _, part in outline.paragraphs}
        from_the_story = set().union(*(self._links[file] for file in story))
        start = composed((outline.start or outline.paragraphs[0][0]).span.file)
        is_played = any(plays(part) for _, part in outline.paragraphs)
        if left_out and not is_played and len(story) == 1:
            return False
        if len(left_out) > len(story) and self._main_file not in story:
            return False
        for part in left_out:
            only_from_here = self._links[composed(part.file)] & story - from_the_story - {start}
            if part.says_the_end or only_from_here:
                return False
        ids = Counter(heading.name.id for heading, _ in outline.paragraphs)
        if any(count > 1 and not id_.isdigit() for id_, count in ids.items()):
            return False
        if self._start_file:
            return self._start_file in story and all(part.file != self._start_file for part in left_out)
        first = self._starts[0]
        only_leads_in = first not in story and self._links[first] <= {start}
        return first == start or (only_leads_in and first == next(iter(self._files))) or bool(outline.start)

    @cached_property
    def _starts(self) -> list[str]:
        """The files that the story may begin with: one, unless nothing tells them apart."""
        if self._start_file in self._files:
            return [self._start_file]
        leading_on = [file for file, links in self._links.items() if links or file_id(file) == "1"]
        if not leading_on or self._main_file in leading_on:
            return [next(iter(self._files))]
        top = min(file.count("/") for file in leading_on)
        highest = [file for file in leading_on if file.count("/") == top]
        named = [file for file in highest if _A_START.fullmatch(file_id(file))]
        entrances = [file for file in highest if file not in self._linked]
        reach = {
            file: len(self._reached(file)) for file in (named or entrances or highest)[:_MOST_STARTS_TRIED]
        }
        widest = [file for file, count in reach.items() if count == max(reach.values())]
        if not named and 2 * max(reach.values()) <= len(self._reached(*leading_on)):
            return [*widest, *(file for file in reach if file not in widest)]
        return widest

    def _reached(self, *files: str) -> set[str]:
        return set(distances(files, self._links.__getitem__))

    def _as_scenes(self) -> Outline:
        outline = Outline(by_file=True, possible_starts=self._starts)
        scenes: list[Part] = []
        for file, (scanned, headings) in self._files.items():
            parts = self._cut(scanned, headings)
            is_apart = file not in self._linked and file != self._starts[0]
            if is_apart and is_blank(scanned.text):
                continue
            if is_apart and file == self._main_file:
                outline.introduction += parts
            elif is_apart and file_id(file) in _ABOUT_THE_PROJECT:
                outline.pages += parts
            else:
                scenes += parts
        outline.paragraphs = list(_named(scenes))
        starts = (each for each, part in outline.paragraphs if composed(part.file) == self._starts[0])
        outline.start = next(starts, None)
        if outline.start and outline.start.level == 1 and not outline.start.name.number:
            outline.title = outline.start.name.title
        return outline

    @cached_property
    def _heading_counts(self) -> Counter[str]:
        return Counter(heading.name.id for _, headings in self._files.values() for heading in headings)

    def _cut(self, scanned: ScannedFile, headings: list[Heading]) -> list[Part]:
        """A file is one scene, but for the headings in it that a link leads to."""
        own = pointed_at([scanned.text]) if headings else set()

        def begins(heading: Heading) -> bool:
            if heading is headings[0] and is_blank(scanned.text[: heading.start]):
                return True
            is_unique = self._heading_counts[heading.name.id] == 1
            return is_among(heading, self._outliner.wanted if is_unique else own)

        top, *others = cut(scanned, headings, begins)
        return others if others and top.is_blank else [top, *others]


def _named(scenes: list[Part]) -> Iterator[tuple[Heading, Part]]:
    """Gives each scene the first id that no other could have: its heading's, its file's, or its path."""
    firsts = {part.file: part for part in reversed(scenes)}
    choices = [_possible_ids(part, firsts[part.file] is part) for part in scenes]
    counts = Counter(id_ for ids in choices for id_ in set(ids))
    taken: set[str] = set()
    for part, ids in zip(scenes, choices, strict=True):
        id_ = next((id_ for id_ in ids if counts[id_] == 1), ids[-1])
        while id_ in taken:
            id_ += "-2"
        taken.add(id_)
        heading = part.heading or named_after(part.file, id_)
        names = (heading.name.id, *heading.name.aliases)
        name = heading.name._replace(id=id_, aliases=names)
        part.heading = replace(heading, name=name, stands_in=heading.stands_in or id_ != heading.name.id)
        yield part.heading, part


def _possible_ids(part: Part, opens_its_file: bool) -> list[str]:
    own, of_the_file = part.heading.name.id if part.heading else "", file_id(part.file)
    path = slug(part.file[: -len(".md")].replace("/", "-")).strip("-_")
    if not opens_its_file:
        return [own, f"{path}-{own}"]
    ids = [of_the_file, own] if of_the_file.isdigit() else [own, of_the_file]
    return [id_ for id_ in (*ids, path) if id_[:1].isalnum()] or ["scene"]

"""A book on its way in, and its one layout as Markdown."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from ruamel.yaml import YAML

from turnto.analysis.stock_phrases.blocks import Block, spaced
from turnto.core import limits
from turnto.importers.body import Body, Note, NoteBlock
from turnto.importers.markdown import Run, could_be_the_start, line_of, one_line
from turnto.importers.refusal import CannotImport, within
from turnto.importers.source import Source
from turnto.messages import Message, message
from turnto.parsing.ids import paragraph_id, slug
from turnto.parsing.syntax.headings import read_name, says_the_end

Setting: TypeAlias = "bool | int | str | dict[str, Setting]"

_LONGEST_TITLE = 200


@dataclass
class Paragraph:
    id: str
    title: str = ""
    body: Body = field(default_factory=Body)
    ending: str | None = None
    """`@end death`, where the original says so."""

    def heading(self) -> str:
        """The simplest that gives this id."""
        words = line_of([Run(self.title[:_LONGEST_TITLE] or self.id)])
        if self.id.isdigit() and words != self.id and read_name(words).number != self.id:
            words = f"{self.id}. {words}"
        is_enough = read_name(words).id == self.id and not says_the_end(words)
        return f"## {words}" if is_enough else f"## {words} {{#{self.id}}}"


@dataclass(frozen=True)
class Imported:
    markdown: str
    paragraphs: int
    notes: list[tuple[int, Note]]
    """Each with its line in the Markdown."""
    source: Source
    directives: int
    has_unplayed_rules: bool
    """`--rules` was not given, and would help."""

    @property
    def files(self) -> dict[str, bytes]:
        """What goes beside the book, by its path from there."""
        return self.source.files

    def notes_by_reason(self) -> dict[Message, list[tuple[int, Note]]]:
        groups: dict[Message, list[tuple[int, Note]]] = {}
        for line, note in self.notes:
            groups.setdefault(note.reason, []).append((line, note))
        return groups


@dataclass(frozen=True)
class Rulebook:
    markdown: str
    conditions: dict[str, str]
    """From the folded name of each trait to `knows(id)`."""
    equipment: dict[str, str]
    """From the folded name of each item that a new hero is offered to its id."""
    outfit: list[str]
    """The words that tell what else a new hero has."""
    past_question: str = ""
    """The line that only a hero from earlier books comes to, if there are any."""
    guesses: list[str] = field(default_factory=list)
    """Its lines that hold a usual figure, as the book's own could not be read."""

    def with_past(self, lines: list[str]) -> "Rulebook":
        added = self.past_question + "".join(f"\n  {line}" for line in lines)
        return replace(self, markdown=self.markdown.replace(self.past_question, added, 1))


@dataclass
class Draft:
    front: dict[str, Setting] = field(default_factory=dict)
    introduction: Body = field(default_factory=Body)
    paragraphs: list[Paragraph] = field(default_factory=list)
    pages: list[tuple[str, Body]] = field(default_factory=list)
    leftovers: Body = field(default_factory=Body)
    """Notes that belong to no paragraph. They close the book."""
    states_rules_in_prose: bool = True
    """False for a story from a tool that played its rules."""
    rulebook: Rulebook | None = None
    """The rules that the original spells out, for `--rules auto`."""
    combat_table: str = ""
    """In Markdown, if a manuscript holds one."""

    def close(self) -> None:
        if not self.paragraphs:
            raise CannotImport(message("import.no-paragraph"))
        within(len(self.paragraphs), limits.PARAGRAPHS, "paragraphs")
        for _, body in self._parts():
            body.end_line()

    def finish(self, source: Source, has_unplayed_rules: bool) -> Imported:
        self._mark_endings()
        front = front_matter(self.front)
        chunks = [f"{front}\n" if front else ""]
        notes: list[tuple[int, Note]] = []
        line, directives = 1 + chunks[0].count("\n"), 0
        for block, text in spaced(self._blocks()):
            if isinstance(block, NoteBlock):
                notes.append((line + text.startswith("\n"), block.note))
            directives += block.kind == "directive" or " @needs " in block.markdown
            chunks.append(text)
            line += text.count("\n")
        markdown = "".join(chunks)
        within(len(markdown.encode()), limits.TEXT_BYTES, "markdown")
        return Imported(markdown, len(self.paragraphs), notes, source, directives, has_unplayed_rules)

    def _mark_endings(self) -> None:
        """A book that marks one ending must mark them all. One that marks none plays as it does on paper."""
        last = [paragraph for paragraph in self.paragraphs if not paragraph.body.has_exit]
        marked = [it for it in last if it.ending or says_the_end(it.body.last_words)]
        in_outcomes = (
            it for each in self.paragraphs for it in each.body.blocks if it.markdown == "@end death"
        )
        if marked or any(in_outcomes):
            start = self.front.get("start", "1")
            for paragraph in last:
                is_lost = paragraph.body.lost_exit or (paragraph.id == start and not paragraph.ending)
                if not is_lost or says_the_end(paragraph.body.last_words):
                    paragraph.body.directive(paragraph.ending or "@end")

    def _parts(self) -> list[tuple[Paragraph | str | None, Body]]:
        """Each with what heads it: its paragraph, or a page's title."""
        paragraphs = [(paragraph, paragraph.body) for paragraph in self.paragraphs]
        return [(None, self.introduction), *paragraphs, *self.pages, (None, self.leftovers)]

    def _blocks(self) -> Iterator[Block]:
        for head, body in self._parts():
            if head is not None:
                yield Block("text", _page_heading(head) if isinstance(head, str) else head.heading())
            yield from body.blocks


def front_matter(settings: dict[str, Setting]) -> str:
    given = {key: value for key, value in settings.items() if value not in ("", {})}
    if not given:
        return ""
    yaml, stream = YAML(), io.StringIO()
    yaml.width = limits.BLOCK_CHARACTERS
    yaml.dump(given, stream)
    return f"---\n{stream.getvalue()}---\n"


def _page_heading(title: str) -> str:
    words = line_of([Run(title[:_LONGEST_TITLE])])
    return f"# Appendix {words}".rstrip() if not words or could_be_the_start(words) else f"# {words}"


class Names:
    """Gives each of the original's names a spelling of its own, though two may differ only by case."""

    def __init__(self, separator: str = "-", reserved: frozenset[str] = frozenset()) -> None:
        self._separator = separator
        self._uses = dict.fromkeys(reserved, 1)

    def claim(self, wanted: str) -> str:
        name, key = wanted, wanted.casefold()
        while name.casefold() in self._uses:
            self._uses[key] += 1
            name = f"{wanted}{self._separator}{self._uses[key]}"
        self._uses[name.casefold()] = 1
        return name


def id_from(name: str, fallback: str = "paragraph") -> str:
    return paragraph_id(slug(one_line(name))[:80].strip("-_")) or fallback


def item_from(name: str) -> str:
    id = id_from(name, "item")
    return id if id[0].isalpha() and not re.match(r"[xd]\d", id) else f"item-{id}"


_RESERVED = "and or not true false min max has count visited knows roll missed_by made_by rounds foe"


def variable_names() -> Names:
    return Names("_", frozenset(_RESERVED.split()))


def variable_from(name: str) -> str:
    word = re.sub(r"\W", "_", name)[:80]
    return word if word[:1].isalpha() and not re.match(r"[dD]\d", word) else f"v_{word}"

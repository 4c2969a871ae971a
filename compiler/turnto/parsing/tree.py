"""A book as it was written: its paragraphs and their nesting, before any directive is given a meaning."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from turnto.parsing.front_matter import FrontMatter
from turnto.parsing.source import Snippet, Span
from turnto.systems.interface import System
from turnto.systems.none.setup import SYSTEM as NO_SYSTEM

if TYPE_CHECKING:
    from turnto.parsing.rulebook.tree import Rulebook
    from turnto.systems.rulebook.hero import RulebookRules


@dataclass(slots=True)
class Link:
    target: str
    """A paragraph's id or, for a broken link, the id that was asked for."""
    span: Span
    """The id alone, as typed: what a rename replaces."""
    typed: bool


@dataclass(slots=True)
class Prose:
    """Text as safe, well-formed XHTML, with holes.

    `<a data-exit="0">words</a>` stands for `links[0]`, `<span data-value="0"></span>` for `values[0]`,
    and `<img data-image="maps/cave.png" alt="…" />` for a file of the book's folder.
    `<variant of="0" arm="1">…</variant>` holds the words of `variations[0].arms[1]`, and
    `<footnote>…</footnote>` a note's text, where its mark stands.
    """

    html: str
    span: Span
    links: list[Link] = field(default_factory=list)
    values: list[Snippet] = field(default_factory=list)
    says_the_end: bool = False
    """The paragraph's last line is just "The End" or "Fin"."""
    variations: "list[Variation]" = field(default_factory=list)


@dataclass(slots=True)
class Choice:
    label: Prose
    """Inline XHTML, in which `<a data-exit="0">` marks the words of the one link."""
    span: Span
    condition: Snippet | None = None
    greyed: bool = False
    """The condition came with `@needs`, not `@if`."""
    once: bool = False
    body: "list[Node]" = field(default_factory=list)

    @property
    def link(self) -> Link:
        return self.label.links[0]


@dataclass(slots=True)
class Arm:
    condition: Snippet | None
    """None for `@else`."""
    span: Span
    body: "list[Node]" = field(default_factory=list)


@dataclass(slots=True)
class Conditional:
    arms: list[Arm]
    span: Span


@dataclass(slots=True)
class Variation:
    """Words that vary inside a block of text. Its arms have no body: their words are in the XHTML."""

    kind: str
    """`condition`, `sequence` or `random`."""
    arms: list[Arm]


@dataclass(slots=True)
class Label:
    name: str
    """In lower-case English with single spaces, ASCII signs and no emphasis: `success`, `after 3 rounds`,
    `flee after 2 rounds`, `level 2+`, `1-2`, `5+`, `<= luck`, a spell's id. For an answer: its text."""
    span: Span
    answer: bool = False
    """It stood in quotes, under `@ask`."""


@dataclass(slots=True)
class Outcome:
    labels: list[Label]
    span: Span
    body: "list[Node]" = field(default_factory=list)
    option: Choice | None = None
    """Under `@choose`: its words and its terms. It has no link, and no body of its own."""


@dataclass(slots=True, eq=False)
class Directive:
    word: str
    """In lower case, without its `@`; `test` has become `save`."""
    argument: Snippet
    span: Span
    outcomes: list[Outcome] = field(default_factory=list)
    board: list[Snippet] | None = None
    """The lines of the `board` fence under a fight."""
    leaves: bool = False
    """It is a rulebook's, and may end the game or turn to a paragraph."""
    stops: bool = False
    """It is a rulebook's, and may wait for the reader."""

    @property
    def labels(self) -> list[Label]:
        return [label for outcome in self.outcomes for label in outcome.labels]


Node: TypeAlias = Prose | Choice | Conditional | Directive


@dataclass(slots=True)
class Section:
    """One numbered or named paragraph."""

    id: str
    title: str
    """Plain text, without the number: "The crypt" for `## 12. The crypt`, empty for `## 12`."""
    span: Span
    """The id in the heading, or the words that make it."""
    last_line: int
    body: list[Node]
    allowed: frozenset[str] = frozenset()
    """The warnings that `<!-- turnto: allow … -->` silences here."""
    damaged: bool = False
    """Part of it could not be read, so it may have exits that nobody knows of."""
    ending: str = ""
    """The kind of ending that it is without `@end` or a last line of "The End". Its exits stay open."""
    keeps_its_number: bool = False
    """Even when the printed book is shuffled."""
    is_named_by_its_file: bool = False

    @property
    def has_a_heading(self) -> bool:
        return self.span.length > 0


@dataclass(slots=True)
class ReferencePage:
    id: str
    title: str
    html: str


@dataclass(slots=True)
class Manuscript:
    root: Path
    """The book's folder. Every `Span.file` is a POSIX path from here."""
    sources: dict[str, str]
    """Each file's text, without a BOM and with `\\n` line ends."""
    front: FrontMatter
    title: str
    start: str
    introduction: str
    """XHTML, like a reference page's: it may hold images, but no exit and no value."""
    pages: list[ReferencePage]
    sections: dict[str, Section]
    anchors: dict[str, str]
    """From every slug that finds a paragraph (`12-the-crypt`) to its id (`12`)."""
    images: dict[str, Path]
    """From each `data-image`, and the cover, to its file."""
    mentions: list[Link] = field(default_factory=list)
    """References that are only text, as in the introduction: `<span data-mention="12">turn to 12</span>`."""
    damaged: bool = False
    """A whole file was refused, so paragraphs may be missing."""
    by_file: bool = False
    """Each scene has a file of its own."""
    system: System = NO_SYSTEM
    system_name: str | None = "none"
    """None if `rules:` names no system that there is. For a rulebook, its id."""
    rulebook: "Rulebook | None" = None

    @property
    def rulebook_rules(self) -> "RulebookRules | None":
        return self.rulebook.rules if self.rulebook else None

"""A book, read: the story to play, and the way back from it to what the author wrote."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from turnto.core.instructions import End
from turnto.core.rules import DEAD, FAILURE
from turnto.core.story import Story
from turnto.messages import Message, language
from turnto.parsing.diagnostics import Diagnostic
from turnto.parsing.source import Span
from turnto.parsing.statements import Meanings
from turnto.parsing.tree import Manuscript
from turnto.systems.interface import Setup

if TYPE_CHECKING:
    from turnto.parsing.rulebook.statements import RuleUse


class Mention(NamedTuple):
    """A name, at one place where it is typed."""

    kind: str
    """`paragraph`, `item`, `variable`, `monster`, `spell`, `hero` or `store`."""
    name: str
    span: Span
    role: str = "read"
    """`declared`, `written` (set or given), `read`, or `implied` (the gold of a shop, which is not typed)."""


class PlayLink(NamedTuple):
    """One way from a paragraph to another, as written."""

    source: str
    """Empty for a link from the front matter, which play may take from anywhere."""
    target: str
    kind: str
    """`choice`, `link`, `goto`, `call`, `return`, `turn`, or from the front matter `rule`."""
    span: Span
    condition: str = ""
    """The conditions that it stands under, as typed."""
    outcome: str = ""
    """The label of the innermost outcome that it stands in."""


@dataclass(slots=True)
class RuleSite:
    """A rule directive, and the code that it became."""

    paragraph: str
    word: str
    span: Span
    entry: int
    """Play starts the rule here, with any dice in its arguments."""
    outcomes: dict[str, int] = field(default_factory=dict)
    """The rule has come out once play reaches one of these addresses. Each result has its own."""
    listed: dict[str, str] = field(default_factory=dict)
    """For each result, the author's label that it runs, if any."""
    failures: set[str] = field(default_factory=lambda: {FAILURE, "fumble", DEAD})
    """Any other result of a save is a kind of success."""
    use: "RuleUse | None" = None
    """For a rulebook's directive, which is written out in place."""


@dataclass(slots=True)
class SourceMap:
    spans: dict[str, list[Span]] = field(default_factory=dict)
    """For each routine, where each instruction comes from."""
    exits: dict[str, Span] = field(default_factory=dict)
    turns: dict[tuple[str, int], tuple[Message, Span]] = field(default_factory=dict)
    """The addresses at which an outcome or a branch begins, in words: "the `failure` outcome"."""
    rules: list[RuleSite] = field(default_factory=list)
    links: list[PlayLink] = field(default_factory=list)


@dataclass(slots=True)
class Book:
    manuscript: Manuscript
    meanings: Meanings
    story: Story
    setup: Setup
    words: dict[str, str]
    """The strings of the rules in the book's language, with the author's `strings:` over them."""
    source_map: SourceMap
    mentions: list[Mention]
    diagnostics: list[Diagnostic]
    """The faults met in reading it. Analysis finds the others."""
    for_paper: bool
    """It marks no ending, so a paragraph with no exit plays as one."""

    @property
    def readable(self) -> bool:
        return not any(diagnostic.severity == "error" for diagnostic in self.diagnostics)

    @property
    def has_rules(self) -> bool:
        return self.manuscript.rulebook is not None or self.story.system != "none"

    def translated_ids(self, kind: str) -> dict[str, str]:
        """The system's name for each `value`, `kindred` or the like, unless the author reads English."""
        words = {} if language() == "en" else self.manuscript.system.words(language())
        return {key.removeprefix(f"{kind}."): it for key, it in words.items() if key.startswith(f"{kind}.")}

    def endings(self) -> dict[str, list[str]]:
        """The kinds of ending that each paragraph has."""
        # On paper every routine closes with an `End`, which its exits may keep play from ever reaching.
        sections = self.manuscript.sections
        leads_on = {it.source for it in self.source_map.links if self.for_paper and it.target in sections}
        return {
            paragraph: []
            if paragraph in leads_on and not section.ending
            else [step.ending for step in self.story.code[paragraph] if isinstance(step, End)]
            for paragraph, section in sections.items()
        }

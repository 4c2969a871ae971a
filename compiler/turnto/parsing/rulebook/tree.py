"""A rulebook as it was written, with all that it extends."""

import re
from dataclasses import dataclass, field

from turnto.core.events import Value
from turnto.core.instructions import Place
from turnto.parsing.front_matter import FrontMatter
from turnto.parsing.rulebook.hook_names import IN_FIGHTS, ROUND
from turnto.parsing.source import Snippet, Span
from turnto.parsing.tree import Node, Prose
from turnto.systems.rulebook.hero import RulebookRules
from turnto.systems.rulebook.program import Program

RULE_WORDS = ("throw", "let", "result", "choose", "pick", "share", "assign", "name")
"""The directives that only a rule can hold."""


@dataclass(eq=False)
class Rule:
    word: str
    form: list[str]
    """What follows the word: words, signs and `{parameters}`."""
    span: Span
    text: str
    """All that stands under its heading."""
    results: list[tuple[str, ...]]
    """Each `@result`: an outcome, then those that stand in for it."""
    words: Prose | None = None
    """Its opening quotation."""
    body: list[Node] = field(default_factory=list)
    damaged: bool = False

    @property
    def parameters(self) -> list[str]:
        return [part[1:-1] for part in self.form if part.startswith("{")]

    @property
    def heading(self) -> str:
        return " ".join([f"@{self.word}", *self.form]).replace(" ,", ",")


@dataclass(frozen=True)
class Heading:
    """Of a table's row or column: a word, or a range whose open end is None."""

    typed: Snippet
    low: int | None = None
    high: int | None = None
    is_word: bool = False


@dataclass
class Table:
    title: str
    span: Span
    rows: list[Heading]
    columns: list[Heading]
    cells: list[list[Snippet]]
    """By row, then by column."""
    legend: dict[str, int] = field(default_factory=dict)
    """The numbers that words among its cells stand for."""
    markdown: str = ""


@dataclass
class Score:
    label: str
    start: Value = 0
    rolled: Snippet | None = None
    """What gives it its start, unless that is a constant."""
    formula: Snippet | None = None
    min: int | None = None
    max: int | str | None = None
    at_min: Snippet | None = None


@dataclass
class Field:
    """One of a foe's, of a fight's or of an item's."""

    label: str
    default: object
    """None if it must be given."""
    variants: list[Snippet | Table] = field(default_factory=list)
    """The dice and the tables that the book's foes have in place of a number."""

    @property
    def kind(self) -> type:
        """Dice and tables give numbers."""
        is_text = isinstance(self.default, str) and not re.search("[0-9]", self.default)
        return str if is_text else bool if isinstance(self.default, bool) else int


@dataclass(frozen=True)
class Trait:
    label: str
    description: str
    group: str


@dataclass(frozen=True)
class Pack:
    label: str
    limit: int | None


@dataclass
class Rulebook:
    front: FrontMatter
    id: str = ""
    title: str = ""
    files: list[str] = field(default_factory=list)
    base: str = "none"
    """The built-in system that it adds to."""
    summary: str = ""
    """In Markdown."""
    directives: list[Rule] = field(default_factory=list)
    hooks: dict[str, Rule] = field(default_factory=dict)
    """With `@create` and `@round`."""
    tables: dict[str, Table | None] = field(default_factory=dict)
    """None for one that could not be read."""
    scores: dict[str, Score] = field(default_factory=dict)
    health: str = ""
    foes: dict[str, Field] = field(default_factory=dict)
    modifiers: dict[str, Field] = field(default_factory=dict)
    gear: dict[str, Field] = field(default_factory=dict)
    groups: dict[str, str] = field(default_factory=dict)
    """The label of each group of traits."""
    traits: dict[str, Trait] = field(default_factory=dict)
    packs: dict[str, Pack] = field(default_factory=dict)
    rules: RulebookRules | None = None
    """Once the system is set up, if the rulebook has heroes."""
    program: Program | None = None
    fight_changes: list[Place] = field(default_factory=list)
    """These two are of the book's fights, and are filled in as the round is lowered."""

    def rules_of_fights(self) -> list[Rule]:
        """Those that run inside a fight, and can read its foe."""
        return [self.hooks[name] for name in IN_FIGHTS if name in self.hooks and ROUND in self.hooks]

    def fight_outcomes(self) -> list[str]:
        return outcomes_of(self.rules_of_fights())

    def forms_of(self, word: str) -> list[Rule]:
        return [rule for rule in self.directives if rule.word == word]

    def fields(self, section: str) -> dict[str, Field]:
        return {"foes": self.foes, "modifiers": self.modifiers, "gear": self.gear}[section]

    def pack_of(self, named: object, weapon: bool) -> str:
        """The pack that an item names, or else `weapons` for a weapon, or else the first of the others."""
        if named in list(self.packs):
            return str(named)
        if weapon and "weapons" in self.packs:
            return "weapons"
        return next((it for it in self.packs if it != "weapons"), "")


def outcomes_of(rules: list[Rule]) -> list[str]:
    return list(dict.fromkeys(name for rule in rules for chain in rule.results for name in chain))

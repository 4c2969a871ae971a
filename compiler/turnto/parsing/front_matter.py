"""The settings at the top of a book, as data."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from turnto.messages import message, write
from turnto.parsing.diagnostics import Diagnostic, nearest
from turnto.parsing.source import Snippet, Span

KeyPath = tuple[str | int, ...]
Shape = Literal["text", "texts", "truth", "number", "count", "positive", "own"]
"""What a key takes. One that is `own` has a reader and a schema to itself."""

SETTINGS: dict[str, Shape] = {
    **dict.fromkeys(("title", "description", "cover", "id", "rules", "start", "theme", "death"), "text"),
    "undo": "truth",
    "by_hand": "truth",
    "carry": "count",
    "party": "texts",
    "companions": "texts",
    **dict.fromkeys(("author", "language", "references", "strings", "variables", "items"), "own"),
}
VARIABLE_FIELDS: dict[str, Shape] = {
    "value": "own",
    "label": "text",
    "min": "number",
    "max": "own",
    "at_min": "text",
    "at_max": "text",
}
ITEM_FIELDS: dict[str, Shape] = {
    "name": "text",
    "description": "text",
    "price": "count",
    "weight": "count",
    "uses": "positive",
    "cursed": "truth",
    **dict.fromkeys(("use", "when", "bonus"), "own"),
}
COMMON_SECTIONS = ("monsters", "heroes", "spells", "admits")
"""What they hold is the rule system's affair."""


@dataclass
class Variable:
    value: bool | int | str = 0
    """Text may be dice, such as `2d6+12`: the lowering decides."""
    label: str = ""
    min: int | None = None
    max: int | str | None = None
    """A number, or `start`."""
    at_min: str | None = None
    at_max: str | None = None


@dataclass
class Item:
    name: str = ""
    description: str = ""
    price: int | None = None
    weight: int | None = None
    use: list[Snippet] = field(default_factory=list)
    """Its lines, one directive or sentence each."""
    uses: int = 1
    when: str = ""
    """Empty, or `fight`."""
    bonus: dict[str, int] = field(default_factory=dict)
    cursed: bool = False
    extra: dict[str, object] = field(default_factory=dict)
    """Every other field, for the rule system to read."""


@dataclass
class FrontMatter:
    """Keys and ids are as typed. What could not be read has its default."""

    title: str = ""
    author: str = ""
    description: str = ""
    cover: str = ""
    id: str = ""
    language: str = "en"
    rules: str = "none"
    start: str = ""
    theme: str = "parchment"
    undo: bool = True
    by_hand: bool = False
    death: str = ""
    carry: int | None = None
    party: list[str] = field(default_factory=list)
    companions: list[str] = field(default_factory=list)
    references: list[str] | None = field(default_factory=list)
    """Further phrases that make a typed reference; None for no typed references at all."""
    strings: dict[str, str] = field(default_factory=dict)
    variables: dict[str, Variable] = field(default_factory=dict)
    items: dict[str, Item] = field(default_factory=dict)
    for_system: dict[str, object] = field(default_factory=dict)
    """Every other key, such as `monsters`, as plain data with text keys, for the rule system."""
    keys: dict[KeyPath, Span] = field(default_factory=dict)
    values: dict[KeyPath, Span] = field(default_factory=dict)
    """Where each key and each value stands. The empty path is the top of the first file."""
    damaged: bool = False
    """It could not be read, so it may declare names that nobody knows of."""

    def turning_points(self) -> list[str]:
        """The paragraphs that play turns to of itself, as typed."""
        bounds = [name for it in self.variables.values() for name in (it.at_min, it.at_max)]
        return [name for name in (self.death, *bounds) if name]

    def key_span(self, *path: str | int) -> Span:
        """The place of this key, or of the nearest one around it."""
        return self.keys[path] if path in self.keys else self.value_span(*path)

    def value_span(self, *path: str | int) -> Span:
        return self.values[path] if path in self.values else self.key_span(*path[:-1])


def unknown_key(key: str, span: Span, known: Iterable[str]) -> Diagnostic:
    meant = nearest(key[:40], known)
    cause = message("names.ignored-but" if meant else "names.ignored", key=key, meant=meant)
    fix = write(meant) if meant else message("names.ignored-fix", known=list(known))
    return Diagnostic("unknown-key", span, cause, fix, meant)

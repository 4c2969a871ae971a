"""The names that a book uses, and the faults of names: read but never set, declared but never met."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING
from urllib.parse import unquote

from turnto.core import slots
from turnto.core.expressions import Expr, Slot, Stat
from turnto.core.instructions import Throw
from turnto.core.slots import RULE_RESULTS
from turnto.messages import Message, message
from turnto.parsing.book import Mention
from turnto.parsing.diagnostics import BookError, Diagnostic, nearest, syntax_error
from turnto.parsing.ids import paragraph_id, slug
from turnto.parsing.semantics.scanner import ID, NAME, folded
from turnto.parsing.source import Snippet, Span
from turnto.parsing.statements import Selection
from turnto.parsing.syntax.targets import BrokenLinks
from turnto.parsing.tree import Directive, Manuscript
from turnto.systems.interface import Setup, ValueSpec

if TYPE_CHECKING:
    from turnto.parsing.rulebook.uses import RuleReader

READING = {"read", "implied"}
WRITING = {"written", "declared"}
LISTED = 16
SUGGESTED = 50
"""Finding the nearest name is slow, so a book with more unknown names than this gets no more suggestions."""

MADE_BY_USE = ("variable", "item", "store")


def unknown_name(
    span: Span, what: Message, name: str, known: Iterable[str], fix: Message | None = None
) -> Diagnostic:
    names = list(known)
    cause = message("names.unknown", what=what, name=name)
    if guess := nearest(name, names):
        return Diagnostic("unknown-name", span, cause, message("common.did-you-mean", meant=guess), guess)
    if not fix and names:
        fix = message("names.choose-among-many" if names[LISTED:] else "names.choose", names=names[:LISTED])
    return Diagnostic("unknown-name", span, cause, fix)


def name_error(
    span: Span, what: Message, name: str, known: Iterable[str], fix: Message | None = None
) -> BookError:
    return BookError(unknown_name(span, what, name, known, fix))


@dataclass
class Names:
    manuscript: Manuscript
    setup: Setup
    all_read: bool
    """Every file, the front matter and the rule system were understood, so a name not met is unknown."""
    mentions: list[Mention] = field(default_factory=list)
    owners: list[str | None] = field(default_factory=list)
    """The paragraph of each mention."""
    paragraph: str | None = None
    """The one being read."""
    party_size: int = 1
    spellings: dict[str, str] = field(default_factory=dict)
    ceilings: list[tuple[str, Span, str | None]] = field(default_factory=list)
    """Each `NAME.max` of a variable, with its paragraph."""
    item_spellings: dict[str, str] = field(default_factory=dict)
    """Each item's id as first typed, with the apostrophes and capitals that make its name."""
    stores: set[str] = field(default_factory=set)
    earned: set[str] = field(default_factory=set)
    """Variables that a sale sets, though no directive names them."""
    in_fight_item: bool = False
    """The `use` being read is of an item with `when: fight`."""
    in_events: set[Directive] = field(default_factory=set)
    """The directives under an event of a fight."""
    excused: set[str] = field(default_factory=set)
    """Words of what could not be read: any of them may be a use of a name."""

    prepared: dict[str, Throw | Selection] = field(default_factory=dict)
    rules: "RuleReader | None" = None
    """Reads what the book's rulebook adds, if it has one."""

    def __post_init__(self) -> None:
        self.stats: dict[str, ValueSpec] = {
            folded(name): spec for spec in self.setup.values for name in (*spec.aliases, spec.name)
        }
        self.front = self.manuscript.front
        self._written: dict[str, bool] = {}
        self._in_rules: set[Mention] = set()
        self.known = [*self.setup.spells, *self.setup.traits]
        self.results = RULE_RESULTS if self.setup.rules else (slots.ROLL,)
        self.broken_links = BrokenLinks(list(self.manuscript.sections))
        self.declared_items = {slug(key): item for key, item in self.front.items.items()}

    def note(self, kind: str, name: str, span: Span, role: str = "read") -> str:
        mention = Mention(kind, name, span, role)
        if self.rules and self.rules.scope:  # A rule is read again at each use.
            if mention in self._in_rules:
                return name
            self._in_rules.add(mention)
        self.mentions.append(mention)
        self.owners.append(self.paragraph)
        return name

    def new_slot(self, kind: str) -> Slot:
        """For one more entry of `prepared`."""
        return Slot(f"{slots.SCRATCH}{kind}.{len(self.prepared)}")

    def excuse(self, text: str) -> None:
        self.excused.update(folded(word) for pattern in (ID, NAME) for word in pattern.findall(text))

    def variable(self, typed: Snippet, role: str = "read") -> str:
        key = folded(typed.text)
        if key in RULE_RESULTS and key != slots.ROLL and role in WRITING and self.setup.rules:
            raise syntax_error(typed.span, message("names.rule-result", name=key))
        if key in self.results and role != "declared" and key not in self.spellings:
            return key
        spelling = key if key in RULE_RESULTS else unicodedata.normalize("NFC", typed.text)
        name = self.spellings.setdefault(key, spelling)
        return self.note("variable", name, typed.span, role)

    def stat(self, name: str) -> ValueSpec | None:
        """A variable that the author declares hides an abbreviation of the same name."""
        return None if folded(name) in self.spellings else self.stats.get(folded(name))

    def spec_of(self, expression: Expr) -> ValueSpec | None:
        """If it is one of a hero's values."""
        return self.stats.get(folded(expression.name)) if isinstance(expression, Stat) else None

    def meant(self, text: str, span: Span) -> tuple[str, Span]:
        """In a rule, a parameter may stand for an id."""
        return self.rules.meant(text, span) if self.rules else (text, span)

    def canonical(self, text: str) -> str:
        name = slug(text)
        return name if name in self.declared_items else self.setup.aliases.get(name, name)

    def item(self, text: str, span: Span, role: str = "read") -> str:
        text, span = self.meant(text, span)
        item = self.canonical(text)
        if role == "written":
            self.item_spellings.setdefault(item, unicodedata.normalize("NFC", unquote(text)))
        return self.note("item", item, span, role)

    def is_an_item(self, word: str) -> bool:
        """Whether the book itself has an item of that name, even further on."""
        return (
            word in self.declared_items
            or any(word in hero.kit for hero in self.setup.heroes.values())
            or self.is_written(rf"@(?:give|offer|shop)\b.*(?<![\w-])(?<!sell ){word}(?![\w-])")
        )

    def is_written(self, pattern: str) -> bool:
        """Anywhere in the book, for what must be known before all of it is read."""
        if pattern not in self._written:
            texts = self.manuscript.sources.values()
            self._written[pattern] = any(re.search(pattern, text, re.IGNORECASE) for text in texts)
        return self._written[pattern]

    def is_spell(self, text: str) -> bool:
        return self.canonical(text) in self.known and self.canonical(text) not in self.declared_items

    def spell(self, text: str, span: Span) -> str:
        text, span = self.meant(text, span)
        has_only_traits = self.manuscript.rulebook and not self.setup.spells
        if has_only_traits and self.all_read and slug(text) not in self.known:
            fix = None if self.known else message("rulebook.declare", section="traits")
            raise name_error(span, message("rulebook.trait"), text, self.known, fix)
        return self._among("spell", self.canonical(text), span, self.known, "spells")

    def hero(self, text: str, span: Span) -> str:
        text, span = self.meant(text, span)
        return self._among("hero", slug(text), span, self.setup.heroes, "heroes")

    def monster(self, text: str, span: Span) -> str:
        text, span = self.meant(text, span)
        return self._among("monster", slug(text), span, self.setup.monsters, "monsters")

    def paragraph_named(self, typed: Snippet) -> str:
        typed = Snippet(*self.meant(typed.text, typed.span))
        asked = paragraph_id(typed.text)
        if asked in self.manuscript.anchors:
            return self.note("paragraph", self.manuscript.anchors[asked], typed.span)
        if self.manuscript.damaged:
            raise AlreadyReportedError
        raise BookError(self.broken_links.explain(asked, typed.span))

    def section_keys(self, section: str) -> list[str]:
        entries = self.front.for_system.get(section)
        return list(entries) if isinstance(entries, dict) else []

    def _among(self, kind: str, name: str, span: Span, known: Iterable[str], section: str) -> str:
        if name in known:
            return self.note(kind, name, span)
        misshapen = not isinstance(self.front.for_system.get(section), dict | None)
        if not self.all_read or misshapen or any(slug(key) == name for key in self.section_keys(section)):
            raise AlreadyReportedError
        fix = None if list(known) else message("names.describe", section=section)
        raise name_error(span, message(f"kind.{kind}"), name, known, fix)

    def faults(self, read_anyway: set[tuple[str, str]]) -> Iterator[Diagnostic]:
        """`read_anyway` holds what the sheet or the rules use, though no directive names it."""
        if not self.all_read:
            return
        roles: dict[tuple[str, str], set[str]] = {}
        mentions = [
            pair for pair in zip(self.mentions, self.owners, strict=True) if pair[0].kind != "paragraph"
        ]
        for mention, _ in mentions:
            roles.setdefault((mention.kind, mention.name), set()).add(mention.role)
        known = {kind: self._known(kind, roles) for kind in MADE_BY_USE}
        unknown = 0
        warned: set[tuple[str, str]] = set(read_anyway)
        warned |= {(it.kind, it.name) for it in self._in_rulebook() if it.role == "declared"}
        for mention, owner in mentions:
            kind, name = mention.kind, mention.name
            if kind in known and name not in known[kind] and folded(name) not in self.excused:
                unknown += 1
                candidates = known[kind] if unknown <= SUGGESTED else ()
                what, fix = message(f"kind.{kind}"), message(f"names.make-{kind}", name=name)
                fault = unknown_name(mention.span, what, name, candidates, fix)
                if kind == "variable" and slug(name) in known["item"]:
                    cause = message("names.item-as-variable", name=name)
                    fault = Diagnostic("unknown-name", mention.span, cause)
                    warned.add(("item", slug(name)))
                elif fault.replacement:
                    warned.add((kind, fault.replacement))
                yield replace(fault, paragraph=owner)
        for mention, owner in mentions:
            key = (mention.kind, mention.name)
            if key not in warned and folded(mention.name) not in self.excused:
                warned.add(key)
                if fault_of_use := _unused(mention, roles[key]):
                    yield replace(fault_of_use, paragraph=owner)

    def _in_rulebook(self) -> list[Mention]:
        """A rulebook serves many books, so this one need not use all that it names."""
        files = self.manuscript.rulebook.files if self.manuscript.rulebook else ()
        return [mention for mention in self.mentions if mention.span.file in files]

    def _known(self, kind: str, roles: dict[tuple[str, str], set[str]]) -> dict[str, None]:
        names = [name for (its_type, name), its in roles.items() if its_type == kind and not its <= READING]
        if kind == "item":
            names += [*self.setup.items, *(item for hero in self.setup.heroes.values() for item in hero.kit)]
            names += [mention.name for mention in self._in_rulebook() if mention.kind == "item"]
        if kind == "variable":
            names += [*(spec.name for spec in self.setup.values), *self.results, *self.earned]
        return dict.fromkeys(names)


class AlreadyReportedError(Exception):
    """A directive depends on something whose own fault the author has been told of."""


def _unused(mention: Mention, roles: set[str]) -> Diagnostic | None:
    if mention.kind == "variable" and not roles & READING:
        return Diagnostic("unused", mention.span, message("names.unread", name=mention.name))
    if mention.kind in ("item", "monster") and roles == {"declared"}:
        word = "@give" if mention.kind == "item" else "@fight"
        cause = message(f"names.unmet-{mention.kind}", name=mention.name)
        fix = message("names.unmet-fix", word=word, name=mention.name)
        return Diagnostic("unused", mention.span, cause, fix)
    return None

"""A routine as it is written, instruction by instruction."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count
from typing import TYPE_CHECKING

from turnto.core.effects import Revive
from turnto.core.events import Fact
from turnto.core.expressions import Constant, Expr, Not, Slot, Stat
from turnto.core.instructions import (
    Apply,
    Assign,
    Branch,
    Caption,
    Halt,
    Instruction,
    Jump,
    Menu,
    Perish,
    Pick,
)
from turnto.core.story import Story
from turnto.core.table import STANDING
from turnto.messages import Message
from turnto.parsing.book import PlayLink, SourceMap
from turnto.parsing.source import Snippet, Span
from turnto.parsing.statements import Fight, Meanings, Selection, source_of
from turnto.parsing.tree import Directive, Manuscript, Node
from turnto.systems.interface import Setup

if TYPE_CHECKING:
    from turnto.parsing.rulebook.statements import RuleUse

UNREADABLE = Halt("unreadable")
FALLEN = Not(Stat(STANDING))


@dataclass
class Lowering:
    """What all routines share. The story's tables fill up as they are written."""

    manuscript: Manuscript
    meanings: Meanings
    setup: Setup
    story: Story
    lower_nodes: Callable[["Routine", list[Node]], None]
    source_map: SourceMap = field(default_factory=SourceMap)
    detours: set[str] = field(default_factory=set)
    """The paragraphs that `@call` or `@return` lead to, where `@on arrival` must tell how it was reached."""
    remembers_spells: bool = field(init=False)
    """Some fight counts a spell that was cast before it."""

    def __post_init__(self) -> None:
        fights = (it for it in self.meanings.statements.values() if isinstance(it, Fight))
        self.remembers_spells = any(fight.encounter.early_spells for fight in fights)


class Routine:
    def __init__(self, book: Lowering, name: str, span: Span) -> None:
        self.book = book
        self.name = name
        self.span = span
        """Of what is being lowered."""
        self.conditions: list[str] = []
        self.outcome = ""
        self.code: list[Instruction] = []
        self.spans: list[Span] = []
        self.footnote_numbers = count(1)
        self.use_span: Span | None = None
        """While a rulebook's rule is written out: the book's line, which stands for all of it."""
        self.results: list[list[tuple[int, tuple[str, ...]]]] = []
        """For each rule being written out, the jump that each `@result` has left open."""
        self.in_fight = False
        """It is a rulebook's round, which can go nowhere: the fight sees to falls and loads afterwards."""
        self.that_foe: Slot | None = None
        """Under an event of a fight, the number of the foe that it is about."""
        self._ordinals: dict[str, int] = {}
        book.story.code[name] = self.code
        book.source_map.spans[name] = self.spans

    @property
    def here(self) -> int:
        return len(self.code)

    @property
    def paragraph(self) -> str:
        """Empty for the compiler's own routines."""
        return self.name if self.name in self.book.story.titles else ""

    @property
    def follows_death(self) -> bool:
        return self.name == self.book.meanings.death and self.book.setup.rules is not None

    def emit(self, instruction: Instruction) -> int:
        self.code.append(instruction)
        self.spans.append(self.use_span or self.span)
        return len(self.code) - 1

    def reserve(self) -> int:
        """Room for an instruction whose addresses are not known yet."""
        return self.emit(UNREADABLE)

    @contextmanager
    def when(self, condition: Expr | None) -> Iterator[None]:
        if condition is None:
            yield
            return
        branch = self.reserve()
        yield
        self.code[branch] = Branch(condition, self.here)

    @contextmanager
    def block(self) -> Iterator[Callable[[], None]]:
        """Gives a function that emits a jump to the end of the block, like a `break`."""
        jumps: list[int] = []
        yield lambda: jumps.append(self.reserve())
        for jump in jumps:
            self.code[jump] = Jump(self.here)

    def wait_for(self, key: str, label: Caption) -> None:
        """A menu with one button, such as Roll."""
        self.emit(Menu([Pick(key, label, self.here + 1)], key))

    def expression(self, snippet: Snippet, unreadable: bool | str) -> Expr:
        """A draft plays on with `unreadable` in place of what had an error."""
        return self.book.meanings.expressions.get(snippet.span) or Constant(unreadable)

    def condition(self, snippet: Snippet | None) -> Expr | None:
        return None if snippet is None else self.expression(snippet, True)

    def lower(self, nodes: list[Node]) -> None:
        span = self.span
        self.book.lower_nodes(self, nodes)
        self.span = span

    def unique(self, name: str) -> str:
        """An id that stays the same when the paragraph is edited around it."""
        rank = self._ordinals[name] = self._ordinals.get(name, 0) + 1
        return f"{self.name}>{name}#{rank}"

    def name_turn(self, words: Message, span: Span) -> None:
        if self.use_span is None:
            self.book.source_map.turns[self.name, self.here] = (words, span)

    def link(self, target: str, kind: str, span: Span, condition: str = "") -> None:
        conditions = " and ".join(filter(None, [*self.conditions, condition]))
        self.book.source_map.links.append(
            PlayLink(self.paragraph, target, kind, self.use_span or span, conditions, self.outcome)
        )

    @contextmanager
    def within(self, use: "RuleUse") -> Iterator[None]:
        """What is lowered meanwhile is the body of this rule."""
        book, outer, span = self.book, self.book.meanings, self.use_span
        own = use.meanings
        book.meanings = replace(outer, statements=own.statements, dice=own.dice, expressions=own.expressions)
        self.use_span = span or self.span
        for setting in use.settings:
            self.emit(setting)
        yield
        book.meanings, self.use_span = outer, span

    def run_hook(self, name: str) -> None:
        if use := self.book.meanings.hooks.get(name):
            with self.within(use):
                self.lower(use.rule.body)

    def throw_dice_of(self, directive: Directive) -> None:
        self.throw(self.book.meanings.dice.get(directive, []))

    def throw(self, dice: list[Slot]) -> None:
        for slot in dice:
            source = source_of(slot, self.book.meanings.prepared)
            if isinstance(source, Selection):
                self._select(slot, source)
            else:
                self.emit(source)

    def _select(self, slot: Slot, selection: Selection) -> None:
        with self.block() as leave:
            for case in selection.cases:
                with self.when(case.condition):
                    self.throw(case.dice)
                    self.emit(Assign(slot, case.value))
                    if case.condition:
                        leave()

    def perish(self) -> None:
        self.emit(Perish(self.book.meanings.death))

    def perish_if_fallen(self) -> None:
        """A loss in the `death` paragraph itself would lead back there for ever, so it cannot kill."""
        if self.in_fight:
            return
        with self.when(FALLEN):
            if self.follows_death:
                self.revive()
            else:
                self.perish()

    def revive(self) -> None:
        self.emit(Apply(Revive(), [Stat(self.book.setup.health)]))


def verbatim(text: Fact) -> Caption:
    return Caption("verbatim", {"text": text})

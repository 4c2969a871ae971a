"""The question that a choice or a menu puts, made once for each way in which its conditions come out."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from sys import intern
from typing import TYPE_CHECKING

from turnto.analysis.playtest.python_source import Compiled, compiled
from turnto.core import prompts, slots
from turnto.core.expressions import Binary, Constant, Slot
from turnto.core.instructions import Choose, Menu
from turnto.core.requests import Ask, Option
from turnto.core.story import Story
from turnto.core.table import Table

if TYPE_CHECKING:
    from turnto.analysis.playtest.basic_blocks import BasicBlock, Blocks

MOST_KEPT = 256

Answers = tuple[list[str], list[Option], list[str]]
"""The keys of the open exits, the question's own open options, and the keys that use an item."""


def answers_among(options: list[Option]) -> Answers:
    exits, own, uses = [], [], []
    for option in options:
        if option.kind == "use":
            uses.append(option.key)
        elif option.enabled and option.exit:
            exits.append(option.key)
        elif option.enabled:
            own.append(option)
    return exits, own, uses


@dataclass(slots=True, kw_only=True)
class Page(Ask):
    """Put again and again, so its options are sorted out once. Its labels are those of the first time."""

    turns: dict[str, "BasicBlock"]
    """By key, for the exits that only turn to a paragraph: its first block."""
    visited: str
    """The slot that they set."""
    plain_exits: tuple[str, ...] = field(init=False)
    """Their keys, where all are open and there is nothing else to do but use an item."""
    picks: dict[str, int]
    answers: Answers = field(init=False)

    def __post_init__(self) -> None:
        exits, _, uses = self.answers = answers_among(self.options)
        self.plain_exits = tuple(map(intern, exits)) if len(exits) + len(uses) == len(self.options) else ()


class Pages:
    """Those of one instruction. `conditions` and `kept` hold for the `exits` that were last gathered."""

    __slots__ = ("_by_exits", "_menu", "conditions", "exits", "kept")
    conditions: Compiled
    kept: dict[Hashable, Page]
    """By how the conditions came out."""

    def __init__(self, prompt: Choose | Menu) -> None:
        self._menu = prompt if isinstance(prompt, Menu) else None
        self._by_exits: dict[tuple[str, ...], tuple[Compiled, dict[Hashable, Page]]] = {}
        self.exits: list[str] | None = None

    def stand_beside(self, story: Story, exits: list[str]) -> None:
        if exits == self.exits:
            return
        if tuple(exits) not in self._by_exits:
            if len(self._by_exits) == MOST_KEPT:
                self._by_exits.clear()
            ways = [story.exits[exit_id] for exit_id in exits]
            picks = self._menu.picks if self._menu else []
            held = [Slot(slots.item(use.item)) for use in story.uses if use.at_ease and ways]
            tests = [
                *(test for way in ways for test in (way.condition, way.shown)),
                *(test for pick in picks for test in (pick.shown, pick.enabled)),
                *(Binary(">", count, Constant(0)) for count in held),
            ]
            varying = [test for test in tests if test and not isinstance(test, Constant)]
            self._by_exits[tuple(exits)] = compiled([], varying), {}
        self.exits = exits
        self.conditions, self.kept = self._by_exits[tuple(exits)]

    def make(self, table: Table, results: Hashable, blocks: "Blocks") -> Page | None:
        """None if nothing on it is open."""
        if len(self.kept) == MOST_KEPT:
            self.kept.clear()
        story, here = table.story, table.state.frame.routine
        own = prompts.menu_question(table, self._menu) if self._menu else prompts.EXITS_ONLY
        ask = prompts.on_offer(table, own, False)
        if not prompts.any_enabled(ask.options):
            return None
        ways = {option.key: story.exits[option.exit] for option in ask.options if option.exit}
        turns = {
            intern(key): blocks.at(way.target, 0)
            for key, way in ways.items()
            if way.address is None and here in story.titles and way.target in story.titles
        }
        shown = {option.key for option in own.options}
        picks = {it.key: it.address for it in self._menu.picks if it.key in shown} if self._menu else {}
        asked = (getattr(ask, name) for name in Ask.__match_args__)
        self.kept[results] = Page(*asked, turns=turns, visited=intern(slots.visited(here)), picks=picks)
        return self.kept[results]

"""The question that a choice or a menu puts, made once for each way in which its conditions come out."""

from dataclasses import dataclass

from turnto.analysis.playtest.closures import Evaluator, evaluator
from turnto.core import prompts, slots
from turnto.core.events import Entered
from turnto.core.expressions import Binary, Constant, Slot
from turnto.core.instructions import Choose, Menu
from turnto.core.requests import Ask
from turnto.core.story import Story
from turnto.core.table import Table

MOST_KEPT = 256


@dataclass(slots=True)
class Page:
    ask: Ask
    """Its labels are those of the first time."""
    turns: dict[str, Entered]
    """By key, the exits that only turn to a paragraph."""
    visited: str
    """The slot that they set."""
    picks: dict[str, int]


class Pages:
    """Those of one instruction."""

    def __init__(self, prompt: Choose | Menu) -> None:
        self._menu = prompt if isinstance(prompt, Menu) else None
        self._picks = self._menu.picks if self._menu else []
        self._by_exits: dict[tuple[str, ...], tuple[list[Evaluator], dict[int, Page | None]]] = {}
        self._exits: list[str] | None = None

    def now(self, table: Table, exits: list[str]) -> Page | None:
        """Beside the exits that are gathered. None if nothing on it is open."""
        if exits != self._exits:
            self._stand_beside(table.story, exits)
        results = 0
        for test in self._tests:
            results = results * 2 + 1 if test(table) else results * 2
        if results not in self._kept:
            if len(self._kept) == MOST_KEPT:
                self._kept.clear()
            self._kept[results] = self._make(table)
        return self._kept[results]

    def _stand_beside(self, story: Story, exits: list[str]) -> None:
        if tuple(exits) not in self._by_exits:
            if len(self._by_exits) == MOST_KEPT:
                self._by_exits.clear()
            ways = [story.exits[exit_id] for exit_id in exits]
            held = [Slot(slots.item(use.item)) for use in story.uses if use.at_ease and ways]
            tests = [
                *(test for way in ways for test in (way.condition, way.shown)),
                *(test for pick in self._picks for test in (pick.shown, pick.enabled)),
                *(Binary(">", count, Constant(0)) for count in held),
            ]
            varying = [evaluator(test) for test in tests if test and not isinstance(test, Constant)]
            self._by_exits[tuple(exits)] = varying, {}
        self._exits = exits.copy()
        self._tests, self._kept = self._by_exits[tuple(exits)]

    def _make(self, table: Table) -> Page | None:
        story, here = table.story, table.state.frame.routine
        own = prompts.menu_question(table, self._menu) if self._menu else prompts.EXITS_ONLY
        ask = prompts.on_offer(table, own, False)
        if not prompts.any_enabled(ask.options):
            return None
        ways = {option.key: story.exits[option.exit] for option in ask.options if option.exit}
        turns = {
            key: Entered(way.target)
            for key, way in ways.items()
            if way.address is None and here in story.titles and way.target in story.titles
        }
        shown = {option.key for option in own.options}
        picks = {pick.key: pick.address for pick in self._picks if pick.key in shown}
        return Page(ask, turns, slots.visited(here), picks)

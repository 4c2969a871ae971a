"""A story and a state, as rules see them, and the events that they have to tell."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import cast

from turnto.core import slots
from turnto.core.events import Die, Event, Fact, Phrase, Told, Value
from turnto.core.expressions import Expr
from turnto.core.instructions import Instruction
from turnto.core.rules import Rules
from turnto.core.state import Frame, Hero, State, copy_hero
from turnto.core.story import OPENING, Story

STANDING = "standing"
"""A value that every system has: whether any hero can go on."""


@dataclass(slots=True)
class Table:
    story: Story
    state: State
    events: list[Event] = field(default_factory=list)
    steps: int = 0
    """Since the last question."""
    quiet: bool = False
    """Nobody reads what is told, as in a playtest, so a rule need not word it."""
    untold: int = 0
    """How much was left out, as a measure of work."""
    sheets_tried: int = 0
    """The work of looking for an action on the sheet that opens an exit, which the proof must count."""
    run_compiled: "Callable[[Table, Frame, list[Instruction]], Instruction] | None" = None
    """A playtest's quicker `machine.run_straight`, for a rule that runs code of its own."""
    rules: Rules = field(default=cast(Rules, None), compare=False, repr=False)
    """The story's. Only a story that has some may ask for them."""

    def __post_init__(self) -> None:
        self.rules = cast(Rules, self.story.rules)

    @property
    def system(self) -> Rules:
        """The rules without what a rulebook adds, for a system that looks for its own data in them."""
        return self.story.base or self.rules

    def slot(self, name: str) -> Value:
        return self.state.slots.get(name, 0)

    def stat(self, name: str, hero: str) -> Value:
        if name == STANDING:
            return self.any_standing()
        return self.rules.value(self, self.hero(hero), name) if self.state.party or self.state.absent else 0

    def number(self, expression: Expr) -> int:
        return int(expression.evaluate(self))

    def holds(self, condition: Expr | None) -> bool:
        return condition is None or bool(condition.evaluate(self))

    def standing(self) -> list[Hero]:
        return [hero for hero in self.state.party if self.rules.standing(hero)]

    def any_standing(self) -> bool:
        for hero in self.state.party:  # noqa: SIM110 - It is asked in every round, and `any` is slower.
            if self.rules.standing(hero):
                return True
        return False

    def hero(self, hero_id: str = "") -> Hero:
        """That hero, in the party or not; with no id, the first one standing."""
        known = self.state.party + self.state.absent if self.state.absent else self.state.party
        if not hero_id:
            return known[0] if len(known) == 1 else (self.standing() + known)[0]
        for hero in known:
            if hero.id == hero_id:
                return hero
        return self.rules.recruit(hero_id)

    def actor(self, hero_id: str) -> Hero:
        """That hero if present and standing, and otherwise the first who is."""
        for hero in self.state.party:
            if hero.id == hero_id and self.rules.standing(hero):
                return hero
        return self.hero()

    def count(self, item: str) -> int:
        return int(self.slot(slots.item(item)))

    def give(self, item: str, count: int) -> None:
        self.state.slots[slots.item(item)] = max(0, self.count(item) + count)

    def pack(self) -> list[str]:
        return [item for item in self.story.items if self.count(item) > 0]

    def record_roll(self, dice: int, margin: int, success: bool) -> None:
        """Set what authors read after a test. `margin` is how far the result lay on the good side."""
        self.state.slots[slots.ROLL] = dice
        self.state.slots[slots.MADE_BY] = max(margin, 0) if success else 0
        self.state.slots[slots.MISSED_BY] = 0 if success else max(-margin, 1)

    def tell(
        self, key: str, facts: dict[str, Fact] | None = None, dice: list[Die] | None = None, tone: str = ""
    ) -> None:
        if self.quiet:
            self.untold += 1
        else:
            self.events.append(Told(Phrase(key, facts or {}), dice or [], tone))


def opening_state(story: Story) -> State:
    return State(Frame(OPENING, ""), story.variables.copy())


def trial_copy(table: Table) -> Table:
    """Its slots and its party can be changed, to see what would happen."""
    real = table.state
    party = [copy_hero(hero) for hero in real.party]
    state = State(
        real.frame, real.slots.copy(), real.callers, party, real.absent, real.ending, real.halt, real.revision
    )
    return Table(table.story, state, quiet=table.quiet, run_compiled=table.run_compiled)

"""Games on the real machine that remember their answers and dice, and can be played on in several ways."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from turnto.analysis.proof.witness.loaded_dice import LoadedDice, own_keys
from turnto.analysis.states import copy_state
from turnto.core import machine
from turnto.core.dice import Dice, seeded
from turnto.core.events import Entered
from turnto.core.instructions import Play
from turnto.core.requests import Ask, Request, Roll
from turnto.core.scenes import as_seen_now
from turnto.core.slots import HERO
from turnto.core.story import OPENING
from turnto.core.table import Table, opening_state
from turnto.parsing.book import Book
from turnto.parsing.diagnostics import Replay

LONGEST_RULE = 300
"""In steps. A fight that nobody wins is given up."""
LONGEST_RUN = 20
STEPS_A_SHEET = 10
"""Trying an action on a copy of the sheet takes about as long as so many steps."""
SEEDS = 1000


@dataclass(slots=True)
class Segment:
    """What happened since the trace forked."""

    earlier: "Segment | None"
    keys: list[str] = field(default_factory=list)
    faces: list[int] = field(default_factory=list)
    entered: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Trace:
    book: Book
    table: Table
    arrived: Callable[[Table], bool]
    """Asked whenever play turns to a paragraph, and stops it there."""
    segment: Segment
    length: int = 0
    """In paragraphs."""
    hero: dict[str, int | str] | None = None
    """The values that the hero set out with."""
    deck: tuple[int, Dice] | None = None
    """Cards are drawn by the seed, which is chosen at the first draw."""
    opening_dice: int = 0
    """How many dice were thrown before the first paragraph."""
    idle_actions: int = 0
    """How many actions on the sheet brought it no nearer to the goal."""
    on_the_sheet: bool = False
    """It forked with an action on the sheet."""
    steps: int = 0
    """Taken by the machine since it forked."""
    paused: bool = False
    """It was stopped with nothing to answer, so that a loop of `@goto`s does not use up a search."""

    @property
    def work(self) -> int:
        return self.steps + STEPS_A_SHEET * self.table.sheets_tried

    def fork(self) -> "Trace":
        table = Table(self.table.story, copy_state(self.table.state), steps=self.table.steps)
        deck = self.deck and (self.deck[0], replace(self.deck[1]))
        segment = Segment(self.segment)
        return replace(
            self, table=table, segment=segment, deck=deck, on_the_sheet=False, steps=0, paused=False
        )

    def request(self) -> Request | None:
        """What the machine wants next. Asking this of a soft lock halts the game."""
        return next(machine.attend(self.table), None)

    def answer(self, key: str, loaded: LoadedDice) -> None:
        self._step(loaded, key=key)

    def throw(self, faces: list[int], loaded: LoadedDice) -> None:
        self._step(loaded, faces=faces)

    def play_rule(self, loaded: LoadedDice) -> None:
        """Play the rule at hand for as long as it is the one that asks."""
        rule = machine.current(self.table)
        for _ in range(LONGEST_RULE):
            self._step(loaded)
            frame = self.table.state.frame
            over = machine.is_over(self.table) or frame.address not in frame.scenes
            if over or machine.current(self.table) is not rule:
                return

    def run_on(self) -> None:
        table, last = self.table, self.steps + LONGEST_RUN
        while not machine.is_over(table):
            opening = table.state.frame.routine == OPENING
            self.steps += 1
            moved = machine.run_routine(table)
            if opening and moved and table.state.party:
                self.hero = {spec.name: table.stat(spec.name, "") for spec in self.book.setup.values}
            self._note_paragraphs()
            self.paused = moved and self.steps >= last
            if not moved or self.paused or self.arrived(table):
                return

    def replay(self) -> Replay:
        segments = [self.segment]
        while segments[-1].earlier is not None:
            segments.append(segments[-1].earlier)
        segments.reverse()
        keys = [key for segment in segments for key in segment.keys]
        hero: str | dict[str, int | str] | None = None if self.book.meanings.party else self.hero
        if keys and keys[0].startswith(HERO):
            hero = keys.pop(0).removeprefix(HERO)
        route = [paragraph for segment in segments for paragraph in segment.entered]
        faces = [face for segment in segments for face in segment.faces]
        return Replay(route, keys, faces, hero, seed=self.deck[0] if self.deck else None)

    def _step(self, loaded: LoadedDice, key: str | None = None, faces: list[int] | None = None) -> None:
        step = machine.attend(self.table)
        asked, throws = False, 0
        request = next(step, None)
        while request is not None:
            self.steps += 1
            reply: str | int | list[int]
            if isinstance(request, Ask):
                reply = key or loaded.key(request) or self._default_answer(request)
                self.segment.keys.append(reply)
                self.table.steps, key, asked = 0, None, True
            elif isinstance(request, Roll):
                reply = faces or loaded.faces(request, asked, throws)
                self.segment.faces += [face + request.first_face - 1 for face in reply]
                self.opening_dice += 0 if self.length else len(reply)
                throws += 1
            else:
                reply = self._deck(loaded).below(request.among)
            try:
                request = step.send(reply)
            except StopIteration:
                break
        self._note_paragraphs()
        if not self.arrived(self.table):
            self.run_on()

    def _default_answer(self, ask: Ask) -> str:
        frame, advise = self.table.state.frame, self.book.setup.advise
        if advise is not None and frame.routine != OPENING and isinstance(machine.current(self.table), Play):
            advice = advise(as_seen_now(self.table), frame.scenes[frame.address], ask)
            if advice in own_keys(ask):
                return advice
        keys = [option.key for option in ask.options if option.enabled]
        return ask.default if ask.default in keys or not keys else (own_keys(ask) or keys)[0]

    def _deck(self, loaded: LoadedDice) -> Dice:
        if self.deck is None:
            seed = loaded.random.randrange(SEEDS)
            self.deck = seed, seeded(seed, [])
        return self.deck[1]

    def _note_paragraphs(self) -> None:
        entered = [event.paragraph for event in self.table.events if isinstance(event, Entered)]
        self.table.events.clear()
        self.segment.entered += entered
        self.length += len(entered)


def start_trace(book: Book, arrived: Callable[[Table], bool]) -> Trace:
    trace = Trace(book, Table(book.story, opening_state(book.story)), arrived, Segment(None))
    trace.run_on()
    return trace

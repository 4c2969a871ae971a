"""A game as a reader has it: pages to read, questions to answer, a way back, and saves."""

from collections.abc import Callable
from dataclasses import dataclass, field

from turnto.core import moves, saves, slots
from turnto.core.dice import Dice, LoadedDieError, seeded
from turnto.core.events import Entered, Event, Phrase
from turnto.core.plain import SaveError
from turnto.core.requests import Ask, Option
from turnto.core.run import Run
from turnto.core.saves import Answer, History, Page
from turnto.core.scenes import stage_of
from turnto.core.sheets import shared_sections, sheet_of
from turnto.core.snapshot import can_snapshot, fingerprint, restore_dice, restore_state, snapshot
from turnto.core.state import REVISION, Frame, State
from turnto.core.story import OPENING, SECRET, Story
from turnto.core.table import Table, opening_state
from turnto.core.views import Section, Sheet, Stage

PAGES_KEPT = 12
PATH_KEPT = 1000
LONG_PAGE = 100
"""After this many answers the next paragraph starts a page, so that a save is always quick to replay."""
ENDLESS_EVENTS_SHOWN = 20


class NotOnOfferError(Exception):
    """The key is not one that the reader may give now."""


@dataclass(slots=True)
class Game:
    story: Story
    history: History
    run: Run
    events: list[Event] = field(default_factory=list)
    """All that stands on the current page."""
    notice: Phrase | None = None
    """A word about the game rather than in it, such as why a save did not go on where it was left."""
    other_answers: "OtherAnswers | None" = None

    @property
    def state(self) -> State:
        return self.run.table.state

    @property
    def ask(self) -> Ask | None:
        """None once the game is over."""
        return self.run.ask

    def options(self) -> list[Option]:
        return self.run.options()

    def may_try_numbers(self) -> bool:
        """In a book with secrets, on every page alike, so that none gives its own away."""
        in_a_paragraph = self.ask is not None and self.state.frame.paragraph != ""
        return in_a_paragraph and any(way.kind == SECRET for way in self.story.exits.values())

    def answer(self, key: str, joined: bool = False) -> list[Event]:
        """Give one answer, and get what followed from it."""
        resolved = self.run.resolve(key)
        if resolved is None or self.ask is None:
            raise NotOnOfferError(key)
        self.notice = None
        taken = "".join([option.exit for option in self.ask.options if option.key == resolved])
        self.history.pages[-1].answers.append(Answer(resolved, self.fingerprint(), taken, joined))
        if taken:
            self.turn_page(self.state.frame.routine, taken, self.story.exits[taken].target)
        self.run.answer(resolved)
        return self.collect()

    def play_on(self) -> list[Event]:
        """Play from wherever the state now stands."""
        self.run.start()
        return self.collect()

    def can_undo(self) -> bool:
        return self.story.undo and _has_answers(self.history)

    def undo(self) -> None:
        if not self.can_undo():
            raise NotOnOfferError("undo")
        history = saves.restore(self.story, self.save())
        while _drop_last_answer(history).joined and _has_answers(history):
            pass
        self.resume(history)

    def path(self) -> list[str]:
        return self.history.earlier + [paragraph for page in self.history.pages for paragraph in page.path]

    def sheets(self) -> list[Sheet]:
        return [
            sheet_of(self.run.table, hero, self.ask.actor if self.ask else "") for hero in self.state.party
        ]

    def shared_sections(self) -> list[Section]:
        return shared_sections(self.run.table)

    def stage(self) -> Stage | None:
        scene = self.run.scene()
        return None if scene is None else stage_of(self.run.table, scene)

    def save(self) -> dict[str, object]:
        """Plain data, for JSON."""
        return saves.store(self.story, self.history)

    def resume(self, history: History) -> None:
        """Replay the last page that still fits the book."""
        notice = None
        while history.pages and _top_of(self.story, history.pages[-1]) is None:
            notice = Phrase("save.went-back")
            history.pages.pop()
            if history.pages:
                history.pages[-1].answers = history.pages[-1].answers[:-1]
        if not history.pages:
            raise SaveError("save.outdated")
        self.history = history
        answers = history.pages[-1].answers
        self._open_page()
        for answer in answers:
            if answer.fingerprint != self.fingerprint() or not self.repeat(answer):
                notice = notice or Phrase("save.page-again")
                self._open_page()
                break
        self.notice = notice

    def repeat(self, answer: Answer) -> bool:
        """Give a saved answer again. False if it is not on offer."""
        key = answer.key
        if key.startswith(slots.HAND):
            return self.story.pencil is not None and self.story.pencil.mark(self, key) is not None
        if answer.exit:
            key = "".join([option.key for option in self.options() if option.exit == answer.exit][:1])
        if self.run.resolve(key) is None:
            return self.other_answers is not None and self.other_answers(self, key)
        self.answer(key, answer.joined)
        return True

    def fingerprint(self) -> int:
        return fingerprint(self.story, self.state, self.run.dice)

    def _open_page(self) -> None:
        page = self.history.pages[-1]
        table = _top_of(self.story, page)
        assert table is not None
        page.answers = []
        page.path = []
        self.events = []
        self.run = Run(table, restore_dice(page.top), lambda: self._turn_long_page())
        self.play_on()

    def turn_page(self, origin: str, exit_id: str, routine: str) -> None:
        if not can_snapshot(self.story, self.state):
            return
        self.state.revision = REVISION
        history = self.history
        history.pages.append(Page(snapshot(self.state, self.run.dice), origin, exit_id, routine))
        if len(history.pages) > PAGES_KEPT:
            history.earlier = (history.earlier + history.pages.pop(0).path)[-PATH_KEPT:]
        self.events = []

    def _turn_long_page(self) -> None:
        frame = self.state.frame
        at_the_top = frame.address == 0 and frame.routine in self.story.titles
        if at_the_top and len(self.history.pages[-1].answers) >= LONG_PAGE:
            self.turn_page("", "", frame.routine)

    def collect(self) -> list[Event]:
        table = self.run.table
        fresh = table.events[:ENDLESS_EVENTS_SHOWN] if table.state.halt == "endless" else table.events.copy()
        table.events.clear()
        self.events.extend(fresh)
        self.history.pages[-1].path.extend([event.paragraph for event in fresh if isinstance(event, Entered)])
        return fresh


OtherAnswers = Callable[[Game, str], bool]
"""Gives again an answer that no reader could give, such as an outcome forced in the preview."""


def new_game(story: Story, seed: int, dice: list[int] | None = None) -> Game:
    """`dice` gives the first dice their faces."""
    return game_from(story, opening_state(story), seeded(seed, dice or []))


def game_from(story: Story, state: State, dice: Dice) -> Game:
    """A game that begins at the top of the state's routine."""
    return _resumed(story, History([Page(snapshot(state, dice), "", "", state.frame.routine)]))


def load_game(story: Story, save: object, other_answers: OtherAnswers | None = None) -> Game:
    """Raises `SaveError` for what is no save of this book."""
    try:
        game = _resumed(story, saves.restore(story, save), other_answers)
        # Only its rule system knows what a hero must have, so let it read each one now and not in mid-play.
        for hero in game.state.party + game.state.absent:
            game.run.table.rules.sheet(game.run.table, hero)
    except (KeyError, IndexError, ValueError, LoadedDieError):
        raise SaveError("save.damaged") from None
    return game


def _resumed(story: Story, history: History, other_answers: OtherAnswers | None = None) -> Game:
    game = Game(story, history, Run(Table(story, opening_state(story)), seeded(0, [])))
    game.other_answers = other_answers
    game.resume(history)
    return game


def _top_of(story: Story, page: Page) -> Table | None:
    state = restore_state(story, page.top, Frame(page.origin or OPENING, page.origin))
    if state is None:
        return None
    table = Table(story, state)
    if page.exit in story.exits and page.origin in story.titles and page.routine in story.code:
        moves.take(table, story.exits[page.exit])
    elif page.routine in story.code:
        moves.go_to(table, page.routine)
    else:
        return None
    return table


def _has_answers(history: History) -> bool:
    return any(len(page.answers) > 0 for page in history.pages)


def _drop_last_answer(history: History) -> Answer:
    while not history.pages[-1].answers:
        history.pages.pop()
    return history.pages[-1].answers.pop()

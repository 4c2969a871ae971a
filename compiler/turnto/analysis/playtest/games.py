"""One game, played to its end by a reader that we supply."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from hashlib import blake2b
from itertools import chain, repeat
from random import Random
from typing import Protocol

from turnto.analysis.playtest.basic_blocks import Blocks
from turnto.analysis.playtest.default_policy import DefaultPolicy
from turnto.analysis.playtest.quick_run import QuickRun, Reader
from turnto.core.dice import seeded
from turnto.core.events import Entered
from turnto.core.instructions import End, Return
from turnto.core.requests import Ask
from turnto.core.run import Run
from turnto.core.sheet_search import opening_action
from turnto.core.slots import HERO
from turnto.core.state import State
from turnto.core.story import OPENING
from turnto.core.table import Table, opening_state
from turnto.core.wording import word
from turnto.parsing.book import Book
from turnto.parsing.dataflow import distances_to

ROLLED = "create"
"""Stands for a hero's id when the hero is rolled up. It is also the key that starts the rolling."""
STUCK = "stuck"
TRAP = "trap"
WANDERING = "wandering"
HOPELESS = "hopeless"
STRETCH = 50
PATIENCE = 40
"""A game is given up after this many stretches of answers that show no new paragraph."""
MOST_WORK = 500_000
"""Or after one such stretch, once it has come to so many paragraphs and dice."""
SECOND_LOOK = 8
"""Such a game looks at the sheet again after so many stretches."""
DICE_AN_EVENT = 10
"""So many take about as long to throw as an event takes to play."""


class Policy(Protocol):
    def begin(self, rng: Random) -> Reader:
        """Start a game, and give what answers its questions."""


@dataclass(slots=True)
class Played:
    seed: int
    hero: str
    keys: list[str]
    path: list[str] = field(default_factory=list)
    ending: str = ""
    """`victory`, `death`, `end` or `STUCK`."""
    reason: str = ""
    """Why it is stuck: the machine's halt, `TRAP` or `WANDERING`."""
    paragraph: str = ""
    events: int = 0
    """How much happened, text aside: a measure of the work that the game took."""
    traits: dict[str, str] = field(default_factory=dict)
    """A rolled hero's, as created."""
    state: State | None = None
    """Where a wandering game was given up."""
    dice: int = 0
    foe: str = ""
    """The one that the hero was facing, after a death in a fight."""


def game_seed(seed: int, index: int | str) -> int:
    return int.from_bytes(blake2b(f"{seed}/{index}".encode(), digest_size=4).digest())


def heroes_of(book: Book) -> list[str]:
    """Those that games are spread over. The empty id stands where the reader has no hero to choose."""
    if book.manuscript.front.party or book.story.rules is None:
        return [""]
    return list(book.story.heroes) or [ROLLED]


class GameRunner:
    def __init__(self, book: Book) -> None:
        self.story = book.story
        self._words = book.words
        self._blocks = Blocks(book.story)
        self.defaults = DefaultPolicy(book)
        self._can_finish = distances_to(book.story, lambda step: isinstance(step, End | Return))

    def play(self, policy: Policy, hero: str, seed: int, start: State | None = None) -> Played:
        table = Table(self.story, start or opening_state(self.story), quiet=True)
        run = QuickRun(table, seeded(seed, []), lambda: self._cut_short(table), blocks=self._blocks)
        game, dice_before = Played(seed, hero, run.keys), run.dice.counter
        rng = Random(seed)
        begin = cache(partial(_begin, policy, rng, game, table))
        stretches = self._stretches(run, game, begin)
        try:
            run.play(chain(self._meet_hero(run, hero, rng), chain.from_iterable(stretches)))
        except _GivenUpError as error:
            game.reason = error.args[0]
        else:
            begin()  # The game may have ended before any question.
            game.reason = table.state.halt
            game.path += _newly_entered(table)
        game.ending = STUCK if game.reason else table.state.ending
        game.paragraph = table.state.frame.paragraph
        game.state = table.state if game.reason == WANDERING else None
        game.dice = run.dice.counter - dice_before
        game.events = max(len(game.path) + len(game.keys) + table.untold, game.dice // DICE_AN_EVENT)
        if run.fight and game.ending == "death":
            foes = run.fight[1].foe_states()
            facing = [each for each in foes if each.standing] or foes[-1:]
            game.foe = word(self._words, facing[0].name) if facing else ""
        return game

    def _meet_hero(self, run: QuickRun, hero: str, rng: Random) -> Iterator[Reader]:
        def answer(_: Run, ask: Ask) -> str:
            wanted = None if run.keys else run.resolve(hero_key(hero))
            return wanted or self.defaults.create(run, ask, rng)

        while run.table.state.frame.routine == OPENING:
            yield answer

    def _stretches(self, run: Run, game: Played, begin: Callable[[], Reader]) -> Iterator[Iterator[Reader]]:
        """Who answers each question. Between two stretches of answers, the game may be given up."""
        table, answer = run.table, begin()
        seen: set[str] = set()
        tried: set[str] = set()
        idle = 0
        while True:
            yield repeat(partial(self._unlocking, answer, tried) if idle else answer, STRETCH)
            fresh = _newly_entered(table)
            game.path += fresh
            idle = idle + 1 if seen.issuperset(fresh) else 0
            seen.update(fresh)
            if idle > 1 and table.state.frame.paragraph not in self._can_finish and not run.scene():
                raise _GivenUpError(TRAP)
            if idle >= PATIENCE or (idle and len(game.path) + run.dice.counter > MOST_WORK):
                raise _GivenUpError(WANDERING)
            tried = tried if idle % SECOND_LOOK else set()

    def _unlocking(self, answer: Reader, tried: set[str], run: Run, ask: Ask) -> str:
        """A reader who is getting nowhere looks at the sheet for what would open an exit."""
        frame = run.table.state.frame
        if ask.at_ease and frame.paragraph not in tried:
            if action := opening_action(run.table):
                return action.key
            tried.add(frame.paragraph)
        return answer(run, ask)

    def _cut_short(self, table: Table) -> None:
        """The machine is far more patient, which thousands of games cannot afford."""
        if table.steps > 2 * STRETCH and table.state.frame.paragraph not in self._can_finish:
            table.state.halt = "endless"


class _GivenUpError(Exception):
    """The argument is the reason."""


def _begin(policy: Policy, rng: Random, game: Played, table: Table) -> Reader:
    """Once the hero is made."""
    if game.hero == ROLLED and table.state.party:
        game.traits = table.hero().traits.copy()
    return policy.begin(rng)


def _newly_entered(table: Table) -> list[str]:
    paragraphs = [event.paragraph for event in table.events if type(event) is Entered]
    table.events.clear()
    return paragraphs


def sample_games(runner: GameRunner, policy: Policy, hero: str, most: int, events: int) -> list[Played]:
    """Always the same games. Long ones give a smaller sample, so that any costs about the same."""
    games: list[Played] = []
    while len(games) < most and events > 0:
        games.append(runner.play(policy, hero, game_seed(0, len(games))))
        events -= games[-1].events
    return games


def hero_key(hero: str) -> str:
    return hero if hero == ROLLED else HERO + hero

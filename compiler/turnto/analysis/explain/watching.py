"""A sample of games, watched: what the reader decides, and in what health."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from random import Random

from turnto.analysis.explain.decisions import ITEM, Decision, Decisions
from turnto.analysis.playtest.games import GameRunner, Policy
from turnto.analysis.playtest.tally import quantile
from turnto.core.requests import Ask
from turnto.core.run import Run
from turnto.parsing.book import Book

MOST_STOPS = 10
FEWEST_GAMES = 10
"""Health is not given for a paragraph that fewer games reached."""

Deeds = dict[Decision, list[tuple[str, str]]]
"""Each time that a decision was made in one game: what was done, such as `buy` or `exit`, and where."""


@dataclass(frozen=True)
class Stop:
    """A paragraph along the way. Health runs from 0 to 1, and is taken at the first question asked there."""

    paragraph: str
    reached: float
    health: float
    """The median."""
    worst_tenth: float
    """One hero in ten has no more than this."""


@dataclass
class _Visits:
    health: Counter[int] = field(default_factory=Counter)
    """By percentage."""
    steps: int = 0
    """The sum, over those games, of the paragraphs seen before."""


class Watched:
    """A policy that plays as another does, and takes notes."""

    def __init__(self, book: Book, runner: GameRunner, reader: Policy) -> None:
        self.runner, self.reader, self.decisions = runner, reader, Decisions(book)
        self.deeds: list[Deeds] = []
        self.vital = ""
        """The rules' own measure of health, or else the first variable whose running out is fatal."""
        self._health = book.setup.health
        self._visits: dict[str, _Visits] = defaultdict(_Visits)

    def begin(self, rng: Random) -> Callable[[Run, Ask], str]:
        choose = self.reader.begin(rng)
        deeds: Deeds = {}
        self.deeds.append(deeds)
        seen: set[str] = set()
        peaks: dict[Hashable, int] = {}

        def answer(run: Run, ask: Ask) -> str:
            paragraph = run.table.state.frame.paragraph
            if paragraph not in seen and (levels := self.runner.defaults.health(run.table, peaks, 100)):
                self.vital = self._health if self._health in levels else next(iter(levels))
                self._visits[paragraph].health[levels[self.vital] - 1] += 1
                self._visits[paragraph].steps += len(seen)
                seen.add(paragraph)
            key = choose(run, ask)
            if decision := self.decisions.made(paragraph, ask, key):
                deed = key.partition(":")[0] if decision.kind == ITEM else decision.kind
                deeds.setdefault(decision, []).append((deed, paragraph))
            return key

        return answer

    def journey(self) -> list[Stop]:
        """The way is cut into equal stretches, and the paragraph that most games saw stands for each."""
        counts = {name: it.health.total() for name, it in self._visits.items()}
        when = {
            name: self._visits[name].steps / games for name, games in counts.items() if games >= FEWEST_GAMES
        }
        length = max(when.values(), default=0) + 1
        stretches: dict[int, list[str]] = defaultdict(list)
        for name in sorted(when, key=when.__getitem__):
            stretches[int(when[name] * MOST_STOPS / length)].append(name)
        stops = [max(names, key=counts.__getitem__) for names in stretches.values()]
        return [
            Stop(
                name,
                counts[name] / len(self.deeds),
                *(quantile(self._visits[name].health, it) / 100 for it in (0.5, 0.1)),
            )
            for name in stops
        ]

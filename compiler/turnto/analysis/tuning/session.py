"""A whole tuning. Other figures call for another way to play, so `best` is trained anew after each search."""

from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from turnto.analysis.check import check
from turnto.analysis.playtest.games import ROLLED, game_seed, heroes_of
from turnto.analysis.tuning.aim import Aim, TuningError
from turnto.analysis.tuning.editions import Change, Editions
from turnto.analysis.tuning.explaining import TOLERANCE, Stop, can_be_won, is_near, why_not
from turnto.analysis.tuning.gaps import Gaps, distance
from turnto.analysis.tuning.repeats import Repeat, repeats
from turnto.analysis.tuning.search import Precision, Search
from turnto.analysis.tuning.suspects import Suspects
from turnto.analysis.tuning.trials import Batch, Comparison, Reader, Trials, Worker, play, share
from turnto.analysis.tuning.tunables import Values, tunables_of
from turnto.messages import Message, message
from turnto.parsing.book import Book
from turnto.processes import ShareOut, worker_pool
from turnto.progress import stage

MOST_ROUNDS = 8
ROUGH = Precision(games=240, near=0.08, least_gain=0.025)
FINE = Precision(games=600, near=0.02, least_gain=0.012)
JUDGING_GAMES = 1500
"""All these games are shared between up to three heroes."""
FAR = 0.16
"""From this distance a search is rough, since the reader will soon be out of date."""
NEARLY = 0.06
"""Within this distance, an edition is judged by all the games."""
LEEWAY = 0.005
"""How much further a second hero, and a third, may be from the aim."""
PATIENCE, NEAR_ENOUGH = 0.003, 0.04
"""How much further from the aim will do with each round, and the furthest."""
EDIT_COST = 0.002
"""How much nearer an edition must be, for each further change, to be preferred."""


class Shares(NamedTuple):
    """Of one hero's games."""

    name: str
    before: float
    runs_before: int
    after: float
    runs: int


@dataclass(frozen=True)
class Tuning:
    aim: float
    seed: int
    heroes: dict[str, Shares]
    changes: list[Change]
    repeats: list[Repeat]
    pinned: list[str]
    reasons: list[Message]
    """Why the aim was not reached."""
    _editions: Editions

    @property
    def reached(self) -> bool:
        return not self.reasons

    def write(self) -> list[Path]:
        """Makes the changes, in every file or in none. Raises `TuningError` or `OSError`."""
        return self._editions.write(self.changes) if self.changes else []


def tune(path: Path, book: Book, aim: Aim, jobs: int = 1) -> Tuning:
    """The shares are those of `turnto playtest --policy best`, whose games the search never sees."""
    if not book.readable:
        raise TuningError(message("tuning.unreadable"))
    if aim.hero not in (None, *heroes_of(book), *([ROLLED] if book.setup.creation else [])):
        raise TuningError(
            message("cli.no-hero", name=aim.hero, advice=message("cli.heroes", heroes=heroes_of(book)))
        )
    tunables = tunables_of(book)
    editions = Editions(path, book.manuscript.root, book.manuscript.sources, tunables)
    with worker_pool(Worker(editions), jobs, partial(Worker, editions)) as share_out:
        tuner = _Tuner(book, editions, aim, share_out)
        values, stop = tunables.written, Stop.DONE
        before = tuner.measured(values, aim.runs // 4)
        if is_near(before, aim.victory, within=2 * TOLERANCE):
            before = tuner.measured(values, aim.runs)
        can_move = any(not it.pinned for it in tunables.each)
        if can_move and can_be_won(book) and not is_near(before, aim.victory):
            values, stop = tuner.tuned()
        after = tuner.measured(values, aim.runs)
    heroes = {
        hero: Shares(
            book.story.heroes.get(hero, ""), share(trials), len(trials), share(after[hero]), len(after[hero])
        )
        for hero, trials in (after if values == tunables.written else before).items()
    }
    return Tuning(
        aim.victory,
        aim.seed,
        heroes,
        editions.changes(values),
        repeats(book, tunables, values),
        list(dict.fromkeys(it.owner for it in tunables.each if it.pinned)),
        why_not(book, tunables, after, aim.victory, stop),
        editions,
    )


class _Tuner:
    def __init__(self, book: Book, editions: Editions, aim: Aim, share_out: ShareOut) -> None:
        self._editions, self._aim, self._share_out = editions, aim, share_out
        self._suspects = Suspects(book, editions.tunables)
        self._heroes = heroes_of(book) if aim.hero is None else [aim.hero]
        self._parts = min(3, len(self._heroes))
        self._trained: dict[Values, dict[str, Reader]] = {}
        self.measured = cache(self._measured)

    def _measured(self, values: Values, runs: int) -> Trials:
        runs, turns = max(runs, len(self._heroes)), len(self._heroes)
        seeds = [game_seed(self._aim.seed, index) for index in range(runs)]
        batches = [
            Batch(values, hero, reader.best, seeds[turn::turns], common_luck=False)
            for turn, (hero, reader) in enumerate(self._readers(values).items())
        ]
        with stage(message("playtest.playing"), runs) as advance:
            played = dict(zip(self._heroes, play(self._share_out, batches, advance), strict=True))
        if sum(map(len, played.values())) < runs:
            raise TuningError(message("tuning.many-dice"))
        return played

    def tuned(self) -> tuple[Values, Stop]:
        values = self._editions.tunables.written
        tried: dict[Values, float] = {}
        expected: Gaps = {}
        nearest, stop = 1.0, Stop.STUCK
        while values not in tried:
            readers = self._readers(values)
            with stage(message("tuning.searching", round=len(tried) + 1), 1) as advance:
                best = steady = self._comparison({hero: it.best for hero, it in readers.items()})
                gaps = self._gaps(best, values)
                tried[values] = distance(gaps) + EDIT_COST * len(self._editions.changes(values))
                nearest = min(nearest, distance(gaps))
                enough = min(NEAR_ENOUGH, self._fitted(FINE).near + PATIENCE * (len(tried) - 1))
                if nearest <= enough or len(tried) > MOST_ROUNDS:
                    stop = Stop.DONE
                    break
                if any(it.steady != it.best for it in readers.values()):
                    steady = self._comparison({hero: it.steady for hero, it in readers.items()})
                elif expected:  # Each training is luckier or unluckier, which the search should not chase.
                    gaps = {hero: (gap + expected[hero]) / 2 for hero, gap in gaps.items()}
                is_far = distance(gaps) > FAR
                precision = self._fitted(ROUGH if is_far else FINE)
                search = Search(self._editions.tunables, self._suspects, steady, precision, set(tried))
                values, gaps = search.improved(values, gaps, advance)
                expected = {} if is_far else gaps
                stop = Stop.OVERSHOT if search.overshoots else stop
        return next(filter(self._is_sound, sorted(tried, key=tried.__getitem__))), stop

    def _is_sound(self, values: Values) -> bool:
        """A test that can no longer be passed may trap a reader where `best` never goes."""
        written = self._editions.tunables.written
        errors = values != written and len(check(self._editions.book(values)).errors)
        return not errors or errors <= len(check(self._editions.book(written)).errors)

    def _gaps(self, comparison: Comparison, values: Values) -> Gaps:
        """A book that is plainly off needs few games to show it."""
        for games, plainly_off in (ROUGH.games, FAR), (FINE.games, NEARLY), (JUDGING_GAMES, 0):
            played = comparison.play([values], games // self._parts)[values]
            gaps = {hero: share(trials) - self._aim.victory for hero, trials in played.items()}
            if distance(gaps) > plainly_off:
                break
        return gaps

    def _fitted(self, precision: Precision) -> Precision:
        near = precision.near + LEEWAY * (self._parts - 1)
        return precision._replace(games=precision.games // self._parts, near=near)

    def _comparison(self, readers: dict[str, bytes]) -> Comparison:
        return Comparison(self._editions, readers, self._aim.seed, self._share_out)

    def _readers(self, values: Values) -> dict[str, Reader]:
        if values not in self._trained:
            readers = self._trained[values] = {}
            with stage(message("progress.practising"), len(self._heroes)) as advance:
                trained = self._share_out(Worker.train, [(values, hero) for hero in self._heroes])
                for hero, reader in zip(self._heroes, trained, strict=True):
                    readers[hero] = reader
                    advance(len(readers))
        return self._trained[values]

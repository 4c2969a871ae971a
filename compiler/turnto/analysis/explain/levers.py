"""The decisions that move the chance of victory, found by experiment.

What winners have in common proves nothing: they all do whatever comes late in the book. So the reader is
kept from decisions at random, to find suspects. Each is then tried on other games, played twice with the
same dice, which are the same up to that decision. A sign test on the pairs that end differently rules.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import comb, exp, sqrt
from random import Random

from turnto.analysis.explain.decisions import EXIT, ITEM_DEEDS, VICTORY, Barred, Decision, GivenUpError
from turnto.analysis.explain.watching import Watched
from turnto.analysis.playtest.games import Played, game_seed
from turnto.analysis.playtest.tally import Z_95, interval

MOST_SUSPECTS = 6
PLACES_FOR_ITEMS = 2
MOST_REPLAYS = 400
FALSE_ALARMS = 0.01
"""The chance that anything is reported of a book in which nothing matters."""
NEAR_MISS = 0.3
SECOND_LOOK = 4
"""A suspect whose sign test comes below `NEAR_MISS` gets so many times the work."""
LEAST_CHANGE = 0.02
PATIENCE = 3
"""A game with so many times the answers of the longest victory is given up, as not won."""


@dataclass(frozen=True)
class Lever:
    decision: Decision
    deed: str
    """`exit`, `flee`, `sell`, or the first of `ITEM_DEEDS` that most of those who decided so did."""
    paragraph: str
    """Where, most often."""
    winners: float
    """The share of them who did it."""
    times: float
    """How often, on average, in a game that had it."""
    games: int
    """Those compared. One that never came to the decision counts the same on both sides."""
    victory_with: float
    victory_without: float
    interval_without: tuple[float, float]
    margin: float
    """Of `change`, at 95%."""

    @property
    def change(self) -> float:
        return self.victory_with - self.victory_without


class Experiment:
    def __init__(self, watched: Watched, games: Sequence[Played]) -> None:
        self._watched, self._games = watched, games
        self._won = [game.ending == VICTORY for game in games]
        self._answers = [len(game.keys) for game, won in zip(games, self._won, strict=True) if won]
        self._events_an_answer = sum(it.events for it in games) / max(1, sum(len(it.keys) for it in games))

    def levers(self, events: int) -> list[Lever]:
        """The weightiest first. Half of the work goes to finding suspects, and half to trying them."""
        if not (any(self._won) and any(self._watched.deeds)):
            return []
        suspects = self._suspects(events / 2)
        level = FALSE_ALARMS / len(suspects) / 2  # Each has two looks.
        tried = (self._try(it, events / 2 / len(suspects), level) for it in suspects)
        return sorted(filter(None, tried), key=lambda lever: -abs(lever.change))

    def _play(self, seed: int, is_barred: Callable[[Decision], bool]) -> tuple[bool, float]:
        """Whether the game was won, and its events."""
        watched = self._watched
        policy = Barred(watched.reader, watched.decisions, is_barred, PATIENCE * max(self._answers) + 50)
        try:
            game = watched.runner.play(policy, self._games[0].hero, seed)
        except GivenUpError as error:
            return False, error.args[0] * self._events_an_answer
        return game.ending == VICTORY, game.events

    def _suspects(self, events: float) -> list[Decision]:
        """Each game bars some decisions by lot: as many as leave the reader half the usual victories."""
        rng, usual = Random(0), sum(self._won) / len(self._won)
        chance = min(0.5, 2 * len(self._games) / sum(map(len, self._watched.deeds)))
        counts: dict[Decision, Counter[tuple[bool, bool]]] = defaultdict(Counter)
        for index in range(len(self._games)):
            lots: dict[Decision, bool] = {}
            won, spent = self._play(game_seed(0, f"screening {index}"), _by_lot(lots, chance, rng))
            for decision, barred in lots.items():
                counts[decision][barred, won] += 1
            chance = min(0.5, chance * exp(0.2 * (won - usual / 2)))
            if (events := events - spent) < 0:
                break
        return self._likeliest({decision: _score(count) for decision, count in counts.items()})

    def _likeliest(self, scores: dict[Decision, float]) -> list[Decision]:
        """Items have places kept for them, or a chain of needful exits would hide an exploit."""
        made = Counter(decision for deeds in self._watched.deeds for decision in deeds)
        places = {it: times[0][1] for deeds in self._watched.deeds for it, times in deeds.items()}
        ranked = sorted(made, key=lambda it: (-scores.get(it, 0), -made[it]))
        suspects: dict[object, Decision] = {}
        for it in [it for it in ranked if it.kind != EXIT][:PLACES_FOR_ITEMS] + ranked:
            suspects.setdefault(places[it] if it.kind == EXIT else it, it)  # One exit speaks for its page.
        return [*suspects.values()][:MOST_SUSPECTS]

    def _pairs(self, suspect: Decision, events: float, level: float) -> Counter[tuple[bool, bool]]:
        """By whether the game was won with it, and without. A near miss gets a second, longer look."""
        pairs: Counter[tuple[bool, bool]] = Counter()
        work = replays = 0.0
        allowed = events
        for game, won, deeds in zip(self._games, self._won, self._watched.deeds, strict=True):
            without = won
            if suspect in deeds:
                without, spent = self._play(game.seed, suspect.__eq__)
                replays, work = replays + 1, work + spent
            pairs[won, without] += 1
            if work > allowed and level < sign_test(pairs[True, False], pairs[False, True]) < NEAR_MISS:
                allowed = SECOND_LOOK * events
            if work > allowed or replays == MOST_REPLAYS:
                break
        return pairs

    def _try(self, suspect: Decision, events: float, level: float) -> Lever | None:
        pairs = self._pairs(suspect, events, level)
        lost, gained, games = pairs[True, False], pairs[False, True], pairs.total()
        if sign_test(lost, gained) > level or abs(lost - gained) < LEAST_CHANGE * games:
            return None
        wins = pairs[True, True]
        # Agresti and Min's interval for the difference between paired shares.
        margin = Z_95 * sqrt(lost + gained + 1 - (lost - gained) ** 2 / (games + 2)) / (games + 2)
        shares = (wins + lost) / games, (wins + gained) / games
        return Lever(suspect, *self._habit(suspect), games, *shares, interval(wins + gained, games), margin)

    def _habit(self, decision: Decision) -> tuple[str, str, float, float]:
        """What was done, where, by how many of the winners, and how often."""
        done = [deeds.get(decision, []) for deeds in self._watched.deeds]
        won = [times for times, won in zip(done, self._won, strict=True) if won]
        doers = [*filter(None, won)] or [*filter(None, done)]
        usual = Counter(deed for times in doers for deed in dict(times))
        deed = next(
            (it for it in ITEM_DEEDS if 2 * usual[it] > len(doers)), max(usual, key=usual.__getitem__)
        )
        places = Counter(place for times in doers for it, place in times if it == deed)
        winners = sum(deed in dict(times) for times in won) / len(won)
        return deed, places.most_common(1)[0][0], winners, places.total() / usual[deed]


def _by_lot(lots: dict[Decision, bool], chance: float, rng: Random) -> Callable[[Decision], bool]:
    return lambda decision: lots.setdefault(decision, rng.random() < chance)


def sign_test(these: int, those: int) -> float:
    """The chance that a fair coin falls at least so unevenly."""
    tosses = these + those
    return float(2 * sum(comb(tosses, heads) for heads in range(min(these, those) + 1)) / 2**tosses)


def _score(counts: Counter[tuple[bool, bool]]) -> float:
    """How far apart the games barred and the games left alone came out, in standard errors."""
    barred, free = (counts[it, True] + counts[it, False] for it in (True, False))
    if not (barred and free):
        return 0
    share = (counts[True, True] + counts[False, True] + 1) / (barred + free + 2)
    gap = counts[False, True] / free - counts[True, True] / barred
    # Of a page's two exits, to name the right one tells an author more than to name the wrong one.
    return max(gap, -gap / 2) / sqrt(share * (1 - share) * (1 / barred + 1 / free))

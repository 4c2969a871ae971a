"""What many games add up to. It holds counts only, so it does not grow with the number of games."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from math import sqrt

from turnto.analysis.playtest.games import STUCK, WANDERING, Played

Z_95 = 1.959964
MOST_WASTED = 400_000


def interval(hits: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    spread = Z_95 * sqrt(hits * (trials - hits) / trials + Z_95**2 / 4)
    middle, scale = hits + Z_95**2 / 2, trials + Z_95**2
    return (middle - spread) / scale if hits else 0.0, (middle + spread) / scale if hits < trials else 1.0


def quantile(counts: Counter[int], share: float) -> int:
    """The value that this share of those counted do not pass."""
    left = share * counts.total()
    for value in sorted(counts):
        left -= counts[value]
        if left <= 0:
            break
    return value


@dataclass
class Tally:
    endings: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By kind and paragraph."""
    visits: Counter[str] = field(default_factory=Counter)
    """The games that saw each paragraph."""
    deaths: Counter[str] = field(default_factory=Counter)
    foes: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Deaths in a fight, by paragraph and foe."""
    lengths: Counter[int] = field(default_factory=Counter)
    traits: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    """Rolled heroes' games, by trait, its value and the ending."""
    stuck: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By reason and paragraph."""
    replays: dict[tuple[str, str], Played] = field(default_factory=dict)
    """The shortest game of each of those."""
    wasted: int = 0
    """The events of the games that were given up."""
    in_every_victory: list[str] | None = None
    """In the order of the first victory."""

    def record(self, game: Played, afterlives: Collection[str]) -> None:
        """A death in one of `afterlives`, where the rules send the dead, is put down to where it befell."""
        self.endings[game.ending, game.paragraph] += 1
        self.visits.update(set(game.path))
        self.lengths[len(game.path)] += 1
        if game.traits:
            self.traits.update((trait, value, game.ending) for trait, value in game.traits.items())
        if game.ending == "death":
            killed = game.paragraph in afterlives and len(game.path) > 1
            paragraph = game.path[-2] if killed else game.paragraph
            self.deaths[paragraph] += 1
            if game.foe:
                self.foes[paragraph, game.foe] += 1
        elif game.ending == "victory":
            self._keep_common(game.path)
        elif game.ending == STUCK:
            self.stuck[game.reason, game.paragraph] += 1
            self.wasted += game.events if game.reason == WANDERING else 0
            self._keep_if_shorter(game)

    def add(self, other: "Tally") -> None:
        self.endings.update(other.endings)
        self.visits.update(other.visits)
        self.deaths.update(other.deaths)
        self.foes.update(other.foes)
        self.lengths.update(other.lengths)
        self.traits.update(other.traits)
        self.stuck.update(other.stuck)
        self.wasted += other.wasted
        for game in other.replays.values():
            self._keep_if_shorter(game)
        if other.in_every_victory is not None:
            self._keep_common(other.in_every_victory)

    def _keep_common(self, path: list[str]) -> None:
        common = dict.fromkeys(path) if self.in_every_victory is None else self.in_every_victory
        self.in_every_victory = [*filter(set(path).__contains__, common)]

    def _keep_if_shorter(self, game: Played) -> None:
        kind = (game.reason, game.paragraph)
        rivals = [game, self.replays.get(kind, game)]
        self.replays[kind] = min(rivals, key=lambda played: (len(played.keys), played.seed))

    @property
    def runs(self) -> int:
        return self.lengths.total()

    @property
    def is_futile(self) -> bool:
        """Most games get nowhere, at great cost, so that more would only take long."""
        return self.wasted > MOST_WASTED and self.share(STUCK) > 0.5

    @property
    def steps(self) -> int:
        return sum(length * games for length, games in self.lengths.items())

    def count(self, ending: str) -> int:
        return sum(games for (kind, _), games in self.endings.items() if kind == ending)

    def share(self, ending: str) -> float:
        return self.count(ending) / self.runs

    @property
    def victory_interval(self) -> tuple[float, float]:
        return interval(self.count("victory"), self.runs)

    def length_at(self, share: float) -> int:
        return quantile(self.lengths, share)

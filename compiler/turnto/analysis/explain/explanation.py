"""All that a sample of one hero's games explains."""

from dataclasses import dataclass, field

from turnto.analysis.explain.levers import Experiment, Lever
from turnto.analysis.explain.watching import Stop, Watched
from turnto.analysis.odds.arrivals import ArrivalOdds, Arrivals
from turnto.analysis.playtest.games import GameRunner, Policy, sample_games
from turnto.analysis.playtest.tally import Tally
from turnto.parsing.book import Book, RuleSite

PRACTICES = 5
"""How often the `best` reader may learn the book again, without something."""


@dataclass(frozen=True)
class Explanation:
    tally: Tally = field(default_factory=Tally)
    """Of the games watched."""
    arrivals: list[ArrivalOdds] = field(default_factory=list)
    levers: list[Lever] = field(default_factory=list)
    vital: str = ""
    journey: list[Stop] = field(default_factory=list)

    def on_arrival(self, site: RuleSite) -> ArrivalOdds | None:
        return next((each for each in self.arrivals if each.odds.site.span == site.span), None)


def explain(
    book: Book,
    runner: GameRunner,
    reader: Policy,
    hero: str,
    most: int,
    events: int,
    trials: int,
    practices: int = PRACTICES,
) -> Explanation:
    """Watch so many games, or `events`, and spend `trials` more events on finding what decides them."""
    watched = Watched(book, runner, reader)
    arrivals = Arrivals(book, watched)
    games = sample_games(runner, arrivals, hero, most, events)
    tally = Tally()
    for game in games:
        tally.record(game, ())
    if not trials:
        return Explanation(tally)
    levers = Experiment(watched, games).levers(trials, practices)
    return Explanation(tally, arrivals.odds(), levers, watched.vital, watched.journey())

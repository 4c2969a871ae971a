"""Each rule's odds for heroes as they reach it in play: hurt, better armed, or at the third bout."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from turnto.analysis.odds.isolation import is_pure_chance
from turnto.analysis.odds.rules import RuleOdds, chance_sites, rule_alone, sample, sampled_odds
from turnto.analysis.playtest.games import Policy
from turnto.analysis.states import copy_state
from turnto.core.instructions import Menu, Play
from turnto.core.requests import Ask
from turnto.core.run import Run
from turnto.core.state import Frame, State
from turnto.parsing.book import Book, RuleSite

MOST_KEPT = 300
FEWEST_REPLAYS = 100

Point = tuple[str, int]


@dataclass(frozen=True)
class ArrivalOdds:
    odds: RuleOdds
    arrivals: int
    """How many of them the figure rests on."""

    def as_json(self) -> dict[str, object]:
        return {"outcomes": self.odds.outcomes, "intervals": self.odds.intervals, "arrivals": self.arrivals}


class Arrivals:
    """A policy that plays as another does, and keeps the state in which each rule is taken on."""

    def __init__(self, book: Book, policy: Policy) -> None:
        self._book, self._policy = book, policy
        sites = [site for site in chance_sites(book) if not is_pure_chance(book.story, site)]
        self._sites = {_first_question(book, site): site for site in sites}
        self._states: dict[Point, list[State]] = defaultdict(list)

    def begin(self, rng: Random) -> Callable[[Run, Ask], str]:
        choose = self._policy.begin(rng)
        under_way: dict[Point, Frame] = {}

        def answer(run: Run, ask: Ask) -> str:
            key, frame = choose(run, ask), run.table.state.frame
            point = frame.routine, frame.address
            if point in self._sites and under_way.get(point) is not frame and _commits(ask, key):
                under_way[point] = frame
                self._keep(point, run.table.state)
            return key

        return answer

    def odds(self) -> list[ArrivalOdds]:
        """Played as for a fresh hero, so that the two can be compared. Rules never met are left out."""
        found = []
        for point, states in self._states.items():
            site = self._sites[point]
            counts = sample(rule_alone(self._book, site), "", max(FEWEST_REPLAYS, len(states)), states)
            found.append(ArrivalOdds(sampled_odds(site, counts, ""), min(len(states), counts.total())))
        return found

    def _keep(self, point: Point, state: State) -> None:
        if len(self._states[point]) < MOST_KEPT:
            kept = copy_state(state)
            kept.frame, kept.callers = Frame(point[0], point[0], point[1]), []
            self._states[point].append(kept)


def _first_question(book: Book, site: RuleSite) -> Point:
    code = book.story.code[site.paragraph]
    asking = (at for at in range(site.entry, len(code)) if isinstance(code[at], Play | Menu))
    return site.paragraph, next(asking, site.entry)


def _commits(ask: Ask, key: str) -> bool:
    """The reader may yet take an exit instead, or get ready first."""
    option = next((option for option in ask.options if option.key == key), None)
    return option is not None and (option.kind == "rule" or (option.kind == "use" and not ask.at_ease))

"""The page itself: what to look at, health and deaths, what decides the game, the map and each rule."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Any

from turnto.analysis.explain import findings
from turnto.analysis.explain.advice import REASONS
from turnto.analysis.explain.explanation import Explanation
from turnto.analysis.odds.arrivals import ArrivalOdds
from turnto.analysis.odds.isolation import is_pure_chance
from turnto.analysis.odds.rules import RuleOdds, chance_sites, every_rules_odds
from turnto.analysis.odds.wording import figures, sampling_notes, typed_rule
from turnto.analysis.playtest.session import Playtest
from turnto.analysis.playtest.summary import ENDINGS, groups_of, hero_name, summarise
from turnto.analysis.playtest.tally import Tally
from turnto.messages import message
from turnto.parsing.book import Book
from turnto.progress import stage
from turnto.publish.map.chart import chart_of
from turnto.publish.map.dot import SHADES, Heat
from turnto.publish.map.drawing import CannotDrawError
from turnto.publish.map.page import render, viewer_of

TEMPLATE = Path(__file__).with_name("report.html")
BARS = 24
LONG_TAIL = 0.99
"""Games longer than this share of all go into the last bar."""
WORK_A_RULE = 20_000
SAMPLES_A_RULE = 400
"""Less than `turnto odds` spends, since the page works out every rule for every hero."""
RULES_SHOWN = 8
BAD_OUTCOMES = ("lose", "failure", "death")


@dataclass(frozen=True)
class Bar:
    shortest: int
    longest: int
    share: float


@dataclass(eq=False)
class Rule:
    paragraph: str
    directive: str
    by_hero: list[tuple[RuleOdds, ArrivalOdds | None]]
    """For the fresh hero, and on arrival. Just one, if it is the same for all."""

    @property
    def risk(self) -> float:
        """About how many of the games watched it went badly in."""
        arrivals = (arrival for _, arrival in self.by_hero if arrival)
        return sum(it.arrivals * it.odds.outcomes.get(label, 0) for it in arrivals for label in BAD_OUTCOMES)


def report_page(book: Book, result: Playtest, replay_command: Callable[[dict[str, Any]], str]) -> str:
    summary = summarise(book, result)
    chart = chart_of(book)
    try:
        viewer, no_map = viewer_of(book, chart, Heat(summary["visits"], summary["deaths"])), ""
    except CannotDrawError as error:
        viewer, no_map = {}, str(error)
    longest = result.total.length_at(LONG_TAIL)
    found = {why["hero"] or "": why for why in summary.get("why", ())}
    heroes = [
        {
            "name": hero_name(book, hero) or message("playtest.reader"),
            "figures": summary["heroes"].get(hero, summary),
            "bars": _histogram(tally, longest),
            "why": hero in found and found[hero] | {"nothing": findings.nothing_decides(result.why[hero])},
        }
        for hero, tally in result.by_hero.items()
    ]
    rules = _rules(book, result)
    risky = sorted((rule for rule in rules if rule.risk), key=lambda rule: -rule.risk)
    shown = rules if len(rules) < 2 * RULES_SHOWN else risky[:RULES_SHOWN]
    return render(
        TEMPLATE,
        title=chart.title,
        titles=book.story.titles,
        summary=summary,
        groups=groups_of(book, summary),
        heroes=heroes,
        kinds=ENDINGS,
        shades=SHADES,
        viewer=viewer,
        no_map=no_map,
        book=book,
        figures_of=figures,
        bad_outcomes=BAD_OUTCOMES,
        authored_deaths={name for name, endings in book.endings().items() if "death" in endings},
        findings=findings,
        rules=[rule for rule in rules if rule in shown],
        other_rules=[rule for rule in rules if rule not in shown],
        notes=sampling_notes(fresh for rule in rules for fresh, _ in rule.by_hero),
        stuck=[(game, REASONS[game["reason"]], replay_command(game)) for game in summary["stuck_games"]],
    )


def _rules(book: Book, result: Playtest) -> list[Rule]:
    whys = [result.why.get(hero, Explanation()) for hero in result.by_hero]
    columns = [every_rules_odds(book, hero, WORK_A_RULE, SAMPLES_A_RULE) for hero in result.by_hero]
    rules = []
    with stage(message("odds.counting"), len(chance_sites(book))) as advance:
        for row in zip(*columns, strict=True):
            site = row[0].site
            by_hero = [(odds, why.on_arrival(site)) for odds, why in zip(row, whys, strict=True)]
            alike = is_pure_chance(book.story, site)
            rules.append(Rule(site.paragraph, typed_rule(book, site), by_hero[:1] if alike else by_hero))
            advance(len(rules))
    return rules


def _histogram(tally: Tally, longest: int) -> list[Bar]:
    """Every hero's has the same bars, so that they can be compared."""
    width = max(1, ceil(longest / BARS))
    games = [0] * max(1, ceil(longest / width))
    for length, count in tally.lengths.items():
        games[min(max(length - 1, 0) // width, len(games) - 1)] += count
    return [Bar(rank * width + 1, (rank + 1) * width, count / tally.runs) for rank, count in enumerate(games)]

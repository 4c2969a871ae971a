"""A playtest's findings as plain data: the JSON document, which the terminal and the report also draw on."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from turnto.analysis.explain.advice import advice
from turnto.analysis.explain.explanation import Explanation
from turnto.analysis.explain.findings import every_victory, findings
from turnto.analysis.odds.rules import chance_sites
from turnto.analysis.playtest.games import ROLLED, STUCK, Played, hero_key
from turnto.analysis.playtest.session import Playtest
from turnto.analysis.playtest.tally import Tally, interval
from turnto.messages import Message, message
from turnto.parsing.book import Book

ENDINGS = ("victory", "death", "end", STUCK)


def summarise(book: Book, result: Playtest) -> dict[str, Any]:
    total = result.total
    paragraphs = book.story.titles
    summary = {
        "policy": result.plan.policy,
        "seed": result.plan.seed,
        **_figures(total),
        "visits": {name: total.visits[name] / total.runs for name in paragraphs if total.visits[name]},
        "never_visited": [name for name in paragraphs if not total.visits[name]],
        "endings": [
            {"ending": ending, "paragraph": paragraph, "share": games / total.runs}
            for (ending, paragraph), games in _commonest(total.endings)
        ],
        "heroes": {
            hero: {"name": hero_name(book, hero), **_figures(tally)}
            for hero, tally in result.by_hero.items()
            if hero
        },
        "traits": _by_trait(total, book.setup.hero_kinds),
        "stuck_games": [_stuck(total.replays[kind], games) for kind, games in _commonest(total.stuck)],
        "every_victory": every_victory(book, total),
    }
    if result.why:
        summary["why"] = [_why(book, hero, why) for hero, why in result.why.items()]
    return summary | {"advice": advice(book, summary)}


def _why(book: Book, hero: str, why: Explanation) -> dict[str, Any]:
    rules = [
        {"paragraph": site.paragraph, "file": site.span.file, "line": site.span.line, **arrival.as_json()}
        for site in chance_sites(book)
        if (arrival := why.on_arrival(site))
    ]
    return {"hero": hero or None, "games": why.tally.runs, **findings(book, why), "on_arrival": rules}


def hero_name(book: Book, hero: str) -> str:
    return str(message("playtest.rolled-hero")) if hero == ROLLED else book.story.heroes.get(hero, "")


def _figures(tally: Tally) -> dict[str, Any]:
    return {
        "runs": tally.runs,
        "steps": tally.steps,
        **{ending: tally.share(ending) for ending in ENDINGS},
        "victory_interval": list(tally.victory_interval),
        "length": {
            "shortest": min(tally.lengths),
            "median": tally.length_at(0.5),
            "mean": tally.steps / tally.runs,
            "longest": max(tally.lengths),
        },
        "deaths": {paragraph: games / tally.runs for paragraph, games in _commonest(tally.deaths)},
        "foes": [
            {"paragraph": paragraph, "foe": foe, "share": games / tally.runs}
            for (paragraph, foe), games in _commonest(tally.foes)
        ],
    }


def _by_trait(tally: Tally, kinds: Sequence[str]) -> dict[str, dict[str, Any]]:
    groups: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for (trait, value, ending), games in sorted(tally.traits.items()):
        if trait in kinds:
            groups[trait, value][ending] = games
    traits: dict[str, dict[str, Any]] = defaultdict(dict)
    for (trait, value), endings in groups.items():
        traits[trait][value] = {
            "runs": endings.total(),
            **{ending: endings[ending] / endings.total() for ending in ENDINGS},
            "victory_interval": list(interval(endings["victory"], endings.total())),
        }
    return dict(traits)


def _stuck(game: Played, games: int) -> dict[str, Any]:
    ready_made = game.hero if game.hero and game.hero != ROLLED else None
    chosen_first = ready_made is not None and game.keys[:1] == [hero_key(ready_made)]
    return {
        "reason": game.reason,
        "paragraph": game.paragraph,
        "games": games,
        "seed": game.seed,
        "hero": ready_made,
        "choose": game.keys[chosen_first:],
    }


def _commonest(counts: Counter[Any]) -> list[tuple[Any, int]]:
    """Ties go by name, and not by which process finished first."""
    return sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))


def _kind_of_hero(book: Book, trait: str, value: str) -> Message:
    label = book.translated_ids("value").get(trait, trait)
    return message("common.labelled", label=label, text=book.translated_ids(trait).get(value, value))


def groups_of(book: Book, summary: dict[str, Any]) -> list[tuple[Message | str, dict[str, Any]]]:
    """The figures of each hero, of each kind of rolled hero, and of all together."""
    heroes = [(figures["name"], figures) for figures in summary["heroes"].values()]
    kinds = [
        (_kind_of_hero(book, trait, value), figures)
        for trait, values in summary["traits"].items()
        for value, figures in values.items()
    ]
    return [*heroes, *kinds, *([] if len(heroes) == 1 else [(message("playtest.all"), summary)])]

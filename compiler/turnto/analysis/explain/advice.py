"""The few things in a playtest that an author should look at, the gravest first."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from turnto.analysis.explain.findings import Plain, lever_name
from turnto.analysis.percent import percent
from turnto.analysis.playtest.games import HOPELESS, TRAP, WANDERING
from turnto.analysis.playtest.tally import interval
from turnto.messages import Message, message, shortlist
from turnto.parsing.book import Book

MOST_ADVICE = 5
MOST_OF_A_KIND = 2
FAIR = (0.4, 0.8)
"""The share of victories that the `best` reader should have."""
WIDE_GAP = 0.2
"""Between the intervals of two heroes' victories."""
KILLER_SHARE = 0.15
"""A paragraph is a killer if it ends so many of all games, and surely most of those that reach it."""
REASONS = {
    "dead-end": message("playtest.dead-end"),
    "soft-lock": message("playtest.soft-lock"),
    "endless": message("playtest.endless"),
    "no-call": message("playtest.no-call"),
    "unreadable": message("playtest.unreadable"),
    TRAP: message("playtest.trap"),
    WANDERING: message("playtest.wandering"),
    HOPELESS: message("playtest.hopeless"),
}


class Advice(NamedTuple):
    kind: str
    text: Message
    paragraph: str | None = None
    """Where to look."""
    line: int | None = None


def advice(book: Book, summary: Plain) -> list[Plain]:
    kinds = (_stuck, _difficulty, _uneven_heroes, _must_haves, _killers, _unseen)
    found = chain.from_iterable(islice(kind(book, summary), MOST_OF_A_KIND) for kind in kinds)
    return [_placed(book, each) for each in islice(found, MOST_ADVICE)]


def _placed(book: Book, advice: Advice) -> Plain:
    section = book.manuscript.sections.get(advice.paragraph or "")
    return {
        "kind": advice.kind,
        "text": str(advice.text),
        "paragraph": section and advice.paragraph,
        "file": section and section.span.file,
        "line": section and (advice.line or section.span.line),
    }


def _stuck(book: Book, summary: Plain) -> Iterator[Advice]:
    for game in summary["stuck_games"]:
        share, reason = percent(game["games"] / summary["runs"]), REASONS[game["reason"]]
        yield Advice("stuck", message("advice.stuck", share=share, reason=reason), game["paragraph"])


def _difficulty(book: Book, summary: Plain) -> Iterator[Advice]:
    """Only what the interval leaves in no doubt. A book with no dice is a puzzle, which `best` should win."""
    if not any("victory" in endings for endings in book.endings().values()):
        return
    groups = [*summary["heroes"].values()] or [summary]
    if summary["policy"] != "best":
        if not summary["victory"] and summary["stuck"] < 1:
            yield Advice("never-won", message("advice.never-won", runs=summary["runs"]))
        return
    aim = {"low": percent(FAIR[0]), "high": percent(FAIR[1])}
    hard = [it for it in groups if it["victory_interval"][1] < FAIR[0]]
    easy = [it for it in groups if it["victory_interval"][0] > FAIR[1] and book.source_map.rules]
    if hard and not easy:  # With both, it is the heroes who are far apart.
        worst = min(hard, key=lambda it: it["victory"])
        text = message("advice.too-hard", shares=_shares(hard), **aim)
        yield Advice("too-hard", text, next(iter(worst["deaths"]), None))
    elif easy and not hard:
        yield Advice("too-easy", message("advice.too-easy", shares=_shares(easy), **aim))


def _shares(groups: list[Plain]) -> list[Message | str]:
    return [
        message("advice.hero-share", name=it["name"], share=percent(it["victory"]))
        if "name" in it
        else message("advice.share", share=percent(it["victory"]))
        for it in groups
    ]


def _uneven_heroes(book: Book, summary: Plain) -> Iterator[Advice]:
    heroes = sorted(summary["heroes"].values(), key=lambda it: it["victory"])
    if heroes and heroes[-1]["victory_interval"][0] - heroes[0]["victory_interval"][1] > WIDE_GAP:
        (weak, low), (strong, high) = ((it["name"], percent(it["victory"])) for it in (heroes[0], heroes[-1]))
        text = message("advice.uneven", weak=weak, low=low, strong=strong, high=high)
        yield Advice("uneven-heroes", text, next(iter(heroes[0]["deaths"]), None))


def _must_haves(book: Book, summary: Plain) -> Iterator[Advice]:
    """Decisions without which a third of the victories are lost. An item goes before the way to it."""
    levers = [
        (why["hero"], it) for why in summary.get("why", ()) for it in why["decisive"] if not it["doubt"]
    ]
    told = set()
    for hero, lever in sorted(levers, key=lambda it: (not it[1]["item"], it[1]["victory_without"])):
        usual, without = lever["victory_with"], lever["victory_without"]
        subject = lever["item"] or lever["paragraph"]
        if without <= usual * 2 / 3 and subject not in told:
            told.add(subject)
            text = message(
                "advice.hangs-on-item" if lever["item"] else "advice.hangs-on-choice",
                what=lever_name(book, lever),
                who=summary["heroes"][hero]["name"] if hero else message("advice.the-reader"),
                without=percent(without),
                usual=percent(usual),
            )
            yield Advice("must-have", text, lever["paragraph"], lever["line"])


def _killers(book: Book, summary: Plain) -> Iterator[Advice]:
    for paragraph, share in summary["deaths"].items():
        visits = summary["visits"].get(paragraph, 1)
        deaths, visitors = (round(it * summary["runs"]) for it in (share, visits))
        if share >= KILLER_SHARE and interval(deaths, visitors)[0] > 0.5:
            shares = {"share": percent(share), "visitors": percent(share / visits)}
            key = (
                "advice.fatal-ending"
                if book.endings().get(paragraph) == ["death"] and deaths == visitors
                else "advice.killer"
            )
            yield Advice("killer", message(key, paragraph=paragraph, **shares), paragraph)


def _unseen(book: Book, summary: Plain) -> Iterator[Advice]:
    """The `best` reader keeps to one way, so what it misses says nothing."""
    if (unseen := summary["never_visited"]) and summary["policy"] != "best":
        text = message("advice.unseen", count=len(unseen), paragraphs=shortlist(unseen), runs=summary["runs"])
        yield Advice("never-seen", text, unseen[0])

"""An explanation as plain data, for JSON, and that data in sentences."""

from dataclasses import asdict
from typing import Any

from turnto.analysis.explain.decisions import EXIT, VICTORY
from turnto.analysis.explain.explanation import Explanation
from turnto.analysis.explain.levers import REPLACEABLE, WANDERS, Lever
from turnto.analysis.explain.unavoidable import unavoidable
from turnto.analysis.percent import percent
from turnto.analysis.playtest.tally import Tally
from turnto.messages import Message, language, message, number
from turnto.parsing.book import Book

Plain = dict[str, Any]
FEWEST_VICTORIES = 10
"""What fewer have in common is mostly chance."""
PARAGRAPHS_LISTED = 30
DEEDS = {
    "use": ("why.used", "why.the-thing"),
    "buy": ("why.bought", "why.buying"),
    "take": ("why.took", "why.the-thing"),
    "cast": ("why.cast", "why.the-thing"),
    "sell": ("why.sold", "why.selling"),
    "flee": ("why.fled", "why.fleeing"),
    EXIT: ("why.turned", "why.turning"),
}
"""For each, what the winners did, and its name."""
DOUBTS = {REPLACEABLE: message("why.replaceable"), WANDERS: message("why.wanders")}


def findings(book: Book, why: Explanation) -> Plain:
    return {
        "decisive": [_lever(book, lever) for lever in why.levers],
        "health": {"of": why.vital, "stops": [*map(asdict, why.journey)]} if why.journey else None,
    }


def _lever(book: Book, lever: Lever) -> Plain:
    kind, name = lever.decision
    is_exit = kind == EXIT
    span = book.source_map.exits.get(name) if is_exit else None
    span = span or book.manuscript.sections[lever.paragraph].span
    return {
        **{field: value for field, value in vars(lever).items() if field not in ("decision", "luck")},
        **dict.fromkeys(("victory_without", "interval_without", "margin") if lever.doubt else ()),
        "item": None if is_exit or lever.deed == "flee" else name,
        "to": book.story.exits[name].target if is_exit else None,
        "file": span.file,
        "line": span.line,
    }


def every_victory(book: Book, games: Tally) -> Plain:
    """The paragraphs in all possible victories, and those that are only in all the victories played."""
    common, sure = games.in_every_victory or [], unavoidable(book.story)
    return {
        "possible": [name for name in common or book.story.titles if name in sure],
        "played": [name for name in common if name not in sure],
        "victories": games.count(VICTORY),
    }


def every_victory_sentences(passed: Plain) -> list[Message]:
    sure, seen, victories = passed["possible"], passed["played"], passed["victories"]
    sentences = [message("why.every-possible-victory", paragraphs=_listed(sure))] if sure else []
    if seen and victories >= FEWEST_VICTORIES:
        sentences.append(message("why.every-victory-played", paragraphs=_listed(seen), victories=victories))
    return sentences


def _listed(paragraphs: list[str]) -> list[str | Message]:
    more = len(paragraphs) - PARAGRAPHS_LISTED
    return [*paragraphs[:PARAGRAPHS_LISTED], *[message("common.more", count=more)] * (more > 0)]


def lever_name(book: Book, lever: Plain) -> Message:
    """It fits inside a sentence."""
    return message(DEEDS[lever["deed"]][1], **_facts(book, lever))


def what_winners_did(book: Book, lever: Plain) -> Message:
    return message(DEEDS[lever["deed"]][0], **_facts(book, lever))


def lever_sentences(book: Book, why: Explanation) -> list[Message | str]:
    sentences = [_sentences(book, _lever(book, lever)) for lever in why.levers]
    return [*sentences, message("why.way-round") if sentences else nothing_decides(why)]


def nothing_decides(why: Explanation) -> Message:
    return (
        message("why.nothing", games=why.tally.runs)
        if why.tally.count(VICTORY)
        else message("why.no-victory")
    )


def _sentences(book: Book, lever: Plain) -> str:
    if lever["doubt"]:
        return f"{what_winners_did(book, lever)} {DOUBTS[lever['doubt']]}"
    effect = message(
        "why.kept-from-it",
        without=percent(lever["victory_without"]),
        usual=percent(lever["victory_with"]),
        games=lever["games"],
        change=points(lever),
    )
    return f"{what_winners_did(book, lever)} {effect}"


def points(lever: Plain) -> Message:
    change, margin = lever["victory_without"] - lever["victory_with"], lever["margin"]
    return message("why.points", change=f"{change * 100:+.0f}".replace("-", "−"), margin=max(1, margin * 100))


def _facts(book: Book, lever: Plain) -> Plain:
    item = book.story.items.get(lever["item"])
    ends = lever["paragraph"], lever["to"]
    alike = {link.span.line for link in book.source_map.links if (link.source, link.target) == ends}
    return {
        "winners": percent(lever["winners"]),
        "times": number(lever["times"], ".1f"),
        "item": item.name if item else book.words.get(f"spell.{lever['item']}", lever["item"]),
        "paragraph": lever["paragraph"],
        "to": message("why.by-line", to=lever["to"], line=lever["line"]) if len(alike) > 1 else lever["to"],
    }


def health_name(book: Book, health: Plain) -> str:
    name: str = health["of"]
    gauge = book.story.gauges.get(name)
    return gauge.label if gauge else book.manuscript.system.words(language()).get(f"value.{name}", name)

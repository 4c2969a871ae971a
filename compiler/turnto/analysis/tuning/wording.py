"""A tuning in words and tables, for the terminal and the studio, and as JSON."""

from typing import Any

from turnto.analysis.percent import percent, percent_range
from turnto.analysis.playtest.tally import interval
from turnto.analysis.tuning.editions import Change
from turnto.analysis.tuning.explaining import hero_name
from turnto.analysis.tuning.session import Tuning
from turnto.messages import Message, message
from turnto.parsing.book import Book


def verdict(tuning: Tuning) -> list[Message]:
    aim, count = percent(tuning.aim, 1 if round(tuning.aim * 100, 6) % 1 else 0), len(tuning.changes)
    key = ("reached" if tuning.reached else "nearer") if count else "already" if tuning.reached else "missed"
    return [message(f"tuning.{key}", aim=aim, count=count), *tuning.reasons]


def change_rows(book: Book, tuning: Tuning) -> list[list[str]]:
    return [[str(it.span), _subject(book, it), it.before or "+0", it.after or "+0"] for it in tuning.changes]


def share_rows(book: Book, tuning: Tuning) -> list[list[str]]:
    return [
        [
            str(hero_name(book, hero)),
            percent(it.before),
            percent(it.after),
            str(percent_range(_interval(it.after, it.runs))),
        ]
        for hero, it in tuning.heroes.items()
    ]


def notes(tuning: Tuning) -> list[Message]:
    return [
        *(
            message("tuning.repeat", place=str(it.span), before=it.before, after=it.after, text=it.text)
            for it in tuning.repeats
        ),
        *([message("tuning.pinned", names=tuning.pinned)] if tuning.pinned else []),
    ]


def summarise(tuning: Tuning) -> dict[str, Any]:
    return {
        "victory": tuning.aim,
        "seed": tuning.seed,
        "reached": tuning.reached,
        "reasons": [{"code": it.key.removeprefix("tuning."), "message": str(it)} for it in tuning.reasons],
        "heroes": {
            hero: it._asdict()
            | {
                "before_interval": _interval(it.before, it.runs_before),
                "after_interval": _interval(it.after, it.runs),
            }
            for hero, it in tuning.heroes.items()
        },
        "changes": [
            {"file": it.span.file, "line": it.span.line, "column": it.span.column}
            | {"owner": it.owner, "figure": it.figure or "level", "before": it.before, "after": it.after}
            for it in tuning.changes
        ],
        "repeats": [
            {
                "file": it.span.file,
                "line": it.span.line,
                "text": it.text,
                "before": it.before,
                "after": it.after,
            }
            for it in tuning.repeats
        ],
        "pinned": tuning.pinned,
    }


def _subject(book: Book, change: Change) -> str:
    label = book.words.get(f"stat.{change.figure}", change.figure)
    return f"{change.owner}, {label}" if change.figure else change.owner


def _interval(share: float, runs: int) -> tuple[float, float]:
    return interval(round(share * runs), runs)

"""How hard the book is."""

import json
from dataclasses import asdict
from importlib import import_module

from turnto.analysis.odds.book import book_odds
from turnto.analysis.odds.rules import chance_sites, every_rules_odds
from turnto.analysis.odds.wording import table_notes, table_rows, what_winners_did
from turnto.analysis.playtest.games import heroes_of
from turnto.analysis.tuning import session, wording
from turnto.analysis.tuning.aim import Aim, TuningError, read_share
from turnto.analysis.tuning.editions import Change, rewritten
from turnto.cli.odds import conclusion
from turnto.messages import message
from turnto.parsing.book import Book
from turnto.parsing.source import Span
from turnto.progress import stage
from turnto.studio.drafts import Plain, current
from turnto.studio.requests import BOOK, OUTPUT, RefusalError, command

REPORT_NEEDS = ("turnto.publish.report.page", "wasm_graphviz")
"""A package that is fetched begins the request again, so these come before the games."""


def playtest(runs: int, policy: str, hero: str) -> Plain:
    """The report's page, and a way into each place where games got stuck."""
    _readable_book()
    for name in REPORT_NEEDS:
        import_module(name)
    options = [f"--runs={runs}", f"--policy={policy}", *([f"--hero={hero}"] if hero else [])]
    done = command(
        ["playtest", str(BOOK), *options, "--jobs=1", "--format=json", f"--report={OUTPUT}/report.html"]
    )
    if "report.html" not in done["files"]:
        raise RefusalError(done["said"])
    return {
        "page": done["files"]["report.html"].decode(),
        "stuck": json.loads(done["printed"])["stuck_games"],
    }


def odds(hero: str) -> Plain:
    book = _readable_book()
    hero = hero or heroes_of(book)[0]
    rules = []
    # The whole book takes about as long as all its rules.
    with stage(message("odds.counting"), 2 * len(chance_sites(book))) as advance:
        for each in every_rules_odds(book, hero):
            rules.append(each)
            advance(len(rules))
        whole = book_odds(book, hero, explained=True)
    return {
        "conclusion": " ".join(map(str, conclusion(whole))),
        "findings": [*map(str, what_winners_did(book, whole))],
        "hero": str(message("odds.hero", name=book.story.heroes[hero])) if hero in book.story.heroes else "",
        "headings": str(message("odds.headings")).split("|"),
        "rows": table_rows(book, rules, whole),
        "notes": table_notes(rules, whole),
    }


def tune(victory: str, hero: str) -> Plain:
    book = _readable_book()
    try:
        aim = Aim(read_share(victory), hero or None)
        tuning = session.tune(BOOK, book, aim)
    except TuningError as error:
        raise RefusalError(error) from None
    verdict, *reasons = map(str, wording.verdict(tuning))
    return {
        "verdict": verdict,
        "reasons": reasons,
        "changes": [str(message("tuning.changes")).split("|"), *wording.change_rows(book, tuning)],
        "shares": [str(message("tuning.shares")).split("|"), *wording.share_rows(book, tuning)],
        "notes": [*map(str, wording.notes(tuning))],
        "edits": [
            {"span": asdict(it.span), "before": it.before, "after": it.after, "line": _line_at(it.span)}
            for it in tuning.changes
        ],
    }


def make_changes(edits: list[Plain]) -> Plain:
    """Those that `tune` gave. The author may have written on meanwhile, if their lines are as they were."""
    changes = [Change(Span(**it["span"]), it["before"], it["after"], "", "") for it in edits]
    for change, edit in zip(changes, edits, strict=True):
        if _line_at(change.span) != edit["line"]:
            raise RefusalError(message("tuning.changed-meanwhile", file=change.span.file))
    return {"texts": rewritten(current().book.manuscript.sources, changes), "cursor": edits[0]["span"]}


def _line_at(span: Span) -> str:
    return "".join(current().lines.get(span.file, [])[span.line - 1 : span.line])


def _readable_book() -> Book:
    book = current().book
    if not book.readable:
        raise RefusalError(message("studio.mend-first"))
    return book

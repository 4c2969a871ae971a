"""`turnto playtest`"""

import json
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from turnto.cli.arguments import book_argument, what_if_options
from turnto.cli.output import CannotRun, say
from turnto.messages import Message, message, number, translated

if TYPE_CHECKING:
    from turnto.analysis.playtest.session import Playtest
    from turnto.parsing.book import Book

SHARE = click.FloatRange(0, 1)
ROWS_SHOWN = 8
UNSEEN_SHOWN = 40


@click.command("playtest")
@book_argument
@click.option("--runs", type=click.IntRange(1), default=2000, show_default=True)
@click.option("--hero", metavar="ID")
@what_if_options
@click.option("--seed", type=int, default=0)
@click.option("--policy", type=click.Choice(["random", "best"]), default="random", show_default=True)
@click.option("--jobs", type=click.IntRange(1, 60))
@click.option("--min-victory", type=SHARE, default=0)
@click.option("--max-victory", type=SHARE, default=1)
@click.option("--why", is_flag=True)
@click.option("--report", metavar="FILE.html", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--overwrite", is_flag=True)
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
def command(
    path: Path,
    runs: int,
    hero: str | None,
    settings: tuple[str, ...],
    gifts: tuple[str, ...],
    seed: int,
    policy: str,
    jobs: int | None,
    min_victory: float,
    max_victory: float,
    why: bool,
    report: Path | None,
    overwrite: bool,
    form: str,
) -> None:
    from turnto.analysis.playtest.games import WANDERING
    from turnto.analysis.playtest.session import MOST_DICE, Plan, TooManyDiceError, playtest
    from turnto.analysis.playtest.summary import summarise
    from turnto.cli import measuring
    from turnto.files import write_whole
    from turnto.processes import cores
    from turnto.publish.recognise import is_a_report

    if not min_victory <= max_victory:
        raise CannotRun(message("playtest.bounds"))
    if report is not None and report.suffix.lower() not in (".html", ".htm"):
        raise CannotRun(message("playtest.report-name", name=report.name))
    book = measuring.playable(path, form, settings, gifts)
    if report is not None:
        measuring.guard_output(book, report, is_a_report, overwrite)
    plan = Plan(runs, policy, seed, measuring.find_hero(book, hero), why=why or report is not None)
    try:
        result = playtest(book, plan, jobs or cores(), partial(measuring.reloaded, path, settings, gifts))
    except TooManyDiceError as error:
        dice, paragraph = error.args
        fewer = max(1, MOST_DICE // dice // 2)
        raise CannotRun(message("playtest.many-dice", dice=dice, paragraph=paragraph, runs=fewer)) from None
    if result.total.runs < runs:
        say(message("playtest.stopped", played=result.total.runs, runs=runs), err=True)
    summary = summarise(book, result)
    if form == "json":
        click.echo(json.dumps(summary, indent=2))
    else:
        measuring.say_what_if(settings, gifts)
        _print_figures(book, summary)
        _print_why(book, result, summary)
        _print_stuck_games(book, summary)
        if summary["stuck_games"] and (settings or gifts):
            say("", message("odds.what-if-replays"))
    if report is not None:
        from turnto.publish.report.page import report_page

        write_whole(report, report_page(book, result, lambda game: _replay_command(book, game)))
        say(message("cli.wrote", file=report), err=True)
    drifts = _drifts(summary, min_victory, max_victory)
    for drift in drifts:
        say((drift), err=True)
    is_faulty = not book.for_paper and any(game["reason"] != WANDERING for game in summary["stuck_games"])
    if drifts or is_faulty:
        raise click.exceptions.Exit(1)


def _drifts(summary: dict[str, Any], least: float, most: float) -> list[Message]:
    drifts = []
    for figures in list(summary["heroes"].values()) or [summary]:
        name, share = figures.get("name", message("playtest.reader")), figures["victory"]
        if not least <= share <= most:
            key, bound = ("playtest.too-hard", least) if share < least else ("playtest.too-easy", most)
            drifts.append(message(key, name=name, share=share, bound=f"{bound:g}"))
    return drifts


def _print_figures(book: "Book", summary: dict[str, Any]) -> None:
    from turnto.analysis.percent import percent, percent_range
    from turnto.analysis.playtest.summary import groups_of
    from turnto.cli.measuring import paragraph_name, print_table

    policy = translated(summary["policy"])
    say(message("playtest.played", runs=summary["runs"], policy=policy, seed=summary["seed"]))
    print_table(
        message("playtest.figures"),
        [
            [
                name,
                number(figures["runs"]),
                percent(figures["victory"], 1),
                percent_range(figures["victory_interval"], 1),
                *(percent(figures[ending], 1) for ending in ("death", "end", "stuck")),
            ]
            for name, figures in groups_of(book, summary)
        ],
    )
    _print_advice(book, summary)
    deaths = [
        [paragraph_name(book, name), percent(share, 1), percent(share / summary["visits"].get(name, 1), 1)]
        for name, share in summary["deaths"].items()
    ]
    print_table(message("playtest.deaths"), deaths[:ROWS_SHOWN])
    foes = [
        [it["foe"], paragraph_name(book, it["paragraph"]), percent(it["share"], 1)] for it in summary["foes"]
    ]
    print_table(message("playtest.foes"), foes[:ROWS_SHOWN], words=2)
    endings = [
        [paragraph_name(book, ending["paragraph"]), translated(ending["ending"]), percent(ending["share"], 1)]
        for ending in summary["endings"]
        if ending["ending"] in ("victory", "end")
    ]
    print_table(message("playtest.endings"), endings[:ROWS_SHOWN], words=2)
    say("", message("playtest.length", **summary["length"]))
    unseen = summary["never_visited"]
    more = len(unseen) - UNSEEN_SHOWN
    key = "playtest.unseen-many" if more > 0 else "playtest.unseen" if unseen else "playtest.all-seen"
    say(message(key, paragraphs=unseen[:UNSEEN_SHOWN], more=more))


def _print_advice(book: "Book", summary: dict[str, Any]) -> None:
    from turnto.cli.reporting import path_of
    from turnto.parsing.source import Span

    if summary["advice"]:
        say("", message("advice.heading"))
    for it in summary["advice"]:
        place = f" ({path_of(book, Span(it['file'], it['line']))}:{it['line']})" if it["file"] else ""
        say(f"- {it['text']}{place}")


def _print_why(book: "Book", result: "Playtest", summary: dict[str, Any]) -> None:
    from turnto.analysis.explain import findings
    from turnto.analysis.percent import percent
    from turnto.analysis.playtest.summary import hero_name
    from turnto.cli.measuring import paragraph_name, print_table

    hint = [message("why.ask")] if summary["victory"] and not result.why else []
    for sentence in [*findings.every_victory_sentences(summary["every_victory"]), *hint]:
        say(sentence)
    for (hero, why), found in zip(result.why.items(), summary.get("why", ()), strict=True):
        heading = message("why.heading")
        say("", message("common.labelled", label=heading, text=hero_name(book, hero)) if hero else heading)
        say(*findings.lever_sentences(book, why))
        if why.journey:
            rows = [
                [paragraph_name(book, it.paragraph), *map(percent, (it.reached, it.health, it.worst_tenth))]
                for it in why.journey
            ]
            print_table(message("why.health", of=findings.health_name(book, found["health"])), rows)


def _print_stuck_games(book: "Book", summary: dict[str, Any]) -> None:
    from turnto.analysis.explain.advice import REASONS

    for game in summary["stuck_games"]:
        reason = REASONS[game["reason"]]
        stuck = message("playtest.stuck", games=game["games"], paragraph=game["paragraph"], reason=reason)
        say("", stuck, f"  {_replay_command(book, game)}")


def _replay_command(book: "Book", game: dict[str, Any]) -> str:
    from turnto.cli.reporting import play_command
    from turnto.parsing.diagnostics import Replay

    return play_command(book, Replay([], game["choose"], hero=game["hero"], seed=game["seed"]))

"""What to say beside the changes: why the aim was missed, and where the text repeats a figure."""

import re
from collections import Counter
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from turnto.analysis.percent import percent
from turnto.analysis.playtest.games import ROLLED
from turnto.analysis.tuning.suspects import blame, resistance
from turnto.analysis.tuning.trials import Trial, Trials, share
from turnto.analysis.tuning.tunables import Tunables, Values
from turnto.messages import Message, message
from turnto.parsing.book import Book
from turnto.parsing.ids import slug
from turnto.parsing.source import Snippet, Span
from turnto.parsing.tree import Choice, Directive, Prose, Section
from turnto.parsing.walking import walk

TOLERANCE = 0.05
NAMED = 3

_NOT_READ = re.compile(r"<!--.*?-->|\]\([^)]*\)|\{\{.*?\}\}|@\w.*")


class Repeat(NamedTuple):
    """A line of text that holds the old value of a figure, in a paragraph where that figure is used."""

    span: Span
    text: str
    before: str
    after: str


def is_near(played: Trials, aim: float, within: float = TOLERANCE) -> bool:
    return all(round(abs(share(trials) - aim), 9) <= within for trials in played.values())


def can_be_won(book: Book) -> bool:
    return any("victory" in kinds for kinds in book.endings().values())


def hero_name(book: Book, hero: str) -> Message | str:
    return book.story.heroes.get(hero) or message(
        "playtest.rolled-hero" if hero == ROLLED else "playtest.reader"
    )


def why_not(
    book: Book, tunables: Tunables, played: Trials, aim: float, passed_the_aim: bool
) -> list[Message]:
    if is_near(played, aim):
        return []
    if not can_be_won(book):
        return [message("tuning.no-victory")]
    if all(it.pinned for it in tunables.each):
        return [message("tuning.all-pinned" if tunables.each else "tuning.nothing-to-move")]
    shares = {hero: share(trials) for hero, trials in played.items()}
    weakest, strongest = min(shares, key=shares.__getitem__), max(shares, key=shares.__getitem__)
    reasons = []
    if shares[strongest] - shares[weakest] > TOLERANCE * (
        1 if shares[weakest] < aim < shares[strongest] else 2
    ):
        weak, strong = (_last_stands(book, played[hero]) for hero in (weakest, strongest))
        reasons.append(
            message(
                "tuning.apart",
                strong=hero_name(book, strongest),
                most=percent(shares[strongest]),
                weak=hero_name(book, weakest),
                least=percent(shares[weakest]),
                paragraph=max(weak, key=lambda it: weak[it] - strong.get(it, 0)),
            )
        )
    if not reasons or not shares[weakest] < aim < shares[strongest]:
        trials = [trial for each in played.values() for trial in each]
        reasons += (
            [message("tuning.coarse")] if passed_the_aim else _out_of_reach(book, tunables, trials, aim)
        )
    return reasons


def _out_of_reach(book: Book, tunables: Tunables, trials: list[Trial], aim: float) -> Iterator[Message]:
    free = {paragraph for it in tunables.each if not it.pinned for paragraph in it.paragraphs}
    if share(trials) < aim:
        losses = list(_last_stands(book, trials).items())[:NAMED]
        places = [message("tuning.loss", paragraph=paragraph, share=percent(it)) for paragraph, it in losses]
        yield message("tuning.too-hard", places=places)
    else:
        unopposed = fmean(it.won and free.isdisjoint(it.path) for it in trials)
        yield message("tuning.unopposed" if unopposed > aim else "tuning.too-easy", share=percent(unopposed))
    pinned = [it for it in tunables.each if it.pinned]
    weights = (blame if share(trials) < aim else resistance)(
        trials, {at for it in pinned for at in it.paragraphs}
    )
    owners = [
        it.owner for paragraph, _ in weights.most_common() for it in pinned if paragraph in it.paragraphs
    ]
    if owners:
        yield message("tuning.unpin", names=list(dict.fromkeys(owners))[:NAMED])


def _last_stands(book: Book, trials: list[Trial]) -> dict[str, float]:
    """The share of games lost in each paragraph, the worst first, before any turn to where the dead go."""
    afterlives = {book.manuscript.anchors.get(slug(it), it) for it in book.manuscript.front.turning_points()}
    paths = (trial.path or [book.story.start] for trial in trials if not trial.won)
    losses = Counter(path[-2] if path[1:] and path[-1] in afterlives else path[-1] for path in paths)
    return {paragraph: games / len(trials) for paragraph, games in losses.most_common()}


def repeats(book: Book, tunables: Tunables, values: Values) -> list[Repeat]:
    found = []
    for it, value in zip(tunables.each, values, strict=True):
        before = it.text(it.value)
        if before and value != it.value:
            said = re.compile(rf"(?<!\w){re.escape(before)}(?!\w)", re.IGNORECASE)
            lines = (line for at in it.paragraphs for line in _prose_of(book, book.manuscript.sections[at]))
            found += [
                Repeat(line.span, text, before, it.text(value))
                for line, text in lines
                if said.search(line.text)
            ]
    return sorted(set(found))


def _prose_of(book: Book, section: Section) -> Iterator[tuple[Snippet, str]]:
    """Each line without its directive, its labels and the numbers of its links; and then whole."""
    hidden: list[Span] = []
    for node in walk(section.body):
        if isinstance(node, Directive):
            hidden += [label.span for outcome in node.outcomes for label in outcome.labels]
        elif isinstance(node, Prose | Choice):
            hidden += [link.span for link in (node if isinstance(node, Prose) else node.label).links]
    lines = book.manuscript.sources[section.span.file].split("\n")[: section.last_line]
    first = section.span.line + section.has_a_heading
    for number, whole in enumerate(lines[first - 1 :], first):
        line = whole
        for span in (span for span in hidden if span.line == number):
            line = line[: span.column - 1] + " " * span.length + line[span.column - 1 + span.length :]
        yield Snippet(_NOT_READ.sub(" ", line), Span(section.span.file, number)), whole.strip()

"""Random games of the 400-paragraph invented book: turnto against inkjs, on two cores, and in memory.

python -m benchmarks.playtest
"""

import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import mean

from benchmarks.ink import as_ink, run_inkjs
from benchmarks.synthetic import as_markdown, invent
from turnto.analysis.playtest.session import Plan, playtest
from turnto.parsing.book import Book
from turnto.parsing.load import load

GAMES = 4000
SHARED_GAMES = 24_000
"""Some seconds of work, since starting a process costs as much as a few hundred games."""
RUNS = 8
INK_GAMES = 200
TARGET = 20
DUEL = Path(__file__).parents[1] / "tests" / "systems" / "rulebook" / "duel.md"
DUEL_GAMES = 500
RULEBOOK_TARGET = 0.5


def in_turn(*measures: Callable[[], float]) -> Iterator[float]:
    """The mean of several figures for each. Taking turns, they share any slow spell.

    The best figure would flatter one core, as two are less often both at their quickest.
    """
    return map(mean, zip(*([measure() for measure in measures] for _ in range(RUNS)), strict=True))


def paragraphs_a_second(book: Book, games: int = GAMES) -> float:
    start = time.process_time()
    steps = playtest(book, Plan(games)).total.steps
    return steps / (time.process_time() - start)


def wall_seconds(book: Book, path: Path, jobs: int) -> float:
    start = time.perf_counter()
    playtest(book, Plan(SHARED_GAMES), jobs, partial(load, path))
    return time.perf_counter() - start


def wall_seconds_apart(book: Book) -> float:
    """Two processes that share nothing, which is the most that this machine's two cores can give."""
    plans = (Plan(SHARED_GAMES // 2, seed=it) for it in range(2))
    halves = [get_context("fork").Process(target=playtest, args=(book, it)) for it in plans]
    start = time.perf_counter()
    for half in halves:
        half.start()
    for half in halves:
        half.join()
    return time.perf_counter() - start


def peak_kilobytes(book: Book, games: int) -> int:
    tracemalloc.start()
    playtest(book, Plan(games))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak // 1000


def duelling_book(rules: str) -> str:
    """Nothing but tests of Luck and fights, where a rulebook costs most."""
    front = f"---\nrules: {rules}\nheroes:\n  ann: {{skill: 10, stamina: 24, luck: 11}}\n---\n"
    paragraphs = [
        f'## {n}\n@save luck\n- failure: @damage 1\n\n@fight "Orc" skill 7 stamina 6\n\n'
        f"@heal 3\nTurn to {n + 1}.\n"
        for n in range(1, 11)
    ]
    return "\n".join([front, *paragraphs, "## 11\n@end victory\n"])


def rulebook_against_built_in() -> float:
    books = []
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, DUEL.name).write_bytes(DUEL.read_bytes())
        for rules in ("skill-stamina", DUEL.name):
            Path(folder, "tale.md").write_text(duelling_book(rules), encoding="utf-8")
            books.append(load(Path(folder, "tale.md")))
    built_in, rulebook = in_turn(*(partial(paragraphs_a_second, it, DUEL_GAMES) for it in books))
    return rulebook / built_in


def main() -> None:
    invention = invent(paragraphs=400, items=40)
    with tempfile.TemporaryDirectory() as folder:
        markdown, ink = Path(folder, "book.md"), Path(folder, "book.ink")
        markdown.write_text(as_markdown(invention), encoding="utf-8")
        ink.write_text(as_ink(invention), encoding="utf-8")
        book = load(markdown)
        peer = run_inkjs(ink, INK_GAMES)
        ours, theirs = paragraphs_a_second(book), peer["paragraphs"] / peer["play_seconds"]
        print(f"Paragraphs a second of CPU time: turnto {ours:,.0f}, inkjs {theirs:,.0f}")
        print(f"One core: {ours / theirs:.1f} times inkjs (target: {TARGET})", flush=True)
        shared = (partial(wall_seconds, book, markdown, jobs) for jobs in (1, 2))
        one, two, apart = in_turn(*shared, partial(wall_seconds_apart, book))
        print(f"Two processes: {one / two:.2f} times one, by the clock (target: 1.7, on two idle cores)")
        print(f"Two that share nothing: {one / apart:.2f} times one", flush=True)
    ratio = rulebook_against_built_in()
    print(
        f"Skill and stamina as a rulebook: {ratio:.2f} times the built-in system (target: {RULEBOOK_TARGET})"
    )
    for games in (100, 1000):
        print(f"Memory at its peak, over {games:,} games: {peak_kilobytes(book, games):,} kB")


if __name__ == "__main__":
    main()

"""`turnto build`, proof included, against inkjs's own compiler on the same book. Both are whole processes."""

import tempfile
from pathlib import Path

from benchmarks.ink import as_ink
from benchmarks.processes import TURNTO, costs_in_turn
from benchmarks.synthetic import as_markdown, invent

INKJS = Path(__file__).parent.parent / "node_modules" / "inkjs" / "bin" / "inkjs-compiler.js"
RUNS = 7


def main() -> None:
    print("paragraphs   turnto    inkjs  ratio by the clock  ratio of processor time (target: at most 1)")
    for paragraphs in (400, 4000):
        invention = invent(paragraphs, items=40)
        with tempfile.TemporaryDirectory() as folder:
            markdown, ink = Path(folder, "book.md"), Path(folder, "book.ink")
            markdown.write_text(as_markdown(invention), encoding="utf-8")
            ink.write_text(as_ink(invention), encoding="utf-8")
            ours, theirs = costs_in_turn(
                (*TURNTO, "build", markdown, "-o", Path(folder, "site")),
                ("node", INKJS, "-o", Path(folder, "book.json"), ink),
                runs=RUNS,
            )
        ratios = f"{ours.clock / theirs.clock:19.2f} {ours.seconds / theirs.seconds:24.2f}"
        print(f"{paragraphs:10,} {ours.clock:6.2f} s {theirs.clock:6.2f} s {ratios}", flush=True)


if __name__ == "__main__":
    main()

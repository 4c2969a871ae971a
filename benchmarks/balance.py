"""`playtest`, `odds` and `map` of a book with fights and shops, against the first release; `odds` at scale.

python -m benchmarks.balance
"""

import compileall
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.processes import TURNTO, costs_in_turn
from benchmarks.ruled import invent_ruled

RELEASE = "8301908"
TARGET = 3
SCALING_TARGET = 12


def released(folder: Path) -> tuple[str, ...]:
    """The command that runs it, from the project's own history."""
    archive = ["git", "-C", str(Path(__file__).parents[1]), "archive", RELEASE, "compiler", "themes"]
    subprocess.run(["tar", "-xC", folder], input=subprocess.check_output(archive), check=True)
    compileall.compile_dir(folder / "compiler", quiet=1)
    return sys.executable, "-c", f"import sys; sys.path.insert(0, {str(folder / 'compiler')!r}); {TURNTO[-1]}"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        release, small, large = released(folder), folder / "small.md", folder / "large.md"
        for book, paragraphs in (small, 400), (large, 4000):
            book.write_text(invent_ruled("forward", paragraphs, things=40).text, encoding="utf-8")
        print(f"In processor time, against commit {RELEASE} (target: {TARGET} times as quick)")
        seconds = {}
        for command, *options in ["playtest"], ["odds"], ["map", "-o", str(folder / "map.html")]:
            then, now = costs_in_turn(
                *((*it, command, str(small), *options) for it in (release, TURNTO)), runs=2
            )
            seconds[command] = now.seconds
            figures = f"{now.seconds:.1f} s against {then.seconds:.1f} s"
            print(f"{command:9} {then.seconds / now.seconds:.1f}× ({figures})", flush=True)
        (cost,) = costs_in_turn((*TURNTO, "odds", large), runs=1)
        growth = f"{cost.seconds / seconds['odds']:.1f}× its time at 400 ({cost.seconds:.1f} s)"
        print(f"odds at 4,000 paragraphs: {growth} (target: at most {SCALING_TARGET})")


if __name__ == "__main__":
    main()

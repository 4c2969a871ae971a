"""What ten times the paragraphs cost, for whole processes."""

import re
import tempfile
from itertools import cycle
from pathlib import Path

from benchmarks.processes import TURNTO, Cost, cost_of
from benchmarks.synthetic import as_markdown, invent

STOCK_PHRASES = (
    "You slip. Lose 2 STAMINA points.",
    "Test your Luck. If you are Unlucky, lose 1 SKILL point.",
    "TOAD SKILL 5 STAMINA 6\n\nIf you win, you pick up a brass key.",
    "If you have a brass key, turn to 1.",
)


def costs(paragraphs: int) -> dict[str, Cost]:
    text = as_markdown(invent(paragraphs, items=40))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        book, dump, ruled = folder / "book.md", folder / "book.txt", folder / "ruled.txt"
        book.write_text(text, encoding="utf-8")
        dump.write_text(_as_plain_text(text), encoding="utf-8")
        ruled.write_text(_with_stock_phrases(_as_plain_text(text)), encoding="utf-8")
        return {
            "check": cost_of(*TURNTO, "check", book),
            "build": cost_of(*TURNTO, "build", book, "-o", folder / "site"),
            "import": cost_of(*TURNTO, "import", dump, "-o", folder / "imported.md", "--force"),
            "import rules": cost_of(
                *TURNTO, "import", ruled, "--rules", "auto", "-o", folder / "ruled.md", "--force"
            ),
            "print to PDF": cost_of(*TURNTO, "print", book, "-o", folder / "book.pdf"),
            "print to EPUB": cost_of(*TURNTO, "print", book, "-o", folder / "book.epub"),
        }


def _as_plain_text(markdown: str) -> str:
    choices = re.sub(r"^- \[.*\]\(#(\d+)\).*", r"To go on, turn to \1.", markdown, flags=re.MULTILINE)
    return re.sub(r"^(## |@.*|---|title:.*)", "", choices, flags=re.MULTILINE)


def _with_stock_phrases(text: str) -> str:
    """Every paragraph states a rule, which is several times as many as in a printed book."""
    phrases = cycle(STOCK_PHRASES)
    return re.sub(r"^\d+$", lambda number: f"{number[0]}\n\n{next(phrases)}", text, flags=re.MULTILINE)


def main() -> None:
    small, large = costs(400), costs(4000)
    print("From 400 to 4,000 paragraphs (target: at most 12 times)")
    for command, cost in large.items():
        time, memory = cost.seconds / small[command].seconds, cost.megabytes / small[command].megabytes
        figures = f"time {time:4.1f}× ({cost.seconds:.2f} s)  memory {memory:4.1f}× ({cost.megabytes:.0f} MB)"
        print(f"{command:14} {figures}")


if __name__ == "__main__":
    main()

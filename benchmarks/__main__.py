"""Every benchmark, or those named: `python3 run.py benchmarks build proof`."""

import compileall
import subprocess
import sys
from pathlib import Path

NAMES = ("build", "scaling", "proof", "playtest", "balance", "page", "lsp", "board", "studio")

chosen = sys.argv[1:] or NAMES
if not set(chosen) <= set(NAMES):
    sys.exit(f"Choose from: {', '.join(NAMES)}")

# As pip does on installing. Otherwise, with PYTHONDONTWRITEBYTECODE, each run would compile the source anew.
compileall.compile_dir(Path(__file__).parent.parent / "compiler", quiet=1)

statuses = []
for name in chosen:
    print(f"\n== {name}", flush=True)
    # Each in a process of its own, since a child's peak memory starts at its parent's.
    statuses.append(subprocess.call([sys.executable, "-m", f"benchmarks.{name}"]))
sys.exit(any(statuses))

"""The cost of a whole process, from its start to its exit."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

TURNTO = (sys.executable, "-c", "from turnto.cli import main; main()")
RUNS = 3
# An installed package has its bytecode, so the first run must be free to write it.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


@dataclass(frozen=True)
class Cost:
    seconds: float
    """Of processor time."""
    clock: float
    megabytes: float
    output: bytes


def cost_of(*command: str | Path, may_fail: bool = False) -> Cost:
    """The cheapest of a few runs."""
    return min((_run(command, may_fail) for _ in range(RUNS)), key=lambda cost: cost.seconds)


def costs_in_turn(*commands: Sequence[str | Path], runs: int) -> list[Cost]:
    """The least processor time and clock time of each. Taking turns, they share any slow spell."""
    rounds = [[_run(command, may_fail=False) for command in commands] for _ in range(runs)]
    return [
        replace(min(costs, key=lambda cost: cost.seconds), clock=min(cost.clock for cost in costs))
        for costs in zip(*rounds, strict=True)
    ]


def _run(command: Sequence[str | Path], may_fail: bool) -> Cost:
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL, env=ENVIRONMENT)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        clock = time.perf_counter() - start
        if process.returncode and not may_fail:
            raise subprocess.CalledProcessError(process.returncode, command)
        output.seek(0)
        megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        return Cost(usage.ru_utime + usage.ru_stime, clock, megabytes, output.read())

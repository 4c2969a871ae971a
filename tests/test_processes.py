"""Helper processes, and the ways in which they can end."""

import multiprocessing
import operator
import os
import subprocess
import sys

import pytest

from turnto.processes import helpers

ORPHANS = """
import time
from turnto.processes import helpers
def nap(worker, part):
    print(flush=True)
    time.sleep(600)
if __name__ == "__main__":
    with helpers(2, int) as share_out:
        list(share_out(nap, [1, 2]))
"""


def die(worker, part):
    os._exit(9)


@pytest.mark.parametrize("method", [None, "spawn"])
def test_results_come_in_order_and_a_failure_is_raised(monkeypatch, method):
    monkeypatch.setattr(multiprocessing, "Process", multiprocessing.get_context(method).Process)
    with helpers(2, int) as share_out:
        assert list(share_out(operator.sub, range(9))) == [-part for part in range(9)]
        with pytest.raises(ZeroDivisionError):
            list(share_out(operator.mod, [1, 0]))
    assert multiprocessing.active_children() == []


def test_a_dead_helper_is_reported_and_not_waited_for():
    with pytest.raises(ChildProcessError, match="ended from outside"), helpers(2, int) as share_out:
        list(share_out(die, [1]))


def test_helpers_end_when_the_first_process_is_killed(tmp_path):
    (tmp_path / "script.py").write_text(ORPHANS)
    first = subprocess.Popen([sys.executable, tmp_path / "script.py"], stdout=subprocess.PIPE)
    first.stdout.readline()
    first.kill()
    rest, _ = first.communicate(timeout=30)  # It returns once no process holds the pipe.
    assert rest.strip() == b""

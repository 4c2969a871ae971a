"""Work for other processes, which Ctrl-C ends at once."""

import os
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from multiprocessing.pool import AsyncResult

Result = TypeVar("Result")
Worker = TypeVar("Worker")
Task = Callable[[Any, Any], Any]
"""Takes a worker, and one part of the work."""
ShareOut = Callable[[Task, Iterable[Any]], Iterator[Any]]
"""Gives the result for each part, in their order."""

_worker: Callable[[], object]


@contextmanager
def worker_pool(worker: Worker, jobs: int, make: Callable[[], Worker] | None) -> Iterator[ShareOut]:
    """Each process gets a worker of its own from `make`. With one job, or no `make`, `worker` does it all."""
    if jobs == 1 or make is None:
        yield lambda task, parts: map(partial(task, worker), parts)
    else:
        with helpers(jobs, make) as share_out:
            yield share_out


@contextmanager
def helpers(count: int, make: Callable[[], object]) -> Iterator[ShareOut]:
    """They start on the work as soon as it is shared out, and are stopped when the block ends."""
    from multiprocessing import Pool

    with Pool(count, _start, (make,)) as pool:
        yield lambda task, parts: map(outcome, [pool.apply_async(_work, (task, part)) for part in parts])


def outcome(job: "AsyncResult[Result]") -> Result:
    while not job.ready():
        job.wait(0.1)  # On Windows, Ctrl-C does not break a wait that has no end.
    return job.get()


def _start(make: Callable[[], object]) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the first process to handle.
    _worker = cache(make)  # Made at its first task, so that a failure reaches the first process.


def _work(task: Task, part: object) -> object:
    return task(_worker(), part)


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, 60)

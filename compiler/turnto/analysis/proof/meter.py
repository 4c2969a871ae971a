"""The proof's budget, which also tells how far a long proof has got."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from turnto.analysis.budget import Budget

REPORT_EVERY = 500_000
"""In units of work: about a tenth of a second."""

Observer = Callable[[float], None]
"""It is told the share of the budget that is gone, and may stop the proof by raising an exception."""


class Meter(Budget):
    def __init__(self, limit: float, observer: Observer | None = None) -> None:
        super().__init__(limit)
        self._whole = limit
        self._observer = observer
        self._reported = 0.0

    def spend(self, work: float) -> None:
        super().spend(work)
        if self._observer is not None and self.spent - self._reported > REPORT_EVERY:
            self._reported = self.spent
            self._observer(self.spent / self._whole)

    @contextmanager
    def at_most(self, work: float) -> Iterator[None]:
        """Nor more than half of what is left, so that one hopeless task leaves something for the others."""
        limit = self.limit
        self.limit = self.spent + min(work, (limit - self.spent) / 2)
        try:
            yield
        finally:
            self.limit = limit

"""What a tuning is asked for."""

import re
from typing import NamedTuple

from turnto.messages import message


class TuningError(Exception):
    """The book could not be tuned, or not written. Nothing has changed."""


class Aim(NamedTuple):
    victory: float
    hero: str | None = None
    runs: int = 2000
    """The games by which the book is measured, before and after."""
    seed: int = 0


def read_share(typed: str) -> float:
    """From `0.6`, `0,6` or `60%`."""
    found = re.fullmatch(r"\s*([0-9]{0,9}[.,]?[0-9]{1,20})\s*(%?)\s*", typed)
    figure = float(found[1].replace(",", ".")) if found else 0
    share = round(figure / 100, 9) if found and found[2] else figure
    if 0 < share <= 1:
        return share
    if found and 1 < figure <= 100:
        raise TuningError(message("tuning.not-a-share-but", typed=typed, meant=f"{found[1]}%"))
    raise TuningError(message("tuning.not-a-share", typed=typed))

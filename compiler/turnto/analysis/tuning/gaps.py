"""How far a book is from its aim."""

from statistics import fmean

Gaps = dict[str, float]
"""By hero, the share of victories less the aim."""


def distance(gaps: Gaps) -> float:
    """Nearly the widest gap, but it also rewards narrowing the others."""
    return float(fmean(gap**4 for gap in gaps.values()) ** 0.25)


def passes_the_aim(before: Gaps, after: Gaps) -> bool:
    return (sum(before.values()) > 0) != (sum(after.values()) > 0)


def nearest_between(before: Gaps, after: Gaps, stops: int) -> float:
    """The least distance at so many even stops on the way, if the shares move steadily."""
    return min(
        distance({hero: gap + (after[hero] - gap) * stop / stops for hero, gap in before.items()})
        for stop in range(1, stops + 1)
    )

"""Keeps foes in their order of strength.

Foes rank by the first figure in which they differ. The stronger of two stays so, and falls below the other
in no figure in which it was not below already.
"""

from collections.abc import Iterator

from turnto.analysis.tuning.tunables import Tunables, Values

Rivals = list[tuple[int, int]]
"""For each figure that two foes share: the stronger's tunable, and the weaker's."""


class FoeOrder:
    def __init__(self, tunables: Tunables) -> None:
        self._tunables = tunables.each
        self._written = tunables.written
        self._rivals: dict[int, list[Rivals]] = {}
        for stronger in tunables.foes:
            for weaker in tunables.foes:
                rivals = [(stronger[name], weaker[name]) for name in stronger if name in weaker]
                if _is_stronger(rivals, self._written):
                    for index in {index for pair in rivals for index in pair}:
                        self._rivals.setdefault(index, []).append(rivals)

    def moved(self, values: Values, index: int, value: int) -> Values | None:
        """One figure takes that value, and pushes along those that it would pass. None if one cannot move."""
        moved, pushes = list(values), [(index, value)]
        way = 1 if value > values[index] else -1
        for index, value in pushes:
            if (value - moved[index]) * way <= 0:
                continue
            if self._tunables[index].pinned or not self._tunables[index].allows(value):
                return None
            moved[index] = value
            for rivals in self._rivals.get(index, []):
                pushes += self._pushes(rivals, tuple(moved), way)
        return tuple(moved)

    def _pushes(self, rivals: Rivals, values: Values, way: int) -> Iterator[tuple[int, int]]:
        for high, low in rivals:
            if self._written[high] >= self._written[low] and values[high] < values[low]:
                yield (high, values[low]) if way > 0 else (low, values[high])
        if not _is_stronger(rivals, values):
            high, low = next(pair for pair in rivals if self._written[pair[0]] != self._written[pair[1]])
            yield (high, values[low] + 1) if way > 0 else (low, values[high] - 1)


def _is_stronger(rivals: Rivals, values: Values) -> bool:
    return [values[high] for high, _ in rivals] > [values[low] for _, low in rivals]

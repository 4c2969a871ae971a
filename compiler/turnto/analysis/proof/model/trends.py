"""Which way an edge moves a variable. A number that only goes one way must pass any mark in the end."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from turnto.analysis.proof.model.cfg import Edge
from turnto.analysis.proof.model.intervals import EVERYTHING, Interval, estimate
from turnto.analysis.proof.model.terms import Vocabulary, linear, names_in
from turnto.core import slots
from turnto.core.expressions import Binary, Constant, Expr, Slot

UP, DOWN = 1, -1


class Trend(NamedTuple):
    step: int = 0
    """The least that it goes that way."""
    stops: tuple[Expr, ...] = ()
    """Where one of these holds afterwards, it met a bound and may not have moved."""
    may_turn_back: bool = False

    def then(self, later: "Trend") -> "Trend":
        return Trend(
            self.step + later.step, self.stops + later.stops, self.may_turn_back or later.may_turn_back
        )


BACK = Trend(may_turn_back=True)


@dataclass(frozen=True)
class Trends:
    vocabulary: Vocabulary
    bounds: Mapping[str, Interval]

    def along(self, edge: Edge, name: str, way: int) -> Trend:
        trend = Trend()
        if name not in self.vocabulary.formulas:
            for put in edge.puts:
                if put.variable == name:
                    trend = trend.then(self._of(put.low if way == UP else put.high, name, way))
            return trend
        written = {put.variable for put in edge.puts}
        for part, weight in linear(self.vocabulary.formulas[name]).items():
            if isinstance(part, Slot):
                trend = trend.then(self.along(edge, part.name, way if weight > 0 else -way))
            elif not written.isdisjoint(names_in(part)):
                return BACK
        return trend

    def _of(self, value: Expr, name: str, way: int) -> Trend:
        towards, against = ("max", "min") if way == UP else ("min", "max")
        match value:
            case Slot(same) if same == name:
                return Trend()
            case Binary("+" | "-" as operator, Slot(same), amount) if same == name:
                sign = way if operator == "+" else -way
                step = min(sign * end for end in estimate(amount, self.bounds))
                return BACK if step < 0 else Trend(step)
            case Binary(operator, left, right) if operator == towards:
                one, other = (self._of(each, name, way) for each in (left, right))
                best = max(one, other, key=lambda trend: trend.step)
                return Trend(best.step, best.stops, one.may_turn_back and other.may_turn_back)
            case Binary(operator, left, bound) if operator == against:
                free = self._of(left, name, way)
                stops = (*free.stops, self._has_reached(name, bound, way))
                return Trend(free.step, stops, free.may_turn_back or not self._is_bound(name, bound, way))
        return BACK

    def _is_bound(self, name: str, bound: Expr, way: int) -> bool:
        """Whether the variable never lies beyond it, so that it cannot be pulled back to it."""
        low, high = self.bounds.get(name, EVERYTHING)
        least, most = estimate(bound, self.bounds)
        return (bound == Slot(name + slots.MAX) or least >= high) if way == UP else most <= low

    def _has_reached(self, name: str, bound: Expr, way: int) -> Expr:
        gap = self.vocabulary.difference(Slot(name), bound) or Binary("-", Slot(name), bound)
        return Binary(">=" if way == UP else "<=", gap, Constant(0))

"""Expressions and assignments as Python functions, which do what the machine does and tell nothing."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from sys import intern
from typing import Any, assert_never

from turnto.core.assignment import assign
from turnto.core.events import Value
from turnto.core.expressions import Binary, Constant, Expr, Not, Slot, Stat, operate
from turnto.core.instructions import Apply, Assign
from turnto.core.limits import NUMBER
from turnto.core.table import Table

Compiled = Callable[[Table, dict[str, Value]], Any]
"""Takes a table, and its slots."""

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
SUMS = {"+": "{} + {}", "-": "{} - {}", "min": "+min({}, {})", "max": "+max({}, {})"}
DEEPEST = 12
"""Python's parser refuses very many brackets, so what lies deeper is left to the machine."""
SHAPES_KEPT = 4096


def compiled(steps: Sequence[Assign | Apply], results: Sequence[Expr]) -> Compiled:
    """It does the `steps`, and then gives the one result, or a tuple that says which of several hold."""
    source = _Source()
    lines = [source.statement(step) for step in steps]
    truth = "not not " if len(results) > 1 else ""
    lines.append("return " + ", ".join(truth + source.expression(result) for result in results))
    return _function(tuple(lines), *source.arguments)


class _Source:
    """Names and constants become arguments: nothing that an author wrote is ever read as Python."""

    def __init__(self) -> None:
        self.arguments: list[object] = []

    def statement(self, step: Assign | Apply) -> str:
        if isinstance(step, Apply):
            return f"{self._argument(step.effect.apply)}(table)"
        if isinstance(step.place, Stat):
            return f"assign(table, {self._argument(step)})"
        return f"slots[{self._argument(step.place.name)}] = {self.expression(step.value)}"

    def expression(self, expression: Expr, depth: int = 0) -> str:
        if depth > DEEPEST:
            return f"{self._argument(expression.evaluate)}(table)"
        match expression:
            case Constant(value):
                return self._argument(value)
            case Slot(name):
                return f"slots.get({self._argument(name)}, 0)"
            case Stat(name, hero):
                return f"table.stat({self._argument(name)}, {self._argument(hero)})"
            case Not(operand):
                return f"(not {self.expression(operand, depth + 1)})"
            case Binary(sign, left, right):
                return self._operation(sign, *(self.expression(it, depth + 1) for it in (left, right)))
            case _:
                assert_never(expression)

    def _operation(self, sign: str, left: str, right: str) -> str:
        if sign in COMPARISONS:
            return f"({left} {sign} {right})"
        if sign in ("and", "or"):
            return f"(not not ({left} {sign} {right}))"
        if sign in SUMS:
            number = SUMS[sign].format(left, right)
            return f"(n if -{NUMBER} <= (n := {number}) <= {NUMBER} else operate('+', n, 0))"
        return f"operate({self._argument(sign)}, {left}, {right})"

    def _argument(self, value: object) -> str:
        self.arguments.append(intern(value) if type(value) is str else value)
        return f"a{len(self.arguments)}"


@lru_cache(SHAPES_KEPT, typed=True)
def _function(lines: tuple[str, ...], *arguments: object) -> Compiled:
    """Blocks that do the same share one, which is then likelier to be in the processor's cache."""
    return _maker(lines, len(arguments))(*arguments)


@lru_cache(SHAPES_KEPT)
def _maker(lines: tuple[str, ...], arguments: int) -> Callable[..., Compiled]:
    """A book's code comes in few shapes, and each is compiled once."""
    parameters = ", ".join(f"a{rank + 1}" for rank in range(arguments))
    body = "".join(f"\n        {line}" for line in lines)
    scope: dict[str, Any] = {"assign": assign, "operate": operate}
    exec(f"def make({parameters}):\n    def run(table, slots):{body}\n    return run", scope)
    return scope["make"]  # type: ignore[no-any-return]

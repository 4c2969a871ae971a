"""Building and reading expressions. Only the compiler does that, so this is not portable."""

from collections.abc import Iterator, Mapping, Sequence

from turnto.core import slots
from turnto.core.expressions import Binary, Constant, Expr, Not, Slot, Stat

ZERO, ONE = Constant(0), Constant(1)


def _term(operand: Expr | int) -> Expr:
    return Constant(operand) if isinstance(operand, int) else operand


def plus(left: Expr, right: Expr | int) -> Expr:
    return Binary("+", left, _term(right))


def at_least(left: Expr, right: Expr | int) -> Expr:
    return Binary(">=", left, _term(right))


def below(left: Expr, right: Expr | int) -> Expr:
    return Binary("<", left, _term(right))


def positive(number: Expr) -> Expr:
    return Binary(">", number, ZERO)


def floored(number: Expr, low: int | None) -> Expr:
    """The number, or `low` if there is one and it is higher."""
    if low is None:
        return number
    if isinstance(number, Constant) and isinstance(number.value, int):
        return Constant(max(low, number.value))
    return Binary("max", number, Constant(low))


def held(item: str) -> Slot:
    return Slot(slots.item(item))


def all_of(*conditions: Expr | None) -> Expr | None:
    present = [condition for condition in conditions if condition is not None]
    return combine("and", present) if present else None


def combine(operator: str, operands: Sequence[Expr]) -> Expr:
    """As a balanced tree, so that a long list is not a deep one."""
    if len(operands) == 1:
        return operands[0]
    half = len(operands) // 2
    return Binary(operator, combine(operator, operands[:half]), combine(operator, operands[half:]))


def parts_of(expression: Expr) -> Iterator[Expr]:
    """The expression and all within it, from left to right."""
    pending = [expression]
    while pending:
        part = pending.pop()
        yield part
        if isinstance(part, Binary):
            pending += [part.right, part.left]
        elif isinstance(part, Not):
            pending.append(part.operand)


def places_in(expression: Expr) -> list[Slot | Stat]:
    return [part for part in parts_of(expression) if isinstance(part, Slot | Stat)]


def substituted(expression: Expr, values: Mapping[Expr, Expr]) -> Expr:
    match expression:
        case Not(operand):
            return Not(substituted(operand, values))
        case Binary(operator, left, right):
            return Binary(operator, substituted(left, values), substituted(right, values))
    return values.get(expression, expression)

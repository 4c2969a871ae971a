"""Expressions and assignments as closures, which do what the machine does with them and tell nothing."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any, assert_never

from turnto.core.assignment import assign
from turnto.core.events import Value
from turnto.core.expressions import Binary, Constant, Expr, Not, Slot, Stat, clamp, operate
from turnto.core.instructions import Assign
from turnto.core.limits import NUMBER
from turnto.core.table import Table

Evaluator = Callable[[Table], Value]
Action = Callable[[Table], None]

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def assignment(step: Assign) -> Action:
    if isinstance(step.place, Stat):
        return partial(assign, instruction=step)
    name, value = step.place.name, evaluator(step.value)

    def set_slot(table: Table) -> None:
        table.state.slots[name] = value(table)

    return set_slot


def evaluator(expression: Expr) -> Evaluator:
    match expression:
        case Slot(name):
            return lambda table: table.state.slots.get(name, 0)
        case Constant() | Stat():
            return expression.evaluate
        case Not():
            operand = evaluator(expression.operand)
            return lambda table: not operand(table)
        case Binary(sign, Slot(name), Constant(int(bound))) if sign in COMPARISONS:
            compare = COMPARISONS[sign]
            return lambda table: compare(table.state.slots.get(name, 0), bound)
        case Binary("+", Slot(name), Constant(int(rise))):
            return lambda table: clamp(int(table.state.slots.get(name, 0)) + rise, -NUMBER, NUMBER)
        case Binary(sign, Slot(name), Constant(value)):
            return lambda table: operate(sign, table.state.slots.get(name, 0), value)
        case Binary(sign):
            left, right = evaluator(expression.left), evaluator(expression.right)
            if sign == "and":
                return lambda table: bool(left(table) and right(table))
            if sign in COMPARISONS:
                compare = COMPARISONS[sign]
                return lambda table: compare(left(table), right(table))
            return lambda table: operate(sign, left(table), right(table))
        case _:
            assert_never(expression)

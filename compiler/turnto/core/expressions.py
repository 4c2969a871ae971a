"""Expressions. They hold no dice: the lowering throws those into slots beforehand."""

from dataclasses import dataclass
from typing import Protocol, TypeAlias

from turnto.core import limits
from turnto.core.events import Value


class Scope(Protocol):
    def slot(self, name: str) -> Value: ...

    def stat(self, name: str, hero: str) -> Value: ...


@dataclass(frozen=True, slots=True)
class Constant:
    value: Value

    def evaluate(self, scope: Scope) -> Value:
        return self.value


@dataclass(frozen=True, slots=True)
class Slot:
    """A variable, or what the lowering keeps like one: see `slots`."""

    name: str

    def evaluate(self, scope: Scope) -> Value:
        return scope.slot(self.name)


@dataclass(frozen=True, slots=True)
class Stat:
    """One of a hero's values, which the rule system keeps. With no `hero`, the first one standing."""

    name: str
    hero: str = ""

    def evaluate(self, scope: Scope) -> Value:
        return scope.stat(self.name, self.hero)


@dataclass(frozen=True, slots=True)
class Not:
    operand: "Expr"

    def evaluate(self, scope: Scope) -> Value:
        return not self.operand.evaluate(scope)


@dataclass(frozen=True, slots=True)
class Binary:
    operator: str
    left: "Expr"
    right: "Expr"

    def evaluate(self, scope: Scope) -> Value:
        return operate(self.operator, self.left.evaluate(scope), self.right.evaluate(scope))


Expr: TypeAlias = Constant | Slot | Stat | Not | Binary


def operate(operator: str, left: Value, right: Value) -> Value:
    match operator:
        case "and":
            return bool(left) and bool(right)
        case "or":
            return bool(left) or bool(right)
        case "==":
            return left == right
        case "!=":
            return left != right
        case ">":
            return int(left) > int(right)
        case ">=":
            return int(left) >= int(right)
        case "<":
            return int(left) < int(right)
        case "<=":
            return int(left) <= int(right)
        case _:
            return clamp(_calculate(operator, int(left), int(right)), -limits.NUMBER, limits.NUMBER)


def _calculate(operator: str, left: int, right: int) -> int:
    match operator:
        case "+":
            return left + right
        case "-":
            return left - right
        case "*":
            # Cut to what will be clamped anyway, so that the product is exact in the browser too.
            most = limits.NUMBER // max(abs(right), 1) + 1
            return clamp(left, -most, most) * right
        case "/":
            return left // right if right != 0 else 0
        case "%":
            return left % right if right != 0 else 0
        case "min":
            return min(left, right)
        case _:
            return max(left, right)


def clamp(number: int, low: int, high: int) -> int:
    return number if low <= number <= high else max(low, min(number, high))

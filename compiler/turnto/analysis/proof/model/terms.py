"""The proof's expressions: the machine's own, over whole numbers and named variables alone."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from turnto.algebra import combine, parts_of, substituted
from turnto.core.events import Value
from turnto.core.expressions import Binary, Constant, Expr, Not, Slot, Stat, operate
from turnto.core.table import Table

TRUE = Constant(1)
FALSE = Constant(0)
COMPARISONS = {"==", "!=", "<", "<=", ">", ">="}
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


class Gathered(NamedTuple):
    """Whether an exit is among those gathered, so many calls deep."""

    depth: int
    exit: str


@dataclass
class Vocabulary:
    """Gives a name to everything that the book reads, and reads it off a real game."""

    slots: set[str] = field(default_factory=set)
    stats: dict[str, Stat] = field(default_factory=dict)
    gathered: dict[str, Gathered] = field(default_factory=dict)
    formulas: dict[str, Expr] = field(default_factory=dict)
    """What conditions compare, such as `STR - DEX`. Each is kept as a variable of its own, so that
    `STR > DEX` and `STR <= DEX` cannot both fail, however little is known of either value."""
    texts: dict[str, int] = field(default_factory=lambda: {"": 0})
    worked_out: Mapping[str, Expr] = field(default_factory=dict)
    """A rulebook's scores that stand for a sum of others."""
    _conditions: dict[Expr, Expr] = field(default_factory=dict)

    def number(self, value: Value) -> int:
        return self.texts.setdefault(value, len(self.texts)) if isinstance(value, str) else int(value)

    def term(self, expression: Expr) -> Expr:
        match expression:
            case Constant(value):
                return Constant(self.number(value))
            case Slot(name):
                self.slots.add(name)
                return expression
            case Stat(name, hero) if name in self.worked_out:
                formula = self.worked_out[name]
                scores = [part for part in parts_of(formula) if isinstance(part, Stat)]
                return self.term(substituted(formula, {it: Stat(it.name, it.hero or hero) for it in scores}))
            case Stat():
                self.stats[name_of(expression)] = expression
                return Slot(name_of(expression))
            case Not(operand):
                return Not(self.term(operand))
            case Binary(operator, left, right):
                left, right = self.term(left), self.term(right)
                if isinstance(left, Constant) and isinstance(right, Constant):
                    return Constant(int(operate(operator, left.value, right.value)))
                return Binary(operator, left, right)

    def condition(self, expression: Expr | None) -> Expr:
        """As `and`, `or` and `not` over tests of one variable against one number."""
        if expression is None:
            return TRUE
        if (known := self._conditions.get(expression)) is None:
            known = self._conditions[expression] = self._condition(self.term(expression))
        return known

    def flag(self, depth: int, exit_id: str) -> Slot:
        name = f"gathered {depth} {exit_id}"
        self.gathered[name] = Gathered(depth, exit_id)
        return Slot(name)

    def difference(self, left: Expr, right: Expr) -> Slot | None:
        """The formula that is the one less the other, if some condition compares them."""
        wanted = {left: 1, right: -1}
        return next((Slot(name) for name, term in self.formulas.items() if linear(term) == wanted), None)

    def read(self, name: str, table: Table) -> int:
        if name in self.formulas:
            return int(self.formulas[name].evaluate(GameScope(self, table)))
        if name in self.gathered:
            flag = self.gathered[name]
            frames = [*table.state.callers, table.state.frame]
            return flag.depth < len(frames) and flag.exit in frames[flag.depth].exits
        value = self.stats[name].evaluate(table) if name in self.stats else table.slot(name)
        return self.texts.get(value, len(self.texts)) if isinstance(value, str) else int(value)

    def _condition(self, term: Expr) -> Expr:
        match term:
            case Not(operand):
                return negation(self._condition(operand))
            case Binary("and", left, right):
                return all_of([self._condition(left), self._condition(right)])
            case Binary("or", left, right):
                return any_of([self._condition(left), self._condition(right)])
            case Binary(operator, left, right) if operator in COMPARISONS:
                return self._comparison(operator, Binary("-", left, right))
            case _:
                return self._comparison("!=", term)

    def _comparison(self, operator: str, difference: Expr) -> Expr:
        weights: dict[Expr, int] = {}
        bound = -_add_up(difference, 1, weights)
        parts = sorted(((part, weight) for part, weight in weights.items() if weight), key=repr)
        if not parts:
            return TRUE if operate(operator, 0, bound) else FALSE
        if parts[0][1] < 0:
            parts, bound, operator = [(part, -weight) for part, weight in parts], -bound, MIRRORED[operator]
        addends = [part if weight == 1 else Binary("*", Constant(weight), part) for part, weight in parts]
        total = combine("+", addends)
        subject = total if isinstance(total, Slot) else self._formula(total)
        relation = "==" if operator in ("==", "!=") else ">="
        test = Binary(relation, subject, Constant(bound + 1 if operator in (">", "<=") else bound))
        return Not(test) if operator in ("!=", "<", "<=") else test

    def _formula(self, term: Expr) -> Slot:
        known = (name for name, formula in self.formulas.items() if formula == term)
        name = next(known, f"formula {len(self.formulas)}")
        self.formulas[name] = term
        return Slot(name)


@dataclass
class GameScope:
    """A real game, as a scope for the proof's expressions."""

    vocabulary: Vocabulary
    table: Table

    def slot(self, name: str) -> Value:
        return self.vocabulary.read(name, self.table)

    def stat(self, name: str, hero: str) -> Value:
        return self.table.stat(name, hero)


def name_of(place: Slot | Stat) -> str:
    return place.name if isinstance(place, Slot) else f"stat {place.hero} {place.name}"


def linear(term: Expr) -> dict[Expr, int]:
    """The unknown parts of a sum, each with a weight whose sign is that of its effect."""
    weights: dict[Expr, int] = {}
    _add_up(term, 1, weights)
    signed: dict[Expr, int] = {}
    for part, weight in weights.items():
        match part:
            case Binary("*", Constant(int(factor)), multiple):
                signed[multiple] = signed.get(multiple, 0) + weight * factor
            case _:
                signed[part] = signed.get(part, 0) + weight
    return signed


def _add_up(term: Expr, weight: int, weights: dict[Expr, int]) -> int:
    """Adds the term's unknown parts to `weights`, and gives its constant part."""
    match term:
        case Constant(value):
            return weight * int(value)
        case Binary("+", left, right):
            return _add_up(left, weight, weights) + _add_up(right, weight, weights)
        case Binary("-", left, right):
            return _add_up(left, weight, weights) + _add_up(right, -weight, weights)
        case _:
            weights[term] = weights.get(term, 0) + weight
            return 0


def negation(condition: Expr) -> Expr:
    if isinstance(condition, Constant):
        return FALSE if condition.value else TRUE
    return condition.operand if isinstance(condition, Not) else Not(condition)


def all_of(conditions: Iterable[Expr]) -> Expr:
    return _joined("and", list(conditions), TRUE, FALSE)


def any_of(conditions: Iterable[Expr]) -> Expr:
    return _joined("or", list(conditions), FALSE, TRUE)


def _joined(operator: str, conditions: list[Expr], neutral: Expr, decisive: Expr) -> Expr:
    rest = [it for it in conditions if it is not neutral and it != neutral]
    return neutral if not rest else decisive if decisive in rest else combine(operator, rest)


def names_in(expression: Expr) -> list[str]:
    if isinstance(expression, Constant):
        return []
    if isinstance(expression, Binary):
        return names_in(expression.left) + names_in(expression.right)
    return names_in(expression.operand) if isinstance(expression, Not) else [name_of(expression)]

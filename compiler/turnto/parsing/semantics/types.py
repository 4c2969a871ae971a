"""Types: a variable has the type of what is set to it, and every use must agree."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from turnto.core import slots
from turnto.core.assignment import SPELL
from turnto.core.expressions import Binary, Constant, Expr, Not, Slot, Stat
from turnto.core.instructions import Place
from turnto.core.slots import HEROS_NAME
from turnto.messages import Message, message
from turnto.parsing.diagnostics import Diagnostic
from turnto.parsing.source import Snippet
from turnto.systems.interface import Setup

Type: TypeAlias = type[bool] | type[int] | type[str]

WORDS = {kind: message(f"expressions.type-{kind.__name__}") for kind in (bool, int, str)}
TRUTHS = ("and", "or", "==", "!=", "<", "<=", ">", ">=")


class Constraint(NamedTuple):
    expression: Expr
    snippet: Snippet
    paragraph: str | None
    wanted: "tuple[Type, ...] | Place"
    """The types that will do, or the place that it is set to."""


class MismatchError(Exception):
    pass


@dataclass
class TypeChecker:
    setup: Setup
    variables: dict[str, Type] = field(default_factory=dict)
    constraints: list[Constraint] = field(default_factory=list)
    open: set[str] = field(default_factory=set)
    """Variables whose type nothing settles, which is a fault of its own."""
    unknown: set[str] = field(default_factory=set)
    """The parameters of rules that are being checked alone."""
    _trusted: dict[int, Expr] = field(default_factory=dict)

    def demand(
        self, expression: Expr, typed: Snippet, paragraph: str | None, wanted: "tuple[Type, ...] | Place"
    ) -> None:
        self.constraints.append(Constraint(expression, typed, paragraph, wanted))

    def trusted(self, number: Expr) -> Expr:
        """One that the compiler built, and in which a truth counts as 0 or 1."""
        return self._trusted.setdefault(id(number), number)

    def infer(self, names: set[str]) -> None:
        names = names | self.unknown
        self.variables.setdefault(slots.ROLL, int)
        copies: dict[str, list[str]] = {}
        for constraint in self.constraints:
            if isinstance(constraint.wanted, Slot) and constraint.wanted.name not in self.variables:
                source = constraint.expression
                if isinstance(source, Slot) and source.name in names:
                    copies.setdefault(source.name, []).append(constraint.wanted.name)
                else:
                    self.variables[constraint.wanted.name] = self.of(source)
        settled = list(self.variables)
        for name in settled:
            for copy in copies.get(name, ()):
                if copy not in self.variables:
                    self.variables[copy] = self.variables[name]
                    settled.append(copy)
        copies_of_unknown = {copy for name in self.unknown for copy in copies.get(name, ())}
        self.open = (names | copies_of_unknown) - self.variables.keys() | self.unknown

    def of(self, expression: Expr) -> Type:
        match expression:
            case Constant(value):
                return type(value)
            case Slot(name):
                return self.variables.get(name, int)
            case Stat(name):
                kind = self.setup.spec_of(name).kind
                return bool if name.startswith(SPELL) else str if name == HEROS_NAME else kind
            case Not():
                return bool
            case Binary(operator):
                return bool if operator in TRUTHS else int

    def faults(self) -> Iterator[Diagnostic]:
        for constraint in self.constraints:
            try:
                self._check_demand(constraint)
            except MismatchError as mismatch:
                cause, fix = mismatch.args
                yield Diagnostic(
                    "type-mismatch", constraint.snippet.span, cause, fix, paragraph=constraint.paragraph
                )

    def _check_demand(self, constraint: Constraint) -> None:
        self._check(constraint.expression)
        if isinstance(constraint.wanted, tuple):
            self._need(constraint.expression, constraint.wanted, message("expressions.this"))
        elif (
            self._is_settled(constraint.expression)
            and self._is_settled(constraint.wanted)
            and self.of(constraint.expression) is not self.of(constraint.wanted)
        ):
            holds, given = WORDS[self.of(constraint.wanted)], WORDS[self.of(constraint.expression)]
            cause = message(
                "expressions.set-type", name=_as_typed(constraint.wanted), holds=holds, given=given
            )
            raise MismatchError(cause, message("expressions.set-type-fix"))

    def _check(self, expression: Expr) -> None:
        if isinstance(expression, Not):
            self._check(expression.operand)
            self._need(expression.operand, (bool, int), "`not`")
        if not isinstance(expression, Binary) or id(expression) in self._trusted:
            return
        sides = (expression.left, expression.right)
        for side in sides:
            self._check(side)
        if expression.operator not in ("==", "!="):
            wanted: tuple[Type, ...] = (bool, int) if expression.operator in ("and", "or") else (int,)
            for side in sides:
                self._need(side, wanted, f"`{expression.operator}`")
        elif all(map(self._is_settled, sides)) and self.of(sides[0]) is not self.of(sides[1]):
            cause = message(
                "expressions.compared", left=WORDS[self.of(sides[0])], right=WORDS[self.of(sides[1])]
            )
            raise MismatchError(cause, message("expressions.compared-fix"))

    def _need(self, expression: Expr, wanted: tuple[Type, ...], who: Message | str) -> None:
        kind = self.of(expression)
        if kind not in wanted and self._is_settled(expression):
            name = _as_typed(expression) if isinstance(expression, Slot | Stat) else ""
            key = "expressions.needs-named" if name else "expressions.needs"
            fix = message("expressions.compare-fix") if bool in wanted else message("expressions.number-fix")
            raise MismatchError(
                message(key, who=who, wanted=WORDS[wanted[0]], name=name, found=WORDS[kind]), fix
            )

    def _is_settled(self, expression: Expr) -> bool:
        return not (isinstance(expression, Slot) and expression.name in self.open)


def _as_typed(place: Place) -> str:
    """A rule's local has a prefix of the compiler's."""
    name = place.name
    return name.removeprefix(slots.SCRATCH).rpartition(":")[2] if name.startswith(slots.SCRATCH) else name

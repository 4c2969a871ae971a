"""The grammar of expressions."""

import re
from collections.abc import Callable

from turnto.algebra import positive
from turnto.core import limits, slots
from turnto.core.assignment import SPELL
from turnto.core.expressions import Binary, Constant, Expr, Not, Slot, Stat
from turnto.core.instructions import Place
from turnto.core.slots import HEROS_NAME, RULE_RESULTS
from turnto.messages import message, write
from turnto.parsing.semantics.literals import DICE, POOL, LiteralReader
from turnto.parsing.semantics.names import name_error
from turnto.parsing.semantics.scanner import ID, LETTER, NAME, folded
from turnto.parsing.source import Snippet

MINUS = ("-", "–", "—", "−")
OPERATORS = 200
"""In one expression, which is evaluated by recursion."""

_OWNER = re.compile(rf"({ID.pattern})\.(?!(?i:max)\b)(?={LETTER})")
_MAX = re.compile(rf"{re.escape(slots.MAX)}\b", re.IGNORECASE)
_PARAGRAPH = re.compile(r"[^()]*[^()\s]")
_COMPARISONS = {
    "==": "==",
    "!=": "!=",
    "≠": "!=",
    "<=": "<=",
    "≤": "<=",
    ">=": ">=",
    "≥": ">=",
    "<": "<",
    ">": ">",
}
_SUMS = {"+": "+"} | dict.fromkeys(MINUS, "-")
_PRODUCTS = {"*": "*", "×": "*", "/": "/", "÷": "/", "%": "%"}
_BORROWED = {"&&": "and", "||": "or", "<>": "!=", "=>": ">=", "=<": "<=", "=": "==", "!": "not"}
_KEYWORDS = ("and", "or", "not", "true", "false")
_WITHOUT_BRACKETS = re.compile(r"(has|knows|visited)\s++(?!(?:and|or)\b)(\w[\w-]*+)", re.IGNORECASE)
_FUNCTIONS = ("has", "count", "visited", "knows", "joined", "min", "max")


def is_a_name(text: str) -> bool:
    return bool(NAME.fullmatch(text)) and folded(text) not in _KEYWORDS and not DICE.fullmatch(text)


def joined_slot(hero: str) -> Slot:
    return Slot(slots.JOINED + hero)


class ExpressionReader(LiteralReader):
    depth = operators = 0

    def expression(self) -> Expr:
        return self._joined_by("or", lambda: self._joined_by("and", self._negation))

    def sum(self) -> Expr:
        return self._chain(_SUMS, lambda: self._chain(_PRODUCTS, self.term))

    def term(self) -> Expr:
        if self.sign(*MINUS):
            operand = self._nested(self.term)
            if isinstance(operand, Constant) and type(operand.value) is int:
                return Constant(-operand.value)
            return Binary("-", Constant(0), operand)
        if self.sign("+"):
            return self._nested(self.term)
        if self.sign("("):
            start = self.position
            inner = self._closed(self._nested(self.expression))
            found = POOL.match(self.text, self.position) if self.text[self.position - 1] == ")" else None
            if found is None or found["count"]:
                return inner
            self.needs_number(inner, self.since(start - 1))
            self.match(POOL)
            return self.pool(found, inner)
        if (literal := self.literal()) is not None:
            return literal
        self._refuse_borrowed()
        if found := self.match(_WITHOUT_BRACKETS):
            function, name = found.groups()
            self.fail(message("expressions.brackets", function=function), write(f"{function}({name})"))
        rules = self.names.rules
        return (rules and rules.name(self, "read")) or self._function() or self.place()

    def place(self, role: str = "read") -> Place:
        start, rules = self.position, self.names.rules
        if own := rules and rules.name(self, role):
            if not isinstance(own, Slot | Stat) or own.name == HEROS_NAME:
                self.fail(message("rulebook.fixed", name=self.last.text))
            return own
        hero = self._owner()
        if not self.match(NAME) or not is_a_name(self.last.text):
            self.position = start
            self.missing(message("expected.value"))
        typed = self.last
        spec = self.names.stat(typed.text)
        if spec is None and hero:
            raise name_error(typed.span, message("kind.hero-value"), typed.text, self.names.stats)
        suffix = slots.MAX if self.match(_MAX) else ""
        self.last = self.since(start)
        name = spec.name if spec else self.names.variable(typed, "read" if suffix else role)
        if suffix and not (spec.has_max if spec else name not in RULE_RESULTS):
            self.fail(
                message("names.no-maximum", name=name), message("expressions.remove-max"), "unknown-name"
            )
        if spec is None:
            if suffix:
                self.names.ceilings.append((name, self.last.span, self.names.paragraph))
            return Slot(name + suffix)
        if role != "read" and not spec.settable:
            self.fail(message("expressions.derived", name=spec.name))
        return Stat(spec.name + suffix, hero or self.actor)

    @property
    def actor(self) -> str:
        """The hero for whom a rulebook's directive is played, if it names one."""
        return self.names.rules.hero() if self.names.rules else ""

    def _owner(self) -> str:
        found = _OWNER.match(self.text, self.position)
        if found is None or (self.names.all_read and self.names.setup.rules is None):
            return ""
        span = self.snippet.part(*found.span(1)).span
        self.match(_OWNER)
        return self.names.hero(found[1], span)

    def _joined_by(self, word: str, operand: Callable[[], Expr]) -> Expr:
        expression = operand()
        while self.accept(word):
            expression = self._join(word, expression, operand())
        return expression

    def _negation(self) -> Expr:
        return Not(self._nested(self._negation)) if self.accept("not") else self._comparison()

    def _comparison(self) -> Expr:
        left = self.sum()
        typed = self.last
        self._refuse_borrowed()
        if sign := self.sign(*_COMPARISONS):
            right = self.choice_of(left, self.sum())
            left = self._join(_COMPARISONS[sign], self.choice_of(right, left, typed), right)
            if self.sign(*_COMPARISONS):
                self.fail(message("expressions.chained"))
        self._refuse_borrowed()
        return left

    def choice_of(self, left: Expr, right: Expr, typed: Snippet | None = None) -> Expr:
        """In `type == "wizard"`, the text must be one that the value can have."""
        spec = self.names.spec_of(left)
        if not (spec and spec.choices and isinstance(right, Constant) and isinstance(right.value, str)):
            return right
        choice = self.names.canonical(right.value)
        if choice not in spec.choices:
            quoted = typed or self.last
            span = quoted.part(1, len(quoted.text) - 1).span
            raise name_error(span, message("kind.value-of", name=spec.name), right.value, spec.choices)
        return Constant(choice)

    def _refuse_borrowed(self) -> None:
        if not self.text.startswith(("==", "!="), self.position) and (sign := self.sign(*_BORROWED)):
            self.fail(message("expressions.borrowed", sign=sign), write(_BORROWED[sign]))

    def _chain(self, operators: dict[str, str], operand: Callable[[], Expr]) -> Expr:
        expression = operand()
        while sign := self.sign(*operators):
            right = operand()
            if operators[sign] in "/%" and right == Constant(0):
                self.fail(message("expressions.zero"))
            expression = self._join(operators[sign], expression, right)
        return expression

    def _function(self) -> Expr | None:
        found = NAME.match(self.text, self.position)
        if found is None or not self.text[found.end() :][:8].lstrip().startswith("("):
            return None
        self.match(NAME)
        function = folded(found[0])
        known = (*_FUNCTIONS, *(self.names.rules.functions if self.names.rules else ()))
        if function not in known:
            raise name_error(self.last.span, message("kind.function"), found[0], known)
        self.sign("(")
        return self._closed(self._nested(lambda: self._apply(function)))

    def _apply(self, function: str) -> Expr:
        if own := self.names.rules and self.names.rules.call(self, function):
            return own
        if function in ("min", "max"):
            result = self.expression()
            if not self.text.startswith(",", self.position):
                self.missing(message("expected.second-number"), write(f"{function}(a, b)"))
            while self.sign(","):
                result = self._join(function, result, self.expression())
            return result
        if function == "visited":
            if not self.match(_PARAGRAPH):
                self.missing(message("expected.paragraph"))
            return positive(Slot(slots.visited(self.names.paragraph_named(self.last))))
        name = self.identifier(message("expected.id"))
        if function == "knows":
            return Stat(SPELL + self.names.spell(name, self.last.span), self.actor)
        if function == "joined":
            return positive(joined_slot(self.names.hero(name, self.last.span)))
        count = Slot(slots.item(self.names.item(name, self.last.span)))
        return count if function == "count" else positive(count)

    def needs_number(self, expression: Expr, typed: Snippet) -> None:
        """Only a directive can hold dice, and its reader checks types."""

    def _join(self, operator: str, left: Expr, right: Expr) -> Expr:
        self.operators += 1
        if self.operators > OPERATORS:
            self.fail(message("expressions.operators", most=OPERATORS), message("expressions.split"), "limit")
        return Binary(operator, left, right)

    def _nested(self, read: Callable[[], Expr]) -> Expr:
        self.depth += 1
        if self.depth > limits.NESTING:
            self.fail(
                message("expressions.nesting", most=limits.NESTING), message("expressions.split"), "limit"
            )
        expression = read()
        self.depth -= 1
        return expression

    def _closed(self, expression: Expr) -> Expr:
        self.expect(")", message("expected.bracket"), message("expressions.bracket-fix"))
        return expression

"""The words after one directive, with all that is needed to make sense of them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NoReturn, TypeVar

from turnto.core.expressions import Expr
from turnto.core.instructions import Place
from turnto.messages import Message, message
from turnto.parsing.diagnostics import Diagnostic, book_error, syntax_error
from turnto.parsing.ids import slug
from turnto.parsing.semantics.expressions import MINUS, ExpressionReader
from turnto.parsing.semantics.names import AlreadyReportedError, Names, name_error
from turnto.parsing.semantics.scanner import ID, LETTER
from turnto.parsing.semantics.types import Type, TypeChecker
from turnto.parsing.source import Snippet
from turnto.parsing.statements import Figure
from turnto.parsing.tree import Directive, Label

T = TypeVar("T")

_BY = re.compile(rf"(?<!\S)(?i:by)\s+({ID.pattern})")
_TIMES = re.compile(rf"[xX×](?=\s*[\d(]|[dD][\d(]|\s+{LETTER})")
_SYSTEM_DIRECTIVES = ("save", "fight", "spell", "rest")


class DirectiveReader(ExpressionReader):
    def __init__(
        self, directive: Directive, names: Names, types: TypeChecker, faults: list[Diagnostic]
    ) -> None:
        # A fight reads its figures round after round, while other directives throw dice of their own.
        tag = "fight" if directive.word == "fight" else ""
        scope = names.rules and names.rules.scope
        super().__init__(directive.argument, names, [], f"{tag}{scope.prefix}:" if scope else tag)
        self.directive = directive
        self._by = ""
        self._tested = ""
        self.setup = names.setup
        self.types = types
        self.faults = faults
        """Those that do not stop the reading."""
        self.figures: list[Figure] = []
        if self.at_end():
            self.last = Snippet("", directive.span)

    @property
    def labels(self) -> Sequence[str]:
        return [label.name for label in self.directive.labels]

    def word(self, what: Message) -> str:
        return slug(self.identifier(what))

    def choice(self, what: Message, known: Mapping[str, str]) -> str:
        word = self.word(message("expected.the", kind=what))
        if word not in known:
            raise name_error(self.last.span, what, self.last.text, dict.fromkeys([*known.values(), *known]))
        return known[word]

    def number(self, what: Message) -> Expr:
        if self.at_end():
            self.missing(what)
        return self.numeric(self.term)

    def numeric(self, read: Callable[[], Expr]) -> Expr:
        start = self.position
        expression = read()
        self.last = self.since(start)
        self.needs_number(expression, self.last)
        return expression

    def needs_number(self, expression: Expr, typed: Snippet) -> None:
        self.demand(expression, typed, (int,))

    def demand(self, expression: Expr, typed: Snippet, wanted: tuple[Type, ...] | Place) -> None:
        self.types.demand(expression, typed, self.names.paragraph, wanted)

    def level(self, *scales: Sequence[int | str], implied: bool = False) -> None:
        end = len(self.last.text)
        self.figures.append(Figure(self.last.part(end, end) if implied else self.last, scales))

    def times(self) -> Expr | None:
        return self.number(message("expected.count")) if self.match(_TIMES) else None

    def hero(self) -> str:
        found = _BY.search(self.text, self.position)
        if found is None:
            return ""
        self.text = self.text[: found.start()] + " " * len(found[0]) + self.text[found.end() :]
        self._skip_space()
        self._by = self.names.hero(found[1], self.snippet.part(*found.span(1)).span)
        return self._by

    def hero_named(self) -> str:
        return self.names.hero(self.identifier(message("expected.hero")), self.last.span)

    def formula(self) -> Expr | None:
        return self._tested_sum("(")

    def modifier(self) -> Expr | None:
        return self._tested_sum("+", *MINUS)

    @property
    def actor(self) -> str:
        return self._tested or super().actor

    def _tested_sum(self, *openings: str) -> Expr | None:
        if not self.text.startswith(openings, self.position):
            return None
        self._tested = self._by
        expression = self.numeric(self.sum)
        self._tested = ""
        return expression

    def several(self, read: Callable[[], T]) -> list[T]:
        entries = [read()]
        while self.sign(","):
            entries.append(read())
        return entries

    def supplied(self, part: T | None) -> T:
        """The system's part for this directive, if it has one."""
        if part is not None:
            return part
        if not self.names.all_read:
            raise AlreadyReportedError
        words = [word for word in _SYSTEM_DIRECTIVES if getattr(self.setup, word)]
        has = [f"`@{word}`" for word in dict.fromkeys([*words, *self.names.manuscript.system.directives])]
        fix = message("directives.own", directives=has) if has else message("directives.no-system")
        cause = message("names.not-in-system", system=self.names.front.rules, name="@" + self.directive.word)
        raise book_error("unknown-name", self.directive.span, cause, fix)

    def refuse_label(self, label: Label, known: Iterable[str]) -> NoReturn:
        listed = [f"`{name}`" for name in known]
        fix = message("directives.outcomes", listed=listed) if listed else message("directives.no-outcomes")
        cause = message("directives.no-such-outcome", word=self.directive.word, name=label.name)
        raise syntax_error(label.span, cause, fix)

    def allow_labels(self, *known: str) -> None:
        for label in self.directive.labels:
            if label.name not in known:
                self.refuse_label(label, known)

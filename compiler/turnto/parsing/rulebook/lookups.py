"""Reading a table: `lookup(NAME, row)`, with a column and a part of the cell where it has them."""

import re
from collections.abc import Callable
from itertools import groupby

from turnto.algebra import ZERO, all_of, combine
from turnto.core.expressions import Binary, Constant, Expr, Not, Slot, operate
from turnto.messages import message, write
from turnto.parsing.diagnostics import syntax_error
from turnto.parsing.ids import slug
from turnto.parsing.rulebook.tables import rank_of
from turnto.parsing.rulebook.tree import Field, Heading, Table
from turnto.parsing.semantics.expressions import ExpressionReader
from turnto.parsing.semantics.names import name_error
from turnto.parsing.semantics.scanner import ID
from turnto.parsing.semantics.types import TypeChecker
from turnto.parsing.source import Snippet
from turnto.parsing.statements import Case, Selection
from turnto.systems.rulebook.program import FOE, VARIANT

_FIGURES = re.compile(r"(?:[-–−+*×()\d\s]|[dD](?=[\d(])|\.\.|k[hl])*\d\)?(?:k[hl]\d*)?")
_NOTHING = ("", "-", "–", "—")


class Lookup:
    def __init__(self, line: ExpressionReader, types: TypeChecker) -> None:
        self._line = line
        self._types = types
        self._kind: type | None = None

    def in_table(self, table: Table) -> Expr:
        """Reads the rest of the call, from the comma after the table's name."""
        row = self._key(table, table.rows)
        column = self._key(table, table.columns) if table.columns[1:] else None
        part = self._part(table)

        def across(rank: int) -> Case:
            if column is None:
                return self._cell(table, table.cells[rank][0], part)
            return self._among(
                table.columns, column, lambda at: self._cell(table, table.cells[rank][at], part)
            )

        return self._value(self._among(table.rows, row, across), table.title, (row, *filter(None, [column])))

    def in_field(self, name: str, field: Field, is_a_table: bool) -> Expr:
        """A foe's field that some foes have as dice or as a table."""
        tables = [it for it in field.variants if isinstance(it, Table)]
        if tables and not is_a_table:
            self._line.fail(message("rulebook.field-is-table", name=name), write(f"lookup(foe.{name}, 2d6)"))
        row = self._key(tables[0], tables[0].rows) if tables else self._argument() if is_a_table else ZERO
        self._kind = int

        def read(variant: Snippet | Table) -> Case:
            if isinstance(variant, Snippet):
                return self._figures(variant)
            return self._among(variant.rows, row, lambda rank: self._cell(variant, variant.cells[rank][0], 0))

        which = Slot(FOE + name + VARIANT)
        cases = [(Binary("==", which, Constant(rank)), read(it)) for rank, it in enumerate(field.variants, 1)]
        return self._value(
            self._first([*cases, (None, Case(None, [], Slot(FOE + name)))]), field.label, (row,)
        )

    def _argument(self) -> Expr:
        self._line.expect(",", message("rulebook.expected-key"), write("lookup(wounds, margin)"))
        return self._line.expression()

    def _key(self, table: Table, headings: list[Heading]) -> Expr:
        line = self._line
        words = [slug(it.typed.text) for it in headings if it.is_word]
        bare = re.compile(rf",\s*({ID.pattern})(?=\s*[,)])").match(line.text, line.position)
        if bare and slug(bare[1]) in words:
            line.sign(",")
            return Constant(line.identifier(message("expected.name")))
        if not line.text.startswith(",", line.position) and headings is table.columns:
            cause = message("rulebook.needs-column", name=table.title)
            line.fail(cause, write(f"lookup({slug(table.title)}, row, column)"))
        start = line.position + 1
        key = self._argument()
        if isinstance(key, Constant) and words and slug(str(key.value)) not in words:
            raise name_error(line.last.span, message("rulebook.heading"), str(key.value), words)
        self._types.demand(key, line.since(start), line.names.paragraph, (str, bool) if words else (int,))
        return key

    def _part(self, table: Table) -> int:
        parts = max(cell.text.count("/") + 1 for row in table.cells for cell in row)
        if parts == 1:
            return 0
        part = self._line.expression() if self._line.sign(",") else None
        if not isinstance(part, Constant) or part.value not in range(1, parts + 1):
            self._line.fail(message("rulebook.needs-part", name=table.title, parts=parts))
        return int(part.value) - 1

    def _cell(self, table: Table, cell: Snippet, part: int) -> Case:
        parts = cell.text.split("/")
        if part >= len(parts):
            raise syntax_error(cell.span, message("rulebook.no-part", cell=cell.text, part=part + 1))
        text = parts[part].strip()
        if text in _NOTHING or text.lower() in table.legend:
            case = Case(None, [], Constant(table.legend.get(text.lower(), 0)))
        elif _FIGURES.fullmatch(text):
            case = self._figures(Snippet(text, cell.span))
        else:
            case = Case(None, [], Constant(text))
        kind = self._types.of(case.value)
        if (self._kind or kind) is not kind:
            raise syntax_error(cell.span, message("rulebook.mixed-cells", name=table.title, cell=text))
        self._kind = kind
        return case

    def _figures(self, typed: Snippet) -> Case:
        dice: list[Slot] = []
        line = ExpressionReader(typed, self._line.names, dice, f"{self._line.tag}cell")
        value = line.sum()
        line.finish()
        self._types.demand(value, typed, None, (int,))
        return Case(None, dice, value)

    def _among(self, headings: list[Heading], key: Expr, read: Callable[[int], Case]) -> Case:
        """Beyond the ends of a range, the nearest serves; for a word that no heading has, the last."""
        ranks = sorted(range(len(headings)), key=lambda rank: rank_of(headings[rank]))
        tests = [*(_test(headings[rank], key) for rank in ranks[:-1]), None]
        if isinstance(key, Constant):
            return read(
                next(rank for rank, test in zip(ranks, tests, strict=True) if test in (None, Constant(True)))
            )
        cases = list(zip(tests, map(read, ranks), strict=True))
        if not headings[0].is_word:
            cases = [[*alike][-1] for _, alike in groupby(cases, key=lambda it: it[1])]
        return self._first(cases)

    def _first(self, cases: list[tuple[Expr | None, Case]]) -> Case:
        if len(cases) == 1:
            return cases[0][1]
        if self._line.dice is None:
            return Case(None, [], self._as_a_sum(cases))
        names = self._line.names
        slot = names.new_slot("lookup")
        names.prepared[slot.name] = Selection([Case(test, case.dice, case.value) for test, case in cases])
        self._types.variables[slot.name] = self._kind or int
        return Case(None, [slot], slot)

    def _as_a_sum(self, cases: list[tuple[Expr | None, Case]]) -> Expr:
        """Nothing can run ahead of a condition, so there each number counts if its case is the first."""
        self._needs_no_dice([case for _, case in cases])
        refused: list[Expr] = []
        terms: list[Expr] = []
        for test, case in cases:
            is_a_range = isinstance(last := test or refused[-1], Binary) and last.operator == "<="
            others = map(Not, refused[-1:] if is_a_range else [] if test else refused)
            terms.append(Binary("*", case.value, all_of(test, *others) or Constant(1)))
            refused += [test] if test else []
        return self._types.trusted(combine("+", terms))

    def _needs_no_dice(self, cases: list[Case]) -> None:
        names = self._line.names
        if self._kind is str or any(case.dice for case in cases) or names.paragraph is not None:
            self._line.fail(message("rulebook.lookup-here"))

    def _value(self, case: Case, title: str, keys: tuple[Expr, ...]) -> Expr:
        line, prepared = self._line, self._line.names.prepared
        if case.dice and line.dice is None:
            self._needs_no_dice([case])
        if isinstance(case.value, Slot) and isinstance(selection := prepared.get(case.value.name), Selection):
            prepared[case.value.name] = Selection(selection.cases, title, keys)
        elif case.dice:
            # Its dice may share their slots with those of another cell on the same line.
            slot = line.names.new_slot("lookup")
            prepared[slot.name] = Selection([case], title, keys)
            case = Case(None, [slot], slot)
        if line.dice is not None:
            line.dice += case.dice
        return case.value


def _test(heading: Heading, key: Expr) -> Expr:
    if not heading.is_word:
        bound = heading.high or 0
        if isinstance(key, Constant) and not isinstance(key.value, str):
            return Constant(operate("<=", key.value, bound))
        return Binary("<=", key, Constant(bound))
    word = slug(heading.typed.text)
    if isinstance(key, Constant):
        return Constant(slug(str(key.value)) == word)
    if word in ("true", "false"):
        return Binary("==", key, Constant(word == "true"))
    return combine(
        "or", [Binary("==", key, Constant(it)) for it in dict.fromkeys([heading.typed.text, word])]
    )

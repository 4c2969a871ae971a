"""Reading `@roll`, and finding the gaps in its table."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from turnto.core import slots
from turnto.core.encounter import DOUBLES
from turnto.core.expressions import Binary, Constant, Expr, Slot, operate
from turnto.core.instructions import Throw
from turnto.core.pools import Pool
from turnto.messages import message
from turnto.parsing.diagnostics import Diagnostic, syntax_error
from turnto.parsing.semantics.arguments import DirectiveReader
from turnto.parsing.semantics.expressions import ExpressionReader
from turnto.parsing.semantics.names import Names
from turnto.parsing.source import Snippet
from turnto.parsing.statements import RollTable, dice_of, source_of
from turnto.parsing.tree import Label

ROLL = Slot(slots.ROLL)
ALIKE = Slot("#roll-doubles")
TOTALS = 20_000
"""A roll with more totals than this is not searched for gaps."""

_RANGE = re.compile(r"(-?\d{1,10}) ?(?:(\+)|- ?(-?\d{1,10})|(-))?")


def read_roll(line: DirectiveReader) -> RollTable:
    total = line.numeric(line.sum)
    typed = line.last.text
    cases = [[_case(line, label) for label in outcome.labels] for outcome in line.directive.outcomes]
    throw = _throw_for_doubles(line) if DOUBLES in line.labels else None
    if cases and (totals := _totals(total, line.names)):
        # Nothing but doubles gives the lowest total, or the highest.
        is_plain = (
            throw and throw.pool and not throw.pool.keep and len(totals) > throw.count * (throw.sides - 1)
        )
        taken = {min(totals), max(totals)} if is_plain else set()
        line.faults.extend(_gaps(line, totals, [case for shared in cases for case in shared], taken))
    return RollTable(total, typed, cases, throw)


def _throw_for_doubles(line: DirectiveReader) -> Throw:
    """The roll's one throw, made to note whether its dice are all alike."""
    throw = source_of(line.dice[0], line.names.prepared) if line.dice and len(line.dice) == 1 else None
    if not isinstance(throw, Throw) or throw.count < 2:
        span = next(label.span for label in line.directive.labels if label.name == DOUBLES)
        raise syntax_error(span, message("fights.no-doubles"))
    return replace(throw, pool=replace(throw.pool or Pool(), doubles=ALIKE.name))


def _case(line: DirectiveReader, label: Label) -> Expr:
    if label.name == "else":
        return Constant(True)
    if label.name == DOUBLES:
        return ALIKE
    if found := _RANGE.fullmatch(label.name):
        first = Constant(int(found[1]))
        if found[3] is None:
            return Binary(">=" if found[2] else "<=" if found[4] else "==", ROLL, first)
        return Binary("and", Binary(">=", ROLL, first), Binary("<=", ROLL, Constant(int(found[3]))))
    snippet = Snippet(label.name, label.span)
    reader = ExpressionReader(snippet, line.names)
    sign = reader.sign("<=", ">=", "==", "!=", "<", ">", "=")
    if sign is None:
        line.refuse_label(label, ("3", "1-2", "5+", "<= luck", "else"))
    bound = reader.sum()
    reader.finish()
    line.demand(bound, snippet, (int,))
    return Binary("==" if sign == "=" else sign, ROLL, bound)


def _totals(expression: Expr, names: Names) -> set[int] | None:
    """None if they depend on more than dice."""
    match expression:
        case Constant(int(value)):
            return {value}
        case Slot() if (dice := dice_of(expression)) and dice[0] * dice[1] <= TOTALS:
            return set(range(dice[0], dice[0] * dice[1] + 1))
        case Slot(name) if isinstance(throw := names.prepared.get(name), Throw) and throw.pool:
            count, first = abs(throw.pool.keep) or throw.count, throw.pool.first_face
            if throw.pool.count is None and count * throw.sides <= TOTALS:
                return set(range(count * first, count * (first + throw.sides - 1) + 1))
        case Binary(operator, left, right):
            lefts, rights = _totals(left, names), _totals(right, names)
            if lefts and rights and len(lefts) * len(rights) <= TOTALS:
                return {int(operate(operator, a, b)) for a in lefts for b in rights}
    return None


def _covered(case: Expr, totals: set[int]) -> set[int] | None:
    """None if that depends on a variable."""
    if not isinstance(case, Binary):
        return totals
    if case.operator == "and":
        return _covered(case.right, _covered(case.left, totals) or set())
    if not isinstance(case.right, Constant) or isinstance(case.right.value, str):
        return None
    return {total for total in totals if operate(case.operator, total, case.right.value)}


def _gaps(
    line: DirectiveReader, totals: set[int], cases: list[Expr], by_doubles: set[int]
) -> Iterator[Diagnostic]:
    left = set(totals)
    certain = True
    labelled = [it for it in zip(line.directive.labels, cases, strict=True) if it[1] != ALIKE]
    for label, case in sorted(labelled, key=lambda pair: pair[0].name == "else"):
        covered = _covered(case, totals)
        if covered is None:
            certain = False
            continue
        if not covered:
            cause = message("directives.roll-impossible", totals=_spell_out(totals))
            yield Diagnostic("roll-gap", label.span, cause)
        elif label.name == "else" and not left:
            yield Diagnostic("roll-gap", label.span, message("directives.roll-covered"))
        elif label.name != "else" and covered - left:
            cause = message("directives.roll-overlap", totals=_spell_out(covered - left))
            yield Diagnostic("roll-gap", label.span, cause)
        left -= covered
    left -= by_doubles
    if left and certain:
        cause = message("directives.roll-gap", totals=_spell_out(left))
        yield Diagnostic("roll-gap", line.directive.span, cause)


def _spell_out(totals: set[int]) -> list[object]:
    runs = [
        [total for _, total in run] for _, run in groupby(enumerate(sorted(totals)), lambda at: at[1] - at[0])
    ]
    words: list[object] = [
        run[0] if len(run) == 1 else message("directives.roll-range", low=run[0], high=run[-1])
        for run in runs
    ]
    return [*words[:8], "…"] if len(words) > 8 else words

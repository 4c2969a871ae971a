"""Which texts a typed answer could be told apart by.

A reader may type anything, but a book can only compare that with the texts that it names, and with other
answers. So those texts, and one stand-in for each variable, give every way that play can go.
"""

from turnto.algebra import parts_of
from turnto.core.expressions import Binary, Constant, Expr, Slot, Stat
from turnto.graphs import distances
from turnto.messages import message
from turnto.parsing.diagnostics import Diagnostic
from turnto.parsing.semantics.context import ResolveContext
from turnto.parsing.statements import TextQuestion


def settle_typed_texts(context: ResolveContext) -> None:
    meanings = context.meanings
    asked = {it: each.place for it, each in meanings.statements.items() if isinstance(each, TextQuestion)}
    if not asked:
        return
    constraints = context.types.constraints
    parts = (part for constraint in constraints for part in parts_of(constraint.expression))
    compared = [(it.left, it.right) for it in parts if isinstance(it, Binary) and it.operator in ("==", "!=")]
    copied = [(it.wanted, it.expression) for it in constraints if not isinstance(it.wanted, tuple)]
    starts = [(Slot(name), declared.initial) for name, declared in meanings.variables.items()]
    for directive, place in asked.items():
        met = _met_by(place, [*compared, *copied, *starts])
        if any(isinstance(each, Stat) for each in met):
            cause, fix = message("layout.answer-and-hero", name=place.name), message("layout.use-outcomes")
            context.faults.append(Diagnostic("type-mismatch", directive.span, cause, fix))
        elif any(side in met for pair in compared for side in pair if isinstance(side, Slot)):
            named = [it.value for it in met if isinstance(it, Constant) and isinstance(it.value, str)]
            spare = (f"someone {number}" for number in range(1, len(met) + 1))
            stand_ins = [text for text in spare if text not in named]
            variables = sum(isinstance(each, Slot) for each in met)
            meanings.telling_texts[place.name] = [*filter(None, named), *stand_ins[:variables]]


def _met_by(variable: Slot, pairs: list[tuple[Expr, Expr]]) -> dict[Expr, int]:
    """All that it is compared with, set to or copied to, and so on through other variables."""
    return distances(
        [variable],
        lambda each: [it for pair in pairs if isinstance(each, Slot) and each in pair for it in pair],
    )

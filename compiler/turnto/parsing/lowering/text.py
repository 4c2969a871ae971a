"""Lowering text: its values, and the words in it that vary."""

from turnto.algebra import all_of, plus
from turnto.core.expressions import Binary, Constant, Expr, Not, Slot
from turnto.core.instructions import Assign, Fragment, Text, Throw
from turnto.parsing.lowering.routine import Routine
from turnto.parsing.tree import Prose, Variation
from turnto.parsing.variants import Variant, stretches, variants_of_exits


class Wording:
    """Emits what settles a text's variations, and then gives the text and the conditions of its exits."""

    def __init__(self, routine: Routine, prose: Prose) -> None:
        self._routine = routine
        self._prose = prose
        self._values = [routine.expression(value, "?") for value in prose.values]
        self._around_exits = variants_of_exits(prose)
        self._tests: dict[int, list[Expr | None]] = {}
        for _, inside in stretches(prose.html) if prose.variations else ():
            if inside and (index := inside[-1].variation) not in self._tests:
                with routine.when(self._shown(inside[:-1])):
                    self._tests[index] = self._settle(prose.variations[index])

    def text(self, html: str, exits: list[str]) -> Text:
        if not self._tests:
            return Text(html, self._values, exits)
        (first, _), *others = stretches(html)
        return Text(first, self._values, exits, [Fragment(it, self._shown(at)) for it, at in others if it])

    def condition_of_exit(self, index: int) -> Expr | None:
        return self._shown(self._around_exits[index]) if self._tests else None

    def typed_condition_of_exit(self, index: int) -> str:
        clauses = []
        for variation, rank in self._around_exits[index]:
            *refused, own = (arm.condition for arm in self._prose.variations[variation].arms[: rank + 1])
            clauses += [f"not ({it.text})" for it in refused if it] + ([own.text] if own else [])
        return " and ".join(clauses)

    def _shown(self, inside: tuple[Variant, ...]) -> Expr | None:
        return all_of(*(self._tests[variation][arm] for variation, arm in inside))

    def _settle(self, variation: Variation) -> list[Expr | None]:
        """For each arm, the condition under which it is the one shown."""
        routine, count = self._routine, len(variation.arms)
        if variation.kind == "condition":
            tests = [routine.condition(it.condition) for it in variation.arms]
            return [all_of(*(Not(it) for it in tests[:rank] if it), test) for rank, test in enumerate(tests)]
        rank = Slot(f"{variation.kind}:{routine.unique(f'@{variation.kind}')}")
        if variation.kind == "random":
            routine.emit(Throw(rank.name, 1, count, quiet=True))
        else:
            # Words for the first time alone are followed by none.
            routine.emit(Assign(rank, Binary("min", plus(rank, 1), Constant(max(count, 2)))))
        return [Binary("==" if arm else "<=", rank, Constant(arm + 1)) for arm in range(count)]

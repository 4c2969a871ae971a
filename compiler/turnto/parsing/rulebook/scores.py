"""Reads the expressions in a rulebook's `scores`: how each is rolled, or worked out."""

from dataclasses import replace
from typing import cast

from turnto.algebra import places_in
from turnto.core import slots
from turnto.core.expressions import Expr, Slot, Stat
from turnto.core.story import Item
from turnto.messages import message
from turnto.parsing.diagnostics import BookError
from turnto.parsing.rulebook.tree import Rulebook
from turnto.parsing.semantics.context import ResolveContext
from turnto.parsing.semantics.expressions import ExpressionReader
from turnto.parsing.statements import Declared
from turnto.systems.common.naming import name_from
from turnto.systems.rulebook.hero import RulebookRules

MOST_TERMS = 2000
"""In a formula, with those of the scores that it reads."""


def read_scores(context: ResolveContext, rulebook: Rulebook) -> None:
    names, meanings = context.names, context.meanings
    sizes: dict[str, int] = {}
    for rank, (name, score) in enumerate(rulebook.scores.items()):
        later = list(rulebook.scores)[rank:]
        with context.recovering(name):
            if score.formula:
                line = ExpressionReader(score.formula, names)
                formula = _read(context, line, [it for it in later if rulebook.scores[it].formula])
                sizes[name] = sum(sizes.get(it.name, 1) for it in places_in(formula))
                _check_formula(context, line, formula, sizes[name])
                cast(RulebookRules, names.setup.rules).formulas[name] = formula
            elif score.rolled:
                dice: list[Slot] = []
                start = _read(context, ExpressionReader(score.rolled, names, dice), later)
                meanings.rolled_scores[name] = Declared(start, score.rolled.span, dice)
            if score.at_min and name == rulebook.health:
                meanings.death = meanings.death or names.paragraph_named(score.at_min)
            elif score.at_min:
                meanings.floors[name] = (score.min or 0, names.paragraph_named(score.at_min))


def _read(context: ResolveContext, line: ExpressionReader, not_yet: list[str]) -> Expr:
    try:
        expression = line.expression()
        line.finish()
    except BookError as error:
        fault = error.diagnostic
        raise BookError(replace(fault, remedy=fault.remedy or message("rulebook.score-example"))) from error
    line.last = line.snippet
    for place in places_in(expression):
        if isinstance(place, Stat) and place.name in not_yet:
            line.fail(message("rulebook.later-score", name=place.name))
    context.types.demand(expression, line.snippet, None, (int,))
    return expression


def _check_formula(context: ResolveContext, line: ExpressionReader, formula: Expr, size: int) -> None:
    """The proof and the odds count on a hero's values hanging on the hero and the system's items alone."""
    if size > MOST_TERMS:
        line.fail(message("expressions.operators", most=MOST_TERMS), message("rulebook.shorten"), "limit")
    items = cast(dict[str, Item], context.names.setup.items)
    for place in places_in(formula):
        if isinstance(place, Slot) and not place.name.startswith(slots.ITEM):
            line.fail(message("rulebook.formula-reads", name=place.name), code="unknown-name")
        if isinstance(place, Slot):
            item = place.name.removeprefix(slots.ITEM)
            items.setdefault(item, Item(name_from(item)))

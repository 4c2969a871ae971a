"""The carrying limit as a count, so that following one item does not mean following them all."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from turnto.algebra import combine
from turnto.analysis.proof.model.cfg import ControlFlowGraph, Edge, Kind, RangeAssignment
from turnto.analysis.proof.model.terms import FALSE, all_of, any_of, names_in, negation
from turnto.core import limits
from turnto.core.expressions import Binary, Constant, Expr, Slot
from turnto.parsing.lowering.items import DROP


@dataclass
class Load:
    """Empty for a book with no limit, or with one item alone that counts against it."""

    variable: str = ""
    limit: int = 0
    items: dict[str, None] = field(default_factory=dict)
    tests: dict[Edge, bool] = field(default_factory=dict)
    """The edges that compare the load with the limit, and whether each is taken when it is over."""
    drops: dict[Edge, str] = field(default_factory=dict)
    """The edges along which the reader leaves an item behind."""
    effects: set[str] = field(default_factory=set)
    """What else changes when an item with a bonus is left."""
    items_with_effects: set[str] = field(default_factory=set)
    is_perilous: bool = False
    """Losing a bonus can kill the hero, or turn to a paragraph."""

    def needed_beside(self, followed: Collection[str]) -> set[str]:
        """Unless these are followed too, it would matter which of the hidden items is dropped."""
        matters = self.is_perilous or not self.effects.isdisjoint(followed)
        return self.items_with_effects | self.effects if matters else set()

    def guards(self, followed: Collection[str]) -> dict[Edge, Expr]:
        """Guards that name no hidden item. One hidden item's drop stands for that of any.

        An overloaded reader whose followed items fit the limit has some other to drop. So with the load
        hidden too, that reader can always keep them all, and may yet be overloaded at any gain.
        """
        known = [item for item in self.items if item in followed]
        fits = Binary("<=", _sum_up_to(self.limit + 1, known), Constant(self.limit))
        overloaded = Binary(">", Slot(self.variable), Constant(self.limit))
        over = any_of([negation(fits), overloaded])
        within = all_of([fits, negation(overloaded)]) if self.variable in followed else fits
        stand_in = next((item for item in self.items if item not in followed), None)
        return {edge: over if is_over else within for edge, is_over in self.tests.items()} | {
            edge: fits if item == stand_in else FALSE
            for edge, item in self.drops.items()
            if item not in followed
        }


def _sum_up_to(most: int, items: list[str]) -> Expr:
    """Counting no further keeps its diagram small."""
    if len(items) < 2:
        return Binary("min", Slot(items[0]), Constant(most)) if items else FALSE
    half = len(items) // 2
    return Binary(
        "min", Binary("+", _sum_up_to(most, items[:half]), _sum_up_to(most, items[half:])), Constant(most)
    )


def count_load(cfg: ControlFlowGraph) -> Load:
    """Have each gain and loss move the load by its own amount, where the load was the sum of every item."""
    inside = [node for node in cfg.nodes if node.position.routine == DROP]
    tops = dict.fromkeys(node for node in inside if node.position.address == 0)
    match next((node.edges[0].guard for node in tops), None):
        case Binary(">=", Slot(name), Constant(too_many)) if name in cfg.vocabulary.formulas:
            load = Load(name, int(too_many) - 1, dict.fromkeys(names_in(cfg.vocabulary.formulas[name])))
        case _:
            return Load()
    load.tests = {edge: edge is node.edges[0] for node in tops for edge in node.edges}
    for edge in (edge for node in inside for edge in node.edges):
        written = {put.variable for put in edge.puts}
        if edge.source.kind is Kind.PROMPT and (dropped := written & load.items.keys()):
            load.drops[edge] = dropped.pop()
            if edge.target not in tops:
                load.items_with_effects.add(load.drops[edge])
        elif edge.source not in tops and edge.keeps_calls:
            load.effects |= written
        load.is_perilous |= edge.target.kind is Kind.DEATH or (edge.enters and edge.source not in tops)
    for edge in cfg.edges():
        if any(put.variable == load.variable for put in edge.puts):
            edge.puts = list(_counting(load, edge, at_start=edge.source is cfg.start))
    cfg.ranges[load.variable] = 0, limits.NUMBER
    return load


def _counting(load: Load, edge: Edge, at_start: bool) -> Iterator[RangeAssignment]:
    changes = [put for put in edge.puts if put.variable in load.items]
    if any(put.low != put.high for put in changes):
        yield from edge.puts
        return
    if at_start:
        total = combine("+", [put.low for put in changes])
        yield RangeAssignment(load.variable, total, total)
    for put in edge.puts:
        if put.variable in load.items and not at_start:
            total = _moved(Slot(load.variable), put, is_held=edge in load.drops)
            yield RangeAssignment(load.variable, total, total)
        if put.variable != load.variable:
            yield put


def _moved(load: Slot, put: RangeAssignment, is_held: bool) -> Expr:
    item = Slot(put.variable)
    match put.low:
        case Binary("+", left, gained) if left == item:
            return Binary("+", load, gained)
        case Binary("max", Binary("-", left, lost), Constant(0)) if left == item:
            return Binary("-", load, lost if is_held else Binary("min", item, lost))
        case count:
            return Binary("+", Binary("-", load, item), count)

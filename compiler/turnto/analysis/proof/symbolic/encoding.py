"""Sets of states as BDDs, and what a guard or an assignment does to them.

A variable that is followed has a register of bits. Of any other, which is hidden, only its bounds are known.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple, TypeAlias

from turnto.analysis.budget import STEP, Budget
from turnto.analysis.proof.model.cfg import RangeAssignment
from turnto.analysis.proof.model.intervals import EVERYTHING, NO, YES, Interval, estimate, truth
from turnto.analysis.proof.model.terms import COMPARISONS, names_in
from turnto.analysis.proof.symbolic.arithmetic import Arithmetic, Bounds, Truth, Word
from turnto.analysis.proof.symbolic.bdd import Bdd, Manager, size_of
from turnto.analysis.proof.symbolic.partition import Cells
from turnto.core.expressions import Binary, Constant, Expr, Not, Slot

States: TypeAlias = Bdd
FEW_BITS = 2


class Register(NamedTuple):
    """The bits that number a variable's cell, highest first. Numbers past the last cell mean that one."""

    cells: Cells
    bits: list[int]

    @property
    def next_bits(self) -> list[int]:
        """Each bit's neighbour, which holds the new value while an assignment reads the old."""
        return [bit + 1 for bit in self.bits]

    def spelling(self, value: int) -> list[tuple[int, bool]]:
        code = self.cells.index(value)
        return [(bit, bool(code >> place & 1)) for place, bit in enumerate(reversed(self.bits))]


class Condition(NamedTuple):
    """Each test that the state does not decide has a bit of its own, so `x` and `not x` cannot both fail."""

    holds: Bdd
    unknowns: Bdd
    """The conjunction of those bits."""

    def surely(self) -> States:
        return ~(~self.holds).exists(self.unknowns)


class Assignment(NamedTuple):
    """A relation between states and the variable's new cell, which is spelt in its `next_bits`."""

    manager: Manager
    possible: Bdd
    certain: Bdd
    """The part of `possible` that holds whatever the cell's true value is, and those of hidden variables."""
    bits: Bdd
    next_bits: Bdd
    to_next: Callable[[States], States]
    from_next: Callable[[States], States]

    def after(self, states: States) -> States:
        return self.from_next(self.manager.and_exists(states, self.possible, self.bits))

    def before(self, states: States) -> States:
        return self._through(self.possible, states)

    def surely_before(self, states: States, by_choice: bool) -> States:
        """Where every result is among the states or, `by_choice`, one that is certain to be on offer."""
        if by_choice and self.certain == self.possible:
            return self.before(states)
        every = self.before(states) & ~self.before(~states)
        return every | self._through(self.certain, states) if by_choice else every

    def _through(self, relation: Bdd, states: States) -> States:
        return self.manager.and_exists(self.to_next(states), relation, self.next_bits)


class Encoding:
    def __init__(
        self,
        manager: Manager,
        layout: Sequence[Mapping[str, Cells]],
        bounds: Mapping[str, Interval],
        budget: Budget,
    ) -> None:
        """`layout` has the variables to follow, in order. The bits of each group are interleaved."""
        self.manager = manager
        self.budget = budget
        self.everything, self.nothing = manager.true, manager.false
        self._bounds = bounds
        self._arithmetic = Arithmetic(manager, budget)
        self._numbers = count(step=2)
        self.registers = {name: Register(cells, []) for group in layout for name, cells in group.items()}
        for group in layout:
            for place in reversed(range(max(cells.bits for cells in group.values()))):
                for name in (name for name, cells in group.items() if place < cells.bits):
                    self.registers[name].bits.append(next(self._numbers))
        self._next_cells: dict[str, tuple[Word, Word, Bdd, Bdd]] = {}
        self._terms: dict[Expr, Bounds] = {}
        self._conditions: dict[Expr, Condition] = {}
        self._assignments: dict[RangeAssignment, Assignment] = {}

    def bits_of(self, names: Iterable[str]) -> Bdd:
        return self._cube(bit for name in names for bit in self.registers[name].bits)

    def one_of(self, states: States, names: Iterable[str]) -> States:
        """A single state, with high values where there is a choice: counters and items mostly grow."""
        for bit in sorted(bit for name in names for bit in self.registers[name].bits):
            high = states & self.manager.bit(bit)
            states = high if high.satisfiable() else states
        return states

    def cells_among(self, name: str, states: States) -> list[Interval]:
        return [cell for cell, _ in self._arithmetic.cases(self._term(Slot(name)), states)]

    def condition(self, condition: Expr) -> Condition:
        match condition:
            case Not(operand):
                holds, unknowns = self.condition(operand)
                return Condition(~holds, unknowns)
            case Binary("and" | "or" as operator, left, right):
                one, other = self.condition(left), self.condition(right)
                holds = one.holds & other.holds if operator == "and" else one.holds | other.holds
                self.budget.spend(STEP + size_of(holds))
                return Condition(holds, one.unknowns & other.unknowns)
        if condition not in self._conditions:
            surely, possibly = self._truth(condition)
            unknown = self.everything if surely == possibly else self.manager.bit(next(self._numbers))
            self._conditions[condition] = Condition(surely | possibly & unknown, unknown)
        return self._conditions[condition]

    def assignment(self, put: RangeAssignment) -> Assignment:
        if put not in self._assignments:
            register = self.registers[put.variable]
            possible, certain = self._results(register, put)
            pairs = list(zip(register.bits, register.next_bits, strict=True))
            self._assignments[put] = Assignment(
                self.manager,
                possible,
                certain,
                self._cube(register.bits),
                self._cube(register.next_bits),
                self.manager.renaming(pairs),
                self.manager.renaming((new, old) for old, new in pairs),
            )
        return self._assignments[put]

    def _results(self, register: Register, put: RangeAssignment) -> tuple[Bdd, Bdd]:
        """The next cells that are possible, and those that are certain to be."""
        is_small = isinstance(put.low, Constant) or len(register.bits) <= FEW_BITS
        if put.low == put.high and is_small and (cases := self._cases(put.low)):
            possible = certain = self.nothing
            for (least, most), states in cases:
                for index in range(register.cells.index(least), register.cells.index(most) + 1):
                    possible |= (move := states & self._in_cell(register.cells, register.next_bits, index))
                    certain |= move if least == most else self.nothing
            return possible, certain
        low, high = self._term(put.low), self._term(put.high)
        possible = self._overlaps(put.variable, low.low, high.high)
        if (low.high, high.low) == (low.low, high.high):
            return possible, possible
        is_empty = self._arithmetic.less(high.low, low.high)
        return possible, self._overlaps(put.variable, low.high, high.low) & ~is_empty

    def _cases(self, term: Expr) -> list[tuple[Interval, States]]:
        """What a term comes to, and where, if it reads no register or just one small one. Otherwise empty.

        An item has two cells, and to try each is far quicker than a sum on the thirty bits of its count.
        """
        match list(set(names_in(term))):
            case names if self.registers.keys().isdisjoint(names):
                return [(estimate(term, self._bounds), self.everything)]
            case [name] if len((register := self.registers[name]).bits) <= FEW_BITS:
                return [
                    (estimate(term, {name: cell}), self._in_cell(register.cells, register.bits, index))
                    for index, cell in enumerate(register.cells.intervals())
                ]
        return []

    def _in_cell(self, cells: Cells, numbers: list[int], index: int) -> Bdd:
        is_last, states = index == len(cells.starts) - 1, self.everything
        for place, bit in enumerate(map(self.manager.bit, reversed(numbers))):
            states = bit & states if index >> place & 1 else bit | states if is_last else ~bit & states
        self.budget.spend(STEP)
        return states

    def _overlaps(self, name: str, low: Word, high: Word) -> Bdd:
        """Where the next cell has a number in that range. The outer cells take in all beyond them."""
        less = self._arithmetic.less
        if name not in self._next_cells:
            register = self.registers[name]
            cells = register.cells
            start, end = self._cell(cells, register.next_bits)
            is_first = ~less(self._arithmetic.constant(cells.starts[0]), start)
            is_last = ~less(end, self._arithmetic.constant(cells.highest))
            self._next_cells[name] = start, end, is_first, is_last
        start, end, is_first, is_last = self._next_cells[name]
        return (is_last | ~less(end, low)) & (is_first | ~less(high, start))

    def _cell(self, cells: Cells, numbers: list[int]) -> Bounds:
        bits, look_up = list(map(self.manager.bit, numbers)), self._arithmetic.look_up
        return Bounds(look_up(cells.starts, bits), look_up([end for _, end in cells.intervals()], bits))

    def _truth(self, term: Expr) -> Truth:
        if cases := self._cases(term):
            surely = possibly = self.nothing
            for result, states in cases:
                surely |= states if truth(result) == YES else self.nothing
                possibly |= states if truth(result) != NO else self.nothing
            return Truth(surely, possibly)
        match term:
            case Not(operand):
                return self._truth(operand).opposite()
            case Binary("and", left, right):
                return Truth(*(a & b for a, b in zip(self._truth(left), self._truth(right), strict=True)))
            case Binary("or", left, right):
                return Truth(*(a | b for a, b in zip(self._truth(left), self._truth(right), strict=True)))
            case Binary(operator, left, right) if operator in COMPARISONS:
                return self._arithmetic.compare(operator, self._term(left), self._term(right))
            case _:
                return self._arithmetic.compare("!=", self._term(term), self._arithmetic.between(0, 0))

    def _term(self, term: Expr) -> Bounds:
        if term not in self._terms:
            match term:
                case Constant(value):
                    bounds = self._arithmetic.between(int(value), int(value))
                case Binary(operator, left, right) if operator not in (*COMPARISONS, "and", "or"):
                    bounds = self._arithmetic.calculate(operator, self._term(left), self._term(right))
                case Binary() | Not():
                    bounds = self._arithmetic.as_number(self._truth(term))
                case Slot(name) if name in self.registers:
                    bounds = self._cell(self.registers[name].cells, self.registers[name].bits)
                case _:
                    bounds = self._arithmetic.between(*self._bounds.get(term.name, EVERYTHING))
            self._terms[term] = bounds
        return self._terms[term]

    def _cube(self, bits: Iterable[int]) -> Bdd:
        cube = self.everything
        for bit in sorted(bits, reverse=True):
            cube &= self.manager.bit(bit)
        return cube

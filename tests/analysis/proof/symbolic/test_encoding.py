import pytest

from turnto.analysis.budget import WORK, Budget
from turnto.analysis.proof.model.cfg import RangeAssignment
from turnto.analysis.proof.model.terms import COMPARISONS
from turnto.analysis.proof.symbolic.bdd import new_manager
from turnto.analysis.proof.symbolic.encoding import Encoding
from turnto.analysis.proof.symbolic.partition import Cells
from turnto.core import limits
from turnto.core.expressions import Binary, Constant, Slot

X, HIDDEN = Slot("x"), Slot("hidden")


def both_ways(count, ask, monkeypatch):
    """Cell by cell, then by sums on bits."""
    cells, manager = Cells([-5, 0, 1, 2, 3, 7, 8, 9, 20][:count], limits.NUMBER), new_manager()
    layout, bounds = [{"x": cells}], {"hidden": (1, 3)}
    quick = ask(Encoding(manager, layout, bounds, Budget(WORK)))
    monkeypatch.setattr(Encoding, "_cases", lambda *_: [])
    return quick, ask(Encoding(manager, layout, bounds, Budget(WORK)))


def terms(operators):
    numbers = [Constant(number) for number in (-7, -5, -1, 0, 1, 2, 3, 8, 30)]
    simple = [
        Binary(sign, *pair)
        for sign in operators
        for it in numbers
        for pair in ((X, it), (it, X), (HIDDEN, it))
    ]
    return [*numbers, X, *simple, *(Binary("min", it, Binary("+", X, X)) for it in simple[::5])]


@pytest.mark.parametrize("count", [1, 2, 3, 4, 5, 9])
def test_an_assignment_is_the_same_cell_by_cell_as_on_bits(count, monkeypatch):
    def results(encoding):
        puts = [RangeAssignment("x", it, it) for it in terms(["+", "-", "*", "/", "%", "min", "max", ">"])]
        return [(it.possible, it.certain) for it in map(encoding.assignment, puts)]

    quick, general = both_ways(count, results, monkeypatch)
    assert quick == general


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_a_condition_is_the_same_cell_by_cell_as_on_bits(count, monkeypatch):
    def results(encoding):
        return list(map(encoding.condition, terms([*sorted(COMPARISONS), "-"])))

    quick, general = both_ways(count, results, monkeypatch)
    assert quick == general

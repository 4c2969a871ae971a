"""The search for a witness: a real game that shows a fault, or wins the book."""

from typing import TYPE_CHECKING

from turnto.analysis.proof.symbolic.reachability import ReachableStates, Region
from turnto.analysis.proof.symbolic.refinement import Refiner
from turnto.parsing.book import Book

if TYPE_CHECKING:
    from turnto.analysis.proof.witness.trace import Trace


def find_witness(book: Book, refiner: Refiner, space: ReachableStates, goal: Region) -> "Trace | None":
    from turnto.analysis.proof.witness.search import WitnessSearch  # A sound book needs none.

    return WitnessSearch(book, refiner, space, goal).find()

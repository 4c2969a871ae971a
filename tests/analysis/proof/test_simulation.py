"""Random games on the graph settle what would cost the diagrams seconds."""

from itertools import count

from benchmarks.synthetic import as_markdown, invent
from tests.support.books import book_of
from turnto.analysis.budget import WORK
from turnto.analysis.proof.symbolic.refinement import Refiner
from turnto.analysis.proof.witness.simulation import Simulation

FORKS = 20


def fork(number):
    """The wrong way is long, so that turning back a few pages is no help."""
    wrong = 100 * number
    way = "".join(f"## {wrong + step}\nTurn to {wrong + step + 1}.\n" for step in range(9))
    return f"## {number}\n- [On](#{number + 1})\n- [Out](#{wrong})\n{way}## {wrong + 9}\n@end death\n"


def test_they_carry_a_key_past_many_wrong_turns_to_its_door():
    door = f"## {FORKS}\n- [Open](#98) @if has(key)\n- [Leave](#99)\n## 98\n@end victory\n## 99\n@end\n"
    book = book_of("## 1\n@offer key\n\nTurn to 2.\n" + "".join(map(fork, range(2, FORKS))) + door)
    refiner = Refiner(book, WORK)
    simulation, exits = Simulation(refiner), {edge for edge in refiner.cfg.edges() if edge.exit}
    simulation.explore(lambda: len(exits - simulation.opened))
    assert len(exits) > 200
    assert exits <= simulation.opened


def test_they_gather_enough_items_to_open_the_doors_of_a_long_book():
    refiner = Refiner(book_of(as_markdown(invent(paragraphs=1000, items=100))), WORK)
    simulation, exits = Simulation(refiner), {edge for edge in refiner.cfg.edges() if edge.exit}
    games = count()
    simulation.explore(lambda: len(exits - simulation.opened) if next(games) < 80 else 0)
    assert len(exits - simulation.opened) < 15

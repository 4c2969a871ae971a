"""Random games on the control flow graph, with every variable's true value.

They are far quicker than the machine's own, as they take a rule's outcome without playing the rule. A few of
them show most of what can happen in a book, and leave little to be worked out.
"""

from collections import defaultdict
from collections.abc import Callable, Container
from dataclasses import dataclass
from operator import attrgetter
from random import Random

from turnto.analysis.budget import STEP, WORK
from turnto.analysis.proof.model.cfg import Edge, Node
from turnto.analysis.proof.model.intervals import EVERYTHING
from turnto.analysis.proof.model.terms import TRUE, names_in
from turnto.analysis.proof.symbolic.attractor import Attractor
from turnto.analysis.proof.symbolic.refinement import Refiner
from turnto.core.expressions import Binary, Constant, Expr, Not, Slot, clamp
from turnto.graphs import distances

FRUITLESS_GAMES = 16
"""After so many in a row that show nothing new, the rest is left to the diagrams."""
GAMES_A_QUESTION = 8
"""The diagrams take far longer over a question than a game takes, so each that is left earns more games."""
MOST_FRUITLESS_WORK = WORK // 8
"""What those may cost in a row, since a long book's games are long."""
THOROUGHNESS = (1.0, 0.3, 0.9, 0.6)
"""How often a game takes the way on that skips least, and so meets most of what there is to find."""
ENDINGS = 8
"""A game is given up after so many with no new place between them."""
DROP_PENALTY = 1000
TRIES = 20
FEW_VALUES = 20


class Values(defaultdict[str, int]):
    def slot(self, name: str) -> int:
        return self[name]

    def stat(self, name: str, hero: str) -> int:
        raise AssertionError("The graph reads a hero's values as variables.")


Test = Callable[[Values], object]


@dataclass(slots=True)
class Move:
    edge: Edge
    test: Test | None
    taken: int = 0
    """How often, in the game under way or in the run of steered games."""


class Simulation:
    def __init__(self, refiner: Refiner) -> None:
        self.opened: set[Edge] = set()
        """The edges that some reader can take."""
        self._cfg = refiner.cfg
        self._cells = refiner.cells
        self._budget = refiner.meter
        self._drops = refiner.load.drops
        self._random = Random(0)
        self._exits_opened = 0
        self._moves: dict[Node, list[Move]] = {}
        self._enter(self._cfg.start)

    def explore(self, unsettled: Callable[[], int]) -> None:
        """Until no question is `unsettled`, or games show no more."""
        self._play_from(self._cfg.start, Values(int), unsettled, most_fruitless=float("inf"))

    def follow(self, attractor: Attractor, unsettled: Callable[[], int]) -> None:
        """Play to the attractor's goal, if its way can be kept to, and explore what lies beyond."""
        node, values = self._cfg.start, Values(int)
        while (step := self._step_towards(attractor, node, values)) is not None:
            node, values = step
        self._play_from(node, values, unsettled, most_fruitless=2)

    def _play_from(
        self, node: Node, values: Values, unsettled: Callable[[], int], most_fruitless: float
    ) -> None:
        games = fruitless = 0
        while left := unsettled():
            if not fruitless:
                limit = self._budget.spent + MOST_FRUITLESS_WORK
            earned = GAMES_A_QUESTION * left if self._budget.spent < limit else 0
            if fruitless >= min(most_fruitless, FRUITLESS_GAMES + earned):
                break
            known, thoroughness = self._exits_opened, THOROUGHNESS[games % len(THOROUGHNESS)]
            is_steered = fruitless >= len(THOROUGHNESS)  # Not sooner: such games find less to carry.
            course = self._course() if is_steered else ()
            self._play(node, Values(int, values), 0 if is_steered and fruitless % 2 else thoroughness, course)
            games, fruitless = games + 1, 0 if self._exits_opened > known else fruitless + 1

    def _play(self, node: Node, values: Values, thoroughness: float, course: Container[Node]) -> None:
        """Until it has long shown nothing new. At an ending it turns back, as with a finger in the page."""
        visited, wanted = set[Node](), self._wanted() if self._drops else ()
        trail: list[tuple[Node, list[tuple[str, int]]]] = []
        idle = endings = work = 0
        known, most_idle = self._exits_opened, 2 * len(self._cfg.nodes)
        while idle < most_idle and endings < ENDINGS:
            if node not in visited:
                visited.add(node)
                endings = 0
                for move in self._moves[node]:
                    taken = move.taken % DROP_PENALTY if course and thoroughness < 1 else 0
                    move.taken = DROP_PENALTY if self._drops.get(move.edge) in wanted else taken
            if moves := self._open_moves(node, values):
                if course and len(moves) > 1:
                    moves = [it for it in moves if it.edge.target in course] or moves
                edge = (moves[0] if len(moves) == 1 else self._choose(moves, thoroughness)).edge
                trail.append((node, self._assign(edge, values) if edge.puts else []))
                work += 2 + len(node.edges) + 3 * len(edge.puts)
                node = edge.target
            else:
                endings += 1
                for _ in range(min(2 * endings, len(trail))):
                    node, earlier = trail.pop()
                    values.update(earlier)
            idle, known = idle + 1 if self._exits_opened == known else 0, self._exits_opened
            if work > STEP:
                self._budget.spend(work * STEP // 16)
                work = 0

    def _wanted(self) -> set[str]:
        """What the exits that have never been open ask about. A reader with too much to carry keeps it."""
        return {name for edge in self._shut() if edge.exit for name in names_in(edge.guard)}

    def _shut(self) -> list[Edge]:
        return [move.edge for moves in self._moves.values() for move in moves if move.edge not in self.opened]

    def _course(self) -> Container[Node]:
        """The places from which some way leads to an exit that has never been open, drawn at random."""
        exits = [edge for edge in self._shut() if edge.exit or edge.enters]
        goals = self._random.sample(exits, min(1, len(exits)))
        return distances([it.source for it in goals], lambda node: (it.source for it in node.arrivals))

    def _choose(self, moves: list[Move], thoroughness: float) -> Move:
        """One of those that were taken least."""
        if self._random.random() > thoroughness:
            first = int(self._random.random() * len(moves))
            moves = moves[first:] + moves[:first]
        move = min(moves, key=attrgetter("taken"))
        move.taken += 1
        return move

    def _open_moves(self, node: Node, values: Values) -> list[Move]:
        moves = []
        for move in self._moves[node]:
            if move.test is None or move.test(values):
                moves.append(move)
                if move.edge not in self.opened:
                    self.opened.add(move.edge)
                    self._exits_opened += bool(move.edge.exit or move.edge.enters)
                    self._enter(move.edge.target)
        return moves

    def _enter(self, node: Node) -> None:
        """Whoever gets there can go on by every way that is always open."""
        pending = [node]
        while pending:
            if (node := pending.pop()) not in self._moves:
                edges = sorted(node.edges, key=lambda it: (it.target.rank <= it.source.rank, it.target.rank))
                self._moves[node] = [Move(it, None if it.guard is TRUE else _test(it.guard)) for it in edges]
                always = [edge for edge in edges if edge.guard is TRUE]
                self.opened.update(always)
                pending += [edge.target for edge in always]

    def _assign(self, edge: Edge, values: Values) -> list[tuple[str, int]]:
        """Gives the values that it overwrote."""
        earlier = [(put.variable, values[put.variable]) for put in edge.puts]
        for put in edge.puts:
            value = int(put.low.evaluate(values))
            if put.high is not put.low and (high := int(put.high.evaluate(values))) > value:
                value = self._pick(put.variable, value, high)
            values[put.variable] = clamp(value, *self._cfg.ranges.get(put.variable, EVERYTHING))
        return earlier

    def _pick(self, name: str, low: int, high: int) -> int:
        """Of a wide range, a number that the book tells from its neighbour."""
        if high - low <= FEW_VALUES:
            return self._random.randint(low, high)
        start = self._random.choice(self._cells(name, 0).starts)
        return clamp(start - self._random.randint(0, 1), low, high)

    def _step_towards(self, attractor: Attractor, node: Node, values: Values) -> tuple[Node, Values] | None:
        here = _layer(attractor, node, values)
        for move in self._open_moves(node, values) * TRIES:
            self._assign(move.edge, after := Values(int, values))
            self._budget.spend(STEP + len(values) // 8)
            if _layer(attractor, move.edge.target, after) < here:
                return move.edge.target, after
        return None


def _layer(attractor: Attractor, node: Node, values: Values) -> float:
    space = attractor.space
    registers = space.encoding.registers
    bits = [bit for name in space.live_at(node) for bit in registers[name].spelling(values[name])]
    return attractor.layer_of(node, bits) or float("inf")


def _test(guard: Expr) -> Test:
    """Its `evaluate`, several times faster on what guards are mostly made of."""
    match guard:
        case Binary(">=", Slot(name), Constant(int(least))):
            return lambda values: values[name] >= least
        case Binary("==", Slot(name), Constant(number)):
            return lambda values: values[name] == number
        case Binary("and", left, right):
            one, other = _test(left), _test(right)
            return lambda values: one(values) and other(values)
        case Not(operand):
            opposite = _test(operand)
            return lambda values: not opposite(values)
        case _:
            return guard.evaluate

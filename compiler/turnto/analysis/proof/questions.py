"""Questions of the form "can a reader take one of these edges?", each settled as cheaply as it can be."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from turnto.analysis.budget import STEP
from turnto.analysis.proof.model.cfg import Edge
from turnto.analysis.proof.model.terms import names_in
from turnto.analysis.proof.symbolic.attractor import Attractor
from turnto.analysis.proof.symbolic.reachability import ReachableStates, Region, grow
from turnto.analysis.proof.symbolic.refinement import OUT_OF_BUDGET, Refiner, imprecise
from turnto.analysis.proof.witness.simulation import Simulation

FAULT_SHARE = 4
"""A question about a fault may take the work of so many others."""
FEW_FLAGS = 48
PASSES = 50
"""Following them all may cost as much as so many steps at each node."""
BATCH = 8
"""About this many variables cost no more to follow than one, so questions are first tried in batches."""


@dataclass(eq=False)
class Question:
    paragraph: str
    edges: list[Edge]
    possible: bool | None = None
    """None while it is unsettled. True if the rules allow it: the graph takes them to give any outcome."""
    space: ReachableStates | None = None
    """The abstraction that says no, or that shows the way."""

    @property
    def tested(self) -> list[str]:
        return [name for edge in self.edges for name in names_in(edge.guard)]

    def goal(self, space: ReachableStates) -> Region:
        goal: Region = {}
        for edge in self.edges:
            grow(goal, edge.source, space.taking(edge))
        return goal

    def targets(self, space: ReachableStates) -> Region:
        return {
            edge.target: space.reached[edge.target] for edge in self.edges if edge.target in space.reached
        }


class Questioner:
    def __init__(self, refiner: Refiner) -> None:
        self._refiner = refiner
        self.rough: list[str] = []
        """The variables that an answer hung on, and that range too widely to be counted."""

    def settle_faults(self, questions: list[Question]) -> None:
        """They are expected to be impossible. One that is not gets an abstraction to guide a search."""
        self._screen(questions)
        for question in _unsettled(questions):
            answer = self._refiner.ask(partial(self._reach, question, float("inf")), share=FAULT_SHARE)
            question.space = answer.space
            if answer.result and answer.result.has_start:
                question.possible = True
            self.rule_out(questions, answer.space)

    def settle_prospects(self, questions: list[Question], space: ReachableStates) -> None:
        """They are expected to be possible, and random games show that of most.

        The first is the victory, which `space`, the abstraction that found the ways out, often shows.
        """
        refiner = self._refiner
        simulation = Simulation(refiner)
        waiting = list(questions)

        def still_waiting() -> int:
            for question in _unsettled(waiting):
                if not simulation.opened.isdisjoint(question.edges):
                    question.possible = True
            waiting[:] = _unsettled(waiting)
            return len(waiting)

        still_waiting()
        self.rule_out(waiting, space)
        with suppress(*OUT_OF_BUDGET), refiner.meter.at_most(2 * refiner.work):
            self._settle_at_once(waiting)
            for victory in _unsettled(questions[:1]):
                if (way := Attractor(space, victory.targets(space))).has_start:
                    victory.possible = True
                    simulation.follow(way, still_waiting)
            simulation.explore(still_waiting)
        still_waiting()
        most_cells = refiner.work / STEP / len(refiner.cfg.nodes)
        for question in _unsettled(list(waiting)):
            answer = refiner.ask(partial(self._reach, question, most_cells))
            self.rule_out(waiting, answer.space)
            if answer.result and answer.result.has_start:
                question.possible = True
                with suppress(*OUT_OF_BUDGET), refiner.meter.at_most(refiner.work / 20):
                    if still_waiting():
                        simulation.follow(answer.result, still_waiting)
                still_waiting()

    def rule_out(self, questions: Iterable[Question], space: ReachableStates) -> None:
        with suppress(*OUT_OF_BUDGET):
            for question in _unsettled(questions):
                self._refiner.meter.spend(STEP // 4 * len(question.edges))
                if not any(space.taking(edge).satisfiable() for edge in question.edges):
                    question.space = space
                    question.possible = False

    def _settle_at_once(self, questions: list[Question]) -> None:
        """In a book with only a few flags, to follow them all is quicker than to play."""
        refiner = self._refiner
        if not questions or len(refiner.bounds) > FEW_FLAGS:
            return
        if any(refiner.cells(name, 0).bits > 2 for name in refiner.bounds):
            return
        space = refiner.in_full(refiner.coarsest, PASSES * STEP * len(refiner.cfg.nodes))
        self.rule_out(questions, space)
        if refiner.hides_nothing(space) and space.is_exact():
            for question in _unsettled(questions):
                question.possible = True

    def _screen(self, questions: list[Question]) -> None:
        self.rule_out(questions, self._refiner.coarsest)
        batch: list[str] = []
        for question in _unsettled(questions):
            if len(set(question.tested)) < BATCH:
                batch += question.tested
            if len(set(batch)) >= BATCH:
                answer = self._refiner.ask(partial(self._refiner.follow, names=batch), share=1 / 10)
                self.rule_out(questions, answer.space)
                batch = []

    def _reach(self, question: Question, most_cells: float, space: ReachableStates) -> Attractor:
        self._refiner.follow(space, question.tested)
        attractor = self._refiner.reach(space, question.goal(space), most_cells)
        registers, stats = space.encoding.registers, space.cfg.vocabulary.stats
        counted = imprecise(attractor, attractor.trusted)
        self.rough += [name for name in counted if name not in stats and registers[name].cells.rough]
        return attractor


def _unsettled(questions: Iterable[Question]) -> Iterator[Question]:
    """Each is looked at only when its turn comes, by when an earlier one's answer may have settled it."""
    return (question for question in questions if question.possible is None)

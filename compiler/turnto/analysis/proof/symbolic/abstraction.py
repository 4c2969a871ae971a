"""The control flow graph with only some variables followed: what each edge does to a set of states."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from turnto.analysis.budget import STEP
from turnto.analysis.proof.model.cfg import ControlFlowGraph, Edge, Node, RangeAssignment
from turnto.analysis.proof.model.load import Load
from turnto.analysis.proof.model.slicing import Liveness
from turnto.analysis.proof.model.terms import FALSE, TRUE
from turnto.analysis.proof.symbolic.bdd import Bdd, size_of
from turnto.analysis.proof.symbolic.encoding import Assignment, Condition, Encoding, States
from turnto.core import slots
from turnto.core.expressions import Expr
from turnto.core.prompts import USE
from turnto.core.table import Table

Precision: TypeAlias = Mapping[str, int]
"""The variables to follow, and how often the cells of each have been made finer."""

FEW_ASSIGNMENTS = 4
"""With more, as in rolling up a hero, a diagram can explode within one step: each is then measured."""
SAMPLING = 31
"""Measuring a diagram takes longer than using it, so one step in so many is charged for them all."""
CACHED = 6
"""Much of a diagram is as it was at the last step, and costs this many times less."""


@dataclass(slots=True)
class Transition:
    """An edge, encoded."""

    condition: Condition
    guard: States
    """Where the condition may hold."""
    assignments: list[tuple[RangeAssignment, Assignment]]
    forgotten: Bdd | None


class Abstraction:
    def __init__(
        self, cfg: ControlFlowGraph, liveness: Liveness, load: Load, precision: Precision, encoding: Encoding
    ) -> None:
        self.cfg = cfg
        self.liveness = liveness
        self.load = load
        self.precision = precision
        self.encoding = encoding
        self._followed = liveness.mask(precision)
        self._guards = load.guards(precision)
        self._is_counted = load.variable in precision
        always = encoding.everything
        self._idle = Transition(Condition(always, always), always, [], None)
        """Of the many edges that test nothing, and change nothing that is followed."""
        self._transitions: dict[Edge, Transition] = {}
        self._steps = self._work = 0

    def guard_of(self, edge: Edge) -> Expr:
        return self._guards.get(edge, edge.guard)

    def is_left_out(self, edge: Edge) -> bool:
        return self._guards.get(edge) is FALSE

    def may_repeat(self, edge: Edge) -> bool:
        """It drops an item and comes straight back to drop another. Saying so saves a lap for each."""
        item = self.load.drops.get(edge)
        return item is not None and item not in self.load.items_with_effects and not self._is_counted

    def after(self, edge: Edge, states: States) -> States:
        transition = self.transition(edge)
        if transition is self._idle:
            self.charge(states)
            return states
        states &= transition.guard
        for _, assignment in transition.assignments:
            states = assignment.after(states)
            if len(transition.assignments) > FEW_ASSIGNMENTS:
                self.encoding.budget.spend(size_of(states) // CACHED)
        self.charge(states, len(transition.assignments))
        return states if transition.forgotten is None else states.exists(transition.forgotten)

    def before(self, edge: Edge, states: States) -> States:
        """The states from which the edge may lead into those."""
        transition = self.transition(edge)
        for _, assignment in reversed(transition.assignments):
            states = assignment.before(states)
        self.charge(states, len(transition.assignments))
        return states if transition is self._idle else states & transition.guard

    def surely_into(self, edge: Edge, states: States, strict: bool) -> States:
        """The states from which the edge, if it is open, can surely be made to lead into those.

        Unless `strict`, a rule is taken to give any value that the reader hopes for.
        """
        assignments = self.transition(edge).assignments
        for put, assignment in reversed(assignments):
            states = assignment.surely_before(states, by_choice=put.sure or not strict)
        self.charge(states, 2 * len(assignments))
        return states

    def live_at(self, node: Node) -> list[str]:
        return self.liveness.names(self.liveness.at[node] & self._followed)

    def bits_of(self, table: Table, node: Node) -> list[tuple[int, bool]]:
        """A real game's state, to look up in a set with `eval`."""
        registers, read = self.encoding.registers, self.cfg.vocabulary.read
        return [bit for name in self.live_at(node) for bit in registers[name].spelling(read(name, table))]

    def charge(self, states: States, assignments: int = 0) -> None:
        self._steps += 1
        self._work += 1 + 2 * assignments
        if self._steps % SAMPLING == 0:
            work, self._work = self._work, 0
            self.encoding.manager.collect_garbage()
            self.encoding.budget.spend(work * (STEP // 2 + size_of(states) // CACHED))

    def transition(self, edge: Edge) -> Transition:
        transition = self._transitions.get(edge)
        if transition is None:
            transition = self._transitions[edge] = self._encoded(edge)
        return transition

    def _encoded(self, edge: Edge) -> Transition:
        encoding, live, guard = self.encoding, self.liveness.at, self.guard_of(edge)
        self._work += 1
        puts = edge.puts and [put for put in edge.puts if put.variable in self.precision]
        written = self.liveness.mask(put.variable for put in puts) if puts else 0
        dead = (live[edge.source] | written) & self._followed & ~live[edge.target]
        if guard is TRUE and not puts and not dead:
            return self._idle
        condition = self._idle.condition if guard is TRUE else encoding.condition(guard)
        return Transition(
            condition,
            condition.holds.exists(condition.unknowns),
            [(put, self._assignment(edge, put)) for put in puts if encoding.registers[put.variable].bits],
            encoding.bits_of(self.liveness.names(dead)) if dead else None,
        )

    def _assignment(self, edge: Edge, put: RangeAssignment) -> Assignment:
        """Dropping or eating one of an item after another passes every count, however coarse its cells."""
        assignment, routine = self.encoding.assignment(put), edge.source.position.routine
        dropped = self.load.drops.get(edge) == put.variable and not self._is_counted
        is_its_use = routine == f"@{USE}{put.variable.removeprefix(slots.ITEM)}"
        used_up = is_its_use and self._changes_in_use[routine] == [put]
        return assignment._replace(certain=assignment.possible) if dropped or used_up else assignment

    @cached_property
    def _changes_in_use(self) -> dict[str, list[RangeAssignment]]:
        """For the use of each item, the followed assignments that would differ the second time."""
        changes: dict[str, list[RangeAssignment]] = defaultdict(list)
        for edge in self.cfg.edges():
            if (routine := edge.source.position.routine).startswith(f"@{USE}"):
                followed = (put for put in edge.puts if put.variable in self.precision)
                changes[routine] += [put for put in followed if put.reads() and put not in changes[routine]]
        return changes

"""Lowering what the author has happen between the rounds of a fight."""

from turnto.algebra import ZERO, combine, plus, positive
from turnto.core import slots
from turnto.core.encounter import DOUBLES, SPITE, WOUNDS_KEPT
from turnto.core.expressions import Binary, Constant, Expr, Slot
from turnto.core.instructions import Assign
from turnto.parsing.lowering.outcomes import Junction, lower_outcome
from turnto.parsing.semantics import fight_events as events
from turnto.parsing.semantics.fight_events import Event, events_in, in_order_of_play
from turnto.parsing.statements import THAT_FOE, Fight, Harm
from turnto.parsing.tree import Directive, Outcome
from turnto.parsing.walking import may_leave, walk

ROUNDS = Slot(slots.ROUNDS)
STRIKER, STRUCK = Slot(slots.WOUNDED), Slot(slots.HIT)
RELEASED = (events.EACH_ROUND, events.WOUNDED, events.HIT, events.AFTER)
THAT_FOE_OF = {
    events.WOUNDED: STRIKER,
    events.WOUNDED_TIMES: STRIKER,
    SPITE: STRIKER,
    events.HIT: STRUCK,
    events.HIT_TIMES: STRUCK,
    DOUBLES: STRUCK,
    events.FOE_DOWN: Slot(slots.WEAKEST),
}


class FightEvents:
    """The counters of a fight whose foes keep their wounds last until it is won, as those do."""

    def __init__(self, junction: Junction, statement: Fight) -> None:
        self._junction, self._routine = junction, junction.routine
        self._outcomes = in_order_of_play(junction.directive)
        self._events = {name: it for each in self._outcomes for name, it in events_in(each.labels).items()}
        self.kept = WOUNDS_KEPT in statement.encounter.flags
        prefix = (slots.KEPT if self.kept else slots.SCRATCH) + self._routine.unique("@fight")
        self._counters = {
            event: Slot(f"{prefix}:{name}")
            for name, event in self._events.items()
            if event.kind in events.COUNTED and (self.kept or event.kind != events.AFTER)
        }

    def reset_counters(self) -> None:
        for counter in self._counters.values():
            self._routine.emit(Assign(counter, ZERO))

    def lower(self) -> None:
        routine = self._routine
        for event, counter in self._counters.items():
            self._count(event, counter)
        for outcome in self._outcomes:
            own = events_in(outcome.labels)
            with routine.when(combine("or", [self._happens(event) for event in own.values()])):
                if may_leave(outcome.body):
                    name = next(iter(own))
                    self._junction.arrive(name)
                    self._junction.site.listed[name] = name
                outer, routine.that_foe = routine.that_foe, self._note_that_foe(outcome)
                self._lower_body(outcome)
                routine.that_foe = outer

    def _count(self, event: Event, counter: Slot) -> None:
        """No counter goes far past its mark, so that the odds and the proof meet few states."""
        routine = self._routine
        if event.kind == events.EVERY:
            with routine.when(Binary(">=", counter, Constant(event.number))):
                routine.emit(Assign(counter, ZERO))
        with routine.when(Binary("and", _condition(event), Binary("<=", counter, _mark(event)))):
            routine.emit(Assign(counter, plus(counter, 1)))

    def _happens(self, event: Event) -> Expr:
        if event in self._counters:
            return Binary("and", _condition(event), Binary("==", self._counters[event], _mark(event)))
        return Binary("==", ROUNDS, _mark(event)) if event.kind == events.AFTER else _condition(event)

    def _note_that_foe(self, outcome: Outcome) -> Slot | None:
        """Notes which foe `that foe` is, if the event speaks of it."""
        routine = self._routine
        meanings = [routine.book.meanings.statements.get(it) for it in _directives(outcome)]
        if not any(isinstance(it, Harm) and it.to == THAT_FOE for it in meanings):
            return None
        foe = Slot(slots.SCRATCH + routine.unique(THAT_FOE))
        last, *others = reversed(events_in(outcome.labels).values())
        routine.emit(Assign(foe, THAT_FOE_OF.get(last.kind, ZERO)))
        for event in others:
            with routine.when(self._happens(event)):
                routine.emit(Assign(foe, THAT_FOE_OF.get(event.kind, ZERO)))
        return foe

    def _lower_body(self, outcome: Outcome) -> None:
        """Another fight inside an event must not disturb what this one knows of its round."""
        routine = self._routine
        shared = [ROUNDS] if any(it.word in ("fight", "call") for it in _directives(outcome)) else []
        # Saves are replayed, so a fight that the first release could play goes as it did then.
        if shared and any(event.kind not in RELEASED for event in self._events.values()):
            shared += [Slot(name) for name in slots.OF_A_ROUND if name != slots.FOE]
        copies = {slot: Slot(slots.SCRATCH + routine.unique(slot.name)) for slot in shared}
        for slot, copy in copies.items():
            routine.emit(Assign(copy, slot))
        lower_outcome(routine, outcome)
        for slot, copy in copies.items():
            routine.emit(Assign(slot, copy))


def _directives(outcome: Outcome) -> list[Directive]:
    return [node for node in walk(outcome.body) if isinstance(node, Directive)]


def _mark(event: Event) -> Constant:
    """How many rounds must meet its condition."""
    return Constant(1 if event.kind == events.FOE_DOWN else event.number)


def _condition(event: Event) -> Expr:
    """What it asks of one round."""
    if event.kind in (events.WOUNDED, events.WOUNDED_TIMES, events.HIT, events.HIT_TIMES):
        return positive(THAT_FOE_OF[event.kind])
    if event.kind == DOUBLES:
        return Slot(slots.DOUBLES)
    if event.kind == SPITE:
        return Binary(">=", Slot(slots.SIXES), Constant(event.number))
    if event.kind == events.FOE_DOWN:
        health = Slot(slots.WEAKEST_HEALTH)
        return Binary("and", positive(health), Binary("<=", health, Constant(event.number)))
    return Constant(True)

"""Lowering the list of outcomes under a rule."""

from dataclasses import dataclass, field

from turnto.core.instructions import Choose, Jump
from turnto.messages import message
from turnto.parsing.book import RuleSite
from turnto.parsing.lowering.routine import Routine
from turnto.parsing.tree import Directive, Outcome
from turnto.parsing.walking import has_exit


@dataclass
class Junction:
    """Where a rule's results part ways, to meet again below the list."""

    routine: Routine
    directive: Directive
    site: RuleSite
    _waiting: list[tuple[int, int | None]] = field(default_factory=list)

    def arrive(self, result: str) -> int:
        """Mark this address as that of a result. What is emitted next runs for that result alone."""
        self.site.outcomes[result] = self.routine.here
        return self.routine.here

    def lead(self, result: str, outcome: int | None) -> None:
        """Send a result to the outcome of that rank or, with None, below the list."""
        if outcome is None:
            self.routine.name_turn(message("faults.way-not-listed", result=result), self.directive.span)
        else:
            labels = [label.name for label in self.directive.outcomes[outcome].labels]
            self.site.listed[result] = result if result in labels else labels[0]
        self._waiting.append((self.routine.reserve(), outcome))

    def route(self, result: str, outcome: int | None) -> int:
        address = self.arrive(result)
        self.lead(result, outcome)
        return address

    def close(self) -> None:
        routine = self.routine
        starts: dict[int | None, int] = {}
        ends = []
        for rank, outcome in enumerate(self.directive.outcomes):
            if any(wanted == rank for _, wanted in self._waiting):
                starts[rank] = routine.here
                lower_outcome(routine, outcome)
                ends.append(routine.reserve())
        starts[None] = routine.here
        for jump, wanted in [*self._waiting, *((end, None) for end in ends)]:
            routine.code[jump] = Jump(starts[wanted])


def open_junction(routine: Routine, directive: Directive, entry: int, has_odds: bool = True) -> Junction:
    site = RuleSite(routine.name, directive.word, directive.span, entry)
    if routine.paragraph and has_odds and (routine.use_span is None or directive.word == "fight"):
        routine.book.source_map.rules.append(site)
    return Junction(routine, directive, site)


def lower_outcome(routine: Routine, outcome: Outcome) -> None:
    """An outcome that has met an exit ends the paragraph."""
    label = ", ".join(f'"{label.name}"' if label.answer else label.name for label in outcome.labels)
    outer, routine.outcome = routine.outcome, label
    outer_span, routine.span = routine.span, outcome.span
    routine.name_turn(message("faults.way-outcome", label=label), outcome.span)
    routine.lower(outcome.body)
    if has_exit(outcome.body):
        routine.emit(Choose())
    routine.outcome, routine.span = outer, outer_span


def rank_of(directive: Directive, name: str) -> int | None:
    for rank, outcome in enumerate(directive.outcomes):
        if any(label.name == name and not label.answer for label in outcome.labels):
            return rank
    return None

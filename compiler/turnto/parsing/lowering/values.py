"""Lowering a change to a variable or a hero's value, with its bounds and what follows from it."""

from dataclasses import replace

from turnto.algebra import floored, plus
from turnto.core.events import Phrase, value_name
from turnto.core.expressions import Binary, Constant, Expr, Slot, Stat
from turnto.core.instructions import Assign, Caption, Goto, Place, Tell
from turnto.core.slots import MAX
from turnto.core.story import OPENING
from turnto.parsing.lowering.routine import Routine
from turnto.parsing.semantics.attack import BOOST
from turnto.parsing.statements import Declared, Set

NEW_START = Slot("#new-start")
OLD_MAXIMUM = Slot("#old-maximum")


def lower_set(routine: Routine, statement: Set) -> None:
    value = statement.value
    if statement.operator != "=":
        value = Binary(statement.operator[0], statement.place, value)
    set_place(routine, statement.place, value)
    if statement.place == BOOST:
        routine.emit(Tell(Caption("attack.boosted", values={"bonus": BOOST})))


def set_place(routine: Routine, place: Place, value: Expr, quiet: bool = False) -> None:
    name = place.name.removesuffix(MAX)
    if isinstance(place, Stat):
        if is_still_starting(routine, place):
            routine.emit(Assign(NEW_START, value))
            if not quiet:
                figures: dict[str, Expr] = {"change": Binary("-", NEW_START, place), "value": NEW_START}
                routine.emit(Tell(Caption("value.change", {"name": value_name(name)}, figures)))
            routine.emit(Assign(replace(place, name=name + MAX), NEW_START, quiet=True))
            value, quiet = NEW_START, True
        spec = routine.book.setup.spec_of(name)
        if isinstance(value, Constant) and spec.worded:
            choice = Phrase(f"{name}.{value.value}")
            routine.emit(Tell(Caption("value.set", {"name": value_name(name), "value": choice})))
            quiet = True
        routine.emit(Assign(place, value, quiet))
        if spec.lethal:
            routine.perish_if_fallen()
        leave_if_spent(routine, place)
        return
    declared = routine.book.meanings.variables.get(name)
    if declared is None:
        routine.emit(Assign(place, value, quiet))
        return
    if name != place.name:
        routine.emit(Assign(OLD_MAXIMUM, place))
        routine.emit(Assign(place, floored(value, declared.low)))
        value = plus(Slot(name), Binary("-", place, OLD_MAXIMUM))
    routine.emit(Assign(Slot(name), within_bounds(declared, value), quiet))
    leave_if_spent(routine, place)


def is_still_starting(routine: Routine, score: Place) -> bool:
    """While a hero is being made, a rulebook's `max: start` follows its score."""
    rulebook = routine.book.manuscript.rulebook
    declared = rulebook.scores.get(score.name) if rulebook and routine.name == OPENING else None
    return declared is not None and declared.max == "start"


def leave_if_spent(routine: Routine, place: Place) -> None:
    """Turns to the paragraph that `at_min` or `at_max` names, if the variable or the score is there."""
    name, meanings = place.name.removesuffix(MAX), routine.book.meanings
    declared = meanings.variables.get(name) if isinstance(place, Slot) else None
    low, paragraph = (declared.low, declared.at_min) if declared else meanings.floors.get(name, (None, ""))
    if paragraph not in ("", routine.name) and low is not None and not routine.in_fight:
        with routine.when(Binary("<=", replace(place, name=name), Constant(low))):
            routine.emit(Goto(paragraph, unwind=True))
    if declared and declared.high and declared.at_max not in ("", routine.name) and not routine.in_fight:
        with routine.when(Binary(">=", Slot(name), declared.high)):
            routine.emit(Goto(declared.at_max, unwind=True))


def within_bounds(declared: Declared, value: Expr) -> Expr:
    if declared.high is not None:
        value = Binary("min", value, declared.high)
    return floored(value, declared.low)

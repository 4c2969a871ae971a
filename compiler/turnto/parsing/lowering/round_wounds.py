"""Lowering `@damage` and `@heal` in a rulebook's round."""

from turnto.algebra import all_of, positive
from turnto.core import slots
from turnto.core.effects import Damage
from turnto.core.expressions import Binary, Expr, Not, Slot, Stat
from turnto.core.instructions import Apply, Assign, Caption, Tell
from turnto.parsing.lowering.routine import Routine
from turnto.parsing.statements import Harm
from turnto.systems.rulebook.program import FOE, FOE_NAME, NUMBER, TARGET

CHANGE = Slot("#fight:change")


def wound_hero(routine: Routine, harm: Harm) -> None:
    with routine.when(positive(harm.amount)):
        routine.emit(Apply(Damage(harm.amount, harm.armoured, harm.to), [Stat(routine.book.setup.health)]))
        routine.emit(Assign(Slot(slots.WOUNDED), Slot(NUMBER)))


def harm_foe(routine: Routine, harm: Harm) -> None:
    """Of foes who are fought together, only the one aimed at can be hurt."""
    health = Slot(FOE + routine.book.setup.health)
    room = Binary("-", Slot(health.name + slots.MAX), health) if harm.healing else health
    told: dict[str, Expr] = {"name": Slot(FOE_NAME), "amount": CHANGE, "left": health}
    routine.emit(Assign(CHANGE, Binary("min", harm.amount, room)))
    with routine.when(all_of(positive(CHANGE), None if harm.healing else Slot(TARGET))):
        routine.emit(Assign(health, Binary("+" if harm.healing else "-", health, CHANGE)))
        if harm.healing:
            routine.emit(Tell(Caption("rulebook.foe-healed", values=told), "bad"))
        else:
            routine.emit(Assign(Slot(slots.HIT), Slot(NUMBER)))
            with routine.when(positive(health)):
                routine.emit(Tell(Caption("rulebook.foe-wounded", values=told), "good"))
            with routine.when(Not(positive(health))):
                routine.emit(Tell(Caption("rulebook.foe-falls", values=told), "good"))

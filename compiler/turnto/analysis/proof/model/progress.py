"""What no variable counts, and yet cannot go one way for ever: a hero's wounds, and the course of a fight."""

from turnto.algebra import parts_of
from turnto.analysis.proof.model.cfg import Edge
from turnto.analysis.proof.model.hero_abstraction import lowers
from turnto.analysis.proof.model.intervals import estimate
from turnto.core import slots
from turnto.core.effects import ALL, Damage, Mend, Strike
from turnto.core.expressions import Binary, Constant, Expr, Slot, Stat
from turnto.core.instructions import Apply, Assign, Instruction, Play
from turnto.parsing.statements import dice_of

WOUNDS = "wounds"


def fight_at(routine: str, address: int) -> str:
    return f"fight {routine} {address}"


def note_progress(edge: Edge, step: Instruction, address: int, health: Stat) -> None:
    match step:
        case Assign(Slot(slots.ROUNDS), Constant()):
            edge.progress[fight_at(edge.source.position.routine, address + 1)] = False
        case Apply(Damage(amount, armoured=False, to=to)) if to in ("", ALL) and _is_positive(amount):
            edge.progress.setdefault(WOUNDS, True)
        case Assign(place, Binary("-", left, amount)) if place == left == health and _is_positive(amount):
            edge.progress.setdefault(WOUNDS, True)
        case _ if may_heal(step, health):
            edge.progress[WOUNDS] = False


def may_heal(step: Instruction, health: Stat) -> bool:
    match step:
        case Assign(Stat(name)):
            return name.removesuffix(slots.MAX) == health.name and not lowers(step)
        case Apply(effect):
            return not isinstance(effect, Damage | Strike | Mend)
        case Play():
            return health in step.changes
    return False


def _is_positive(amount: Expr) -> bool:
    dice = {part.name: dice_of(part) for part in parts_of(amount) if isinstance(part, Slot)}
    totals = {name: (thrown[0], thrown[0] * thrown[1]) for name, thrown in dice.items() if thrown}
    return estimate(amount, totals)[0] > 0

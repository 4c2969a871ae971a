"""Lowering what happens to heroes: harm, healing, joining and leaving."""

from turnto.algebra import ONE, ZERO, floored, positive
from turnto.core.assignment import SPELL
from turnto.core.effects import Damage, Heal, Join, Leave, Mend, Strike
from turnto.core.expressions import Binary, Constant, Not, Slot, Stat
from turnto.core.instructions import Apply, Assign, Place
from turnto.parsing.lowering.items import enforce_carrying_limit, gain
from turnto.parsing.lowering.routine import Routine
from turnto.parsing.lowering.values import is_still_starting, set_place
from turnto.parsing.semantics.expressions import joined_slot
from turnto.parsing.statements import FOE, THAT_FOE, Company, Harm


def lower_harm(routine: Routine, harm: Harm) -> None:
    health: list[Place] = [Stat(routine.book.setup.health)]
    if routine.in_fight and harm.to == FOE:
        from turnto.parsing.lowering.round_wounds import harm_foe

        harm_foe(routine, harm)
    elif harm.to in (FOE, THAT_FOE) and not (harm.healing and harm.to in routine.book.setup.heroes):
        foe = routine.that_foe if harm.to == THAT_FOE else None
        routine.emit(Apply(Mend(harm.amount, foe) if harm.healing else Strike(harm.amount, foe), []))
    elif is_still_starting(routine, health[0]):
        change = floored(harm.amount, 0)
        set_place(routine, health[0], Binary("+" if harm.healing else "-", health[0], change))
    elif harm.healing:
        routine.emit(Apply(Heal(harm.amount, harm.to, routine.use_span is not None), health))
    elif routine.in_fight:
        from turnto.parsing.lowering.round_wounds import wound_hero

        wound_hero(routine, harm)
    else:
        routine.emit(Apply(Damage(harm.amount, harm.armoured, harm.to), health))
        routine.perish_if_fallen()


def lower_company(routine: Routine, company: Company) -> None:
    if company.joining:
        join(routine, company.hero, quiet=False)
        enforce_carrying_limit(routine)
    else:
        routine.emit(Apply(Leave(company.hero), _every_value(routine)))
        routine.emit(Assign(joined_slot(company.hero), ZERO))
        routine.perish_if_fallen()


def join(routine: Routine, hero: str, quiet: bool) -> None:
    routine.emit(Apply(Join(hero, quiet), _every_value(routine)))
    routine.emit(Assign(joined_slot(hero), ONE))
    if kit := routine.book.setup.heroes[hero].kit:
        equipped = Slot(f"equipped:{hero}")
        with routine.when(Not(positive(equipped))):
            routine.emit(Assign(equipped, ONE))
            for item, count in kit.items():
                gain(routine, item, Constant(count), quiet=True)


def _every_value(routine: Routine) -> list[Place]:
    setup = routine.book.setup
    names = [name for spec in setup.values for name in spec.names]
    return [Stat(name) for name in (*names, *(SPELL + spell for spell in (*setup.spells, *setup.traits)))]

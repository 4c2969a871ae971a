"""Lowering the rules that the system plays: saves, spells, rests and fights."""

from turnto.algebra import ZERO, plus
from turnto.core import slots
from turnto.core.encounter import ALONE, FLEE, LOSE, WIN
from turnto.core.expressions import Constant, Slot
from turnto.core.instructions import Assign, Caption, Jump, Offer, Play
from turnto.core.rules import DEAD, FAILURE, ROUND
from turnto.parsing.lowering.fight_events import ROUNDS, FightEvents
from turnto.parsing.lowering.items import enforce_carrying_limit
from turnto.parsing.lowering.outcomes import Junction, open_junction, rank_of
from turnto.parsing.lowering.routine import UNREADABLE, Routine
from turnto.parsing.lowering.values import leave_if_spent
from turnto.parsing.rulebook.hook_names import EACH_ROUND, FIGHT_END, FIGHT_START, IN_FIGHTS
from turnto.parsing.semantics.attack import BOOST
from turnto.parsing.semantics.fights import EARLY_SPELL
from turnto.parsing.semantics.system_rules import NONE, OTHER
from turnto.parsing.statements import Fight, SystemRule
from turnto.parsing.tree import Directive

LAST_SPELL = Slot("cast:last")
"""The number, from 1, of the spell last cast under `@spell`. Only a book whose fights ask for it has one."""
LONE_HERO = Slot("#alone")


def lower_system_rule(routine: Routine, directive: Directive, rule: SystemRule) -> None:
    resting = directive.word == "rest"
    junction = open_junction(routine, directive, routine.here, has_odds=not resting)
    routine.throw_dice_of(directive)
    junction.site.failures.update(it for it, usual in rule.invocation.fallbacks.items() if usual == FAILURE)
    play = routine.reserve()
    outcomes = {}
    for result in rule.invocation.outcomes:
        name = {rule.spell: "success", NONE: "failure"}.get(result, result) if rule.spell else result
        outcomes[result] = junction.arrive(name)
        if directive.word != "save" and routine.book.remembers_spells:
            spells = list(routine.book.setup.spells)
            routine.emit(Assign(LAST_SPELL, Constant(spells.index(result) + 1 if result in spells else 0)))
        if result == DEAD:
            routine.perish()
        else:
            junction.lead(name, _listed_for(rule, result))
    routine.code[play] = Play(rule.invocation.rule, outcomes, list(rule.invocation.changes), aside=resting)
    junction.close()


def _listed_for(rule: SystemRule, result: str) -> int | None:
    wanted: str | None = result
    while wanted is not None:
        for rank, labels in enumerate(rule.labels):
            if wanted in labels:
                return rank
        spell_cast = wanted not in (NONE, OTHER) and any(OTHER in labels for labels in rule.labels)
        wanted = OTHER if spell_cast else rule.invocation.fallbacks.get(wanted)
    return None


def lower_fight(routine: Routine, directive: Directive, statement: Fight) -> None:
    rulebook, hooks = routine.book.manuscript.rulebook, routine.book.meanings.hooks
    if rulebook and any(name not in hooks for name in IN_FIGHTS if name in rulebook.hooks):
        routine.emit(UNREADABLE)
    junction = open_junction(routine, directive, routine.here)
    routine.throw_dice_of(directive)
    events = FightEvents(junction, statement)
    if not events.kept:
        events.reset_counters()
    if statement.encounter.early_spells:
        routine.emit(Assign(EARLY_SPELL, LAST_SPELL))
    if routine.book.remembers_spells:
        routine.emit(Assign(LAST_SPELL, ZERO))
    routine.emit(Assign(ROUNDS, ZERO))
    if statement.boosted:
        routine.emit(Assign(BOOST, ZERO))
    _start_fight(routine)
    play = routine.reserve()
    outcomes = {ROUND: routine.here}
    routine.emit(Assign(ROUNDS, plus(ROUNDS, 1)))
    _after_rounds(routine, statement)
    routine.run_hook(EACH_ROUND)
    events.lower()
    routine.emit(Jump(play))
    for result in statement.invocation.outcomes:
        outcomes[result] = routine.here
        if result == WIN and events.kept:
            events.reset_counters()
            for slot in statement.wounds:
                routine.emit(Assign(slot, ZERO))
        if result == FLEE and statement.encounter.flee is None:
            del outcomes[result]
        else:
            _lower_result(junction, statement, result)
    routine.code[play] = Play(
        statement.invocation.rule,
        outcomes,
        [*statement.invocation.changes, *statement.wounds],
        fight=True,
        wounds=statement.wounds,
        alone=LONE_HERO if ALONE in statement.encounter.flags else None,
    )
    junction.close()


def _start_fight(routine: Routine) -> None:
    """A rulebook's own fights run this hook themselves. Before others, the reader gives up the exits."""
    hooks = routine.book.meanings.hooks
    if FIGHT_START in hooks and ROUND not in hooks:
        if any(isinstance(step, Offer) for step in routine.code):
            routine.wait_for("fight", Caption("rulebook.fight"))
        routine.run_hook(FIGHT_START)


def _after_rounds(routine: Routine, statement: Fight) -> None:
    """What a rulebook's round leaves undone."""
    if ROUND in routine.book.meanings.hooks:
        changes = statement.invocation.changes
        for place in changes:
            leave_if_spent(routine, place)
        if any(place.name.startswith(slots.ITEM) for place in changes):
            enforce_carrying_limit(routine)


def _lower_result(junction: Junction, statement: Fight, result: str) -> None:
    routine = junction.routine
    junction.arrive(result)
    label = result
    if result == FLEE:
        label = next(it.name for it in junction.directive.labels if it.name.startswith(FLEE))
    else:
        routine.emit(Assign(ROUNDS, plus(ROUNDS, 1)))
    rank = rank_of(junction.directive, label)
    if result == WIN:
        routine.emit(Assign(Slot(slots.FOE), ZERO))
    elif result == LOSE and rank is None:
        routine.perish()
        return
    elif result == LOSE:
        routine.revive()
    _after_rounds(routine, statement)
    routine.run_hook(FIGHT_END)
    junction.lead(result, rank)

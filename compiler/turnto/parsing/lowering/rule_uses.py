"""Writing out a rulebook's rule where it is used, so that the proof and the odds see through it."""

from contextlib import ExitStack
from dataclasses import replace

from turnto.algebra import ZERO, plus
from turnto.core.events import Phrase
from turnto.core.expressions import Binary, Slot
from turnto.core.instructions import Assign, Branch, Caption, End, Jump, Play, Tell, Throw
from turnto.core.pools import Pool
from turnto.core.rules import DONE
from turnto.parsing.lowering import rule_menus
from turnto.parsing.lowering.outcomes import open_junction, rank_of
from turnto.parsing.lowering.routine import Routine
from turnto.parsing.rulebook.statements import (
    Array,
    NamedThrow,
    NameQuestion,
    Options,
    Result,
    RuleStatement,
    RuleUse,
    Sharing,
    TraitPick,
)
from turnto.parsing.statements import source_of
from turnto.parsing.tree import Directive
from turnto.systems.common.naming import name_from
from turnto.systems.rulebook.creation import Naming

MOST_FURTHER_THROWS = 10
"""For `again on doubles`."""
TONES = {"success": "good", "failure": "bad"}


def lower_statement(routine: Routine, directive: Directive, statement: RuleStatement) -> None:
    if not isinstance(statement, RuleUse | NamedThrow):
        routine.throw_dice_of(directive)
    match statement:
        case RuleUse():
            _lower_use(routine, directive, statement)
        case NamedThrow():
            _lower_throw(routine, directive, statement)
        case Result():
            _lower_result(routine, statement)
        case Options():
            rule_menus.lower_choose(routine, directive, statement)
        case TraitPick():
            rule_menus.lower_pick(routine, statement)
        case Sharing():
            rule_menus.lower_share(routine, statement)
        case Array():
            rule_menus.lower_array(routine, statement)
        case NameQuestion():
            routine.emit(Play(Naming(), {DONE: routine.here + 1}, []))


def _lower_use(routine: Routine, directive: Directive, use: RuleUse) -> None:
    is_the_books = routine.use_span is None
    junction = open_junction(routine, directive, routine.here, has_odds=use.throws and bool(use.rule.results))
    junction.site.use = use
    routine.throw_dice_of(directive)
    routine.results.append([])
    with routine.within(use):
        if use.throws and is_the_books:
            routine.wait_for("roll", use.words or Caption("rulebook.roll"))
        if use.throws and use.words:
            routine.emit(Tell(use.words))
        routine.lower(use.rule.body)
    jumps = routine.results.pop()
    past = routine.reserve() if jumps else None
    for chain in dict.fromkeys(chain for _, chain in jumps):
        name = " or ".join(chain) if chain[0] in junction.site.outcomes else chain[0]
        for jump in (jump for jump, its in jumps if its == chain):
            routine.code[jump] = Jump(routine.here)
        junction.arrive(name)
        if use.throws and is_the_books:
            result = Phrase(f"rulebook.result.{name}") if name in TONES else name_from(chain[0])
            routine.emit(Tell(Caption("rulebook.result", {"result": result}), TONES.get(chain[-1], "")))
        ranks = (rank_of(directive, label) for label in (*chain, "else"))
        junction.lead(name, next((rank for rank in ranks if rank is not None), None))
    junction.close()
    if past is not None:
        routine.code[past] = Jump(routine.here)


def _lower_result(routine: Routine, result: Result) -> None:
    if routine.results:
        routine.results[-1].append((routine.reserve(), result.chain))
    else:
        routine.emit(End(" or ".join(result.chain)))


def _lower_throw(routine: Routine, directive: Directive, statement: NamedThrow) -> None:
    dice = routine.book.meanings.dice.get(directive, [])
    source = source_of(dice[-1], routine.book.meanings.prepared) if dice and statement.caption else None
    last = source if isinstance(source, Throw) else None
    routine.throw(dice[:-1] if last else dice)
    extra, caption = statement.extra or (None, statement.caption)
    if last:
        tallies, doubles = statement.readings.tallies, statement.readings.doubles
        if tallies or doubles:
            last = replace(last, pool=replace(last.pool or Pool(), tallies=tallies, doubles=doubles))
        if extra and routine.in_fight:
            # A fight shows many throws, so it is worth a branch to leave out each "+0".
            routine.emit(Branch(Binary("==", extra, ZERO), routine.here + 3))
            routine.emit(replace(last, caption=statement.caption))
            routine.emit(Jump(routine.here + 2))
        routine.emit(replace(last, caption=caption))
    elif caption:
        routine.emit(Tell(caption))
    routine.emit(Assign(statement.slot, statement.total))
    if last and last.pool and statement.again:
        _throw_again(routine, last, last.pool, statement.slot)


def _throw_again(routine: Routine, first: Throw, pool: Pool, total: Slot) -> None:
    """Written out, so that the total has a bound. `doubles` and `faces` still speak of the first throw."""
    further = replace(pool, tallies=[], doubles=f"{pool.doubles}.again")
    values = {"dice": Slot(first.slot), "total": plus(total, Slot(first.slot))}
    with ExitStack() as nested:
        for rank in range(MOST_FURTHER_THROWS):
            nested.enter_context(routine.when(Slot(further.doubles if rank else pool.doubles)))
            routine.emit(Tell(Caption("rulebook.again")))
            routine.emit(replace(first, pool=further, caption=Caption("rulebook.throw.again", values=values)))
            routine.emit(Assign(total, values["total"]))

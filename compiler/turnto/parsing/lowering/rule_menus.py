"""Lowering the questions that a rule asks: `@choose`, `@pick`, `@share` and `@assign`."""

from collections.abc import Iterator
from dataclasses import replace

from turnto.algebra import ONE, all_of, below, combine, plus, positive
from turnto.core.assignment import SPELL
from turnto.core.events import Phrase, value_name
from turnto.core.expressions import Binary, Constant, Expr, Not, Slot, Stat
from turnto.core.instructions import Assign, Caption, Jump, Menu, Pick, Tell
from turnto.core.slots import MAX
from turnto.parsing.ids import slug
from turnto.parsing.lowering.routine import Routine
from turnto.parsing.lowering.values import is_still_starting, set_place
from turnto.parsing.rulebook.statements import Array, Options, Sharing, TraitPick
from turnto.parsing.tree import Directive


def _menu(routine: Routine, picks: list[Pick], question: Caption | None) -> Iterator[int]:
    """Yields each pick's rank, for the caller to write its code. With none open, nothing is asked."""
    tests = [all_of(pick.shown, pick.enabled) for pick in picks]
    any_open = combine("or", list(filter(None, tests))) if all(tests) else None
    with routine.when(any_open), routine.block() as leave:
        menu = routine.reserve()
        placed = []
        for rank, pick in enumerate(picks):
            placed.append(replace(pick, address=routine.here))
            yield rank
            leave()
        routine.code[menu] = Menu(placed, picks[0].key, question)


def _spend(routine: Routine, left: Slot, count: Expr, picks: list[Pick], question: Caption) -> Iterator[int]:
    """A menu that is put again until nothing is left to spend, or to spend it on."""
    if not picks:
        return
    routine.emit(Assign(left, count))
    top = routine.here
    with routine.when(positive(left)):
        for rank in _menu(routine, picks, question):
            routine.emit(Assign(left, Binary("-", left, ONE)))
            yield rank
            routine.emit(Jump(top))


def lower_choose(routine: Routine, directive: Directive, options: Options) -> None:
    picks = []
    for (key, label), outcome in zip(options.labels.items(), directive.outcomes, strict=True):
        assert outcome.option is not None
        test, greyed = routine.condition(outcome.option.condition), outcome.option.greyed
        picks.append(Pick(key, label, 0, enabled=test) if greyed else Pick(key, label, 0, shown=test))
    for rank in _menu(routine, picks, options.question):
        routine.lower(directive.outcomes[rank].body)


def lower_pick(routine: Routine, statement: TraitPick) -> None:
    known = [Stat(SPELL + trait) for trait in statement.traits]
    rulebook = routine.book.manuscript.rulebook
    described = [name for name, trait in rulebook.traits.items() if trait.description] if rulebook else []
    hints = {trait: Caption(f"trait.{trait}.description") for trait in described}
    picks = [
        Pick(trait, Caption(f"spell.{trait}"), 0, Not(place), hint=hints.get(trait))
        for trait, place in zip(statement.traits, known, strict=True)
    ]
    group = Phrase(f"traits.{statement.group}")
    question = Caption("rulebook.pick", {"group": group}, {"left": statement.left})
    for rank in _spend(routine, statement.left, statement.count, picks, question):
        routine.emit(Assign(known[rank], Constant(True)))


def lower_share(routine: Routine, statement: Sharing) -> None:
    picks, places = [], [_lasting(routine, name) for name in statement.scores]
    for name, place in zip(statement.scores, places, strict=True):
        label = Caption(
            "rulebook.raise", {"name": value_name(name)}, {"value": place, "raised": plus(place, 1)}
        )
        has_ceiling = isinstance(_maximum_of(routine, name), int)
        picks.append(Pick(slug(name), label, 0, below(Stat(name), Stat(name + MAX)) if has_ceiling else None))
    question = Caption("rulebook.share", values={"left": statement.left})
    for rank in _spend(routine, statement.left, statement.points, picks, question):
        set_place(routine, places[rank], plus(places[rank], 1))


def lower_array(routine: Routine, array: Array) -> None:
    owner = "fight" if routine.in_fight else "rule"
    given = [Slot(f"#{owner}:given.{rank}") for rank in range(len(array.scores))]
    for slot in given:
        routine.emit(Assign(slot, Constant(False)))
    picks = [
        Pick(slug(name), Caption(f"value.{name}"), 0, Not(slot))
        for name, slot in zip(array.scores, given, strict=True)
    ]
    for value in array.values:
        for rank in _menu(routine, picks, Caption("rulebook.assign", values={"value": value})):
            routine.emit(Assign(given[rank], Constant(True)))
            set_place(routine, _lasting(routine, array.scores[rank]), value, quiet=True)
            routine.emit(
                Tell(Caption("value.set", {"name": value_name(array.scores[rank])}, {"value": value}))
            )


def _maximum_of(routine: Routine, name: str) -> int | str | None:
    """Its `max` as the rulebook gives it. A built-in system's value that has one keeps it like `start`."""
    rulebook = routine.book.manuscript.rulebook
    if rulebook and name in rulebook.scores:
        maximum = rulebook.scores[name].max
        return None if is_still_starting(routine, Stat(name)) else maximum
    return "start" if routine.book.setup.spec_of(name).has_max else None


def _lasting(routine: Routine, name: str) -> Stat:
    """What to set for a change that lasts."""
    return Stat(name + MAX if _maximum_of(routine, name) == "start" else name)

"""The routine that runs before the first paragraph: it finds a hero and rolls the variables."""

from turnto.algebra import floored
from turnto.core.expressions import Constant, Not, Slot, Stat
from turnto.core.instructions import Assign, Caption, Goto, Menu, Pick, Play
from turnto.core.rules import DONE
from turnto.core.slots import HERO
from turnto.core.story import OPENING
from turnto.core.table import STANDING
from turnto.parsing.lowering.heroes import join
from turnto.parsing.lowering.hooks import finish_creation, wait_for_dice
from turnto.parsing.lowering.routine import UNREADABLE, Lowering, Routine, verbatim
from turnto.parsing.lowering.values import within_bounds

CREATE = "create"


def write_opening(book: Lowering) -> None:
    routine = Routine(book, OPENING, book.manuscript.front.key_span())
    _roll_variables(routine)
    if book.setup.rules is not None:
        # A veteran of another book is there already, and takes the first hero's place.
        with routine.when(Not(Stat(STANDING))):
            _find_hero(routine)
        for companion in book.meanings.party[1:]:
            join(routine, companion, quiet=True)
    routine.emit(Goto(book.manuscript.start))


def _roll_variables(routine: Routine) -> None:
    for name, declared in routine.book.meanings.variables.items():
        if isinstance(declared.initial, Constant):
            continue
        routine.span = declared.span
        routine.throw(declared.dice)
        if isinstance(declared.high, Slot) and declared.first_high is None:
            routine.emit(Assign(declared.high, floored(declared.initial, declared.low)))
        routine.emit(Assign(Slot(name), within_bounds(declared, declared.initial)))


def _find_hero(routine: Routine) -> None:
    if party := routine.book.meanings.party:
        join(routine, party[0], quiet=True)
    elif routine.book.story.heroes:
        _offer_heroes(routine)
    else:
        _create(routine)


def _offer_heroes(routine: Routine) -> None:
    setup = routine.book.setup
    menu = routine.reserve()
    picks = []
    with routine.block() as leave:
        for hero_id in routine.book.story.heroes:
            hero = setup.heroes[hero_id]
            picks.append(Pick(HERO + hero_id, verbatim(hero.name), routine.here, hint=verbatim(hero.summary)))
            join(routine, hero_id, quiet=True)
            leave()
        if setup.creation is not None:
            picks.append(Pick(CREATE, Caption("hero.create"), routine.here))
            _create(routine)
    routine.code[menu] = Menu(picks, picks[0].key, Caption("hero.question"))


def _create(routine: Routine) -> None:
    creation = routine.book.setup.creation
    if creation is None:
        routine.emit(UNREADABLE)
    else:
        if (rules := routine.book.manuscript.rulebook_rules) and rules.base is None:
            wait_for_dice(routine)  # Before there is a sheet, on which the scores would be false.
        routine.emit(Play(creation.rule, {DONE: routine.here + 1}, list(creation.changes)))
        finish_creation(routine)

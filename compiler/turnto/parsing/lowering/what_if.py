"""A book in which the hero starts with other values or more things: `--set` and `--give`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from turnto.algebra import ONE
from turnto.core import limits
from turnto.core.assignment import SPELL
from turnto.core.expressions import Binary, Constant, Slot, Stat
from turnto.core.instructions import Assign, Call, Place, Return
from turnto.core.slots import MAX
from turnto.core.story import OPENING
from turnto.messages import message
from turnto.parsing.book import Book
from turnto.parsing.diagnostics import nearest
from turnto.parsing.ids import slug
from turnto.parsing.lowering.items import gain
from turnto.parsing.lowering.nodes import lower_nodes
from turnto.parsing.lowering.routine import Lowering, Routine
from turnto.parsing.lowering.values import set_place

WHAT_IF = "@what-if"
WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,10}")
TRUTHS = {"true": True, "false": False}


class SuppositionError(Exception):
    """The argument is a message for the author."""


def supposing(book: Book, settings: Sequence[str], gifts: Sequence[str]) -> Book:
    """As if a `@set` for each `NAME=VALUE`, and a `@give` for each gift, stood before the first paragraph."""
    if not settings and not gifts:
        return book
    *opening, start = book.story.code[OPENING]
    story = replace(book.story, code=book.story.code | {OPENING: [*opening, Call(WHAT_IF, ""), start]})
    spans = book.source_map.spans
    source_map = replace(book.source_map, spans=spans | {OPENING: [*spans[OPENING], spans[OPENING][-1]]})
    lowering = Lowering(book.manuscript, book.meanings, book.setup, story, lower_nodes, source_map)
    routine = Routine(lowering, WHAT_IF, spans[OPENING][-1])
    for setting in settings:
        _set(routine, setting)
    for gift in gifts:
        _give(routine, gift)
    routine.emit(Return())
    return replace(book, story=story, source_map=source_map)


def _set(routine: Routine, setting: str) -> None:
    typed, equals, text = (part.strip() for part in setting.partition("="))
    if not equals:
        raise SuppositionError(message("odds.set-form", setting=setting))
    places = _places(routine.book)
    if typed.lower() not in places:
        raise _unknown("odds.set-unknown", typed, [place.name for place, _ in places.values()])
    place, kind = places[typed.lower()]
    value = _value(place.name, kind, text)
    if isinstance(place, Stat) and (place.name + MAX).lower() in places:
        # Otherwise a hero could not be supposed any stronger than the book's own.
        maximum = Stat(place.name + MAX)
        set_place(routine, maximum, Binary("max", maximum, value), quiet=True)
    set_place(routine, place, value, quiet=True)


def _places(book: Lowering) -> dict[str, tuple[Place, type]]:
    """What can be set, by its name in lower case."""
    places: dict[str, tuple[Place, type]] = {}
    for spec in book.setup.values:
        if spec.settable:
            places |= {name.lower(): (Stat(name), spec.kind) for name in spec.names}
            places |= {alias.lower(): (Stat(spec.name), spec.kind) for alias in spec.aliases}
    return places | {name.lower(): (Slot(name), type(first)) for name, first in book.story.variables.items()}


def _value(name: str, kind: type, text: str) -> Constant:
    if kind is str:
        return Constant(text.strip('"'))
    if text.lower() in TRUTHS:
        return Constant(kind(TRUTHS[text.lower()]))
    if kind is int and WHOLE_NUMBER.fullmatch(text) and abs(int(text)) <= limits.NUMBER:
        return Constant(int(text))
    raise SuppositionError(message("odds.set-number" if kind is int else "odds.set-truth", name=name))


def _give(routine: Routine, gift: str) -> None:
    book, name = routine.book, slug(gift)
    if name in book.story.items:
        gain(routine, name, ONE, quiet=True)
    elif name in book.setup.spells or name in book.story.traits:
        routine.emit(Assign(Stat(SPELL + name), Constant(True), quiet=True))
    else:
        raise _unknown("odds.give-unknown", gift, [*book.story.items, *book.setup.spells, *book.story.traits])


def _unknown(key: str, name: str, known: Iterable[str]) -> SuppositionError:
    guess = nearest(name, list(known))
    advice = message("common.did-you-mean", meant=guess) if guess else message("odds.check-spelling")
    return SuppositionError(message(key, name=name, advice=advice))

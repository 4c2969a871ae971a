"""Lowering what happens to the pack: gains, losses, bonuses, stores and the carrying limit."""

from turnto.algebra import ONE, ZERO, combine, floored, held, plus, positive
from turnto.core import slots
from turnto.core.assignment import SPELL
from turnto.core.events import Phrase
from turnto.core.expressions import Binary, Constant, Expr, Not, Slot, Stat
from turnto.core.instructions import Assign, Call, Caption, Jump, Menu, Pick, Return
from turnto.parsing.ids import slug
from turnto.parsing.lowering.routine import Lowering, Routine
from turnto.parsing.lowering.values import set_place
from turnto.parsing.statements import Transfer, TransferAll

DROP = "@drop"
HAD = Slot("#had")


def lower_transfer(routine: Routine, transfer: Transfer) -> None:
    for spell in transfer.spells:
        routine.emit(Assign(Stat(SPELL + spell, transfer.hero), Constant(transfer.giving)))
    for lot in transfer.lots:
        (gain if transfer.giving else lose)(routine, lot.item, floored(lot.count or ONE, 0))
    if transfer.giving and transfer.lots:
        enforce_carrying_limit(routine)


def lower_transfer_all(routine: Routine, transfer: TransferAll) -> None:
    """It goes through every item of the book, so it is written once, and called."""
    if routine.in_fight:
        _write_transfer_all(routine, transfer)
        return
    verb = "give" if transfer.giving else "take"
    what = "weapon" if transfer.just_one else "weapons" if transfer.weapons_only else "all"
    name = f"@{verb}-{what}:{transfer.store}"
    if name not in routine.book.story.code:
        called = Routine(routine.book, name, routine.span)
        _write_transfer_all(called, transfer)
        called.emit(Return())
    routine.emit(Call(name, ""))
    if transfer.giving:
        enforce_carrying_limit(routine)


def _write_transfer_all(routine: Routine, transfer: TransferAll) -> None:
    known = routine.book.meanings.items
    items = [
        item
        for item in routine.book.meanings.obtainable
        if (known[item].weapon or not transfer.weapons_only) and not known[item].cursed
    ]
    if transfer.just_one:
        _take_first(routine, sorted(items, key=lambda item: -(known[item].price or 0)), transfer.store)
        return
    for item in items:
        stored = _stored(transfer.store, item)
        if transfer.giving:
            gain(routine, item, stored)
            routine.emit(Assign(stored, ZERO))
            continue
        if transfer.store:
            routine.emit(Assign(stored, plus(stored, held(item))))
        _set_count(routine, item, ZERO, False)


def _take_first(routine: Routine, items: list[str], store: str) -> None:
    with routine.block() as leave:
        for item in items:
            with routine.when(positive(held(item))):
                if store:
                    routine.emit(Assign(_stored(store, item), plus(_stored(store, item), 1)))
                lose(routine, item, ONE)
                leave()


def _stored(store: str, item: str) -> Slot:
    return Slot(f"stored:{store}:{item}")


def gain(routine: Routine, item: str, count: Expr, quiet: bool = False) -> None:
    _set_count(routine, item, plus(held(item), count), quiet)


def lose(routine: Routine, item: str, count: Expr, quiet: bool = False) -> None:
    _set_count(routine, item, floored(Binary("-", held(item), count), 0), quiet)


def _set_count(routine: Routine, item: str, count: Expr, quiet: bool) -> None:
    bonuses = routine.book.meanings.bonuses.get(item, [])
    if bonuses:
        routine.emit(Assign(HAD, positive(held(item))))
    routine.emit(Assign(held(item), count, quiet))
    for sign, before, after in ((1, Not(HAD), positive(held(item))), (-1, HAD, Not(positive(held(item))))):
        if bonuses:
            with routine.when(Binary("and", before, after)):
                for place, amount in bonuses:
                    set_place(routine, place, plus(place, sign * amount), quiet)


def enforce_carrying_limit(routine: Routine) -> None:
    """Past the carrying limit, the reader chooses what to leave behind."""
    for name in () if routine.in_fight else _loads(routine.book):
        routine.emit(Call(name, ""))


def write_drop_routines(book: Lowering) -> None:
    for name, (limit, counted, question) in _loads(book).items():
        routine = Routine(book, name, book.manuscript.front.key_span("carry"))
        load = combine("+", [held(item) for item in counted])
        with routine.when(Binary(">", load, Constant(limit))):
            menu = routine.reserve()
            picks = []
            for item in counted:
                label = Caption("drop.option", {"item": book.meanings.items[item].name})
                picks.append(Pick(slots.DROP + item, label, routine.here, positive(held(item))))
                lose(routine, item, ONE)
                routine.emit(Jump(0))
            routine.code[menu] = Menu(picks, "", question)
        routine.emit(Return())


def _loads(book: Lowering) -> dict[str, tuple[int, list[str], Caption]]:
    """By its routine, each limit of `carry` or of a pack, and what counts: nothing cursed or of `weight: 0`.

    The proof has a quick way with `DROP`, so that goes to the one with the most items.
    """
    front, rulebook = book.manuscript.front, book.manuscript.rulebook
    declared = rulebook.packs if rulebook else {}
    packs = {name: pack.limit for name, pack in declared.items() if pack.limit is not None}
    if front.carry is None and not packs:
        return {}
    weightless = {slug(key) for key, item in front.items.items() if item.weight == 0 or item.cursed}
    counted = [item for item in book.meanings.obtainable if item not in weightless]
    loads = [
        (
            limit,
            [item for item in counted if book.meanings.items[item].pack == pack],
            Caption("rulebook.drop", {"pack": Phrase(f"pack.{pack}"), "limit": limit}),
        )
        for pack, limit in packs.items()
    ]
    if front.carry is not None:
        loads.append((front.carry, counted, Caption("drop.question", {"limit": front.carry})))
    loads.sort(key=lambda load: -len(load[1]))
    return {DROP + (f":{rank}" if rank else ""): load for rank, load in enumerate(loads) if load[1]}

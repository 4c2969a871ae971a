"""Lowering `@shop` and `@offer`: menus that come back until the reader leaves."""

from turnto.algebra import ONE, all_of, floored, held, plus, positive
from turnto.core.assignment import SPELL
from turnto.core.events import Fact, Phrase
from turnto.core.expressions import Binary, Constant, Expr, Not, Slot, Stat
from turnto.core.instructions import Assign, Caption, Jump, Menu, Pick
from turnto.core.slots import BUY, PRICE, SELL, TAKE
from turnto.parsing.lowering.items import enforce_carrying_limit, gain, lose
from turnto.parsing.lowering.routine import Routine, verbatim
from turnto.parsing.lowering.values import set_place
from turnto.parsing.statements import Loot, Lot, Meanings, Shop

LEAVE = "leave"
ROOM = "room"
ALLOWED = Slot("#allowed")


def lower_shop(routine: Routine, shop: Shop) -> None:
    menu = routine.reserve()
    picks = []
    for lot in shop.lots:
        picks.append(_deal(routine, shop, lot))
        routine.emit(Jump(menu))
    for lot in at_half_price(routine.book.meanings, shop):
        picks.append(_deal(routine, shop, lot, routine.book.setup.bundles.get(lot.item, 1)))
        routine.emit(Jump(menu))
    picks.append(Pick(LEAVE, Caption("shop.leave"), routine.here))
    routine.code[menu] = Menu(picks, LEAVE, _priced(routine, shop, "shop.question", {}, {"gold": shop.purse}))


def at_half_price(meanings: Meanings, shop: Shop) -> list[Lot]:
    """A veteran may hold any of the system's own items."""
    listed = {lot.item for lot in shop.lots if lot.selling}
    return [
        Lot(name, price=Constant(item.price // 2), selling=True)
        for name, item in (meanings.items.items() if shop.buys_anything else ())
        if item.standard or name in meanings.obtainable
        if item.price and item.price > 1 and not item.cursed and name not in listed
    ]


def _deal(routine: Routine, shop: Shop, lot: Lot, sold_by: int = 1) -> Pick:
    assert lot.price is not None
    address, price = routine.here, floored(lot.price, 0)
    key = (SELL if lot.selling else BUY) + lot.item
    in_stock = None
    if lot.count is not None:
        dealt = Slot(f"dealt:{routine.unique(key)}")
        in_stock = Binary("<", dealt, lot.count)
        routine.emit(Assign(dealt, plus(dealt, 1)))
    affordable = Binary(">=", shop.purse, price)
    enabled: Expr | None
    if lot.selling:
        shown, enabled = all_of(in_stock, Binary(">", held(lot.item), Constant(sold_by - 1))), None
        lose(routine, lot.item, Constant(sold_by))
    elif lot.spell:
        known = Stat(SPELL + lot.item)
        teachable = None if lot.item in routine.book.setup.traits else positive(Stat(PRICE + lot.item))
        shown, enabled = all_of(in_stock, Not(known), teachable), affordable
        routine.emit(Assign(known, Constant(True)))
    else:
        shown, enabled = in_stock, all_of(affordable, _fits(routine, lot.item))
        gain(routine, lot.item, Constant(routine.book.setup.bundles.get(lot.item, 1)))
    set_place(routine, shop.purse, Binary("+" if lot.selling else "-", shop.purse, price), quiet=True)
    if not lot.selling and not lot.spell:
        enforce_carrying_limit(routine)
    name = Phrase(f"spell.{lot.item}") if lot.spell else routine.book.meanings.items[lot.item].name
    label = _priced(
        routine, shop, "shop.sell" if lot.selling else "shop.buy", {"item": name}, {"price": price}
    )
    return Pick(key, label, address, shown, enabled, None if lot.spell else _hint(routine, lot))


def _priced(
    routine: Routine, shop: Shop, key: str, facts: dict[str, Fact], values: dict[str, Expr]
) -> Caption:
    """Money goes by the label that the author has given it on the sheet, if any."""
    purse = routine.book.story.gauges.get(shop.purse.name)
    return (
        Caption(f"{key}.named", facts | {"coin": purse.label}, values)
        if purse
        else Caption(key, facts, values)
    )


def lower_loot(routine: Routine, loot: Loot) -> None:
    remaining = [Slot(f"#loot.{index}") for index in range(len(loot.lots))]
    for slot, lot in zip(remaining, loot.lots, strict=True):
        routine.emit(Assign(slot, lot.count or ONE))
    question = Caption("offer.question")
    if loot.most is not None:
        routine.emit(Assign(ALLOWED, loot.most))
        question = Caption("offer.limited", values={"count": ALLOWED})
    allowed = None if loot.most is None else positive(ALLOWED)
    menu = routine.reserve()
    picks = []
    for slot, lot in zip(remaining, loot.lots, strict=True):
        label = Caption("offer.take", {"item": routine.book.meanings.items[lot.item].name})
        enabled = all_of(allowed, _fits(routine, lot.item))
        picks.append(Pick(TAKE + lot.item, label, routine.here, positive(slot), enabled, _hint(routine, lot)))
        for counter in [slot] if loot.most is None else [slot, ALLOWED]:
            routine.emit(Assign(counter, Binary("-", counter, ONE)))
        gain(routine, lot.item, ONE)
        enforce_carrying_limit(routine)
        routine.emit(Jump(menu))
    picks.append(Pick(LEAVE, Caption("offer.leave"), routine.here))
    routine.code[menu] = Menu(picks, LEAVE, question)


def _fits(routine: Routine, item: str) -> Expr | None:
    weight = routine.book.meanings.items[item].weight
    limited = any(spec.name == ROOM for spec in routine.book.setup.values)
    return Binary(">=", Stat(ROOM), Constant(weight)) if weight and limited else None


def _hint(routine: Routine, lot: Lot) -> Caption | None:
    description = routine.book.meanings.items[lot.item].description
    return verbatim(description) if description else None

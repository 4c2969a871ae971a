"""The pack: gains, losses, shops, and the list of what items do."""

from turnto.analysis.stock_phrases.noted import are_noted
from turnto.core.expressions import Constant, Expr, Stat
from turnto.core.host import fold
from turnto.core.slots import PRICE
from turnto.messages import message
from turnto.parsing.ids import slug
from turnto.parsing.lowering.trade import at_half_price
from turnto.parsing.source import Span
from turnto.parsing.statements import Loot, Lot, Shop, Transfer, TransferAll
from turnto.publish.paper import markup
from turnto.publish.paper.edition import Edition
from turnto.publish.paper.expressions import (
    amount,
    dagger,
    figure,
    has_effect,
    item_name,
    place_name,
    spell_name,
)
from turnto.publish.paper.heroes import table_with
from turnto.publish.paper.rulebook import item_figures
from turnto.publish.paper.scores import change

MOST_BOXES = 6


def is_told_in(prose: str, edition: Edition, statement: object) -> bool:
    """Whether it only hands out single items, with nothing to gloss, that this XHTML has the reader note."""
    match statement:
        case Transfer(True, lots, []) | Loot(lots, None) if edition.vocabulary:
            if any(it.count or has_effect(edition, it.item) or _description(edition, it.item) for it in lots):
                return False
            names = [edition.book.meanings.items[it.item].name for it in lots]
            return are_noted(names, prose, isinstance(statement, Loot), edition.vocabulary.phrases)
    return False


def transfer(edition: Edition, statement: Transfer) -> list[str]:
    say, verb = edition.say, "give" if statement.giving else "take"
    kinds = {it: "trait" if it in edition.book.setup.traits else "spell" for it in statement.spells}
    sentences = [say(f"{verb}.{kind}", spell=spell_name(edition, it)) for it, kind in kinds.items()]
    if not statement.giving:
        names = [_counted(edition, lot.item, lot.count) for lot in statement.lots]
        return [markup.instruction(*sentences, say("take", items=say.listed(names)) if names else "")]
    names = [_counted(edition, lot.item, lot.count) + dagger(edition, lot.item) for lot in statement.lots]
    sentences.append(say("give", items=say.listed(names)) if names else "")
    notes = [(spell_name(edition, spell), say.rule(f"spell.{spell}.effect")) for spell in statement.spells]
    notes += [(item_name(edition, lot.item), _description(edition, lot.item)) for lot in statement.lots]
    if len(notes) == 1:
        note = notes[0][1]
        return [markup.instruction(*sentences, note and markup.element("span", f"({note})", "gloss"))]
    lines = [markup.paragraph(say("labelled", label=name, text=note)) for name, note in notes if note]
    return [markup.instruction(*sentences), *([markup.panel(lines)] if lines else [])]


def transfer_all(edition: Edition, statement: TransferAll) -> str:
    say = edition.say
    what = say(
        "all.weapon" if statement.just_one else "all.weapons" if statement.weapons_only else "all.items"
    )
    store = say("quoted", text=say.text(markup.capitalised(statement.store.replace("-", " "))))
    key = "all.give" if statement.giving else "all.store" if statement.store else "all.take"
    cursed = not statement.giving and any(item.cursed for item in edition.book.meanings.items.values())
    return f"{say(key, what=what, store=store)} {say('all.cursed') if cursed else ''}".strip()


def shop(edition: Edition, statement: Shop, span: Span) -> list[str]:
    say, blocks = edition.say, []
    for selling, key in ((False, "shop.buy"), (True, "shop.sell")):
        if lots := [lot for lot in statement.lots if lot.selling == selling]:
            limited = any(lot.count is not None for lot in lots)
            head = [say("shop.item"), place_name(edition, statement.purse), say("shop.stock")]
            rows = [[_ware(edition, lot), _price(edition, lot, span), _stock(edition, lot)] for lot in lots]
            columns = 3 if limited else 2
            blocks.append(markup.instruction(say(key), say("shop.limited") if limited else ""))
            blocks.append(markup.table(head[:columns], [row[:columns] for row in rows]))
    if statement.buys_anything:
        blocks.append(markup.instruction(say("shop.half"), _half_prices(edition, statement, span)))
    return blocks


def _half_prices(edition: Edition, statement: Shop, span: Span) -> str:
    meanings = edition.book.meanings
    bundles = edition.book.setup.bundles
    prices = [
        f"{_counted(edition, lot.item, Constant(bundles.get(lot.item, 1)))} ({_price(edition, lot, span)})"
        for lot in at_half_price(meanings, statement)
    ]
    return edition.say("shop.half.prices", prices=", ".join(prices)) if prices else ""


def loot(edition: Edition, statement: Loot) -> list[str]:
    say = edition.say
    lines = [_described(edition, _counted(edition, lot.item, lot.count), lot.item) for lot in statement.lots]
    if statement.most is not None:
        sentence = say("offer.limited", count=figure(edition, statement.most))
    else:
        sentence = say("offer", count=len(lines))
    return [
        markup.instruction(sentence),
        markup.panel(map(markup.paragraph, lines)),
    ]


def item_list(edition: Edition) -> str:
    """The items that do something, and those that heroes start with. Empty if there are none."""
    book, entries = edition.book, []
    written = {slug(key): item for key, item in book.manuscript.front.items.items()}
    kits = {item for hero in book.setup.heroes.values() for item in hero.kit}
    for item in sorted(book.meanings.obtainable, key=lambda it: fold(book.meanings.items[it].name)):
        description = _description(edition, item)
        if not has_effect(edition, item) and not (item in kits and description and item in written):
            continue
        blocks = [markup.paragraph(f"<strong>{item_name(edition, item)}</strong> {description}")]
        if bonuses := book.meanings.bonuses.get(item):
            changes = [change(edition, place, "+=", Constant(bonus)) for place, bonus in bonuses]
            blocks.append(markup.instruction(edition.say("item.bonus"), *changes, edition.say("item.undo")))
        if item in book.meanings.uses:
            key = "item.use.fight" if written[item].when == "fight" else "item.use"
            spent = edition.say(
                "item.uses" if written[item].uses > 1 else "item.once", uses=written[item].uses
            )
            blocks += [
                markup.instruction(edition.say(key), spent),
                *edition.narrate(book.meanings.uses[item]),
            ]
        entries.append(markup.element("div", "".join(markup.run_together(blocks)), "entry"))
    return "".join(entries)


def _counted(edition: Edition, item: str, count: Expr | None) -> str:
    name = item_name(edition, item)
    return (
        name
        if count in (None, Constant(1))
        else f"{name}\u00a0×\u00a0{figure(edition, count or Constant(1))}"
    )


def _description(edition: Edition, item: str) -> str:
    """The author's words, then any figures that the rule system gives it."""
    known = (edition.book.meanings.items[item], edition.book.setup.items.get(item))
    texts = [it.description for it in known if it is not None]
    words = edition.say.text(texts[0] if texts[-1] in texts[0] else " ".join(texts).strip())
    return f"{words} {item_figures(edition, item)}".strip()


def _described(edition: Edition, name: str, item: str) -> str:
    name, description = name + dagger(edition, item), _description(edition, item)
    return edition.say("labelled", label=name, text=description) if description else name


def _ware(edition: Edition, lot: Lot) -> str:
    if lot.spell:
        name, effect = spell_name(edition, lot.item), edition.say.rule(f"spell.{lot.item}.effect")
        is_a_trait = lot.item in edition.book.setup.traits
        return name if is_a_trait else f"{edition.say('shop.spell', spell=name)} {effect}"
    if lot.selling:
        return item_name(edition, lot.item)
    bundle = Constant(edition.book.setup.bundles.get(lot.item, 1))
    return _described(edition, _counted(edition, lot.item, bundle), lot.item)


def _price(edition: Edition, lot: Lot, span: Span) -> str:
    assert lot.price is not None
    if lot.price != Stat(PRICE + lot.item):
        return amount(edition, lot.price)
    prices = {table_with(edition, [hero]).number(lot.price) for hero in edition.book.setup.heroes} - {0}
    if len(prices) == 1:
        return str(prices.pop())
    cause = message("paper.price", item=lot.item)
    edition.warn(span, cause, message("common.write", text=f"{lot.item} at 100"))
    return edition.say("shop.usual")


def _stock(edition: Edition, lot: Lot) -> str:
    match lot.count:
        case None:
            return edition.say("shop.unlimited")
        case Constant(int(count)) if 0 < count <= MOST_BOXES:
            return "\u00a0".join([markup.BOX] * count)
    return amount(edition, lot.count)

"""Reading the directives that stop for the reader in any system: `@ask`, `@turn`, `@shop`, `@offer`."""

import re

from turnto.core.expressions import Constant, Expr, Slot, Stat
from turnto.core.host import fold
from turnto.core.instructions import Place
from turnto.core.slots import PRICE
from turnto.messages import message, write
from turnto.parsing.diagnostics import BookError, syntax_error
from turnto.parsing.ids import paragraph_id, slug
from turnto.parsing.semantics.arguments import DirectiveReader
from turnto.parsing.semantics.names import unknown_name
from turnto.parsing.source import Snippet, Span
from turnto.parsing.statements import GOLD, Loot, Lot, Puzzle, Riddle, Shop, TextQuestion, Wager

_QUESTION = re.compile(r"[\"“”„«]\s*(.*?)\s*[\"“”»](?=\s+into\s|\s*\.?$)", re.IGNORECASE)
_SECRETLY = re.compile(r"\s(?:secretly|en\s+secret)\s*\.?$", re.IGNORECASE)
_NUMBER = re.compile(r"([-+−]?)\s*([0-9]{1,9})(?!\w)")
_TARGET = re.compile(r"[^,]*[^,\s]")


def read_ask(line: DirectiveReader) -> Riddle | Wager | TextQuestion:
    found = line.match(_QUESTION)
    question = found[1] if found else line.quoted() or None
    if question is None:
        line.missing(message("expected.question"), message("directives.ask-example"))
    if "{{" in question:
        line.fail(message("directives.ask-value"))
    if line.accept("into"):
        return _read_into(line, question)
    for label in line.directive.labels:
        if not label.answer and label.name != "else":
            line.refuse_label(label, ('"an answer"', "else"))
        if label.answer and not fold(label.name):
            raise syntax_error(label.span, message("directives.empty-answer"))
    return Riddle(question)


def _read_into(line: DirectiveReader, question: str) -> Wager | TextQuestion:
    place = line.place("written")
    if isinstance(place, Slot) and line.is_finished():
        line.demand(Constant(""), line.last, place)
        line.allow_labels()
        return TextQuestion(question, place)
    line.allow_labels("else")
    line.demand(Constant(0), line.last, place)
    bounds: list[Expr] = []
    for word in ("from", "to"):
        line.expect(word, message("expected.bound", word=word), message("directives.wager-example"))
        bounds.append(line.numeric(line.sum))
    return Wager(question, place, *bounds)


def read_turn(line: DirectiveReader) -> Puzzle:
    def target() -> tuple[str, Span]:
        if not line.match(_TARGET):
            line.missing(message("expected.paragraph"), write("@turn 137"))
        return line.names.paragraph_named(line.last), line.last.span

    line.accept("to")
    if _SECRETLY.search(line.text[line.position :]) and not _names_a_paragraph(line):
        return _read_secret(line)
    line.allow_labels("else")
    return Puzzle(line.several(target))


def _names_a_paragraph(line: DirectiveReader) -> bool:
    return (
        paragraph_id(line.text[line.position :].rpartition(",")[2].strip()) in line.names.manuscript.anchors
    )


def _read_secret(line: DirectiveReader) -> Puzzle:
    def target() -> tuple[str, Span]:
        found = line.match(_NUMBER) or line.missing(message("secrets.number"), message("secrets.example"))
        typed, here = line.last, line.names.paragraph or ""
        number = int(found[2])
        if found[1] and not _NUMBER.fullmatch(here):
            line.fail(message("secrets.from-a-name", paragraph=here))
        if found[1]:
            number = int(here) + (number if found[1] == "+" else -number)
        if number < 1:
            line.fail(message("secrets.too-low", number=number), message("secrets.example"))
        return line.names.paragraph_named(Snippet(str(number), typed.span)), typed.span

    if line.directive.outcomes:
        span = line.directive.outcomes[0].span
        raise syntax_error(span, message("secrets.outcome"))
    targets = line.several(target)
    line.accept("secretly", "en secret")
    return Puzzle(targets, secret=True)


def read_shop(line: DirectiveReader) -> Shop:
    line.allow_labels()
    wares = line.several(lambda: _read_ware(line))
    lots = _distinct(line, [ware for ware in wares if ware])
    line.finish(message("directives.shop-example"))
    purse: Place = Stat(GOLD)
    if line.names.stat(GOLD) is None:
        purse = Slot(line.names.variable(Snippet(GOLD, line.directive.span), "implied"))
        if None in wares or any(lot.selling for lot in lots):
            line.names.earned.add(purse.name)
        line.demand(purse, Snippet(GOLD, line.directive.span), (int,))
    return Shop(lots, purse, None in wares)


def _read_ware(line: DirectiveReader) -> Lot | None:
    """None for `sell any at half`."""
    selling = bool(line.accept("sell"))
    if selling and line.accept(*(word for word in ("any", "anything") if not line.names.is_an_item(word))):
        if not line.accept("at half price", "at half"):
            line.fail(message("things.sell-any"), write("sell any at half"))
        return None
    name, span = line.names.meant(line.identifier(message("expected.item")), line.last.span)
    typed = Snippet(name, span)
    spell = line.names.is_spell(name) and not selling
    item = (
        line.names.spell(name, span)
        if spell
        else line.names.item(name, span, "read" if selling else "written")
    )
    count = line.times()
    price = line.number(message("expected.price")) if line.accept("at") else None
    count = count or line.times()
    if price is None and spell and item not in line.setup.traits:
        price = Stat(PRICE + item)
    return Lot(item, count, price or Constant(_listed_price(line, item, typed)), selling, spell)


def _listed_price(line: DirectiveReader, item: str, typed: Snippet) -> int:
    declared = [entry.price for key, entry in line.names.front.items.items() if slug(key) == item]
    standard = [line.setup.items[item].price] if item in line.setup.items else []
    for price in declared + standard:
        if price is not None:
            return price
    line.last = typed
    misspelt = unknown_name(
        typed.span, message("kind.item"), item, [*line.names.declared_items, *line.setup.items]
    )
    if not declared and not standard and misspelt.replacement:
        raise BookError(misspelt)
    line.fail(message("directives.no-price", item=item), message("directives.no-price-fix", item=typed.text))


def read_offer(line: DirectiveReader) -> Loot:
    def lot() -> Lot:
        item = line.identifier(message("expected.item"))
        return Lot(line.names.item(item, line.last.span, "written"), line.times())

    line.allow_labels()
    lots = _distinct(line, line.several(lot))
    return Loot(lots, line.number(message("expected.most-taken")) if line.accept("max") else None)


def _distinct(line: DirectiveReader, lots: list[Lot]) -> list[Lot]:
    seen: set[tuple[str, bool]] = set()
    for lot in lots:
        if (lot.item, lot.selling) in seen:
            line.fail(message("directives.listed-twice", item=lot.item), at=line.since(0))
        seen.add((lot.item, lot.selling))
    return lots

"""Reading the directives that ask the reader nothing."""

import re

from turnto.core.effects import ALL
from turnto.core.expressions import Constant
from turnto.messages import message, write
from turnto.parsing.diagnostics import Diagnostic
from turnto.parsing.semantics.arguments import DirectiveReader
from turnto.parsing.semantics.attack import BOOST, read_boost
from turnto.parsing.semantics.expressions import MINUS
from turnto.parsing.semantics.names import AlreadyReportedError
from turnto.parsing.semantics.scanner import folded
from turnto.parsing.source import Snippet
from turnto.parsing.statements import (
    FOE,
    THAT_FOE,
    Company,
    Ending,
    Harm,
    Lot,
    Move,
    Set,
    Transfer,
    TransferAll,
)

ONE_WEAPON = "weapon"
STORES = 32
"""Each keeps a count of every item of the book."""

_ASSIGNMENTS = {"+=": "+=", "=": "="} | {f"{minus}=": "-=" for minus in MINUS}
_NEGATIVE = re.compile(rf"[{re.escape(''.join(MINUS))}]\s*([1-9]\d*|\d*[dD]\d+)")
_ARMOUR = re.compile(r"\s+with\s+armou?r\b", re.IGNORECASE)
_ENDINGS = {"victory": "victory", "death": "death", "victoire": "victory", "mort": "death"}


def read_set(line: DirectiveReader) -> Set:
    place = read_boost(line) or line.place("written")
    target = line.last
    if place == BOOST:
        operator = line.sign(*_ASSIGNMENTS) or line.missing(message("expected.assignment"))
        return Set(place, _ASSIGNMENTS[operator], line.numeric(line.sum))
    if line.at_end():
        line.demand(Constant(True), target, place)
        return Set(place, "=", Constant(True))
    if line.text.startswith(MINUS, line.position) and line.text[line.position + 1 :][:1].isalpha():
        line.missing(message("expected.assignment"), message("directives.hyphen-in-variable"))
    sign = line.sign(*_ASSIGNMENTS) or line.missing(
        message("expected.assignment"), write(f"@set {target.text} = 1")
    )
    start = line.position
    value = line.expression()
    if sign != "=":
        line.demand(value, line.since(start), (int,))
    given = line.choice_of(place, value) if sign == "=" else Constant(0)
    spec = line.names.spec_of(place)
    if spec and spec.worded and not isinstance(given, Constant):
        example = write(f'@set {spec.name} = "{spec.choices[0]}"')
        line.fail(message("things.not-a-choice", name=spec.name), example)
    line.demand(given, line.since(0), place)
    return Set(place, _ASSIGNMENTS[sign], given if sign == "=" else value)


def read_transfer(line: DirectiveReader) -> Transfer | TransferAll:
    giving = line.directive.word == "give"
    one = () if giving or line.names.is_an_item(ONE_WEAPON) else (ONE_WEAPON,)
    if what := line.accept("all", "weapons", *one):
        store = ""
        if line.accept("from" if giving else "into"):
            store = line.word(message("expected.name"))
            line.names.note("store", store, line.last.span, "read" if giving else "written")
            if store not in line.names.stores and len(line.names.stores) == STORES:
                line.fail(message("directives.stores", most=STORES), code="limit")
            line.names.stores.add(store)
        elif giving:
            line.missing(message("expected.from"), message("directives.give-all-example"))
        return TransferAll(giving, what != "all", store, what == ONE_WEAPON)
    transfer = Transfer(giving, [], [], line.actor)
    line.several(lambda: _read_gift(line, transfer))
    if line.accept("and", "et"):
        line.fail(message("directives.joined-items", word=line.last.text))
    line.finish(message("directives.item-example"))
    return transfer


def _read_gift(line: DirectiveReader, transfer: Transfer) -> None:
    name, span = line.names.meant(line.identifier(message("expected.item")), line.last.span)
    if line.names.is_spell(name):
        transfer.spells.append(line.names.spell(name, span))
    elif folded(name) in line.names.stats and line.names.canonical(name) not in line.names.declared_items:
        sign = "+=" if transfer.giving else "-="
        line.fail(message("directives.value-as-item", name=name), write(f"@set {name} {sign} 10"))
    else:
        item = line.names.item(name, span, "written" if transfer.giving else "read")
        transfer.lots.append(Lot(item, line.times()))


def read_move(line: DirectiveReader) -> Move:
    word = line.directive.word
    if word == "return" and line.is_finished():
        return Move(word, "", line.directive.span)
    if not line.accept("to") and word == "return":
        line.missing(message("expected.to"), message("directives.return-example"))
    if line.at_end():
        line.missing(message("expected.paragraph"), write(f"@{word} 12"))
    target = line.rest()
    return Move(word, line.names.paragraph_named(target), target.span)


def read_end(line: DirectiveReader) -> Ending:
    if line.is_finished():
        return Ending("end")
    word = line.word(message("expected.ending"))
    if word not in _ENDINGS:
        line.fail(message("directives.no-ending", word=word))
    return Ending(_ENDINGS[word])


def read_harm(line: DirectiveReader) -> Harm:
    line.supplied(line.setup.rules)
    rules = line.names.rules
    if rules and not line.setup.health:
        if not line.names.all_read:
            raise AlreadyReportedError
        line.fail(message("rulebook.no-health"))
    healing = line.directive.word == "heal"
    amount = line.numeric(line.sum)
    typed = line.last
    armoured, to = False, line.actor
    while word := line.accept("to") if healing else line.accept("to", "with armour", "with armor"):
        if word != "to":
            armoured = True
        else:
            groups = (ALL, THAT_FOE) if healing and FOE in line.setup.heroes else (ALL, FOE, THAT_FOE)
            to = line.accept(*groups) or line.hero_named()
            if to == THAT_FOE and line.directive not in line.names.in_events:
                line.fail(message("fights.no-that-foe"))
    if negative := _NEGATIVE.fullmatch(typed.text):
        _warn_of_negative(line, typed, negative[1])
    return Harm(healing, amount, armoured, to)


def _warn_of_negative(line: DirectiveReader, typed: Snippet, size: str) -> None:
    healing = line.directive.word == "heal"
    rest = _ARMOUR.sub("", line.directive.argument.text.replace(typed.text, size, 1))
    meant = f"@{'damage' if healing else 'heal'} {rest}"
    cause = message("fights.negative-healing" if healing else "fights.negative-damage")
    line.faults.append(Diagnostic("no-effect", line.directive.span, cause, write(meant), meant))


def read_company(line: DirectiveReader) -> Company:
    line.supplied(line.setup.rules)
    return Company(line.directive.word == "join", line.hero_named())

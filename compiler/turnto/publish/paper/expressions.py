"""Amounts and conditions, in words."""

from turnto.core import slots
from turnto.core.assignment import SPELL
from turnto.core.events import Fact, Phrase
from turnto.core.expressions import Binary, Constant, Expr, Not, Slot, Stat
from turnto.core.instructions import Caption, Place, Throw
from turnto.core.pools import Pool
from turnto.core.slots import HEROS_NAME, JOINED, MAX, RULE_RESULTS
from turnto.parsing.semantics.types import TRUTHS
from turnto.parsing.statements import GOLD, Selection, dice_of
from turnto.publish.paper import markup
from turnto.publish.paper.edition import Edition

_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">", "and": "or", "or": "and"}
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}
_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2}
_SIGNS = {"+": "+", "-": "−", "*": "×"}


def item_name(edition: Edition, item: str) -> str:
    return markup.name(edition.say.text(edition.book.meanings.items[item].name))


def has_effect(edition: Edition, item: str) -> bool:
    meanings = edition.book.meanings
    return item in meanings.uses or item in meanings.attack_bonuses or bool(meanings.bonuses.get(item))


def dagger(edition: Edition, item: str) -> str:
    """Marks an item that the reader should look up at the back."""
    return '<a data-chapter="items">†</a>' if has_effect(edition, item) else ""


def spell_name(edition: Edition, spell: str) -> str:
    return markup.name(edition.say.rule(f"spell.{spell}", spell))


def place_name(edition: Edition, place: Place) -> str:
    name = place.name.removesuffix(MAX)
    if isinstance(place, Stat):
        name = next((spec.name for spec in edition.book.setup.values if spec.bonus == name), name)
        return edition.say.rule(f"value.{name}", markup.capitalised(name.replace("_", " ")))
    return markup.name(edition.bookkeeping.codewords.get(name) or edition.bookkeeping.scores[name])


def is_gold(edition: Edition, expression: Expr) -> bool:
    """Unless the author's label makes it another money."""
    if expression == Slot(GOLD):
        return edition.bookkeeping.scores.get(GOLD) == edition.say.rule("value.gold")
    rulebook = edition.book.manuscript.rulebook
    return expression == Stat(GOLD) and not (rulebook and GOLD in rulebook.scores)


def is_figures(expression: Expr) -> bool:
    """Whether it is written without words, as `2D6 + 1` is."""
    match expression:
        case Slot():
            return dice_of(expression) is not None
        case Binary(operator, left, right):
            return operator in _SIGNS and is_figures(left) and is_figures(right)
    return isinstance(expression, Constant)


def is_truth(edition: Edition, expression: Expr) -> bool:
    match expression:
        case Constant(value):
            return isinstance(value, bool)
        case Slot(name):
            return name in edition.bookkeeping.codewords
        case Stat(name):
            specs = edition.book.setup.values
            return name.startswith(SPELL) or any(it.name == name and it.kind is bool for it in specs)
        case Binary(operator):
            return operator in TRUTHS
    return True


def figure(edition: Edition, expression: Expr) -> int | str:
    """An amount that stays a number if it is one, so that the words around it can agree."""
    if isinstance(expression, Constant) and isinstance(expression.value, int) and expression.value >= 0:
        return int(expression.value)
    words = amount(edition, expression)
    return words if is_figures(expression) else f"({words})"


def caption(edition: Edition, sentence: Caption) -> str:
    facts: dict[str, Fact] = dict(sentence.facts)
    for name, value in sentence.values.items():
        shown = figure(edition, value)
        facts[name] = markup.plain(shown) if isinstance(shown, str) else shown
    return edition.say.told(Phrase(sentence.key, facts))


def amount(edition: Edition, expression: Expr) -> str:
    say = edition.say
    if is_truth(edition, expression):
        return say("amount.truth", condition=condition(edition, expression))
    match expression:
        case Constant(str(text)):
            return say("quoted", text=say.text(text))
        case Constant(value):
            return str(value).replace("-", "−")
        case Slot() if dice := dice_of(expression):
            edition.conventions.add("d3" if dice[1] == 3 else "dice")
            return say("dice", count=dice[0], sides=dice[1])
        case Slot(name) if name in edition.book.meanings.prepared:
            return _prepared(edition, edition.book.meanings.prepared[name])
        case Slot(name) if name in RULE_RESULTS:
            edition.conventions.add("rounds" if name in (slots.ROUNDS, slots.FOE) else "roll")
            return say(f"amount.{name}")
        case Slot(name) if name.startswith(slots.ITEM):
            return say("amount.count", item=item_name(edition, name.removeprefix(slots.ITEM)))
        case Slot() | Stat():
            return _score(edition, expression)
    assert isinstance(expression, Binary)
    return _arithmetic(edition, expression)


def _score(edition: Edition, place: Place) -> str:
    if is_gold(edition, place):
        return edition.say("amount.gold")
    if place.name == HEROS_NAME:
        return edition.say.rule("paper.rulebook.your-name")
    texts = [spec.name for spec in edition.book.setup.values if spec.kind is str]
    is_text = place.name in texts or isinstance(edition.book.story.variables.get(place.name), str)
    key = "amount.maximum" if place.name.endswith(MAX) else "amount.text" if is_text else "amount.score"
    if isinstance(place, Stat) and place.hero:
        return edition.say(f"{key}.of", name=place_name(edition, place), hero=edition.hero(place.hero))
    return edition.say(key, name=place_name(edition, place))


def _arithmetic(edition: Edition, sum_: Binary) -> str:
    def side(operand: Expr, binding: int) -> str:
        words = amount(edition, operand)
        loose = isinstance(operand, Binary) and _PRECEDENCE.get(operand.operator, 0) < binding
        return f"({words})" if loose else words

    if sum_.operator == "-" and sum_.left == Constant(0):
        return f"−{side(sum_.right, 3)}"
    binding = _PRECEDENCE.get(sum_.operator, 3)
    left, right = side(sum_.left, binding), side(sum_.right, binding + 1)
    if is_figures(sum_):
        return f"{left}\u00a0{_SIGNS[sum_.operator]}\u00a0{right}"
    return edition.say(f"amount.{sum_.operator}", a=left, b=right)


def condition(edition: Edition, test: Expr, holds: bool = True) -> str:
    """A clause to follow "if". With `holds` false, its opposite."""
    say, no = edition.say, "" if holds else ".not"
    match test:
        case Not(operand):
            return condition(edition, operand, not holds)
        case Constant(value):
            return say("is.always" if bool(value) == holds else "is.never")
        case Binary("and" | "or"):
            return _junction(edition, test, holds, 0)
        case Binary(operator, left, right) if operator in _MIRRORED:
            return _comparison(edition, operator if holds else _OPPOSITE[operator], left, right)
        case Slot(name) if name in edition.bookkeeping.codewords:
            return say(f"is.codeword{no}", name=place_name(edition, test))
        case Stat(name) if _is_a_rulebooks_trait(edition, name):
            trait = markup.plain(spell_name(edition, name.removeprefix(SPELL)))
            return say.told(Phrase(f"paper.rulebook.has{no}", {"trait": trait}))
        case Stat(name) if name.startswith(SPELL):
            kind = "trait" if name.removeprefix(SPELL) in edition.book.setup.traits else "known"
            return say(f"is.{kind}{no}", spell=spell_name(edition, name.removeprefix(SPELL)))
        case Stat(_, hero) if is_truth(edition, test):
            who = edition.hero(hero) if hero else say("who.you")
            return say(f"is.state{no}", name=place_name(edition, test), who=who)
    return _comparison(edition, "!=" if holds else "==", test, Constant(0))


def _is_a_rulebooks_trait(edition: Edition, name: str) -> bool:
    rulebook = edition.book.manuscript.rulebook
    return rulebook is not None and name.startswith(SPELL) and name.removeprefix(SPELL) in rulebook.traits


def _junction(edition: Edition, test: Binary, holds: bool, depth: int) -> str:
    """Negations are pushed down to the single tests, and an inner group opens with "either" or "both"."""
    conjunction = test.operator if holds else _OPPOSITE[test.operator]
    clauses = []
    waiting: list[tuple[Expr, bool]] = [(test, holds)]
    grouped = False
    while waiting:
        part, sense = waiting.pop()
        if isinstance(part, Not):
            waiting.append((part.operand, not sense))
        elif not isinstance(part, Binary) or part.operator not in ("and", "or"):
            clauses.append(condition(edition, part, sense))
        elif (part.operator == conjunction) == sense:
            waiting += [(part.right, sense), (part.left, sense)]
        else:
            grouped = True
            inner = _junction(edition, part, sense, depth + 1)
            clauses.append(f"({inner})" if depth else inner)
    style = "groups" if grouped else "inner" if depth else "clauses"
    words = edition.say.listed(clauses, f"{conjunction}.{style}")
    return edition.say(f"{conjunction}.group", clauses=words) if depth else words


def _comparison(edition: Edition, operator: str, left: Expr, right: Expr) -> str:
    say = edition.say
    if isinstance(left, Constant) and not isinstance(right, Constant):
        operator, left, right = _MIRRORED[operator], right, left
    if is_truth(edition, left):
        if isinstance(right, Constant):
            return condition(edition, left, bool(right.value) == (operator == "=="))
        key = "is.alike" if operator == "==" else "is.unlike"
        return say(key, a=condition(edition, left), b=condition(edition, right))
    if isinstance(left, Slot) and isinstance(right, Constant):
        some = (operator, right.value) in ((">", 0), ("!=", 0), (">=", 1))
        none = (operator, right.value) in (("<=", 0), ("==", 0), ("<", 1))
        if (some or none) and (clause := _presence(edition, left.name, "" if some else ".not")):
            return clause
    bound = say(f"bound.{operator}", amount=amount(edition, right))
    if isinstance(left, Slot) and left.name.startswith(slots.ITEM) and is_figures(right):
        return say("is.count", bound=bound, item=item_name(edition, left.name.removeprefix(slots.ITEM)))
    if is_gold(edition, left) and is_figures(right):
        return say("is.gold", bound=bound, count=figure(edition, right))
    value = amount(edition, right)
    if isinstance(left, Stat) and isinstance(right, Constant) and isinstance(right.value, str):
        value = say("quoted", text=say.rule(f"{left.name}.{right.value}", right.value))
    return say(f"is.{operator}", a=amount(edition, left), b=value)


def _presence(edition: Edition, slot: str, no: str) -> str:
    if slot.startswith(slots.ITEM):
        return edition.say(f"is.held{no}", item=item_name(edition, slot.removeprefix(slots.ITEM)))
    if slot.startswith(slots.VISITED):
        return edition.say(f"is.visited{no}", box=edition.numbers[slot.removeprefix(slots.VISITED)])
    if slot.startswith(JOINED):
        return edition.say(f"is.joined{no}", hero=edition.hero(slot.removeprefix(JOINED)))
    return ""


def _prepared(edition: Edition, prepared: Throw | Selection) -> str:
    say = edition.say
    if isinstance(prepared, Selection):
        row, *columns = (amount(edition, key) for key in prepared.keys)
        return say(
            "lookup.column" if columns else "lookup",
            table=say.text(prepared.table),
            row=row,
            column=" / ".join(columns),
        )
    edition.conventions.add("dice")
    pool = prepared.pool or Pool()
    words = say("dice", count=1 if pool.count else prepared.count, sides=prepared.sides)
    if pool.first_face != 1:
        words = say(
            "dice.faces", dice=words, first=pool.first_face, last=pool.first_face + prepared.sides - 1
        )
    if pool.count:
        words = say("dice.times", dice=words, count=amount(edition, pool.count))
    key = "dice.highest" if pool.keep > 0 else "dice.lowest"
    return say(key, dice=words, keep=abs(pool.keep)) if pool.keep else words

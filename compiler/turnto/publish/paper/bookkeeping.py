"""What the reader keeps on the sheet in place of the machine: codewords, scores and boxes to tick."""

from itertools import count

from turnto.algebra import places_in
from turnto.core import slots
from turnto.core.expressions import Expr, Slot
from turnto.core.host import fold
from turnto.parsing.book import Book
from turnto.parsing.rulebook.checks import all_statements
from turnto.parsing.rulebook.statements import RuleUse
from turnto.parsing.statements import RollTable, Set
from turnto.publish.paper.markup import capitalised
from turnto.publish.paper.words import Words


def slots_in(expression: Expr) -> list[str]:
    return [place.name for place in places_in(expression) if isinstance(place, Slot)]


def lettered(number: int, rank: int) -> str:
    """12a, 12b, … 12z, 12aa."""
    letters = ""
    while rank >= 0:
        rank, letter = rank // 26 - 1, rank % 26
        letters = chr(ord("a") + letter) + letters
    return f"{number}{letters}"


class Bookkeeping:
    def __init__(self, book: Book, say: Words) -> None:
        variables = book.meanings.variables
        flags = [name for name in variables if isinstance(book.story.variables[name], bool)]
        self.codewords = _codewords(book, flags, say)
        """From variables that are true or false to their names in print."""
        self.scores = {
            name: say.text(declared.label) or say.rule(f"value.{name}", capitalised(name.replace("_", " ")))
            for name, declared in variables.items()
            if name not in self.codewords
        }
        self.visits = _visits_read(book)
        """The paragraphs that have a box, since some condition asks whether they were visited."""
        self.once: list[str] = []
        """The boxes of the choices that can be taken once."""


def _codewords(book: Book, flags: list[str], say: Words) -> dict[str, str]:
    """A name such as `mother_yields` would give the plot away, so a neutral word takes its place."""
    named = {flag: book.meanings.variables[flag].label or flag for flag in flags}
    taken = set(map(fold, named.values()))
    stock = say("codewords").split() or ["codeword"]
    neutral = (f"{word} {lap}" if lap > 1 else word for lap in count(1) for word in stock)
    spare = (word for word in neutral if fold(word) not in taken)
    return {flag: capitalised(next(spare) if "_" in it else say.text(it)) for flag, it in named.items()}


def _visits_read(book: Book) -> set[str]:
    expressions = list(book.meanings.expressions.values())
    used = [*book.meanings.statements.values(), *book.meanings.hooks.values()]
    used += [inner for it in used if isinstance(it, RuleUse) for inner in all_statements(it)]
    for statement in used:
        if isinstance(statement, RuleUse):
            expressions += statement.meanings.expressions.values()
        elif isinstance(statement, Set):
            expressions.append(statement.value)
        elif isinstance(statement, RollTable):
            expressions.append(statement.total)
    read = {name for expression in expressions for name in slots_in(expression)}
    return {name.removeprefix(slots.VISITED) for name in read if name.startswith(slots.VISITED)}

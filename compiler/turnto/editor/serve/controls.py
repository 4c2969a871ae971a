"""What the author's panel can do in one book."""

import re
from collections.abc import Iterator

from turnto.core import limits, slots
from turnto.core.assignment import SPELL
from turnto.core.instructions import Menu, Play
from turnto.editor.serve.panel import Controls, Forcible, Settable, place
from turnto.messages import translated
from turnto.parsing.book import Book, RuleSite

_LOWEST_TOTAL = re.compile(r"-?\d+")


def controls_of(book: Book) -> Controls:
    forcibles = {}
    for site in book.source_map.rules:
        code = book.story.code[site.paragraph]
        asking = next(at for at in range(site.entry, len(code)) if isinstance(code[at], Menu | Play))
        forcibles[place(site.paragraph, asking)] = [
            Forcible(outcome, translated(outcome), address, _results(site, outcome))
            for outcome, address in site.outcomes.items()
            if site.word != "roll" or outcome in site.listed
        ]
    return Controls(forcibles, list(_settables(book)))


def _results(site: RuleSite, outcome: str) -> dict[str, int]:
    """As if by the narrowest margin."""
    if site.word == "save" and not site.use:
        return {slots.ROLL: 0, slots.MISSED_BY: int(outcome in site.failures), slots.MADE_BY: 0}
    total = _LOWEST_TOTAL.match(outcome)
    return {slots.ROLL: int(total[0]) if total else 0} if site.word == "roll" else {}


def _settables(book: Book) -> Iterator[Settable]:
    for name, declared in book.meanings.variables.items():
        low = -limits.NUMBER if declared.low is None else declared.low
        yield Settable("variable", name, low, limits.NUMBER, maximum=declared.high)
    named = {mention.name for mention in book.mentions}
    kits = {item for hero in book.setup.heroes.values() for item in hero.kit}
    for item in sorted(book.story.items):
        if item in named or item in kits:
            yield Settable("item", item, 0, limits.NUMBER)
    for spec in book.setup.values:
        for name in spec.names if spec.settable else ():
            yield Settable("hero", name, spec.low, spec.high)
    for spell in book.setup.spells:
        if spell in named:
            yield Settable("hero", SPELL + spell, 0, 1)

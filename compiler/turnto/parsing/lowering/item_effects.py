"""Words for the plain gains of using an item. Anything subtler stays the author's secret."""

import re
from collections.abc import Iterator

from turnto.core.events import Phrase, value_name
from turnto.core.expressions import Stat
from turnto.core.slots import MAX
from turnto.parsing.lowering.routine import Lowering
from turnto.parsing.statements import FOE, Harm, Set
from turnto.parsing.tree import Directive

_PLAIN_AMOUNT = re.compile(r"(?:\S+\s*\+=\s*)?(\d[\ddD+ ]*?)(?: to \S+)?")


def effects_of(book: Lowering, item: str) -> Iterator[Phrase]:
    for node in book.meanings.uses[item]:
        if not isinstance(node, Directive) or not (
            plain := _PLAIN_AMOUNT.fullmatch(node.argument.text.strip())
        ):
            continue
        match book.meanings.statements.get(node):
            case Harm(healing=healing, to=to) if healing != (to == FOE):
                yield Phrase("item.heals" if healing else "item.harms", {"amount": plain[1]})
            case Set(place=Stat(name=name)) if not name.endswith(MAX):
                yield Phrase("item.raises", {"name": value_name(name), "amount": plain[1]})
            case Set(place=place) if place.name in book.story.gauges:
                yield Phrase("item.raises", {"name": book.story.gauges[place.name].label, "amount": plain[1]})

"""What adds to a fight's `attack` modifier: `bonus: {attack: 1}` on an item, and `@set fight.attack += 10`.

A rulebook that has fights of its own does this with `gear` and `modifiers`.
"""

import re
from dataclasses import replace
from functools import reduce

from turnto.algebra import ONE, ZERO, held, plus
from turnto.core.encounter import Encounter
from turnto.core.expressions import Binary, Constant, Expr, Slot
from turnto.messages import message
from turnto.parsing.ids import slug
from turnto.parsing.semantics.arguments import DirectiveReader
from turnto.parsing.semantics.names import Names

ATTACK = "attack"
BOOST = Slot("#boost")
"""What `fight.attack` has come to in this fight."""

_BOOSTED = re.compile(r"fight\.attack\b", re.IGNORECASE)
_SETS_BOOST = r"@set\s+fight\.attack\b"
_SETS_VARIABLE = r"(?:@set|\binto)\s+attack\b"


def _has_attack(names: Names) -> bool:
    fighting = names.setup.fight
    return fighting is not None and ATTACK in fighting.numbers and not fighting.lasting


def item_bonuses(names: Names) -> dict[str, int]:
    """Empty if the book or its rules have a value of that name, which the bonus then raises."""
    front = names.front
    given = {slug(key): item.bonus[ATTACK] for key, item in front.items.items() if ATTACK in item.bonus}
    if not given or not _has_attack(names) or ATTACK in (*names.stats, *map(str.lower, front.variables)):
        return {}
    return {} if names.is_written(_SETS_VARIABLE) else given


def read_boost(line: DirectiveReader) -> Slot | None:
    """The place that `@set` names, if it is `fight.attack`."""
    names = line.names
    if not _has_attack(names) or "fight" in line.setup.heroes or not line.match(_BOOSTED):
        return None
    if line.setup.fight and line.setup.fight.boards:
        line.fail(message("things.boost-on-board"))
    if line.directive not in names.in_events and not names.in_fight_item:
        line.fail(message("things.boost-outside"))
    return BOOST


def is_boosted(names: Names) -> bool:
    return _has_attack(names) and names.is_written(_SETS_BOOST)


def with_bonuses(names: Names, encounter: Encounter) -> Encounter:
    extras: list[Expr] = [
        Binary("*", Binary("min", held(item), ONE), Constant(bonus))
        for item, bonus in item_bonuses(names).items()
    ]
    extras += [BOOST] * is_boosted(names)
    if not extras:
        return encounter
    total = reduce(plus, extras, encounter.numbers.get(ATTACK, ZERO))
    return replace(encounter, numbers=encounter.numbers | {ATTACK: total})

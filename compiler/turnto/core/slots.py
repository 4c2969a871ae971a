"""The names of the slots that are not an author's variables, and of keys. A slot never set holds 0."""

ROLL = "roll"
MISSED_BY = "missed_by"
MADE_BY = "made_by"
ROUNDS = "rounds"
FOE = "foe"
RULE_RESULTS = (ROLL, MISSED_BY, MADE_BY, ROUNDS, FOE)

SCRATCH = "#"
"""Starts the name of a slot that is dead by the next page, and so is never saved."""
WOUNDED = "#wounded"
HIT = "#hit"
"""These two hold the number, from 1, of the foe who struck a hero and of the one who was struck."""
DOUBLES = "#doubles"
SIXES = "#sixes"
WEAKEST = "#weakest"
WEAKEST_HEALTH = "#weakest-health"
"""The number and the health of the wounded foe who is nearest to falling."""
OF_A_ROUND = (FOE, WOUNDED, HIT, DOUBLES, SIXES, WEAKEST, WEAKEST_HEALTH)

ITEM = "item:"
VISITED = "visited:"
USED = "used:"
ONCE = "once:"
JOINED = "joined:"
KEPT = "kept:"
"""Starts the slots of a fight that the reader may come back to."""
PRICE = "price:"
"""Starts the name of the hero's value that says what a spell costs to learn."""
HAND = "hand:"
"""Starts what the reader writes by hand, and the keys of such marks."""
HEROS_NAME = "#name"
"""The value that is the name of a rulebook's hero."""
MAX = ".max"
"""Ends the name of a value's maximum."""

# What starts the keys of the menus that the lowering writes.
HERO = "hero:"
BUY = "buy:"
SELL = "sell:"
TAKE = "take:"
DROP = "drop:"


def item(item_id: str) -> str:
    return ITEM + item_id


def visited(paragraph: str) -> str:
    """Holds 1 once the reader has left the paragraph."""
    return VISITED + paragraph

"""The hero's three scores."""

SKILL = "skill"
STAMINA = "stamina"
LUCK = "luck"
ROLLS = {SKILL: (1, 6), STAMINA: (2, 12), LUCK: (1, 6)}
"""The dice, and what is added to them."""

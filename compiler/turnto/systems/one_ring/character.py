"""A hero's figures, and the conditions that follow from them."""

from turnto.core import limits
from turnto.core.slots import MAX
from turnto.core.state import Hero

MAX_ENDURANCE = "endurance" + MAX
BODY = "body"
HEART = "heart"
WITS = "wits"
ATTRIBUTES = [BODY, HEART, WITS]
FAVOURED = "favoured_"
"""Starts the name of an attribute's favoured value."""

SKILL_GROUPS = {
    BODY: ["awe", "athletics", "awareness", "explore", "song", "craft"],
    HEART: ["inspire", "travel", "insight", "healing", "courtesy", "battle"],
    WITS: ["persuade", "stealth", "search", "hunting", "riddle", "lore"],
}
SKILLS = {skill: attribute for attribute, skills in SKILL_GROUPS.items() for skill in skills}

HIGHEST_ATTRIBUTE = 12
HIGHEST_RANK = 6
HIGHEST_FIGURE = 1000
LAST_BOUT = 4

_SPANS = [
    ([*ATTRIBUTES, *[FAVOURED + name for name in ATTRIBUTES]], 1, HIGHEST_ATTRIBUTE),
    (["valour", "wisdom"], 1, HIGHEST_RANK),
    ([*SKILLS, "armour"], 0, HIGHEST_RANK),
    (["helm", "shield"], 0, HIGHEST_FIGURE),
    (["fatigue", "shadow", "advancement"], 0, limits.NUMBER),
]
RANGES = {name: (low, high) for names, low, high in _SPANS for name in names}
"""The plain numbers that authors may set."""
GAUGES = ["endurance", "hope"]
MARKS = ["wounded", "treated", "daunted", "disarmed"]
TALLIES = ["travel_fatigue", "permanent_shadow", "bouts"]


def alive(hero: Hero) -> bool:
    """Neither dead nor lost to madness."""
    return hero.numbers["dead"] == 0 and hero.numbers["bouts"] < LAST_BOUT


def conscious(hero: Hero) -> bool:
    return hero.numbers["endurance"] > 0 and alive(hero)


def wounded(hero: Hero) -> bool:
    return hero.numbers["wounded"] > 0


def dying(hero: Hero) -> bool:
    return alive(hero) and wounded(hero) and hero.numbers["endurance"] == 0


def weary(hero: Hero) -> bool:
    return hero.numbers["fatigue"] > hero.numbers["endurance"]


def miserable(hero: Hero) -> bool:
    return hero.numbers["shadow"] > hero.numbers["hope"]


def may_hope(hero: Hero) -> bool:
    return hero.numbers["hope"] > 0 and hero.numbers["daunted"] == 0


def parry(hero: Hero) -> int:
    return hero.numbers[WITS] + hero.numbers["shield"]


def has_trait(hero: Hero, trait: str) -> bool:
    return trait in hero.lists["traits"]


def attribute_value(hero: Hero, attribute: str, favoured: bool) -> int:
    basic = hero.numbers[attribute]
    return max(basic, hero.numbers[FAVOURED + attribute]) if favoured else basic


def lose_endurance(hero: Hero, amount: int) -> int:
    lost = min(amount, hero.numbers["endurance"])
    hero.numbers["endurance"] -= lost
    return lost


def regain_endurance(hero: Hero, amount: int) -> int:
    gained = min(amount, hero.numbers[MAX_ENDURANCE] - hero.numbers["endurance"]) if alive(hero) else 0
    hero.numbers["endurance"] += gained
    return gained


def follow_heart(hero: Hero, change: int) -> None:
    """Endurance that was given as `heart + N` moves with it, but neither fells the hero nor wakes one."""
    if hero.traits.get("endurance") == HEART:
        numbers = hero.numbers
        numbers[MAX_ENDURANCE] = max(1, numbers[MAX_ENDURANCE] + change)
        if numbers["endurance"] > 0:
            numbers["endurance"] = max(1, numbers["endurance"] + change)


def increase(hero: Hero, name: str) -> None:
    hero.numbers[name] = min(hero.numbers[name] + 1, limits.NUMBER)


def conditions(hero: Hero) -> list[str]:
    if not alive(hero):
        return ["dead" if hero.numbers["dead"] > 0 else "mad"]
    if not conscious(hero):
        return ["dying" if wounded(hero) else "unconscious"]
    holding = {
        "wounded": wounded(hero) and hero.numbers["treated"] == 0,
        "treated": hero.numbers["treated"] > 0,
        "weary": weary(hero),
        "miserable": miserable(hero),
        "daunted": hero.numbers["daunted"] > 0,
        "disarmed": hero.numbers["disarmed"] > 0,
    }
    return [name for name, holds in holding.items() if holds]

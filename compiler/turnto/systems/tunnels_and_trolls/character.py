"""A hero's own figures: attributes, type, level, adds and talents."""

from turnto.core import limits
from turnto.core.events import Fact, Phrase, value_name
from turnto.core.slots import MAX
from turnto.core.state import Hero

MAX_CON = "CON" + MAX
MOST_PROTECTION = "protection" + MAX
ATTRIBUTES = ["STR", "CON", "DEX", "SPD", "IQ", "WIZ", "LK", "CHR"]
COMBAT_ATTRIBUTES = ["STR", "DEX", "LK", "SPD"]
TALENT = "talent:"

HUMAN = "human"
KINDREDS: dict[str, dict[str, tuple[int, int]]] = {
    HUMAN: {},
    "elf": {"CON": (2, 3), "DEX": (4, 3), "IQ": (3, 2), "WIZ": (3, 2), "CHR": (3, 2), "height_cm": (11, 10)},
    "dwarf": {"STR": (2, 1), "CON": (2, 1), "LK": (2, 3), "height_cm": (2, 3), "weight_kg": (2, 1)},
    "hobbit": {"STR": (1, 2), "CON": (2, 1), "DEX": (3, 2), "LK": (3, 2), "height_cm": (1, 2)},
}
"""The fraction by which each kindred multiplies a roll."""
HUMAN_BUILD = {"height_cm": 170, "weight_kg": 70}

WARRIOR = "warrior"
WIZARD = "wizard"
ROGUE = "rogue"
LEVEL_ATTRIBUTES = {
    WARRIOR: ["STR", "DEX", "LK", "SPD"],
    WIZARD: ["DEX", "IQ", "WIZ", "CHR"],
    ROGUE: ["DEX", "LK", "IQ", "WIZ"],
}

LIKE = "like"
"""For a type of a book's own: the trait that names the usual type whose abilities it has, if any."""
ADDS_BONUS = "adds:bonus"
LOWEST_ADDS = -36

POINTS_PER_LEVEL = 10
LAST_CURABLE_CON = -10


def new_hero(hero_id: str, name: str, kindred: str, hero_type: str, attributes: dict[str, int]) -> Hero:
    numbers = {"gold": 0, "xp": 0}
    for attribute in ATTRIBUTES:
        numbers[attribute] = attributes[attribute]
        numbers[attribute + MAX] = attributes[attribute]
    return Hero(hero_id, name, numbers, {"kindred": kindred, "type": hero_type}, {"spells": []})


def multiplied(multipliers: dict[str, tuple[int, int]], attribute: str, rolled: int) -> int:
    times, over = multipliers.get(attribute, (1, 1))
    return -(-rolled * times // over)


def build(hero: Hero, name: str) -> int:
    """Height or weight: what the book gives, or else the kindred's usual."""
    usual = multiplied(KINDREDS.get(hero.traits["kindred"], {}), name, HUMAN_BUILD[name])
    return hero.numbers.get(name, hero.numbers.get(f"kindred:{name}", usual))


def is_a(hero: Hero, hero_type: str) -> bool:
    return usual_type(hero) == hero_type


def usual_type(hero: Hero) -> str:
    return hero.traits.get(LIKE, hero.traits["type"])


def learns_spells(hero: Hero) -> bool:
    return usual_type(hero) in (WIZARD, ROGUE)


def level_attributes(hero: Hero) -> list[str]:
    return hero.lists.get("level") or LEVEL_ATTRIBUTES[hero.traits["type"]]


def level(hero: Hero) -> int:
    highest = max([hero.numbers[attribute + MAX] for attribute in level_attributes(hero)])
    return max(1, highest // POINTS_PER_LEVEL)


def combat_adds(hero: Hero) -> int:
    adds = hero.numbers.get(ADDS_BONUS, 0)
    for attribute in COMBAT_ATTRIBUTES:
        score = hero.numbers[attribute]
        if score > 12:
            adds += score - 12
        elif score < 9:
            adds -= 9 - score
    return max(adds, LOWEST_ADDS)


def conscious(hero: Hero) -> bool:
    return hero.numbers["CON"] > 0


def dead(hero: Hero) -> bool:
    return hero.numbers["CON"] < LAST_CURABLE_CON


def can_act(hero: Hero) -> bool:
    return conscious(hero) and hero.numbers["STR"] > 0


def wound(hero: Hero, amount: int) -> None:
    hero.numbers["CON"] = max(hero.numbers["CON"] - amount, -limits.NUMBER)


def restore(hero: Hero, attribute: str, amount: int) -> int:
    """Up to the permanent value. Gives what came back."""
    missing = hero.numbers[attribute + MAX] - hero.numbers[attribute]
    gain = 0 if dead(hero) else max(0, min(amount, missing))
    hero.numbers[attribute] += gain
    return gain


def earn(hero: Hero, xp: int) -> None:
    hero.numbers["xp"] = min(hero.numbers["xp"] + xp, limits.NUMBER)


def talents(hero: Hero) -> list[str]:
    return [key.removeprefix(TALENT) for key in hero.traits if key.startswith(TALENT)]


def has_talent(hero: Hero, talent: str) -> bool:
    return TALENT + talent in hero.traits


def gain_talent(hero: Hero, talent: str, base: str, bonus: int) -> None:
    hero.traits[TALENT + talent] = base
    hero.numbers[TALENT + talent] = bonus


def talent_score(hero: Hero, talent: str) -> int:
    return hero.numbers[hero.traits[TALENT + talent]] + hero.numbers[TALENT + talent]


def talent_name(talent: str) -> str:
    """Made from the id, since a talent may come with its hero from another book."""
    return talent[:1].upper() + talent[1:].replace("-", " ")


def scores(hero: Hero) -> list[Fact]:
    return [Phrase("score", {"name": value_name(name), "score": hero.numbers[name]}) for name in ATTRIBUTES]


def describe(hero: Hero) -> Phrase:
    return Phrase(
        "hero.summary",
        {
            "kindred": hero.traits.get("kindred:name") or Phrase(f"kindred.{hero.traits['kindred']}"),
            "type": hero.traits.get("type:name") or Phrase(f"type.{hero.traits['type']}"),
            "level": level(hero),
        },
    )

"""Weapons. A hero's own are written into the hero, so that they travel from book to book."""

from dataclasses import dataclass, replace

from turnto.core.events import Fact, Phrase
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.systems.one_ring.dice import HIGHEST_PLAIN_FEAT

RUNE_ONLY = 12
WIELD = "wield:"


@dataclass(frozen=True, slots=True)
class Weapon:
    id: str
    name: str
    """Empty for bare hands, teeth or claws."""
    rank: int
    damage: int
    edge: int
    injury: int
    """0 for what cannot wound."""
    ranged: bool
    favoured: bool


Finds = dict[str, Weapon]
"""The author's weapons, by item. The `id` of each is that of the hero's weapon whose place it takes."""


def hand_to(hero: Hero, weapon: Weapon) -> None:
    hero.lists["weapons"].append(weapon.id)
    hero.traits[f"weapon:{weapon.id}"] = weapon.name
    figures = {"rank": weapon.rank, "damage": weapon.damage, "edge": weapon.edge, "injury": weapon.injury}
    for name, figure in (figures | {"ranged": weapon.ranged, "favoured": weapon.favoured}).items():
        hero.numbers[f"{name}:{weapon.id}"] = int(figure)


def carried(table: Table, finds: Finds, hero: Hero) -> list[Weapon]:
    """The one in hand comes first of its kind."""
    return [_with_find(table, finds, hero, own(hero, weapon_id)) for weapon_id in hero.lists["weapons"]]


def first_of(weapons: list[Weapon], ranged: bool) -> Weapon | None:
    for weapon in weapons:
        if weapon.ranged == ranged:
            return weapon
    return None


def spare(weapons: list[Weapon]) -> list[Weapon]:
    return [weapon for weapon in weapons if first_of(weapons, weapon.ranged) is not weapon]


def wield(hero: Hero, weapon_id: str) -> None:
    hero.lists["weapons"].remove(weapon_id)
    hero.lists["weapons"].insert(0, weapon_id)


def bare_hands(weapons: list[Weapon]) -> Weapon:
    rank = max([weapon.rank for weapon in weapons if not weapon.ranged], default=0)
    return Weapon("", "", rank, 1, RUNE_ONLY, 0, False, False)


def figures_of(weapon: Weapon) -> Phrase:
    edge: Fact = weapon.edge if weapon.edge <= HIGHEST_PLAIN_FEAT else Phrase("weapon.rune-only")
    facts: dict[str, Fact] = {"damage": weapon.damage, "edge": edge, "injury": weapon.injury}
    return Phrase("weapon.figures.ranged" if weapon.ranged else "weapon.figures", facts)


def own(hero: Hero, weapon_id: str) -> Weapon:
    numbers = hero.numbers
    return Weapon(
        weapon_id,
        hero.traits[f"weapon:{weapon_id}"],
        numbers[f"rank:{weapon_id}"],
        numbers[f"damage:{weapon_id}"],
        numbers[f"edge:{weapon_id}"],
        numbers[f"injury:{weapon_id}"],
        numbers[f"ranged:{weapon_id}"] > 0,
        numbers[f"favoured:{weapon_id}"] > 0,
    )


def _with_find(table: Table, finds: Finds, hero: Hero, usual: Weapon) -> Weapon:
    """What the pack holds is dealt out in party order, the hardest hitting first."""
    held = [(item, find) for item, find in finds.items() if find.id == usual.id and table.count(item) > 0]
    users = [other.id for other in table.state.party if usual.id in other.lists["weapons"]] if held else []
    if hero.id not in users:
        return usual
    ahead = users.index(hero.id)
    for item, find in sorted(held, key=lambda entry: -entry[1].damage):
        ahead -= table.count(item)
        if ahead < 0:
            name = table.story.items[item].name
            return replace(usual, name=name, damage=find.damage, edge=find.edge, injury=find.injury)
    return usual

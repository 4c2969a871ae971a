"""The game's own weapons, armour, sundries and spells."""

from dataclasses import dataclass, replace
from typing import Any

from turnto.systems.tunnels_and_trolls.catalogue import Amount, Gear, Spell


@dataclass(frozen=True)
class Ware:
    id: str
    price: int
    weight: int
    gear: Gear | None = None
    bundle: int = 1


def _weapon(
    item: str, damage: tuple[int, int], needs: tuple[int, int], price: int, weight: int, **more: Any
) -> Ware:
    """`damage` is dice and adds, `needs` is STR and DEX, and `more` holds further fields of `Gear`."""
    gear = Gear(item, *damage, strength=needs[0], dexterity=needs[1], hands=1)
    return Ware(item, price, weight, replace(gear, **more))


def _armour(gear: Gear, price: int, weight: int) -> Ware:
    return Ware(gear.id, price, weight, gear)


WEAPONS = [
    _weapon("greatsword", (6, 0), (21, 18), 240, 170, hands=2, edged=True),
    _weapon("broadsword", (3, 4), (15, 10), 140, 120, edged=True),
    _weapon("short-sword", (3, 0), (7, 3), 35, 30, edged=True),
    _weapon("falchion", (4, 4), (12, 13), 150, 110, edged=True),
    _weapon("scimitar", (4, 0), (10, 11), 120, 100, edged=True),
    _weapon("gladius", (3, 2), (10, 7), 50, 70, edged=True),
    _weapon("double-axe", (6, 3), (21, 10), 140, 220, hands=2, edged=True),
    _weapon("heavy-mace", (5, 2), (17, 3), 120, 200, hands=2),
    _weapon("club", (3, 0), (5, 3), 15, 50),
    _weapon("quarterstaff", (2, 0), (10, 8), 10, 50, hands=2),
    _weapon("cudgel", (2, 0), (3, 2), 6, 50),
    _weapon("trident", (4, 3), (10, 10), 60, 75, reach=5),
    _weapon("javelin", (3, 1), (8, 8), 15, 30, reach=15),
    _weapon("sax", (2, 5), (7, 10), 30, 25, edged=True),
    _weapon("haladie", (2, 4), (2, 4), 25, 15, edged=True),
    _weapon("dirk", (2, 1), (1, 4), 18, 16, edged=True, reach=10, throwing_dexterity=10),
    _weapon("crossbow", (5, 0), (15, 10), 250, 180, hands=2, reach=90, ammunition="bolts"),
    _weapon("medium-longbow", (4, 3), (15, 15), 100, 60, hands=2, reach=130, ammunition="arrows"),
    _weapon("very-light-bow", (2, 0), (9, 15), 50, 30, hands=2, reach=55, ammunition="arrows"),
]
ARMOUR = [
    _armour(Gear("hauberk", protection=12, strength=12, body=True, head=True), 250, 360),
    _armour(Gear("boiled-leather", protection=7, strength=8, body=True, head=True), 170, 160),
    _armour(Gear("arming-doublet", protection=2, strength=2, body=True), 40, 75),
    _armour(Gear("iron-hat", protection=1, strength=2, head=True), 10, 25),
    _armour(Gear("target-shield", protection=4, strength=10, hands=1), 35, 300),
    _armour(Gear("madu", dice=1, adds=3, protection=1, strength=2, hands=1), 15, 20),
]
SUNDRIES = [
    Ware("arrows", 36, 40, bundle=20),
    Ware("bolts", 15, 50, bundle=20),
    Ware("torches", 1, 100, bundle=10),
    Ware("flint-and-steel", 1, 4),
    Ware("rope", 5, 100),
    Ware("soft-boots", 1, 15),
]
SHELVES = {"weapons": WEAPONS, "armour": ARMOUR, "sundries": SUNDRIES}
WARES = {ware.id: ware for shelf in SHELVES.values() for ware in shelf}

SPELLS = {
    spell.id: spell
    for spell in [
        Spell("take-that", 6, reach=30),
        Spell("hold-still", 4, reach=15),
        Spell("vorpal-blade", 5, reach=3),
        Spell("go-away", 5, reach=15),
        Spell("raise-skeleton", 10, reach=3),
        Spell("call-flame", 7, damage=Amount(1)),
        Spell("call-water", 8, damage=Amount(1)),
        Spell("detect-magic", 1, reach=3, reach_by_level=True),
        Spell("knock-knock", 3),
        Spell("lock-tight", 3),
        Spell("who-goes-there", 5, reach=6, reach_by_level=True),
        Spell("reveal-invisible", 4, reach=15),
        Spell("will-o-wisp", 2),
        Spell("grow-beard", 4, reach=6),
    ]
}

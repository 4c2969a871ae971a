"""Tunnels & Trolls as the machine sees it."""

from dataclasses import dataclass

from turnto.core import limits
from turnto.core.assignment import SPELL
from turnto.core.events import Value
from turnto.core.requests import Option, Step
from turnto.core.slots import MAX, PRICE
from turnto.core.state import Hero, copy_hero
from turnto.core.table import Table
from turnto.core.views import Sheet
from turnto.systems.tunnels_and_trolls import advancement, character, equipment, kinds, magic, sheet_actions
from turnto.systems.tunnels_and_trolls.catalogue import Catalogue
from turnto.systems.tunnels_and_trolls.character import ATTRIBUTES
from turnto.systems.tunnels_and_trolls.loadouts import most_protection, protection_from
from turnto.systems.tunnels_and_trolls.sheet import sheet_of


@dataclass(frozen=True, slots=True)
class TunnelsAndTrolls:
    catalogue: Catalogue

    def recruit(self, hero_id: str) -> Hero:
        return copy_hero(self.catalogue.heroes[hero_id])

    def value(self, table: Table, hero: Hero, name: str) -> Value:
        if name in hero.numbers:
            return hero.numbers[name]
        if name in hero.traits:
            return hero.traits[name]
        if name in character.HUMAN_BUILD:
            return character.build(hero, name)
        if name.startswith(SPELL) and name.removeprefix(SPELL) in self.catalogue.gifts:
            return character.has_talent(hero, name.removeprefix(SPELL))
        if name.startswith(SPELL):
            return magic.knows(hero, name.removeprefix(SPELL))
        if name.startswith(PRICE):
            return magic.tuition(hero, self.catalogue.spells[name.removeprefix(PRICE)])
        match name:
            case "level":
                return character.level(hero)
            case "adds":
                return min(character.combat_adds(hero), limits.NUMBER)
            case character.ADDS_BONUS:
                return 0
            case "protection":
                return min(protection_from(hero, equipment.in_use(table, hero)), limits.NUMBER)
            case character.MOST_PROTECTION:
                return min(most_protection(hero, equipment.within_reach(table, hero)), limits.NUMBER)
            case _:
                return equipment.room(table)

    def set_value(self, table: Table, hero: Hero, name: str, value: Value) -> None:
        known = name.removeprefix(SPELL)
        if name.startswith(SPELL) and known in self.catalogue.gifts:
            advancement.set_gift(hero, known, self.catalogue.gifts[known], bool(value))
        elif name.startswith(SPELL):
            magic.set_known(hero, known, bool(value))
        elif name == "kindred":
            kinds.set_kindred(self.catalogue, hero, str(value))
        else:
            hero.numbers[name] = int(value)

    def damage(self, table: Table, hero: Hero, amount: int, armoured: bool) -> int:
        protection = protection_from(hero, equipment.in_use(table, hero)) if armoured else 0
        lost = max(0, amount - protection)
        character.wound(hero, lost)
        return lost

    def heal(self, table: Table, hero: Hero, amount: int) -> int:
        return character.restore(hero, "CON", amount)

    def standing(self, hero: Hero) -> bool:
        return character.conscious(hero)

    def revive(self, table: Table, hero: Hero) -> None:
        hero.numbers["CON"] = 1

    def between_adventures(self, hero: Hero) -> None:
        """Every loss is made good, and every passing gain fades."""
        for attribute in ATTRIBUTES:
            hero.numbers[attribute] = hero.numbers[attribute + MAX]

    def sheet(self, table: Table, hero: Hero) -> Sheet:
        return sheet_of(table, hero)

    def actions(self, table: Table) -> list[Option]:
        return sheet_actions.actions(table)

    def act(self, table: Table, key: str) -> Step[None]:
        return sheet_actions.act(table, key)

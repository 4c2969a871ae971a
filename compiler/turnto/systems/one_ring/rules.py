"""The One Ring as the machine sees it."""

from dataclasses import dataclass

from turnto.core.events import Value
from turnto.core.requests import Option, Step
from turnto.core.state import Hero, copy_hero
from turnto.core.table import Table
from turnto.core.views import Sheet
from turnto.systems.one_ring import advancement, character, recovery, renown
from turnto.systems.one_ring.character import BODY, HEART, LAST_BOUT, MARKS, RANGES
from turnto.systems.one_ring.renown import EXPERIENCE, PRESTIGE, Renown
from turnto.systems.one_ring.sheet import sheet_of
from turnto.systems.one_ring.weapons import Finds

TRAIT = "trait_"
CONDITIONS = {
    "weary": character.weary,
    "miserable": character.miserable,
    "conscious": character.conscious,
    "dying": character.dying,
    "alive": character.alive,
}


def trait_value(trait: str) -> str:
    return TRAIT + trait.replace("-", "_")


@dataclass(frozen=True, slots=True)
class OneRing:
    heroes: dict[str, Hero]
    finds: Finds
    renown: Renown

    def recruit(self, hero_id: str) -> Hero:
        return copy_hero(self.heroes[hero_id])

    def value(self, table: Table, hero: Hero, name: str) -> Value:
        if name in MARKS:
            return hero.numbers[name] > 0
        if name in CONDITIONS:
            return CONDITIONS[name](hero)
        if name.startswith(TRAIT):
            return any(trait_value(trait) == name for trait in hero.lists["traits"])
        if name == "parry":
            return character.parry(hero)
        if name == PRESTIGE:
            return renown.prestige(hero)
        if name == EXPERIENCE:
            return hero.numbers.get(EXPERIENCE, 0)
        for gift in self.renown.gifts:
            if gift.value == name:
                return gift.key in renown.held(hero)
        return hero.numbers[BODY if name == "damage_bonus" else name]

    def set_value(self, table: Table, hero: Hero, name: str, value: Value) -> None:
        numbers = hero.numbers
        if name == HEART:
            character.follow_heart(hero, int(value) - numbers[HEART])
        numbers[name] = int(bool(value) if name in MARKS else value)
        if name in MARKS:
            numbers["treated"] = 0 if name == "wounded" else min(numbers["treated"], numbers["wounded"])
        elif name in RANGES:
            numbers["shadow"] = max(numbers["shadow"], numbers["permanent_shadow"])
            numbers["travel_fatigue"] = min(numbers["travel_fatigue"], numbers["fatigue"])

    def damage(self, table: Table, hero: Hero, amount: int, armoured: bool) -> int:
        return character.lose_endurance(hero, max(0, amount - hero.numbers["armour"]) if armoured else amount)

    def heal(self, table: Table, hero: Hero, amount: int) -> int:
        return character.regain_endurance(hero, amount)

    def standing(self, hero: Hero) -> bool:
        return character.conscious(hero)

    def revive(self, table: Table, hero: Hero) -> None:
        """The dead and the mad stay so. But the author says that play goes on, so the last hero is spared."""
        numbers = hero.numbers
        if not any(character.alive(other) for other in table.state.party) and numbers["dead"] == 0:
            numbers["bouts"] = LAST_BOUT - 1
        if character.alive(hero):
            numbers[character.MAX_ENDURANCE] = max(1, numbers[character.MAX_ENDURANCE])
            numbers["endurance"] = 1

    def between_adventures(self, hero: Hero) -> None:
        recovery.end_adventure(hero)
        hero.numbers["disarmed"] = 0

    def sheet(self, table: Table, hero: Hero) -> Sheet:
        return sheet_of(table, self.finds, hero)

    def actions(self, table: Table) -> list[Option]:
        return advancement.options(table)

    def act(self, table: Table, key: str) -> Step[None]:
        yield from []
        advancement.act(table, key)

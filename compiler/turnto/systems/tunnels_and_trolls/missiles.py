"""The one shot that a hero may take before the melee, when the fight opens at a distance."""

from dataclasses import dataclass, field

from turnto.core.encounter import UNARMED
from turnto.core.events import Phrase
from turnto.core.requests import Option, Step
from turnto.core.rules import AGAIN, SUCCESS
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.systems.tunnels_and_trolls import character
from turnto.systems.tunnels_and_trolls.catalogue import Gear, catalogue_of
from turnto.systems.tunnels_and_trolls.combatants import Battle
from turnto.systems.tunnels_and_trolls.equipment import within_reach
from turnto.systems.tunnels_and_trolls.loadouts import attack_with, dice_phrase, usable
from turnto.systems.tunnels_and_trolls.melee import strike
from turnto.systems.tunnels_and_trolls.saving_rolls import Attempt, attempt

SHOOT = "shoot:"


def level_to_hit(metres: int) -> int:
    if metres < 5:
        return 1
    if metres <= 10:
        return 2
    return 3 if metres <= 50 else 4


@dataclass(slots=True)
class Shot:
    weapon: str
    aim: Attempt
    hits: bool = False


@dataclass(slots=True)
class Approach:
    metres: int
    """0 once the melee has begun."""
    shooters: list[str] = field(default_factory=list)
    bows_drawn: list[str] = field(default_factory=list)
    thrown: list[str] = field(default_factory=list)
    shot: Shot | None = None

    def weapons_for(self, table: Table, battle: Battle, hero: Hero) -> list[Gear]:
        is_free = hero.id not in self.shooters and character.can_act(hero)
        if self.metres <= 0 or not is_free or UNARMED in battle.encounter.flags:
            return []
        at_hand = {piece.id: piece for piece in within_reach(table, hero)}
        return [piece for piece in at_hand.values() if self._can_loose(table, hero, piece)]

    def option(self, table: Table, hero: Hero, weapon: Gear) -> Option:
        attack = attack_with(hero, [weapon])
        name = table.story.items[weapon.id].name
        label = Phrase("shot.shoot" if weapon.ammunition else "shot.throw", {"weapon": name})
        hint = Phrase(
            "shot.hint", {"level": level_to_hit(self.metres), "dice": dice_phrase(attack.dice, attack.adds)}
        )
        return Option(SHOOT + weapon.id, label, hint=hint)

    def loose(self, table: Table, battle: Battle, hero: Hero, weapon_id: str) -> None:
        weapon = catalogue_of(table).gear[weapon_id]
        table.give(weapon.ammunition or weapon_id, -1)
        (self.bows_drawn if weapon.ammunition else self.thrown).append(weapon_id)
        self.shooters.append(hero.id)
        self.shot = Shot(weapon_id, attempt(hero, ["DEX"], [], level_to_hit(self.metres)))
        table.tell(
            "shot.loosed",
            {
                "hero": hero.name,
                "weapon": table.story.items[weapon_id].name,
                "name": battle.target().name,
                "metres": self.metres,
            },
            tone="heading",
        )

    def follow(self, table: Table, battle: Battle, shot: Shot) -> Step[None]:
        """One step of its flight: a throw of the saving roll, or the damage."""
        if shot.hits:
            hero = table.hero(shot.aim.hero)
            attack = battle.attack_of(table, hero, [catalogue_of(table).gear[shot.weapon]])
            effort = yield from strike(table, hero.name, attack.dice, attack.adds)
            battle.harm_foe(table, battle.target(), effort.total, effort.spite)
            self.shot = None
            return
        verdict = yield from shot.aim.throw(table)
        shot.hits = verdict == SUCCESS
        if verdict not in (SUCCESS, AGAIN):
            table.tell("shot.miss", tone="bad")
            self.shot = None

    def close(self) -> None:
        self.metres = 0
        self.shooters = []
        self.bows_drawn = []

    def gather_thrown(self, table: Table) -> None:
        for weapon in self.thrown:
            table.give(weapon, 1)
            table.tell("shot.recovered", {"weapon": table.story.items[weapon].name})

    def _can_loose(self, table: Table, hero: Hero, weapon: Gear) -> bool:
        return (
            weapon.reach >= self.metres
            and usable(hero, [weapon])
            and hero.numbers["DEX"] >= weapon.throwing_dexterity
            and table.count(weapon.ammunition or weapon.id) > 0
            and table.count(weapon.id) > self.bows_drawn.count(weapon.id)
        )

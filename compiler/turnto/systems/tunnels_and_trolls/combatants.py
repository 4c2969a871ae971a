"""Monsters and allies in a fight, and the fight as it stands."""

from dataclasses import dataclass, field, replace

from turnto.core import limits
from turnto.core.encounter import IN_TURN, NO_ARMOUR, Encounter, Recruit
from turnto.core.events import Fact, Phrase, value_name
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.systems.tunnels_and_trolls import character
from turnto.systems.tunnels_and_trolls.catalogue import Gear, Profile, catalogue_of
from turnto.systems.tunnels_and_trolls.equipment import in_use
from turnto.systems.tunnels_and_trolls.loadouts import Attack, attack_with, protection_from

HARD_GROUND = "hard ground"
IN_GROUPS = "in groups"

HELD = "held"
AWAY = "away"


def rated(rating: int, protection: int) -> Profile:
    rating = max(0, rating)
    return Profile(rating, min(rating // 10 + 1, limits.DICE), protection, rating)


@dataclass(slots=True)
class Creature:
    name: Fact = field(compare=False)
    profile: Profile
    health: int
    spellbound: str = ""
    """`HELD` or `AWAY`, until the round ends."""
    rounds_left: int | None = None
    """For one who was conjured."""
    turned_on: str | None = None
    """The hero who has failed to send it away, until the round ends."""

    def adds(self) -> int:
        return self.profile.adds_at(self.health)


def creature_from(table: Table, recruit: Recruit) -> Creature:
    profile = catalogue_of(table).monsters.get(recruit.monster, rated(0, 0))
    if "mr" in recruit.stats:
        stronger = rated(recruit.stats["mr"], profile.protection)
        profile = replace(stronger, immune=profile.immune, reflects=profile.reflects)
    if "armour" in recruit.stats:
        profile = replace(profile, protection=max(0, recruit.stats["armour"]))
    return Creature(recruit.name, profile, profile.health)


@dataclass(slots=True)
class Round:
    """What has happened so far in this one."""

    casters: list[str] = field(default_factory=list)
    vorpal: list[str] = field(default_factory=list)
    """The heroes whose blades are enchanted."""
    provoker: str | None = None
    """The hero who takes the foes' spite."""
    held: list[str] = field(default_factory=list)
    """The heroes whom a spell of their own keeps from striking."""
    striker: int = 0
    struck: int = 0
    doubles: bool = False
    sixes: int = 0
    """These four are for `end_round`."""


@dataclass(slots=True)
class Battle:
    encounter: Encounter = field(compare=False)
    foes: list[Creature]
    allies: list[Creature]
    chosen: int = 0
    round: Round = field(default_factory=Round)

    def standing_foes(self) -> list[Creature]:
        return [foe for foe in self.foes if foe.health > 0]

    def engaged_foes(self) -> list[Creature]:
        present = [foe for foe in self.foes if foe.health > 0 and foe.spellbound != AWAY]
        return present[:1] if IN_TURN in self.encounter.flags else present

    def target(self) -> Creature:
        """The foe who takes the heroes' spells, missiles and spite. Someone must be engaged."""
        engaged = self.engaged_foes()
        chosen = self.foes[self.chosen]
        return chosen if any(foe is chosen for foe in engaged) else engaged[0]

    def gear_of(self, table: Table, hero: Hero) -> list[Gear]:
        return in_use(table, hero, self.encounter.flags, hero.id in self.round.casters)

    def attack_of(self, table: Table, hero: Hero, gear: list[Gear]) -> Attack:
        attack = attack_with(hero, gear)
        return Attack(attack.dice, attack.adds + self.encounter.number(table, "attack"))

    def protection_of(self, hero: Hero, gear: list[Gear]) -> int:
        return 0 if NO_ARMOUR in self.encounter.flags else protection_from(hero, gear)

    def harm_foe(self, table: Table, foe: Creature, blow: int, spite: int) -> None:
        wound = Wound(blow, foe.profile.protection, spite)
        if wound.lost() > 0 and (not self.round.struck or foe is self.foes[self.chosen]):
            self.round.struck = self.number_of(foe)
        harm_for_experience(table, foe, wound)

    def harm_hero(self, table: Table, hero: Hero, wound: "Wound", by: Creature) -> None:
        character.wound(hero, wound.lost())
        wound.tell(table, hero.name, value_name("CON"), hero.numbers["CON"], "bad")
        if wound.lost() > 0:
            self.round.striker = self.round.striker or self.number_of(by)

    def number_of(self, foe: Creature) -> int:
        return next(index + 1 for index, other in enumerate(self.foes) if other is foe)


@dataclass(frozen=True, slots=True)
class Wound:
    """Protection counts against the blow, and never against the spite."""

    blow: int
    protection: int = 0
    spite: int = 0

    def lost(self) -> int:
        return max(0, self.blow - self.protection) + self.spite

    def tell(self, table: Table, name: Fact, gauge: Phrase, left: int, tone: str) -> None:
        stopped = min(self.blow, self.protection)
        terms = [(".blow", self.blow), (".armour", stopped), (".spite", self.spite)]
        shown = "".join([term for term, amount in terms if amount > 0])
        if not shown:
            return
        lost = self.lost()
        working = Phrase(
            "wound" + shown, {"lost": lost, "blow": self.blow, "stopped": stopped, "spite": self.spite}
        )
        key = "fight.unhurt" if lost == 0 else "fight.wound" if left > 0 else "fight.falls"
        facts: dict[str, Fact] = {
            "name": name,
            "sum": working,
            "gauge": gauge,
            "left": left,
            "stopped": stopped,
        }
        table.tell(key, facts, tone=tone if lost > 0 else "")


def harm(table: Table, creature: Creature, wound: Wound, tone: str) -> None:
    creature.health = max(0, creature.health - wound.lost())
    wound.tell(table, creature.name, creature.profile.gauge(), creature.health, tone)


def harm_for_experience(table: Table, foe: Creature, wound: Wound) -> None:
    harm(table, foe, wound, "good")
    if foe.health <= 0:
        for hero in table.standing():
            character.earn(hero, foe.profile.xp)
            table.tell("xp.gain", {"hero": hero.name, "xp": foe.profile.xp})

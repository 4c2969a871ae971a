"""Weapons, skills and enemies, as play reads them."""

from dataclasses import dataclass

from turnto.core.events import Fact, Phrase

HYMNS = ["yellow", "blue", "green", "red"]

MELEE = "melee"
DIRECT = "direct"
LOBBED = "lobbed"
KINDS = [MELEE, DIRECT, LOBBED]

AT_FOE = "foe"
AT_ALLY = "ally"
AT_SELF = "self"
AT_ZONE = "zone"
TARGETS = [AT_FOE, AT_ALLY, AT_SELF, AT_ZONE]

MIGHTIEST = 5
HIGHEST_POTENTIAL = 10


@dataclass(frozen=True, slots=True)
class Weapon:
    id: str
    name: str | Phrase
    kind: str
    range: int
    damage: int
    secondary: bool = False

    def described(self) -> Phrase:
        return Phrase(
            "weapon.described",
            {"kind": Phrase(f"weapon.{self.kind}"), "range": self.range, "damage": self.damage},
        )


FISTS = Weapon("fists", Phrase("weapon.fists"), MELEE, 1, 1)


@dataclass(frozen=True, slots=True)
class Skill:
    id: str
    name: str
    hymn: str
    level: int
    cost: int
    range: int
    target: str
    damage: int
    heal: int
    prone: bool

    def is_a_cure(self, for_oneself: bool) -> bool:
        serves = self.target == AT_ALLY or (for_oneself and self.target == AT_SELF)
        return serves and self.heal > 0 and self.damage == 0

    def effects(self, hp_missing: int | None = None) -> list[Fact]:
        """Given what its patient lacks, they say what it will really heal."""
        effects: list[Fact] = []
        if self.damage > 0:
            effects.append(Phrase("skill.damage", {"amount": self.damage}))
        if self.heal > 0:
            amount = self.heal if hp_missing is None else min(self.heal, hp_missing)
            effects.append(Phrase("skill.heal", {"amount": amount}))
        if self.prone:
            effects.append(Phrase("skill.prone"))
        return effects


@dataclass(frozen=True, slots=True)
class Gear:
    """An item of the pack that counts in a fight."""

    item: str
    bearer: str
    weapon: Weapon | None
    armour: int


@dataclass(frozen=True, slots=True)
class Beast:
    figures: dict[str, int]
    """By the names that a directive gives them."""
    parries: bool
    weapon: Weapon

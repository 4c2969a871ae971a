"""Hymn checks: coloured dice, and `@save`."""

from dataclasses import dataclass

from turnto.core.events import Die, Fact, Phrase, value_name
from turnto.core.requests import Ask, Option, Step, roll
from turnto.core.rules import FAILURE, SUCCESS
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.systems.horizon import heroes

WHITE = "white"
BLANK = "blank"
FACES = ["red", "yellow", "green", "blue", WHITE, BLANK]
BASE_DICE = 3
CERTAIN = 1_000_000


def dice_for(hero: Hero, level: int) -> int:
    return BASE_DICE + level - heroes.weariness(hero).dice


def count_of(colour: str, faces: list[int]) -> int:
    return faces.count(FACES.index(colour) + 1)


def whites_for(hero: Hero, whites: int) -> int:
    """Those that still count, for a hero short of sleep."""
    return max(0, whites - heroes.weariness(hero).whites_ignored)


def coloured(faces: list[int]) -> list[Die]:
    colours = [FACES[face - 1] for face in faces]
    return [
        Die(6, face, "void" if colour == BLANK else colour, Phrase(f"face.{colour}"))
        for face, colour in zip(faces, colours, strict=True)
    ]


def chance_of(hero: Hero, hymn: str, needed: int) -> int:
    """As a percentage. Failures are few enough to list: so many of the colour, and so many whites."""
    failures = {(0, 0): CERTAIN}
    whites_spent = heroes.weariness(hero).whites_ignored + needed
    for _ in range(dice_for(hero, heroes.level(hero, hymn))):
        after: dict[tuple[int, int], int] = {}
        for (own, whites), share in failures.items():
            for result, faces in [
                ((own, whites), 4),
                ((own + 1, whites), 1),
                ((own, min(whites + 1, whites_spent)), 1),
            ]:
                if result[0] + whites_for(hero, result[1]) < needed:
                    after[result] = after.get(result, 0) + share * faces // 6
        failures = after
    return (100 * (CERTAIN - sum(failures.values())) + CERTAIN // 2) // CERTAIN


@dataclass(frozen=True, slots=True)
class Check:
    hymn: str
    needed: int
    hero: str

    def begin(self, table: Table) -> "Check":
        return self

    def ask(self, table: Table) -> Ask:
        hero = table.actor(self.hero)
        hint = Phrase("hint.chance", {"chance": chance_of(hero, self.hymn, self.needed)})
        return Ask([Option("roll", Phrase("option.check", self._facts(hero)), hint=hint)], "roll")

    def step(self, table: Table, key: str) -> Step[str]:
        hero = table.actor(self.hero)
        count = dice_for(hero, heroes.level(hero, self.hymn))
        faces = yield from roll(count, 6, lambda face: (count_of(self.hymn, [face]), count_of(WHITE, [face])))
        scored = count_of(self.hymn, faces) + whites_for(hero, count_of(WHITE, faces))
        outcome = SUCCESS if scored >= self.needed else FAILURE
        table.record_roll(scored, scored - self.needed, outcome == SUCCESS)
        tone = "good" if outcome == SUCCESS else "bad"
        table.tell(f"check.{outcome}", self._facts(hero) | {"scored": scored}, coloured(faces), tone)
        return outcome

    def _facts(self, hero: Hero) -> dict[str, Fact]:
        count = dice_for(hero, heroes.level(hero, self.hymn))
        return {"name": hero.name, "hymn": value_name(self.hymn), "dice": count, "needed": self.needed}

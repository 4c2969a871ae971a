"""`@save` and `@rest`."""

from dataclasses import dataclass

from turnto.core.events import Fact, Phrase, as_dice
from turnto.core.expressions import Expr, clamp
from turnto.core.requests import Ask, Option, Step, roll
from turnto.core.rules import DONE, FAILURE, SUCCESS
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.systems.common.board.party import is_alive
from turnto.systems.d20_grid.heroes import (
    TRAINED,
    TRAINING_BONUS,
    modifier,
    start_a_new_day,
)


def chance_of(bonus: int, dc: int) -> int:
    """As a percentage."""
    return 5 * clamp(21 + bonus - dc, 0, 20)


@dataclass(frozen=True, slots=True)
class Check:
    name: Phrase
    ability: str
    skill: str
    """Empty for a plain ability check."""
    figure: Expr
    """The DC or, if `opposed`, the other side's bonus."""
    opposed: bool
    hero: str

    def begin(self, table: Table) -> "Check":
        return self

    def ask(self, table: Table) -> Ask:
        hero = table.actor(self.hero)
        bonus, figure = self._bonus(hero), table.number(self.figure)
        chance = chance_of(bonus, figure)
        if self.opposed:
            chance = sum(chance_of(bonus, figure + face + 1) for face in range(1, 21)) // 20
        facts: dict[str, Fact] = {"name": hero.name, "skill": self.name, "bonus": bonus, "figure": figure}
        label = Phrase("option.opposed" if self.opposed else "option.check", facts)
        return Ask([Option("roll", label, hint=Phrase("hint.chance", {"chance": chance}))], "roll")

    def step(self, table: Table, key: str) -> Step[str]:
        hero = table.actor(self.hero)
        bonus, needed = self._bonus(hero), table.number(self.figure)
        faces = yield from roll(1, 20)
        if self.opposed:
            rival = yield from roll(1, 20)
            table.tell(
                "check.rival",
                {"roll": rival[0], "bonus": needed, "total": rival[0] + needed},
                as_dice(20, rival),
            )
            needed += rival[0] + 1
        total = faces[0] + bonus
        outcome = SUCCESS if total >= needed else FAILURE
        table.record_roll(faces[0], total - needed, outcome == SUCCESS)
        facts: dict[str, Fact] = {
            "name": hero.name,
            "skill": self.name,
            "roll": faces[0],
            "bonus": bonus,
            "total": total,
            "needed": needed,
        }
        table.tell(f"check.{outcome}", facts, as_dice(20, faces), "good" if outcome == SUCCESS else "bad")
        return outcome

    def _bonus(self, hero: Hero) -> int:
        if self.skill not in hero.lists.get(TRAINED, []):
            return modifier(hero, self.ability)
        return modifier(hero, hero.traits.get(f"{TRAINED}.{self.skill}", self.ability)) + TRAINING_BONUS


@dataclass(frozen=True, slots=True)
class LongRest:
    def begin(self, table: Table) -> "LongRest":
        return self

    def ask(self, table: Table) -> None:
        return None

    def step(self, table: Table, key: str) -> Step[str]:
        for hero in table.state.party:
            if is_alive(hero):
                start_a_new_day(hero)
        table.tell("rest.long", tone="good")
        yield from []
        return DONE

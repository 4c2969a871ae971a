"""A hero's three scores, and rolling them."""

from dataclasses import dataclass

from turnto.core.events import Phrase, Value, as_dice, value_name
from turnto.core.expressions import clamp
from turnto.core.requests import Ask, Option, Step, roll
from turnto.core.rules import DONE
from turnto.core.slots import MAX
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.core.views import Row, Sheet
from turnto.systems.common.hero_names import typed_name
from turnto.systems.skill_stamina.scores import ROLLS, STAMINA


def new_hero(hero_id: str, name: str, scores: dict[str, int]) -> Hero:
    return Hero(hero_id, name, scores | {score + MAX: start for score, start in scores.items()}, {}, {})


def shift(hero: Hero, score: str, change: int) -> int:
    """No score goes below 0 or above its start. Gives how far it moved."""
    before = hero.numbers[score]
    after = hero.numbers[score] = clamp(before + change, 0, hero.numbers[score + MAX])
    return abs(after - before)


def score_row(hero: Hero, score: str) -> Row:
    return Row(value_name(score), hero.numbers[score], hero.numbers[score + MAX])


@dataclass(frozen=True)
class SkillStamina:
    heroes: dict[str, Hero]

    def recruit(self, hero_id: str) -> Hero:
        return Hero(hero_id, self.heroes[hero_id].name, self.heroes[hero_id].numbers.copy())

    def value(self, table: Table, hero: Hero, name: str) -> Value:
        return hero.numbers[name]

    def set_value(self, table: Table, hero: Hero, name: str, value: Value) -> None:
        hero.numbers[name] = int(value)

    def damage(self, table: Table, hero: Hero, amount: int, armoured: bool) -> int:
        return shift(hero, STAMINA, -amount)

    def heal(self, table: Table, hero: Hero, amount: int) -> int:
        return shift(hero, STAMINA, amount)

    def standing(self, hero: Hero) -> bool:
        return hero.numbers[STAMINA] > 0

    def revive(self, table: Table, hero: Hero) -> None:
        shift(hero, STAMINA, 1)

    def between_adventures(self, hero: Hero) -> None:
        for score in ROLLS:
            hero.numbers[score] = hero.numbers[score + MAX]

    def sheet(self, table: Table, hero: Hero) -> Sheet:
        return Sheet(hero.name, "", [score_row(hero, score) for score in ROLLS], [])

    def actions(self, table: Table) -> list[Option]:
        return []

    def act(self, table: Table, key: str) -> Step[None]:
        yield from ()


@dataclass(frozen=True)
class Creation:
    name: str

    def begin(self, table: Table) -> "Creation":
        return self

    def ask(self, table: Table) -> Ask:
        nameless = Option("roll", Phrase("create.option", {"name": self.name}), hint=Phrase("create.dice"))
        return Ask([nameless], "roll", Phrase("create.question"), typed="text")

    def step(self, table: Table, key: str) -> Step[str]:
        scores: dict[str, int] = {}
        for score, (count, bonus) in ROLLS.items():
            faces = yield from roll(count, 6)
            scores[score] = sum(faces) + bonus
            table.tell(
                "create.rolled",
                {
                    "name": value_name(score),
                    "rolled": sum(faces),
                    "bonus": bonus,
                    "total": scores[score],
                },
                as_dice(6, faces),
            )
        table.state.party.append(new_hero("", typed_name(key) or self.name, scores))
        return DONE

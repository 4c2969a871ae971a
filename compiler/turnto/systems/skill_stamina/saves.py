"""Testing luck or skill: two dice, at or under the score."""

from dataclasses import dataclass

from turnto.core.events import Phrase, as_dice
from turnto.core.expressions import Expr
from turnto.core.requests import Ask, Option, Roll, Step, the_sum
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.systems.skill_stamina.hero import shift
from turnto.systems.skill_stamina.scores import LUCK

TWO_DICE = Roll(2, 6, the_sum)
FORMULA = "formula"
"""Stands for the score in a test that has none, whose modifier is then the whole target."""


def _target(hero: Hero, score: str, modifier: int) -> int:
    return hero.numbers.get(score, 0) + modifier


def put_to_test(table: Table, hero: Hero, score: str, modifier: int = 0) -> Step[int]:
    """Gives the modified score less the dice, which is negative on a failure."""
    faces: list[int] = yield TWO_DICE
    total, target = sum(faces), _target(hero, score, modifier)
    success = total <= target
    table.tell(
        f"test.{score}.{'success' if success else 'failure'}",
        {"total": total, "score": target},
        None if table.quiet else as_dice(6, faces),
        "good" if success else "bad",
    )
    if score == LUCK:
        shift(hero, LUCK, -1)
    return target - total


def ways_to_pass(hero: Hero, score: str, modifier: int = 0) -> int:
    """Out of 36."""
    return sum(6 - abs(total - 7) for total in range(2, min(_target(hero, score, modifier), 12) + 1))


def chance(hero: Hero, score: str, modifier: int = 0) -> Phrase:
    return Phrase(f"test.{score}.hint", {"percent": (ways_to_pass(hero, score, modifier) * 100 + 18) // 36})


@dataclass(frozen=True)
class Save:
    score: str
    by: str
    modifier: Expr

    def begin(self, table: Table) -> "Save":
        return self

    def ask(self, table: Table) -> Ask:
        hero = table.actor(self.by)
        hint = None if table.quiet else chance(hero, self.score, table.number(self.modifier))
        return Ask([Option("roll", Phrase(f"test.{self.score}"), hint=hint)], "roll", actor=hero.id)

    def step(self, table: Table, key: str) -> Step[str]:
        hero = table.actor(self.by)
        modifier = table.number(self.modifier)
        score = _target(hero, self.score, modifier)
        margin = yield from put_to_test(table, hero, self.score, modifier)
        table.record_roll(score - margin, margin, margin >= 0)
        return "success" if margin >= 0 else "failure"

"""Saving rolls: two dice whose doubles add and roll over, against 15 plus 5 a level."""

from dataclasses import dataclass, field

from turnto.core.events import Die, Fact, Phrase, value_name
from turnto.core.expressions import Expr, clamp
from turnto.core.requests import Ask, Option, Step, roll
from turnto.core.rules import AGAIN, FAILURE, SUCCESS
from turnto.core.state import FIRST_RELEASE, Hero
from turnto.core.table import Table
from turnto.systems.tunnels_and_trolls import advancement, character
from turnto.systems.tunnels_and_trolls.advancement import talent_option
from turnto.systems.tunnels_and_trolls.character import HUMAN, talent_name

FUMBLE = "fumble"
TAKE_UP = "take-up:"
RETRY = "retry"
NO_RETRY = "no-retry"

BASE_TARGET = 15
TARGET_PER_LEVEL = 5
HIGHEST_LEVEL = 1000
FUMBLED_ROLL = 3
LOWEST_ROLL = 4
"""That is no fumble: a 1 and a 3."""


@dataclass(slots=True)
class Attempt:
    """One saving roll, from its first throw to its verdict."""

    hero: str
    score: int
    level: int | None
    """None for an open test."""
    name: Fact = field(compare=False)
    may_retry: bool = False
    rolled: int = 0
    hesitates: bool = False
    """It has failed, and the second try is neither taken nor declined."""

    def throw(self, table: Table, key: str = RETRY) -> Step[str]:
        """Gives `AGAIN` until there is a verdict. `key` answers the offer of a second try."""
        if self.hesitates:
            if key == NO_RETRY:
                return self._close(table, table.hero(self.hero), FAILURE)
            table.tell("test.retry", {"hero": table.hero(self.hero).name})
            self.hesitates = False
            self.rolled = 0
            return AGAIN
        faces = yield from roll(2, 6, None)
        fumbled = self.rolled == 0 and sum(faces) == FUMBLED_ROLL
        self.rolled += sum(faces)
        if faces[0] == faces[1]:
            table.tell("test.doubles", {"rolled": self.rolled}, [Die(6, face, "good") for face in faces])
            return AGAIN
        hero = table.hero(self.hero)
        if fumbled:
            table.tell("test.fumble", {}, [Die(6, face, "bad") for face in faces], "bad")
            return self._close(table, hero, FUMBLE)
        passed = self.margin(hero) >= 0
        self._tell_sum(table, hero, faces, passed)
        if not passed and self.may_retry:
            self.may_retry = False
            self.hesitates = True
            return AGAIN
        return self._close(table, hero, SUCCESS if passed else FAILURE)

    def total(self, hero: Hero) -> int:
        return self.score + self.rolled + character.level(hero)

    def margin(self, hero: Hero) -> int:
        return self.total(hero) - BASE_TARGET - TARGET_PER_LEVEL * (1 if self.level is None else self.level)

    def reached(self, hero: Hero) -> int:
        return (self.total(hero) - BASE_TARGET) // TARGET_PER_LEVEL

    def second_try(self, hero: Hero) -> Ask:
        options = [
            Option(RETRY, Phrase("test.try-again"), hint=Phrase("test.try-again.hint")),
            Option(NO_RETRY, Phrase("test.give-up")),
        ]
        return Ask(options, RETRY, Phrase("test.may-retry", {"hero": hero.name}), hero.id)

    def _tell_sum(self, table: Table, hero: Hero, faces: list[int], passed: bool) -> None:
        facts: dict[str, Fact] = {
            "name": self.name,
            "score": self.score,
            "rolled": self.rolled,
            "level": character.level(hero),
            "total": self.total(hero),
            "target": self.total(hero) - self.margin(hero),
            "reached": self.reached(hero),
        }
        key = "test.failure" if not passed else "test.reached" if self.level is None else "test.success"
        table.tell(key, facts, [Die(6, face) for face in faces], "good" if passed else "bad")

    def _close(self, table: Table, hero: Hero, verdict: str) -> str:
        reached = min(self.reached(hero), HIGHEST_LEVEL) if verdict == SUCCESS else 1
        xp = self.rolled * (reached if self.level is None else self.level)
        character.earn(hero, xp)
        table.tell("xp.gain", {"hero": hero.name, "xp": xp})
        return verdict


def attempt(hero: Hero, attributes: list[str], talents: list[str], save_level: int | None) -> Attempt:
    """With the best of those attributes and talents."""
    scores: list[tuple[int, Fact]] = [(hero.numbers[name], value_name(name)) for name in attributes]
    for talent in talents:
        if character.has_talent(hero, talent):
            scores.append((character.talent_score(hero, talent), talent_name(talent)))
    score, name = max(scores or [(0, Phrase("test.formula"))], key=lambda entry: entry[0])
    return Attempt(hero.id, score, save_level, name, hero.traits["kindred"] == HUMAN)


@dataclass(frozen=True, slots=True)
class SavingRoll:
    attributes: list[str]
    talents: list[str]
    level: Expr | None
    degrees: dict[str, int]
    """An open test's outcomes, with the level that each asks for, the highest first."""
    hero: str
    modifier: Expr | None = None
    """With no attribute, it is the whole score."""

    def begin(self, table: Table) -> "Saving":
        return Saving(self)


@dataclass(slots=True)
class Saving:
    rule: SavingRoll = field(compare=False)
    under_way: Attempt | None = None

    def ask(self, table: Table) -> Ask | None:
        test = self.under_way
        if test is not None:
            asks = test.hesitates and table.state.revision != FIRST_RELEASE
            return test.second_try(table.hero(test.hero)) if asks else None
        hero = table.actor(self.rule.hero)
        coming = self._attempt(table)
        label = Phrase(
            "test.open" if coming.level is None else "test.option",
            {"name": coming.name, "level": coming.level or 0},
        )
        needed = -coming.margin(hero)
        hint = Phrase("test.needs" if needed > LOWEST_ROLL else "test.easy", {"needed": needed})
        talents = [talent_option(table, TAKE_UP, it, "rule") for it in self._talents_to_take(table, hero)]
        return Ask([Option("roll", label, hint=hint), *talents], "roll", actor=hero.id)

    def step(self, table: Table, key: str) -> Step[str]:
        if key.startswith(TAKE_UP):
            yield from advancement.take_up(table, table.actor(self.rule.hero), key.removeprefix(TAKE_UP))
            return AGAIN
        test = self.under_way or self._attempt(table)
        self.under_way = test
        verdict = yield from test.throw(table, key)
        if verdict == AGAIN:
            return AGAIN
        hero = table.hero(test.hero)
        table.record_roll(test.rolled, test.margin(hero), verdict == SUCCESS)
        if verdict == SUCCESS:
            for outcome, least in self.rule.degrees.items():
                if test.reached(hero) >= least:
                    return outcome
        return verdict

    def _attempt(self, table: Table) -> Attempt:
        rule = self.rule
        save_level = None if rule.level is None else clamp(table.number(rule.level), 0, HIGHEST_LEVEL)
        test = attempt(table.actor(rule.hero), rule.attributes, rule.talents, save_level)
        modifier = 0 if rule.modifier is None else table.number(rule.modifier)
        test.score += modifier
        if modifier != 0 and rule.attributes:
            test.name = Phrase("test.modified", {"name": test.name, "modifier": modifier})
        return test

    def _talents_to_take(self, table: Table, hero: Hero) -> list[str]:
        if not self.rule.talents:
            return []
        return [talent for talent in advancement.open_talents(table, hero) if talent in self.rule.talents]

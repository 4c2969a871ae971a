"""One roll, from the throw to the point of hope that may save it and the madness that may follow."""

from dataclasses import dataclass, field

from turnto.core.events import Fact, Phrase, value_name
from turnto.core.requests import Ask, Option, Step, roll
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.systems.one_ring import character, dice
from turnto.systems.one_ring.character import SKILLS

HOPE = "hope"
ACCEPT = "accept"
DEFAULT_TARGET = 14
DEGREES = ["success", "great", "extraordinary"]


@dataclass(slots=True)
class Trial:
    who: Fact = field(compare=False)
    what: Fact = field(compare=False)
    rank: int
    target: int
    weary: bool
    bonus: int = 0
    hero: str | None = None
    """None for an enemy."""
    hope: int = 0
    """What a point of hope would add."""
    miserable: bool = False
    feat: int = 0
    """0 until it is thrown."""
    total: int = 0
    sixes: int = 0
    hoped: bool = field(default=False, compare=False)
    life: str = field(default="", compare=False)
    """The name of the hero whom a failure leaves dying."""

    @property
    def by_rune(self) -> bool:
        return self.feat == dice.lucky_face(self.hero is None)

    @property
    def passed(self) -> bool:
        return self.by_rune or self.total >= self.target

    @property
    def degree(self) -> int:
        """Of a success: 0 for an ordinary one, 1 for great and 2 for extraordinary."""
        return min(self.sixes, len(DEGREES) - 1)

    @property
    def within_hope(self) -> bool:
        return not self.passed and self.total + self.hope >= self.target

    @property
    def maddens(self) -> bool:
        return self.miserable and self.feat == dice.EYE

    def chance(self) -> int:
        return dice.chance(self.rank, self.target - self.bonus, self.weary)

    def hint(self) -> Phrase:
        facts: dict[str, Fact] = {"rank": self.rank, "target": self.target, "chance": self.chance()}
        return Phrase("trial.hint.weary" if self.weary else "trial.hint", facts)

    def pierces(self, edge: int) -> bool:
        return self.by_rune or dice.feat_value(self.feat) >= edge

    def ask(self, table: Table, suffix: str = "") -> Ask | None:
        """Once it is thrown, whether to spend hope. `suffix` ends each key."""
        if self.feat == 0 or self.hero is None or not self.within_hope:
            return None
        hero = table.hero(self.hero)
        if not character.may_hope(hero):
            return None
        options = [
            Option(HOPE + suffix, Phrase("hope.spend", {"bonus": self.hope}), hint=cost_of_hope(hero)),
            Option(ACCEPT + suffix, Phrase("hope.accept")),
        ]
        facts: dict[str, Fact] = {"who": self.who, "what": self.what, "gap": self.target - self.total}
        stakes = Phrase("stakes.failure", {"name": self.life}) if self.life else None
        return Ask(options, ACCEPT + suffix, Phrase("hope.question", facts), hero.id, stakes=stakes)

    def play(self, table: Table, key: str) -> Step[bool]:
        """Throw it, or take the answer about hope. True once it is settled."""
        if self.feat == 0:
            yield from self.throw(table, True)
            return self.ask(table) is None
        if key == HOPE and self.hero is not None:
            hero = table.hero(self.hero)
            hero.numbers[HOPE] -= 1
            self.total += self.hope
            self.hoped = True
            facts = self._facts() | {"bonus": self.hope, "left": hero.numbers[HOPE]}
            table.tell("hope.spent", facts, tone="good")
        return True

    def throw(self, table: Table, against_target: bool) -> Step[None]:
        feat = yield from roll(1, dice.FEAT_SIDES)
        faces: list[int] = []
        if self.rank > 0:
            faces = yield from roll(self.rank, 6, dice.read_weary if self.weary else dice.read_fresh)
        self.read(feat[0], faces)
        shown = dice.drawn(self.feat, faces, self.weary, self.hero is None)
        terms = [dice.feat_value(self.feat), *[dice.face_value(face, self.weary) for face in faces]]
        written = " + ".join([str(term) for term in terms])
        if self.bonus != 0:
            written += f" + {self.bonus}" if self.bonus > 0 else f" − {-self.bonus}"
        facts = self._facts() | {
            "sum": written if written == str(self.total) else f"{written} = {self.total}"
        }
        key = ("trial.told" if against_target else "trial.opposed") + (".rune" if self.by_rune else "")
        welcome = self.passed != (self.hero is None)
        table.tell(key, facts, shown, "" if not against_target else "good" if welcome else "bad")

    def read(self, feat: int, faces: list[int]) -> None:
        self.feat = feat
        self.sixes = faces.count(dice.TENGWAR)
        self.total = dice.feat_value(feat) + self.bonus
        self.total += sum(dice.face_value(face, self.weary) for face in faces)

    def close(self, table: Table) -> None:
        """After all that the roll brings about."""
        if self.hero is None or not self.maddens:
            return
        hero = table.hero(self.hero)
        character.increase(hero, "bouts")
        character.increase(hero, "permanent_shadow")
        hero.numbers["shadow"] = hero.numbers["permanent_shadow"]
        facts: dict[str, Fact] = {"hero": hero.name, "shadow": hero.numbers["shadow"]}
        table.tell("madness.bout" if character.alive(hero) else "madness.last", facts, tone="bad")

    def _facts(self) -> dict[str, Fact]:
        return {
            "who": self.who,
            "what": self.what,
            "total": self.total,
            "target": self.target,
            "rune": Phrase("die.eye" if self.hero is None else "die.rune"),
            "verdict": Phrase(f"verdict.{DEGREES[self.degree] if self.passed else 'failure'}"),
        }


def cost_of_hope(hero: Hero) -> Phrase:
    left = hero.numbers[HOPE] - 1
    return Phrase("hope.darkens" if hero.numbers["shadow"] > left else "hope.left", {"left": left})


def hero_trial(hero: Hero, what: Fact, rank: int, target: int, hope: int) -> Trial:
    return Trial(
        hero.name,
        what,
        rank,
        target,
        character.weary(hero),
        hero=hero.id,
        hope=hope if character.may_hope(hero) else 0,
        miserable=character.miserable(hero),
    )


def skill_trial(hero: Hero, skill: str, target: int) -> Trial:
    hope = character.attribute_value(hero, SKILLS[skill], skill in hero.lists["favoured"])
    return hero_trial(hero, value_name(skill), hero.numbers[skill], target, hope)


def best_skill(hero: Hero, skills: list[str]) -> str:
    return max(skills, key=lambda skill: (hero.numbers[skill], int(skill in hero.lists["favoured"])))

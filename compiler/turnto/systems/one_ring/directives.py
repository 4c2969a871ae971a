"""How `@save`, `@rest` and `@fight` read in this system."""

from collections.abc import Mapping
from dataclasses import dataclass

from turnto.core.encounter import FLEE, LOSE, WIN, Encounter
from turnto.core.events import Fact, Phrase, value_name
from turnto.core.expressions import Constant, Expr
from turnto.core.instructions import Caption
from turnto.core.rules import DEAD, DONE, FAILURE
from turnto.messages import message
from turnto.systems.common.board.author_data import for_whom
from turnto.systems.forecast import SheetAction
from turnto.systems.interface import Arguments, FightContext, Invocation, stats
from turnto.systems.one_ring import french
from turnto.systems.one_ring.author_data import SKILL_IDS
from turnto.systems.one_ring.battle import AMBUSH, HEROES_AMBUSH, Profile
from turnto.systems.one_ring.checks import (
    ADVANCEMENT,
    CORRUPTION,
    EYE,
    FEAR,
    INTERRUPTION,
    RESISTED_WITH,
    Check,
    Opposition,
)
from turnto.systems.one_ring.fight import FightRule
from turnto.systems.one_ring.forecasts import TRAINING
from turnto.systems.one_ring.recovery import BREATHER, INTERLUDE, NIGHT, Rest
from turnto.systems.one_ring.rules import OneRing
from turnto.systems.one_ring.trials import DEFAULT_TARGET, DEGREES

NAMED_TARGETS = {
    5: ("trivial", "enfantin"),
    10: ("very easy", "très facile", "tres facile"),
    12: ("easy", "facile"),
    14: ("moderate", "moyen"),
    16: ("hard", "difficile"),
    18: ("very hard", "très difficile", "tres difficile"),
    20: ("impossible",),
}
TARGETS = {name: target for target, names in NAMED_TARGETS.items() for name in names}
TESTED = SKILL_IDS | french.spellings(french.TESTS) | {f"{test}-test": test for test in french.TESTS}
TRAIT_USES = french.spellings(french.TRAIT_USES) | {
    "automatic action": "automatic",
    "advancement point": ADVANCEMENT,
}
AGAINST = ("against", "contre")
RESISTING = ("resisting", "résistant à", "resistant a")
FALLBACKS = {"extraordinary": "great", "great": "success", EYE: FAILURE}
PRICES = {FEAR: "daunted", CORRUPTION: "shadow", "travel": "fatigue"}
ANY_ROLL_CHANGES = ["hope", "shadow"]
HEALTH = ["endurance", "wounded", "treated"]


@dataclass(frozen=True)
class Directives:
    rules: OneRing
    profiles: dict[str, Profile]
    traits: Mapping[str, str]
    """The names of all the heroes' traits."""
    sheet: list[SheetAction]
    """What the proof expects on the sheet. Reading an interlude adds to it."""

    def save(self, arguments: Arguments) -> Invocation:
        hero = arguments.hero()
        skills = _tested(arguments)
        target: Expr | None = None
        opposition: Opposition | None = None
        traits: dict[str, str] = {}
        everyone = False
        while True:
            arguments.accept(",")
            if arguments.accept("for all", "pour tous"):
                everyone = True
                if hero:
                    arguments.fail(message("one-ring.by-or-all"))
            elif arguments.accept("with trait", "and trait", "trait", "avec le trait", "avec trait"):
                self._read_trait(arguments, traits)
            elif target or opposition:
                break
            elif side := arguments.accept(*AGAINST, *RESISTING):
                opposition = Opposition(arguments.number(message("one-ring.other-rank")), side in RESISTING)
                arguments.level(range(1, 7))
            elif (target := _target(arguments)) is None:
                break
        if not arguments.at_end() and not arguments.accept("."):
            arguments.word(message("one-ring.target-number"))
            arguments.fail(message("one-ring.test-words"))
        check = Check(skills, target or Constant(DEFAULT_TARGET), opposition, traits, hero, everyone)
        changes = ANY_ROLL_CHANGES + [PRICES[skill] for skill in skills if skill in PRICES]
        changes += ["advancement"] * (ADVANCEMENT in traits)
        outcomes = [*DEGREES, FAILURE, EYE, DEAD]
        return Invocation(check, outcomes, stats(changes), FALLBACKS, self._sentence(check))

    def rest(self, arguments: Arguments) -> Invocation:
        kinds = french.spellings(french.RESTS)
        kind = NIGHT if arguments.at_end() else arguments.choice(message("kind.rest"), kinds)
        if kind == INTERLUDE and TRAINING not in self.sheet:
            self.sheet.append(TRAINING)
        changes = {BREATHER: ["endurance"], NIGHT: HEALTH + ANY_ROLL_CHANGES}.get(
            kind, [*HEALTH, "shadow", "fatigue", "daunted"]
        )
        return Invocation(Rest(kind), [DONE], stats(changes), sentence=Caption(f"paper.{kind}"))

    def fight(self, encounter: Encounter, context: FightContext) -> Invocation:
        if AMBUSH in encounter.flags and HEROES_AMBUSH in encounter.flags:
            fix = message("one-ring.two-ambushes-fix", first=AMBUSH, second=HEROES_AMBUSH)
            context.fault("syntax", message("one-ring.two-ambushes"), fix)
        outcomes = [WIN, LOSE] if encounter.flee is None else [WIN, LOSE, FLEE]
        changes = stats([*HEALTH, *ANY_ROLL_CHANGES, "daunted"])
        return Invocation(FightRule(encounter, self.profiles, self.rules.finds), outcomes, changes)

    def _read_trait(self, arguments: Arguments, traits: dict[str, str]) -> None:
        trait = arguments.choice(message("kind.trait"), {trait: trait for trait in self.traits})
        use = TRAIT_USES[arguments.accept(*TRAIT_USES) or INTERRUPTION]
        if use in traits:
            arguments.fail(message("one-ring.two-traits", use=use))
        traits[use] = trait

    def _sentence(self, check: Check) -> Caption:
        names: list[Fact] = [
            Phrase(f"paper.{name}") if name in RESISTED_WITH else value_name(name) for name in check.skills
        ]
        clauses: Fact = ""
        for use, trait in check.traits.items():
            clauses = Phrase(f"paper.trait.{use}", {"before": clauses, "trait": self.traits[trait]})
        facts: dict[str, Fact] = {
            "name": names[0] if len(names) == 1 else Phrase("paper.best-of", {"names": names}),
            "who": Phrase("paper.everyone") if check.everyone else for_whom(self.rules.heroes, check.hero),
            "traits": clauses,
        }
        if check.opposition is None:
            return Caption("paper.save", facts, {"target": check.target})
        key = "paper.resisting" if check.opposition.hero_resists else "paper.against"
        return Caption(key, facts, {"rank": check.opposition.rank})


def _tested(arguments: Arguments) -> list[str]:
    def skill(known: Mapping[str, str]) -> str:
        if arguments.accept("art de la guerre"):
            return "battle"
        return arguments.choice(message("kind.skill"), known)

    skills = [skill(TESTED)]
    while skills[0] not in RESISTED_WITH and arguments.accept("or", "ou"):
        skills.append(skill(SKILL_IDS))
    return skills


def _target(arguments: Arguments) -> Expr | None:
    announced = arguments.accept("TN", "DD")
    if name := arguments.accept(*TARGETS):
        arguments.level(
            *([names[rank] for names in NAMED_TARGETS.values() if names[rank:]] for rank in (0, 1))
        )
        return Constant(TARGETS[name])
    if not announced:
        return None
    target = arguments.number(message("one-ring.target-number"))
    arguments.level(range(1, 31))
    return target

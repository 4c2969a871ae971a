"""Reading `@save`, `@rest` and `@fight`."""

from dataclasses import dataclass

from turnto.core.encounter import FLEE, LOSE, WIN, Encounter
from turnto.core.events import Phrase
from turnto.core.expressions import Constant, Stat
from turnto.core.instructions import Caption
from turnto.core.rules import DONE, FAILURE, SUCCESS
from turnto.messages import message
from turnto.systems.common.board.arena import SQUARE
from turnto.systems.common.board.author_data import for_whom
from turnto.systems.common.board.checks import read_board
from turnto.systems.common.board.field import HP
from turnto.systems.d20_grid import heroes
from turnto.systems.d20_grid.aim import farthest
from turnto.systems.d20_grid.checks import Check, LongRest
from turnto.systems.d20_grid.fight import PLAIN_BEAST, FightRule
from turnto.systems.d20_grid.figures import ABILITIES, FISTS
from turnto.systems.d20_grid.notation import ABILITY_NAMES, SKILL_NAMES, SKILLS
from turnto.systems.d20_grid.rules import D20Rules
from turnto.systems.interface import Arguments, FightContext, Invocation

DIFFICULTIES = {"easy": 10, "moderate": 15, "hard": 20, "facile": 10, "moyen": 15, "difficile": 20}


@dataclass(frozen=True)
class Directives:
    rules: D20Rules

    def save(self, line: Arguments) -> Invocation:
        hero = line.hero()
        abilities = self._skills()
        tested = line.choice(
            message("kind.skill-or-ability"),
            {skill: skill for skill in abilities} | SKILL_NAMES | ABILITY_NAMES,
        )
        opposed = line.accept("against", "vs", "contre") is not None
        if opposed:
            figure = line.number(message("d20.other-bonus"))
        else:
            has_dc = line.accept("DC", "DD")
            named = line.accept(*DIFFICULTIES)
            if not has_dc and not named:
                line.fail(message("d20.no-difficulty"))
            figure = Constant(DIFFICULTIES[named]) if named else line.number(message("d20.dc"))
        line.level(range(1, 41), [*DIFFICULTIES][:3], [*DIFFICULTIES][3:])
        is_ability = tested in ABILITIES
        name = Phrase(f"{'value' if is_ability else 'skill'}.{tested}")
        ability = tested if is_ability else abilities[tested]
        who = for_whom(self.rules.heroes, hero)
        return Invocation(
            Check(name, ability, "" if is_ability else tested, figure, opposed, hero),
            [SUCCESS, FAILURE],
            sentence=Caption(
                "paper.opposed" if opposed else "paper.check", {"skill": name, "who": who}, {"figure": figure}
            ),
        )

    def rest(self, line: Arguments) -> Invocation:
        if not line.accept("long", "long rest", "prolongé"):
            line.fail(message("d20.rest"))
        changes = [Stat(HP), Stat(heroes.RECOVERIES)]
        return Invocation(LongRest(), [DONE], changes, sentence=Caption("paper.rest"))

    def fight(self, encounter: Encounter, context: FightContext) -> Invocation:
        sizes = [self.rules.beasts.get(group.monster, PLAIN_BEAST).size for group in encounter.foes]
        layout = read_board(encounter, context, SQUARE, sizes, self._longest_shot())
        return Invocation(FightRule(encounter, layout), [WIN, LOSE, FLEE], [Stat(HP)])

    def _skills(self) -> dict[str, str]:
        """Each skill's ability: the usual ones, and those that the author's heroes are trained in."""
        own = {
            skill: hero.traits[f"{heroes.TRAINED}.{skill}"]
            for hero in self.rules.heroes.values()
            for skill in hero.lists.get(heroes.TRAINED, [])
        }
        return own | {skill: ability for skill, (ability, _) in SKILLS.items()}

    def _longest_shot(self) -> int:
        attacks = [
            attack
            for hero in self.rules.heroes.values()
            for weapon in heroes.weapons(hero, self.rules.gear) or [FISTS]
            for attack in heroes.attacks(hero, weapon)
            if not attack.heals
        ]
        return max((distance for distance in map(farthest, attacks) if distance > 1), default=0)

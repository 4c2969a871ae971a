"""Reading `@save`, `@rest` and `@fight`."""

from dataclasses import dataclass

from turnto.core import slots
from turnto.core.encounter import FLEE, LOSE, WIN, Encounter
from turnto.core.events import Phrase, value_name
from turnto.core.expressions import Slot, Stat
from turnto.core.instructions import Caption, Place
from turnto.core.rules import DONE, FAILURE, SUCCESS
from turnto.messages import message
from turnto.systems.common.board.arena import HEX
from turnto.systems.common.board.author_data import for_whom
from turnto.systems.common.board.checks import read_board
from turnto.systems.common.board.field import HP
from turnto.systems.common.board.party import BIGGEST_FIGURE, records
from turnto.systems.common.board.squares import ONE_CELL
from turnto.systems.horizon.checks import Check
from turnto.systems.horizon.fight import FightRule
from turnto.systems.horizon.figures import HYMNS
from turnto.systems.horizon.heroes import GREYED, POINTS, RATIONS, SLEEP_DEBT, SLEPT, WEAPON
from turnto.systems.horizon.remedies import BAGS
from turnto.systems.horizon.resting import CYCLE, RESTS, Rest
from turnto.systems.horizon.rules import HorizonRules
from turnto.systems.interface import Arguments, FightContext, Invocation

FRENCH_HYMNS = {"yellow": "jaune", "blue": "bleu", "green": "vert", "red": "rouge"}
DIFFICULTIES = {"easy": 1, "normal": 2, "hard": 3, "facile": 1, "normale": 2, "difficile": 3}
FRENCH_RESTS = {"court": "short", "complet": "full"}

CARE: list[Place] = [Stat(HP), Stat(GREYED), Stat(POINTS), *(Slot(slots.item(bag)) for bag in BAGS)]


@dataclass(frozen=True)
class Directives:
    rules: HorizonRules

    def save(self, line: Arguments) -> Invocation:
        hero = line.hero()
        hymn = line.choice(
            message("kind.hymn"), {name: hymn for hymn in HYMNS for name in (hymn, FRENCH_HYMNS[hymn])}
        )
        known = {name: name for name in DIFFICULTIES}
        needed = DIFFICULTIES["normal" if line.at_end() else line.choice(message("kind.difficulty"), known)]
        line.level([*DIFFICULTIES][:3], [*DIFFICULTIES][3:])
        who = for_whom(self.rules.heroes, hero)
        sentence = Caption("paper.check", {"hymn": value_name(hymn), "needed": needed, "who": who})
        return Invocation(Check(hymn, needed, hero), [SUCCESS, FAILURE], sentence=sentence)

    def rest(self, line: Arguments) -> Invocation:
        kind = line.choice(message("kind.rest"), {kind: kind for kind in (*RESTS, CYCLE)} | FRENCH_RESTS)
        changes = [Stat(SLEPT), Stat(SLEEP_DEBT)] if kind == CYCLE else [*CARE, Stat(RATIONS), Stat(SLEPT)]
        has_care = kind in RESTS and RESTS[kind].sleep > 0
        self_care = has_care and line.accept("with self-care", "avec auto-soins") is not None
        sentence = Caption(f"paper.rest.{kind}")
        if self_care:
            sentence = Caption("paper.self-care", {"rest": Phrase(sentence.key)})
        return Invocation(Rest(kind, self_care), [DONE], changes, sentence=sentence)

    def fight(self, encounter: Encounter, context: FightContext) -> Invocation:
        layout = read_board(encounter, context, HEX, [ONE_CELL] * len(encounter.foes), self._longest_shot())
        return Invocation(FightRule(encounter, layout), [WIN, LOSE, FLEE], [*CARE, *map(Stat, HYMNS)])

    def _longest_shot(self) -> int:
        own = [record for hero in self.rules.heroes.values() for record in records(hero, WEAPON)]
        ranges = [record.figure("range", 1, BIGGEST_FIGURE) for record in own]
        return max(ranges + [gear.weapon.range for gear in self.rules.gear if gear.weapon], default=1)

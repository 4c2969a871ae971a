"""Skill and stamina, fitted to one book."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from turnto.core.encounter import DOUBLES, FLEE, IN_TURN, LOSE, SPITE, UNARMED, WIN, Encounter
from turnto.core.events import Phrase
from turnto.core.expressions import Stat
from turnto.core.instructions import Caption
from turnto.core.rules import DONE
from turnto.messages import message
from turnto.systems.common.lazy_models import LazyModels
from turnto.systems.common.naming import name_from
from turnto.systems.forecast import ZERO, modified
from turnto.systems.interface import (
    Arguments,
    AuthorData,
    FightContext,
    Fighting,
    Invocation,
    Monster,
    ReadyHero,
    Setup,
    System,
    ValueSpec,
)
from turnto.systems.skill_stamina.fight import DAMAGE, FightRule
from turnto.systems.skill_stamina.forecasts import FORESIGHT
from turnto.systems.skill_stamina.hero import Creation, SkillStamina, new_hero
from turnto.systems.skill_stamina.policy import advise
from turnto.systems.skill_stamina.saves import FORMULA, Save
from turnto.systems.skill_stamina.scores import LUCK, SKILL, STAMINA
from turnto.systems.skill_stamina.shortcut import shortcut

if TYPE_CHECKING:
    from turnto.systems.skill_stamina.models import FighterData, HeroData, MonsterData

VALUES = [
    ValueSpec(SKILL, aliases=("habileté", "habilete"), has_max=True, capped=True),
    ValueSpec(STAMINA, low=1, aliases=("endurance",), has_max=True, capped=True, lethal=True),
    ValueSpec(LUCK, aliases=("chance",), has_max=True, capped=True),
]
SPELLINGS = {spelling: value.name for value in VALUES for spelling in (value.name, *value.aliases)}
MODIFIERS = [f"{modifier:+}" if modifier else "" for modifier in range(6, -7, -1)]
SECTIONS = LazyModels("turnto.systems.skill_stamina.models", heroes="HeroData", monsters="MonsterData")


def set_up(data: AuthorData) -> Setup:
    heroes: dict[str, HeroData] = SECTIONS.read(data, "heroes")
    monsters: dict[str, MonsterData] = SECTIONS.read(data, "monsters")

    def read_fight(encounter: Encounter, _: FightContext) -> Invocation:
        rule = FightRule(encounter, {key: _scores(monster) for key, monster in monsters.items()})
        return Invocation(rule, [WIN, LOSE, FLEE], [Stat(STAMINA), Stat(LUCK)])

    return Setup(
        rules=SkillStamina({key: new_hero(key, _name(key, it), _scores(it)) for key, it in heroes.items()}),
        values=VALUES,
        health=STAMINA,
        heroes={
            key: ReadyHero(
                _name(key, it),
                Phrase("hero.scores", dict(_scores(it))),
                Counter(map(data.slug, it.equipment)),
            )
            for key, it in heroes.items()
        },
        creation=Invocation(Creation(data.words["create.name"]), [DONE], sentence=Caption("paper.create")),
        monsters={key: Monster(_name(key, it), _stat_block(it)) for key, it in monsters.items()},
        save=_read_save,
        fight=Fighting(
            read_fight,
            stats={spelling: score for spelling, score in SPELLINGS.items() if score != LUCK}
            | dict.fromkeys((DAMAGE, "dégâts", "degats"), DAMAGE),
            required=[SKILL, STAMINA],
            flags=[IN_TURN, UNARMED],
            numbers=["attack"],
            allies=True,
            dice_events=[DOUBLES, SPITE],
            strength=[SKILL, STAMINA, DAMAGE],
        ),
        foresight=FORESIGHT,
        advise=advise,
        shortcut=shortcut,
    )


def _read_save(arguments: Arguments) -> Invocation:
    by = arguments.hero()
    if formula := arguments.formula():
        sentence = Caption("paper.formula", {}, {"target": formula})
        return Invocation(Save(FORMULA, by, formula), ["success", "failure"], sentence=sentence)
    score = arguments.choice(
        message("kind.test"), {word: score for word, score in SPELLINGS.items() if score != STAMINA}
    )
    changes = [Stat(LUCK)] if score == LUCK else []
    sentence = Caption(f"paper.{score}")
    if modifier := arguments.modifier():
        sentence = Caption(f"paper.{score}.modified", {}, {"target": modified(Stat(score), modifier)})
    arguments.level(MODIFIERS, implied=modifier is None)
    return Invocation(Save(score, by, modifier or ZERO), ["success", "failure"], changes, sentence=sentence)


def _name(key: str, entry: "FighterData") -> str:
    return entry.name or name_from(key)


def _stat_block(monster: "MonsterData") -> list[Phrase]:
    heavy = [Phrase("monster.damage", {"damage": monster.damage})] if monster.damage else []
    return [Phrase("monster.scores", dict(_scores(monster))), *heavy]


def _scores(entry: "FighterData") -> dict[str, int]:
    return entry.model_dump(include={SKILL, STAMINA, LUCK, DAMAGE}, exclude_none=True)


SYSTEM = System(Path(__file__).parent, set_up, SECTIONS)

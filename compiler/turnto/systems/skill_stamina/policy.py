"""How a sensible reader fights."""

from turnto.core.encounter import FLEE
from turnto.core.requests import Ask
from turnto.core.rules import Scene
from turnto.core.table import Table
from turnto.systems.skill_stamina.fight import WOUND, FightScene, damage_of
from turnto.systems.skill_stamina.scores import LUCK, SKILL, STAMINA

LUCK_TO_SPARE = 10


def advise(table: Table, scene: Scene, ask: Ask) -> str:
    if not isinstance(scene, FightScene):
        return ask.default
    hero = table.actor(ask.actor).numbers
    if scene.blows:
        blow = scene.blows[0]
        outmatched = scene.foes[blow.foe].numbers[SKILL] >= hero[SKILL]
        luck_may_save = hero[STAMINA] == damage_of(scene.foes[blow.foe])
        worth_it = hero[LUCK] >= LUCK_TO_SPARE and outmatched if blow.dealt else luck_may_save
        return LUCK if worth_it else ask.default
    may_flee = any(option.key == FLEE for option in ask.options)
    left = sum(foe.numbers[STAMINA] for foe in scene.foes)
    return FLEE if may_flee and hero[STAMINA] <= min(2 * WOUND, left) else ask.default

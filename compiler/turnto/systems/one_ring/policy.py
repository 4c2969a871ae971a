"""How a sensible reader plays, for the playtester."""

from turnto.core.encounter import FLEE
from turnto.core.requests import Ask
from turnto.core.rules import Scene
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.systems.common.party_keys import sheet_key
from turnto.systems.one_ring import advancement, character, orders, renown
from turnto.systems.one_ring.actions import INTIMIDATE, action_trial
from turnto.systems.one_ring.battle import REARWARD, Battle
from turnto.systems.one_ring.blows import Attack, assault_trial, attack_trial
from turnto.systems.one_ring.checks import OPPOSED
from turnto.systems.one_ring.fight import FightScene
from turnto.systems.one_ring.trials import HOPE

HOPE_KEPT_FROM_TESTS = 1
HOPE_KEPT_FROM_ATTACKS = 3
"""Beyond what holds misery off."""
FAIR_CHANCE = 50
OTHERS_RISK = 25
"""A long fight also costs the hero hope and the companions blows."""
DESPERATE_SHARE = 4
"""Heroes run with less than a quarter of their endurance left."""


def advise(table: Table, scene: Scene, ask: Ask) -> str:
    keys = [option.key for option in ask.options]
    if keys[0] in (HOPE, HOPE + OPPOSED):
        return keys[0] if _worth_hope(scene, table.hero(ask.actor)) else ask.default
    if isinstance(scene, FightScene) and len(keys) > 1:
        return _order(table, scene.battle, orders.awaiting(table, scene.battle)[0], keys)
    return ask.default


def prepare(table: Table) -> str | None:
    """Gifts as soon as they are due, then the lower of Valour and Wisdom, then the best skill."""
    for hero in table.standing():
        if gifts := renown.on_offer(table, hero):
            return sheet_key(table, hero, gifts[0].key)
        if ranks := renown.affordable(table, hero):
            return advancement.raise_key(table, hero, min(ranks, key=lambda name: hero.numbers[name]))
        if skills := advancement.affordable(hero):
            return advancement.raise_key(table, hero, max(skills, key=lambda skill: hero.numbers[skill]))
    return None


def _worth_hope(scene: Scene, hero: Hero) -> bool:
    to_spare = hero.numbers[HOPE] - hero.numbers["shadow"]
    if not isinstance(scene, FightScene):
        return to_spare > HOPE_KEPT_FROM_TESTS
    return to_spare > HOPE_KEPT_FROM_ATTACKS or not (scene.deed is None or isinstance(scene.deed, Attack))


def _order(table: Table, battle: Battle, hero: Hero, keys: list[str]) -> str:
    if FLEE in keys and _is_desperate(table, battle):
        return FLEE
    for other in table.state.party:
        if character.dying(other) and f"{orders.TREAT}:{other.id}" in keys and hero.numbers["healing"] > 1:
            return f"{orders.TREAT}:{other.id}"
    haters = [foe for foe in battle.foes if foe.standing and not foe.weary]
    cowards = INTIMIDATE in keys and haters[0].profile.craven and haters[0].hate <= 2
    if cowards and action_trial(battle, hero, INTIMIDATE).chance() >= FAIR_CHANCE:
        return INTIMIDATE
    stances = orders.attack_stances(table, battle, hero)
    stance = max(stances, key=lambda each: _exchange_rate(table, battle, hero, each))
    return orders.ATTACK if stance == orders.usual_stance(hero, stances) else f"{orders.ATTACK}:{stance}"


def _is_desperate(table: Table, battle: Battle) -> bool:
    party = table.state.party
    left = sum(hero.numbers["endurance"] for hero in battle.heroes(table))
    theirs = sum(foe.endurance for foe in battle.foes if foe.standing)
    return left < theirs and left * DESPERATE_SHARE < sum(
        hero.numbers[character.MAX_ENDURANCE] for hero in party
    )


def _exchange_rate(table: Table, battle: Battle, hero: Hero, stance: str) -> float:
    """Damage dealt against blows taken. An archer stays at the rear whenever that is allowed."""
    foe = battle.foes[battle.foe_for(battle.mark)]
    weapon = battle.weapon(table, hero, stance)
    assert weapon is not None
    dealt = attack_trial(table, battle, hero, stance, weapon, foe).chance() * weapon.damage
    taken = assault_trial(foe, foe.profile.weapons[0], hero, stance).chance()
    return dealt / (1 if stance == REARWARD == hero.traits["stance"] else taken + OTHERS_RISK)

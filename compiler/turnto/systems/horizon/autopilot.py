"""`auto`: a hero's turn as a sensible reader would play it."""

from dataclasses import dataclass

from turnto.core.requests import Cell, Step
from turnto.core.table import Table
from turnto.systems.common.board import hexes
from turnto.systems.common.board.choices import watchers_of
from turnto.systems.common.board.field import HERO, hp, is_up
from turnto.systems.common.board.paths import Footing, Route
from turnto.systems.horizon import heroes
from turnto.systems.horizon.attacks import attack, skill_targets, usable_skills, use_skill
from turnto.systems.horizon.blows import Blow, blow_from
from turnto.systems.horizon.cards import BLACK, RED, Deck
from turnto.systems.horizon.fighter import Battle, Fighter
from turnto.systems.horizon.figures import AT_FOE, AT_SELF, AT_ZONE, MELEE, Skill
from turnto.systems.horizon.movement import close_in, footing_of, move, stand_up, wield
from turnto.systems.horizon.phases import DRAW, SURGE_COSTS, can_surge, surge_draw
from turnto.systems.horizon.position import can_hit, face_nearest_foe, foresee, in_range, is_behind, zone

# Worth is counted in hundredths of a hit point.
HIT_POINT = 100
KILL = 250
KNOCK_DOWN = 150
SPENT_TOKEN = 60
HYMN_POINT = 45
PROVOKING = 220
SECONDARY = 60
CARD_PIP = 3


@dataclass(slots=True)
class Plan:
    worth: int
    weapon: int
    path: list[Cell]


def play_hero(table: Table, battle: Battle, deck: Deck, hero: Fighter) -> Step[None]:
    if hero.prone:
        _get_up(table, battle, hero)
    if battle.retreating and hero.turn.can_move:
        yield from _retreat(table, battle, hero)
    if is_up(hero):
        yield from _give_aid(table, battle, hero)
    if is_up(hero) and hero.turn.can_attack:
        yield from _take_position(table, battle, hero)
    if is_up(hero) and hero.turn.can_attack:
        yield from _act(table, battle, deck, hero)


def _get_up(table: Table, battle: Battle, hero: Fighter) -> None:
    """Give up a card only if that buys a blow."""
    blacks, reds = hero.cards(BLACK), hero.cards(RED)
    spare = reds or blacks[1:]
    is_worth_it = len(blacks) > 0 and len(spare) > 0 and len(_foes_in_reach(battle, hero, hero.cell)) > 0
    stand_up(table, hero, spare[-1] if is_worth_it else None)


def _retreat(table: Table, battle: Battle, hero: Fighter) -> Step[None]:
    ways_out = battle.ways_out(table)
    path = footing_of(battle, hero).path_to(lambda cell: cell in ways_out, hero.pace - 1)
    if path is not None:
        yield from move(table, battle, hero, path, True)
    else:
        yield from close_in(table, battle, hero, lambda cell: cell in ways_out)


def _give_aid(table: Table, battle: Battle, hero: Fighter) -> Step[None]:
    party = sorted([other for other in battle.present() if other.role == HERO], key=lambda other: hp(other))
    for patient in [other for other in party if 3 * hp(other) <= heroes.hp_ceiling(other.body)]:
        for skill in usable_skills(hero):
            if is_up(hero) and skill.is_a_cure(patient is hero):
                yield from _bring_healing(table, battle, hero, skill, patient)
                if not hero.turn.can_use_skill:
                    return


def _bring_healing(table: Table, battle: Battle, hero: Fighter, skill: Skill, patient: Fighter) -> Step[None]:
    def is_near(cell: Cell) -> bool:
        return skill.target == AT_SELF or in_range(battle, cell, patient.cell, skill.range)

    path = footing_of(battle, hero).path_to(is_near, hero.pace if hero.turn.can_move else 0)
    if path:
        yield from move(table, battle, hero, path)
    if path is not None and is_up(hero):
        use_skill(table, battle, hero, skill, [patient])


def _take_position(table: Table, battle: Battle, hero: Fighter) -> Step[None]:
    plan = _best_plan(battle, hero)
    if plan is None:
        if hero.turn.can_move and hero.cards(BLACK):
            yield from close_in(table, battle, hero, lambda cell: len(_foes_in_reach(battle, hero, cell)) > 0)
        return
    if plan.weapon != hero.held:
        wield(table, hero, plan.weapon)
    if plan.path:
        yield from move(table, battle, hero, plan.path)


def _best_plan(battle: Battle, hero: Fighter) -> Plan | None:
    """The weapon and the move that lead to the best blow this turn."""
    held = hero.held
    plans: list[Plan] = []
    for weapon in range(len(hero.weapons)) if hero.turn.untouched else [held]:
        hero.held = weapon
        plans += _plans(battle, hero) if hero.cards(BLACK) else []
    hero.held = held
    return max(plans, key=lambda plan: plan.worth) if plans else None


def _plans(battle: Battle, hero: Fighter) -> list[Plan]:
    foes = battle.foes_of(hero)
    stride = hero.pace if hero.turn.can_move and hero.weapon.kind == MELEE else 0
    near = [foe for foe in foes if hexes.distance(hero.cell, foe.cell) <= stride + hero.weapon.range]
    if not near:
        return []
    footing = footing_of(battle, hero)
    watchers = watchers_of(battle, hero, lambda foe: zone(battle, foe) if stride > 0 else [])
    routes = sorted(
        footing.routes(stride, watchers).values(), key=lambda route: (len(route.provoked), len(route.path))
    )
    return [plan for foe in near for plan in _plans_against(battle, hero, foe, footing, routes)]


def _plans_against(
    battle: Battle, hero: Fighter, foe: Fighter, footing: Footing, routes: list[Route]
) -> list[Plan]:
    """The first of the routes that ends in front of the foe, and the first that ends behind it."""
    plans: dict[bool, Plan] = {}
    facing = foe.facing
    for route in routes:
        cell = route.path[-1] if route.path else hero.cell
        if footing.may_stop(cell) and can_hit(battle, hero, cell, hero.weapon, foe):
            foe.facing = foresee(battle, hero, foe, route.path)[1]
            if is_behind(cell, foe) not in plans:
                cost = (
                    PROVOKING * len(route.provoked)
                    + len(route.path)
                    + (SECONDARY if hero.weapon.secondary else 0)
                )
                worth = _worth(_best_blow(battle, hero, cell, [foe])) - cost
                plans[is_behind(cell, foe)] = Plan(worth, hero.held, route.path)
            foe.facing = facing
    return list(plans.values())


def _act(table: Table, battle: Battle, deck: Deck, hero: Fighter) -> Step[None]:
    face_nearest_foe(battle, hero)
    foes = _foes_in_reach(battle, hero, hero.cell) if hero.can_strike else []
    skills = [
        skill for skill in usable_skills(hero) if skill.heal == 0 and _can_spare(battle, hero, skill.cost)
    ]
    casts = [(skill, aimed) for skill in skills for aimed in _aims(battle, hero, skill)]
    can_draw = can_surge(hero, DRAW) and _can_spare(battle, hero, SURGE_COSTS[DRAW])
    if foes and can_draw and not casts and not hero.cards(BLACK):
        yield from surge_draw(table, battle, deck, hero, BLACK)
    blow = _best_blow(battle, hero, hero.cell, foes) if foes and hero.cards(BLACK) else None
    if casts:
        skill, targets = max(casts, key=lambda cast: _skill_worth(hero, cast[0], cast[1]))
        if _skill_worth(hero, skill, targets) > (0 if blow is None else max(0, _worth(blow))):
            use_skill(table, battle, hero, skill, targets)
            return
    if blow is not None and (blow.jarred_by(blow.usual_guard()) is not hero or hp(hero) > 1):
        yield from attack(table, battle, hero, blow.card, blow.target)


def _foes_in_reach(battle: Battle, hero: Fighter, cell: Cell) -> list[Fighter]:
    return [foe for foe in battle.foes_of(hero) if can_hit(battle, hero, cell, hero.weapon, foe)]


def _can_spare(battle: Battle, hero: Fighter, cost: int) -> bool:
    """A healer keeps enough to raise one fallen friend."""
    cures = [heroes.price(hero.body, skill.cost) for skill in hero.skills if skill.is_a_cure(False)]
    return heroes.can_pay(hero.body, cost + (min(cures) if cures and battle.friends_of(hero) else 0))


def _aims(battle: Battle, hero: Fighter, skill: Skill) -> list[list[Fighter]]:
    targets = skill_targets(battle, hero, skill)
    if skill.target == AT_ZONE:
        return [targets] if targets else []
    return [[target] for target in targets] if skill.target == AT_FOE else []


def _best_blow(battle: Battle, hero: Fighter, cell: Cell, foes: list[Fighter]) -> Blow:
    blows = [blow_from(battle, hero, cell, card, foe) for foe in foes for card in hero.cards(BLACK)]
    return max(blows, key=lambda blow: _worth(blow))


def _worth(blow: Blow) -> int:
    guard = blow.usual_guard()
    worth = _harm_worth(blow.target, blow.cost_to_target(guard)) - CARD_PIP * blow.card.value
    worth += 0 if guard is None else SPENT_TOKEN
    return worth - (HIT_POINT if blow.jarred_by(guard) is blow.attacker else 0)


def _harm_worth(foe: Fighter, damage: int) -> int:
    return HIT_POINT * min(damage, hp(foe)) + (KILL if damage >= hp(foe) else 0) - hp(foe)


def _skill_worth(hero: Fighter, skill: Skill, targets: list[Fighter]) -> int:
    worth = -HYMN_POINT * heroes.price(hero.body, skill.cost)
    for foe in targets:
        worth += _harm_worth(foe, max(0, skill.damage - foe.armour))
        worth += KNOCK_DOWN if skill.prone and not foe.prone and foe.cards(BLACK) else 0
    return worth

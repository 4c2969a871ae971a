"""The d20 fight: initiative, turns and what is left when it ends."""

from dataclasses import dataclass, replace
from typing import cast

from turnto.core.encounter import LOSE, NO_ARMOUR, NO_MAGIC, UNARMED, Encounter, Recruit
from turnto.core.events import Fact, Phrase, as_dice
from turnto.core.requests import Cell, Step, roll
from turnto.core.state import FIRST_RELEASE, Hero
from turnto.core.table import Table
from turnto.core.views import Card
from turnto.systems.common.board.arena import SQUARE
from turnto.systems.common.board.choices import Choice
from turnto.systems.common.board.field import FOE, HERO, HP, MAX_HP, hp, tell_of
from turnto.systems.common.board.fight import FightScene
from turnto.systems.common.board.layout import Layout
from turnto.systems.common.board.muster import take_the_field
from turnto.systems.common.board.party import is_alive, number, wake
from turnto.systems.d20_grid import health, heroes, minor_actions, options
from turnto.systems.d20_grid.aim import threatened_area
from turnto.systems.d20_grid.autopilot import play_hero
from turnto.systems.d20_grid.fighter import Fighter, Grid
from turnto.systems.d20_grid.figures import (
    ABILITIES,
    ACTIONS,
    AT_WILL,
    FISTS,
    MINOR,
    MOVE,
    PRONE,
    STANDARD,
    Amount,
    Attack,
    Beast,
    Gear,
)
from turnto.systems.d20_grid.monsters import play_monster
from turnto.systems.d20_grid.rules import D20Rules

SURPRISED = "surprised"
ENEMIES_SURPRISED = "enemies surprised"

PLAIN_ATTACK = Attack("attack", Phrase("attack.plain"), AT_WILL, 3, "ac", Amount(1, 6, 0), 1, 0)
PLAIN_BEAST = Beast(
    1, (1, 1), False, 6, 0, {"ac": 12, "fortitude": 12, "reflex": 12, "will": 12}, [PLAIN_ATTACK], False
)
"""What a monster is, as far as its author does not say."""


@dataclass(frozen=True, slots=True)
class FightRule:
    encounter: Encounter
    layout: Layout | None

    def begin(self, table: Table) -> FightScene[Fighter]:
        tactics = D20Tactics()
        return FightScene(tactics, take_the_field(table, tactics, SQUARE, self.encounter, self.layout))


@dataclass(frozen=True, slots=True)
class D20Tactics:
    def enlist_hero(self, fighter_id: str, hero: Hero) -> Fighter:
        return Fighter(fighter_id, HERO, hero)

    def enlist_monster(self, table: Table, fighter_id: str, role: str, recruit: Recruit) -> Fighter:
        beast = cast(D20Rules, table.system).beasts.get(recruit.monster, PLAIN_BEAST)
        stats = recruit.stats
        points = max(1, stats.get(HP, beast.hp))
        attacks = [_overridden(attack, stats) for attack in beast.attacks]
        if table.state.revision == FIRST_RELEASE:
            attacks = [replace(attack, reach=1) if attack.reach_by_size else attack for attack in attacks]
        return Fighter(
            fighter_id,
            role,
            Hero("", recruit.name, {HP: points, MAX_HP: points}),
            beast.size,
            beast.tiny,
            beast.ruthless,
            max(0, stats.get("speed", beast.speed)),
            stats.get("initiative", beast.initiative),
            {name: stats.get(name, figure) for name, figure in beast.defences.items()},
            repertoire=[attacks],
            longest_reach=max(attack.reach for attack in attacks),
        )

    def equip(self, table: Table, field: Grid, hero: Fighter) -> None:
        body = hero.body
        known = cast(D20Rules, table.system).gear
        gear = heroes.carried(table, body, known)
        hero.defences = heroes.defences(body, gear, not field.has(NO_ARMOUR, hero))
        hero.item_costs = minor_actions.item_costs(table, known)
        hero.initiative = heroes.modifier(body, "dexterity")
        hero.circumstances = field.encounter.number(table, "attack")
        means = ([number(body, ability) for ability in ABILITIES], [piece.item for piece in gear])
        if means != hero.armed_from:
            hero.armed_from = means
            _arm(field, hero, gear)
        if hp(hero) <= 0:
            hero.suffer(PRONE)

    def take_position(self, field: Grid, fighter: Fighter) -> None:
        """Nobody has a facing on squares."""

    def preparations(self, table: Table, field: Grid) -> list[Choice]:
        return []

    def open_round(self, table: Table, field: Grid) -> Step[None]:
        if field.round == 1:
            yield from _roll_initiative(table, field)
        for fighter in field.fighters:
            fighter.has_opportunity = True

    def start_turn(self, table: Table, field: Grid, fighter: Fighter) -> Step[None]:
        fighter.in_turn = True
        fighter.defending = False
        if _is_surprised(field, fighter):
            tell_of(table, fighter, "fight.surprised")
        elif hp(fighter) > 0:
            fighter.actions = ACTIONS.copy()
        elif not fighter.stable:
            yield from health.death_save(table, fighter)

    def can_act(self, field: Grid, fighter: Fighter) -> bool:
        """A turn ends by itself once what is left of it has no use."""
        if fighter.can_spend(MOVE):
            return True
        uses = list(fighter.item_costs.values())
        if len(fighter.weapons) > 1 or (
            fighter.role == HERO and minor_actions.doors_beside(field, fighter.cell)
        ):
            uses.append(MINOR)
        uses += [
            power.action
            for power in fighter.ready(fighter.held)
            if power.action != STANDARD and options.targets_of(field, fighter, power)
        ]
        return any(fighter.can_spend(action) for action in uses)

    def question(self, hero: Fighter) -> Phrase:
        left: list[Fact] = [Phrase(f"action.{action}") for action in reversed(hero.actions)]
        return Phrase("fight.turn" if left else "fight.turn.spent", {"name": hero.body.name, "actions": left})

    def why_no_attack(self, field: Grid, hero: Fighter, foe: Fighter) -> Phrase:
        return options.why_no_attack(field, hero, foe)

    def choices(self, table: Table, field: Grid, hero: Fighter) -> list[Choice]:
        return options.choices(table, field, hero) + minor_actions.choices(table, field, hero)

    def play_turn(self, table: Table, field: Grid, fighter: Fighter) -> Step[None]:
        return (
            play_hero(table, field, fighter) if fighter.role == HERO else play_monster(table, field, fighter)
        )

    def end_turn(self, fighter: Fighter) -> None:
        fighter.in_turn = False
        fighter.actions = []
        fighter.ran = False
        fighter.attacked = False
        fighter.used_freely = []
        fighter.conditions = {
            name: turns - 1 for name, turns in fighter.conditions.items() if turns > 1 or name == PRONE
        }

    def hurt(self, table: Table, field: Grid, fighter: Fighter, amount: int) -> None:
        health.hurt(table, field, fighter, amount)

    def is_spent(self, field: Grid) -> bool:
        return False

    def conclude(self, table: Table, field: Grid, outcome: str) -> None:
        for fighter in field.fighters:
            if outcome != LOSE and fighter.role == HERO and is_alive(fighter.body) and hp(fighter) <= 0:
                wake(table, fighter.body)
                tell_of(table, fighter, "fight.wakes")

    def heading(self, field: Grid) -> Phrase:
        return Phrase("fight.round", {"round": field.round}) if field.round > 0 else Phrase("fight.title")

    def zone(self, field: Grid, fighter: Fighter) -> list[Cell]:
        return threatened_area(field, fighter) if fighter.has_opportunity else []

    def notes(self, fighter: Fighter) -> list[Phrase]:
        notes = [Phrase("note.ac", {"ac": fighter.defences["ac"]})]
        notes += [
            Phrase("verbatim", {"text": weapon.name})
            for weapon in fighter.weapons[fighter.held : fighter.held + 1]
        ]
        if hp(fighter) <= 0:
            notes.append(
                Phrase("note.stable" if fighter.stable else "note.dying", {"failures": fighter.failed_saves})
            )
        if fighter.defending:
            notes.append(Phrase("note.total-defence"))
        return notes + [Phrase(f"condition.{name}") for name in fighter.conditions]

    def facing(self, fighter: Fighter) -> int | None:
        return None

    def hand(self, hero: Fighter) -> list[Card]:
        return []


def _arm(grid: Grid, hero: Fighter, gear: list[Gear]) -> None:
    hero.weapons = ([] if grid.has(UNARMED, hero) else heroes.weapons(hero.body, gear)) or [FISTS]
    hero.held = min(hero.held, len(hero.weapons) - 1)
    hero.longest_reach = max(weapon.reach for weapon in hero.weapons)
    has_magic = not grid.has(NO_MAGIC, hero)
    hero.repertoire = [
        [attack for attack in heroes.attacks(hero.body, weapon) if has_magic or not attack.spell]
        for weapon in hero.weapons
    ]


def _overridden(attack: Attack, stats: dict[str, int]) -> Attack:
    """With the figures given in the directive."""
    amount = Amount(0, 1, stats["damage"]) if "damage" in stats else attack.amount
    return replace(attack, bonus=stats.get("bonus", attack.bonus), amount=amount)


def _is_surprised(grid: Grid, fighter: Fighter) -> bool:
    return (
        grid.round == 1 and (ENEMIES_SURPRISED if fighter.role == FOE else SURPRISED) in grid.encounter.flags
    )


def _roll_initiative(table: Table, grid: Grid) -> Step[None]:
    fighters = grid.fighters
    totals: list[int] = []
    for fighter in fighters:
        faces = yield from roll(1, 20)
        totals.append(faces[0] + fighter.initiative)
        facts: dict[str, Fact] = {"roll": faces[0], "bonus": fighter.initiative, "total": totals[-1]}
        tell_of(table, fighter, "fight.initiative", facts, as_dice(20, faces))
    grid.order = sorted(range(len(fighters)), key=lambda index: (-totals[index], -fighters[index].initiative))
    table.tell("fight.order", {"names": [fighters[index].body.name for index in grid.order]})

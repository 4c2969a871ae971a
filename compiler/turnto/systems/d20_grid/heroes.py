"""A hero's figures: modifiers, defences, weapons and powers."""

from dataclasses import replace

from turnto.core import limits
from turnto.core.events import Fact, Phrase, value_name
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.systems.common.board.field import HP, MAX_HP
from turnto.systems.common.board.party import BIGGEST_FIGURE, Record, carries, number, records
from turnto.systems.d20_grid.figures import (
    ACTIONS,
    AT_WILL,
    BASIC,
    CONDITIONS,
    DAILY,
    DEFENCES,
    FREE,
    STANDARD,
    USES,
    Amount,
    Attack,
    Gear,
    Weapon,
)

WEAPON = "weapon"
POWER = "power"
SPENT = "spent"
"""The list of the daily powers used today."""
TRAINED = "trained"
RECOVERIES = "recoveries"

RECOVERIES_A_DAY = 3
TRAINING_BONUS = 5


def modifier(hero: Hero, ability: str) -> int:
    return (hero.numbers.get(ability, 10) - 10) // 2


def recovery_value(hero: Hero) -> int:
    return number(hero, "constitution") // 2


def start_a_new_day(hero: Hero) -> None:
    hero.numbers[HP] = number(hero, MAX_HP)
    hero.numbers[RECOVERIES] = RECOVERIES_A_DAY
    hero.lists[SPENT] = []


def carried(table: Table, hero: Hero, gear: list[Gear]) -> list[Gear]:
    """The pack's gear that serves this hero, its weapons under the names that the book gives them."""
    return [
        replace(piece, weapon=replace(piece.weapon, name=table.story.items[piece.item].name))
        if piece.weapon
        else piece
        for piece in gear
        if carries(table, hero, piece.item, piece.bearer)
    ]


def defences(hero: Hero, gear: list[Gear], armoured: bool) -> dict[str, int]:
    armour = max([number(hero, "armour")] + [piece.armour for piece in gear])
    shield = max([number(hero, "shield")] + [piece.shield for piece in gear])
    worn = armour + shield if armoured else 0
    return {
        "ac": 10 + (worn if worn > 0 else modifier(hero, "dexterity")),
        "fortitude": 10 + max(modifier(hero, "strength"), modifier(hero, "constitution")),
        "reflex": 10 + max(modifier(hero, "dexterity"), modifier(hero, "intelligence")),
        "will": 10 + max(modifier(hero, "wisdom"), modifier(hero, "charisma")),
    }


def weapons(hero: Hero, gear: list[Gear]) -> list[Weapon]:
    own = [_weapon(record) for record in records(hero, WEAPON)]
    return own + [piece.weapon for piece in gear if piece.weapon is not None]


def attacks(hero: Hero, weapon: Weapon) -> list[Attack]:
    """The basic attack, then the powers, with that weapon in hand."""
    bonus = modifier(hero, "dexterity" if weapon.range > 0 else "strength")
    damage = Amount(weapon.damage.count, weapon.damage.sides, weapon.damage.plus + bonus)
    basic = Attack(
        BASIC, weapon.name, AT_WILL, bonus + weapon.bonus, "ac", damage, weapon.reach, weapon.range
    )
    return [basic] + [_power(record, weapon) for record in records(hero, POWER)]


def spend_daily(hero: Hero, attack: Attack) -> None:
    if attack.use == DAILY:
        hero.lists.setdefault(SPENT, []).append(attack.id)


def unusual_cost(attack: Attack) -> list[Fact]:
    return [] if attack.action == STANDARD else [Phrase(f"hint.{attack.action}-action")]


def described(attack: Attack) -> Phrase:
    if attack.heals:
        effect = Phrase(
            "attack.heals", {"amount": attack.amount.written(), "range": max(attack.range, attack.reach)}
        )
        return Phrase("verbatim", {"text": [effect, *unusual_cost(attack)]})
    extras = [Phrase("attack.range", {"range": attack.range})] if attack.range > 0 else []
    if attack.range == 0 and attack.reach != 1:
        extras.append(Phrase("attack.reach", {"reach": attack.reach}))
    if attack.burst > 0:
        extras.append(Phrase("attack.burst", {"burst": attack.burst}))
    if attack.half_on_miss:
        extras.append(Phrase("attack.half-on-miss"))
    if attack.condition:
        extras.append(Phrase(f"condition.{attack.condition}"))
    roll = Phrase("attack.roll", {"bonus": attack.bonus, "defence": value_name(attack.defence)})
    damage = Phrase("attack.damage", {"amount": attack.amount.written()})
    return Phrase("verbatim", {"text": [roll, damage, *extras]})


def _amount(record: Record) -> Amount:
    return Amount(
        record.figure("count", 0, limits.DICE),
        record.figure("sides", 1, limits.SIDES),
        _signed(record, "plus"),
    )


def _signed(record: Record, name: str) -> int:
    return record.figure(name, -BIGGEST_FIGURE, BIGGEST_FIGURE)


def _weapon(record: Record) -> Weapon:
    return Weapon(
        record.id,
        record.text("name"),
        _amount(record),
        _signed(record, "bonus"),
        record.figure("reach", 1, limits.BOARD_SIDE),
        record.figure("range", 0, BIGGEST_FIGURE),
    )


def _power(record: Record, weapon: Weapon) -> Attack:
    hero = record.hero
    own = _amount(record)
    times = record.figure("weapons", 0, limits.DICE)
    plus = own.plus + modifier(hero, record.text("adds"))
    amount = Amount(own.count, own.sides, plus)
    if times > 0:
        amount = Amount(
            min(times * weapon.damage.count, limits.DICE), weapon.damage.sides, plus + weapon.damage.plus
        )
    own_range = record.figure("range", 0, BIGGEST_FIGURE)
    wields = times > 0 or own_range == 0
    return Attack(
        record.id,
        record.text("name"),
        record.word("use", USES, DAILY),
        modifier(hero, record.text("ability")) + (weapon.bonus if wields else 0),
        record.word("vs", DEFENCES, "ac"),
        amount,
        weapon.reach if own_range == 0 else 1,
        weapon.range if own_range == 0 else own_range if own_range > 1 else 0,
        record.flag("spell"),
        record.figure("burst", 0, limits.BOARD_SIDE),
        record.flag("half-on-miss"),
        record.word("condition", CONDITIONS, ""),
        record.flag("heals"),
        record.word("action", [FREE, *ACTIONS], STANDARD),
    )

"""Standard actions: attacks and powers, first aid and total defence, and the opportunities that they give."""

from turnto.core.events import Die, Fact, Phrase, as_dice, value_name
from turnto.core.requests import Step, roll
from turnto.core.table import Table
from turnto.systems.common.board.field import HERE, aimed_at, are_opposed, hp, is_up, tell_of
from turnto.systems.d20_grid.aim import COVER, Aim, caught_in, take_aim, threatens
from turnto.systems.d20_grid.fighter import Fighter, Grid
from turnto.systems.d20_grid.figures import STANDARD, Amount, Attack
from turnto.systems.d20_grid.health import hurt, restore
from turnto.systems.d20_grid.heroes import modifier

CRITICAL = 3
STABILISE_DC = 15


def threateners(grid: Grid, fighter: Fighter) -> list[Fighter]:
    """The foes who could take an opportunity against the fighter where it stands, in order of initiative."""
    in_order = [grid.fighters[index] for index in grid.order]
    return [
        foe
        for foe in in_order
        if foe.has_opportunity
        and are_opposed(foe, fighter)
        and is_up(foe)
        and threatens(grid, foe, fighter, fighter.cell)
    ]


def distracted_by(grid: Grid, fighter: Fighter, attack: Attack, target: Fighter) -> list[Fighter]:
    """The foes whom using that attack or power would provoke."""
    if attack.heals:
        return [] if target is fighter else threateners(grid, fighter)
    engaged = [] if attack.range > 0 else [foe.id for foe in caught_in(grid, fighter, attack, target)]
    return [foe for foe in threateners(grid, fighter) if foe.id not in engaged]


def provoke(table: Table, grid: Grid, fighter: Fighter, foes: list[Fighter]) -> Step[bool]:
    """Whether the fighter is still up to go on."""
    for foe in foes:
        attack = foe.melee_attack()
        if attack is not None and is_up(fighter):
            foe.has_opportunity = False
            foe.use_up(attack)
            tell_of(table, foe, "fight.opportunity", aimed_at(fighter))
            yield from _resolve(table, grid, foe, attack, take_aim(grid, foe, attack, fighter))
    return is_up(fighter)


def use(table: Table, grid: Grid, fighter: Fighter, attack: Attack, target: Fighter) -> Step[None]:
    fighter.spend(attack.action)
    if not (yield from provoke(table, grid, fighter, distracted_by(grid, fighter, attack, target))):
        return
    fighter.use_up(attack)
    if attack.heals:
        yield from _heal(table, fighter, attack, target)
        return
    fighter.attacked = True
    for foe in caught_in(grid, fighter, attack, target):
        if foe.presence == HERE:
            yield from _resolve(
                table, grid, fighter, attack, take_aim(grid, fighter, attack, foe, foe is target)
            )


def total_defence(table: Table, fighter: Fighter) -> None:
    fighter.spend(STANDARD)
    fighter.defending = True
    tell_of(table, fighter, "fight.total-defence")


def stabilise(table: Table, grid: Grid, fighter: Fighter, patient: Fighter) -> Step[None]:
    fighter.spend(STANDARD)
    if not (yield from provoke(table, grid, fighter, threateners(grid, fighter))):
        return
    faces = yield from roll(1, 20)
    bonus = modifier(fighter.body, "wisdom")
    patient.stable = faces[0] + bonus >= STABILISE_DC
    facts = aimed_at(patient) | {
        "roll": faces[0],
        "bonus": bonus,
        "total": faces[0] + bonus,
        "dc": STABILISE_DC,
    }
    key = "stabilise.success" if patient.stable else "stabilise.failure"
    tell_of(table, fighter, key, facts, as_dice(20, faces), patient.stable)


def reasons_of(aim: Aim) -> list[Fact]:
    return [Phrase(f"reason.{reason}", {"amount": amount}) for reason, amount in aim.reasons]


def _resolve(table: Table, grid: Grid, fighter: Fighter, attack: Attack, aim: Aim) -> Step[None]:
    face = (yield from roll(1, 20))[0]
    hit = aim.hits(face)
    critical = hit and (face == 20 or aim.target.helpless)
    _tell_attack(table, fighter, attack, aim, face, "critical" if critical else "hit" if hit else "miss")
    stray = None if hit else _stray_victim(fighter, aim, face)
    if not hit and stray is None and not attack.half_on_miss:
        return
    damage = yield from _roll_amount(table, attack.amount, CRITICAL if critical else 1)
    if stray is not None:
        tell_of(table, fighter, "fight.stray", aimed_at(stray))
        hurt(table, grid, stray, damage, fighter)
    if hit:
        hurt(table, grid, aim.target, damage, fighter)
    elif attack.half_on_miss:
        table.tell("fight.half")
        hurt(table, grid, aim.target, damage // 2, fighter)
    if hit and attack.condition and is_up(aim.target):
        aim.target.suffer(attack.condition)
        condition = Phrase(f"condition.{attack.condition}")
        tell_of(table, aim.target, "fight.condition", {"condition": condition}, lucky=False)


def _stray_victim(fighter: Fighter, aim: Aim, face: int) -> Fighter | None:
    if aim.screen is None:
        return None
    if are_opposed(fighter, aim.screen):
        struck = aim.screen_decides and face > 1 and face + aim.bonus >= aim.defence - COVER
    else:
        struck = face == 1
    return aim.screen if struck else None


def _tell_attack(table: Table, fighter: Fighter, attack: Attack, aim: Aim, face: int, result: str) -> None:
    facts = aimed_at(aim.target) | {
        "attack": attack.name,
        "roll": face,
        "bonus": aim.bonus,
        "total": face + aim.bonus,
        "defence": value_name(attack.defence),
        "needed": aim.defence,
        "reasons": Phrase("fight.reasons", {"reasons": reasons_of(aim)}) if aim.reasons else "",
        "result": Phrase("result.fumble" if face == 1 else f"result.{result}"),
    }
    die = Die(20, face, "good" if face == 20 else "bad" if face == 1 else "")
    tell_of(table, fighter, "fight.attack", facts, [die], None if result == "miss" else True)


def _roll_amount(table: Table, amount: Amount, times: int) -> Step[int]:
    faces: list[int] = []
    if amount.count > 0:
        faces = yield from roll(amount.count, amount.sides)
    rolled = max(0, sum(faces) + amount.plus)
    if faces or times > 1:
        facts: dict[str, Fact] = {"dice": amount.written(), "rolled": rolled, "total": rolled * times}
        table.tell("fight.tripled" if times > 1 else "fight.rolled", facts, as_dice(amount.sides, faces))
    return rolled * times


def _heal(table: Table, fighter: Fighter, power: Attack, patient: Fighter) -> Step[None]:
    tell_of(table, fighter, "fight.power", aimed_at(patient) | {"attack": power.name})
    gained = restore(patient.body, (yield from _roll_amount(table, power.amount, 1)))
    tell_of(table, patient, "fight.healed", {"amount": gained, "left": max(0, hp(patient))}, lucky=True)

"""Wounds, dying and healing in a fight."""

from turnto.core.events import as_dice
from turnto.core.requests import Step, roll
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.systems.common.board.field import HERO, HP, MAX_HP, hp, slay, tell_harm, tell_of
from turnto.systems.common.board.party import die, is_alive, number
from turnto.systems.d20_grid.fighter import Fighter, Grid
from turnto.systems.d20_grid.figures import PRONE

SAVE_PASSES = 10
FATAL_FAILURES = 3


def is_past_saving(hero: Hero) -> bool:
    return number(hero, HP) <= -(number(hero, MAX_HP) // 2)


def restore(hero: Hero, amount: int) -> int:
    """Healing counts up from 0."""
    if not is_alive(hero) or amount <= 0:
        return 0
    before = max(0, number(hero, HP))
    hero.numbers[HP] = min(before + amount, number(hero, MAX_HP))
    return number(hero, HP) - before


def hurt(table: Table, grid: Grid, fighter: Fighter, amount: int, by: Fighter | None = None) -> None:
    was_up = hp(fighter) > 0
    grid.lower_hp(fighter, amount, by)
    tell_harm(table, fighter, amount)
    if hp(fighter) > 0 or amount == 0:
        return
    if fighter.role != HERO:
        slay(table, fighter)
    elif is_past_saving(fighter.body):
        die(table, fighter)
    else:
        fighter.stable = False
        fighter.defending = False
        fighter.suffer(PRONE)
        if was_up:
            tell_of(table, fighter, "fight.dying", lucky=False)


def death_save(table: Table, hero: Fighter) -> Step[None]:
    faces = yield from roll(1, 20)
    dice = as_dice(20, faces)
    if faces[0] == 20:
        restore(hero.body, 1)
        tell_of(table, hero, "death-save.wakes", {}, dice, True)
    elif faces[0] >= SAVE_PASSES:
        tell_of(table, hero, "death-save.holds", {"roll": faces[0]}, dice)
    else:
        hero.failed_saves += 1
        tell_of(
            table, hero, "death-save.fails", {"roll": faces[0], "failures": hero.failed_saves}, dice, False
        )
        if hero.failed_saves >= FATAL_FAILURES:
            die(table, hero)

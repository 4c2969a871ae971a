"""Whether an attack can be made, and against what figure: reach, range and cover."""

from dataclasses import dataclass

from turnto.core.requests import Cell
from turnto.core.state import FIRST_RELEASE
from turnto.systems.common.board import squares
from turnto.systems.common.board.arena import LOW_WALL, TREE, WALL
from turnto.systems.common.board.field import cells_of
from turnto.systems.d20_grid.fighter import Fighter, Grid
from turnto.systems.d20_grid.figures import Attack

COVER = 2
FULL_COVER = 5
LONG_RANGE = -2
RUNNING = -5
FROM_THE_GROUND = -2
ADVANTAGE = 2
TOTAL_DEFENCE = 2


@dataclass(slots=True)
class Aim:
    target: Fighter
    bonus: int
    defence: int
    reasons: list[tuple[str, int]]
    """What has moved the bonus or the defence."""
    screen: Fighter | None = None
    """The creature in the way that stands nearest the target."""
    screen_decides: bool = False
    """The target has no other cover."""

    def hits(self, face: int) -> bool:
        return face == 20 or (face > 1 and face + self.bonus >= self.defence)

    def chance(self) -> int:
        """In twentieths."""
        return max(1, min(19, 21 + self.bonus - self.defence))


def strikes(grid: Grid, start: Cell, end: Cell, reach: int) -> bool:
    arena = grid.arena
    distance = squares.distance(start, end)
    if distance == 1 and reach >= 1:
        obstacles = WALL if grid.revision == FIRST_RELEASE else WALL + TREE + LOW_WALL
        return arena.at((start[0], end[1])) not in obstacles and arena.at((end[0], start[1])) not in obstacles
    return distance <= reach and not arena.is_walled_off(start, end)


def farthest(attack: Attack) -> int:
    return (attack.range if attack.spell or attack.heals else 2 * attack.range) or attack.reach


def reaches(
    grid: Grid, fighter: Fighter, cell: Cell, attack: Attack, target: Fighter, far: bool = False
) -> bool:
    """Whether it would work from that cell: at normal range or, if `far`, at any that is allowed."""
    gap = squares.gap(cell, fighter.size, target.cell, target.size)
    if attack.range == 0:
        return gap <= attack.reach and any(
            strikes(grid, start, end, attack.reach)
            for start in squares.footprint(cell, fighter.size)
            for end in cells_of(target)
        )
    if gap > (farthest(attack) if far else attack.range):
        return False
    start, end = squares.nearest_pair(squares.footprint(cell, fighter.size), cells_of(target))
    return not grid.arena.is_walled_off(start, end)


def threatens(grid: Grid, fighter: Fighter, foe: Fighter, cell: Cell) -> bool:
    """Whether the fighter could strike a foe who stood on that cell."""
    if squares.gap(cell, foe.size, fighter.cell, fighter.size) > fighter.longest_reach:
        return False
    attack = fighter.melee_attack()
    return attack is not None and any(
        strikes(grid, start, end, attack.reach)
        for start in cells_of(fighter)
        for end in squares.footprint(cell, foe.size)
    )


def threatened_area(grid: Grid, fighter: Fighter) -> list[Cell]:
    attack = fighter.melee_attack()
    if attack is None:
        return []
    reach = attack.reach
    own = cells_of(fighter)
    around = squares.footprint(
        (fighter.cell[0] - reach, fighter.cell[1] - reach),
        (fighter.size[0] + 2 * reach, fighter.size[1] + 2 * reach),
    )
    return [
        cell
        for cell in around
        if grid.arena.is_open(cell) and any(strikes(grid, start, cell, reach) for start in own)
    ]


def take_aim(grid: Grid, fighter: Fighter, attack: Attack, target: Fighter, direct: bool = True) -> Aim:
    """One who is only caught in a burst is not aimed at directly, and so has no cover."""
    aim = Aim(target, attack.bonus, target.defences[attack.defence], [])
    ranged = attack.range > 0
    _adjust(aim, "circumstances", fighter.circumstances, fighter.circumstances != 0)
    _adjust(aim, "running", RUNNING, fighter.ran)
    _adjust(aim, "prone", FROM_THE_GROUND, fighter.prone)
    is_far = direct and ranged and grid.gap(fighter, fighter.cell, target) > attack.range
    _adjust(aim, "long-range", LONG_RANGE, is_far)
    _adjust(aim, "helpless-target", ADVANTAGE, target.helpless)
    _adjust(aim, "prone-target", ADVANTAGE, target.prone and not ranged and not target.helpless)
    if target.defending:
        _shield(aim, "total-defence", TOTAL_DEFENCE)
    if ranged and direct:
        _judge_cover(grid, fighter, aim)
    return aim


def caught_in(grid: Grid, fighter: Fighter, attack: Attack, target: Fighter) -> list[Fighter]:
    """The target and the foes that a burst takes with it, as listed."""
    if attack.burst == 0:
        return [target]

    def is_caught(foe: Fighter) -> bool:
        start, end = squares.nearest_pair(cells_of(target), cells_of(foe))
        return squares.distance(start, end) <= attack.burst and not grid.arena.is_walled_off(start, end)

    foes = grid.foes_of(fighter)
    return [
        foe
        for foe in grid.fighters
        if foe is target or (any(foe is other for other in foes) and is_caught(foe))
    ]


def _adjust(aim: Aim, reason: str, amount: int, applies: bool) -> None:
    if applies:
        aim.bonus += amount
        aim.reasons.append((reason, amount))


def _shield(aim: Aim, reason: str, amount: int) -> None:
    aim.defence += amount
    aim.reasons.append((reason, amount))


def _judge_cover(grid: Grid, fighter: Fighter, aim: Aim) -> None:
    start, end = squares.nearest_pair(cells_of(fighter), cells_of(aim.target))
    line = squares.between(start, end)
    if not line:
        return
    bystanders = [
        other
        for other in grid.present()
        if other is not fighter and other is not aim.target and not other.prone and not other.tiny
    ]
    standing = {cell: other for other in bystanders for cell in cells_of(other)}
    aim.screen = next((standing[cell] for cell in reversed(line) if cell in standing), None)
    if grid.arena.at(line[-1]) == TREE and (start[0] == end[0] or start[1] == end[1]):
        _shield(aim, "cover", FULL_COVER)
    elif any(grid.arena.at(cell) in (TREE, LOW_WALL) for cell in line):
        _shield(aim, "cover", COVER)
    elif aim.screen is not None:
        aim.screen_decides = True
        _shield(aim, "cover", COVER)

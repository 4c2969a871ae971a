"""For the odds: of the many throws in a duel, only who comes out ahead matters."""

from collections.abc import Hashable

from turnto.core.encounter import DOUBLES, SPITE
from turnto.core.requests import Roll, are_doubles, sum_and_squares, the_sum
from turnto.core.rules import Scene
from turnto.core.table import Table
from turnto.systems.interface import Shortcut, Throw, Throws, grouped
from turnto.systems.skill_stamina.fight import FightScene
from turnto.systems.skill_stamina.scores import LUCK, SKILL


def shortcut(table: Table, scene: Scene, key: str, throws: Throws) -> Shortcut | None:
    if not isinstance(scene, FightScene) or len(scene.friends(table)) > 1 or len(scene.engaged()) != 1:
        return None
    hero, foe = table.hero().numbers, scene.foes[scene.engaged()[0]].numbers
    watched = scene.encounter.watched
    pairs = throws(Roll(2, 6, sum_and_squares if watched else the_sum))
    if key == LUCK:
        return Shortcut(grouped(((key, sum(pair) <= hero[LUCK]), chance, [pair]) for pair, chance in pairs))
    if key != "attack":
        return None
    lead = hero[SKILL] + scene.bonus(table) - foe[SKILL]

    def result(ours: Throw, theirs: Throw) -> Hashable:
        winner = max(-1, min(lead + sum(ours) - sum(theirs), 1))
        return winner, DOUBLES in watched and are_doubles(list(ours)), SPITE in watched and theirs.count(6)

    cases = ((result(ours, theirs), p * q, [ours, theirs]) for ours, p in pairs for theirs, q in pairs)
    return Shortcut(grouped(cases))

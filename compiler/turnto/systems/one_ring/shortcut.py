"""For the odds: the hundreds of ways in which a roll can fall come to a handful of results.

This only picks the throws. The rule itself plays them, and a test holds the two together.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache

from turnto.core.requests import Roll, the_sum
from turnto.core.rules import Scene
from turnto.core.table import Table
from turnto.systems.interface import Case, Results, Shortcut, Throws, grouped
from turnto.systems.one_ring import dice
from turnto.systems.one_ring.blows import Assault, Attack
from turnto.systems.one_ring.checks import Checking
from turnto.systems.one_ring.fight import FightScene
from turnto.systems.one_ring.trials import Trial
from turnto.systems.one_ring.weapons import RUNE_ONLY


def shortcut(table: Table, scene: Scene, key: str, throws: Throws) -> Shortcut | None:
    if isinstance(scene, Checking) and scene.trial and scene.rival:
        side = next((side for side in (scene.trial, scene.rival) if not side.feat), None)
        return Shortcut(_totals(side.rank, side.weary, side.hero is None, throws)) if side else None
    if not isinstance(scene, FightScene) or scene.trial is None or scene.trial.feat:
        return None
    trial = scene.trial
    needed, enemy = trial.target - trial.bonus, trial.hero is None
    edge = _edge(table, scene)
    results = _results(trial.rank, needed, trial.weary, enemy, trial.hope, trial.miserable, edge, throws)
    return Shortcut(results)


def _edge(table: Table, fight: FightScene) -> int:
    if isinstance(fight.deed, Attack):
        hero = fight.battle.friend(table, fight.deed.hero)
        weapon = fight.battle.weapon(table, hero, fight.battle.post(hero).stance)
        return weapon.edge if weapon else RUNE_ONLY
    return fight.deed.weapon.edge if isinstance(fight.deed, Assault) else 0


@lru_cache(maxsize=1024)
def _results(
    rank: int, needed: int, weary: bool, enemy: bool, hope: int, miserable: bool, edge: int, throws: Throws
) -> Results:
    trial = Trial("", "", rank, needed, weary, hero=None if enemy else "", hope=hope, miserable=miserable)

    def result() -> Hashable:
        may_pass = trial.passed or trial.within_hope
        return trial.passed, trial.maddens, may_pass and (trial.degree, trial.pierces(edge))

    return grouped(_cases(result, trial, throws))


@lru_cache(maxsize=64)
def _totals(rank: int, weary: bool, enemy: bool, throws: Throws) -> Results:
    """For the second throw of an opposed roll."""
    trial = Trial("", "", rank, 0, weary)

    def result() -> Hashable:
        return trial.total, max(trial.feat, dice.HIGHEST_PLAIN_FEAT), enemy or trial.degree

    return grouped(_cases(result, trial, throws))


def _cases(result: Callable[[], Hashable], trial: Trial, throws: Throws) -> Iterator[Case]:
    for feat, feat_chance in throws(Roll(1, dice.FEAT_SIDES, the_sum)):
        for faces, chance in throws(Roll(trial.rank, 6, dice.read_weary if trial.weary else dice.read_fresh)):
            trial.read(feat[0], list(faces))
            yield result(), feat_chance * chance, [feat, faces] if trial.rank else [feat]

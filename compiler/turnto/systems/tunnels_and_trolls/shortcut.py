"""For the odds: the thousands of ways in which one hero's and one foe's dice can fall, sorted by wounds.

This only picks the throws. The fight itself plays them, and a test holds the two together.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from turnto.core.encounter import DOUBLES, SPITE
from turnto.core.requests import Reading, Roll
from turnto.core.rules import Scene
from turnto.core.table import Table
from turnto.systems.interface import Shortcut, Throw, Throws, grouped
from turnto.systems.tunnels_and_trolls import character
from turnto.systems.tunnels_and_trolls.combatants import HELD
from turnto.systems.tunnels_and_trolls.fight import ATTACK, FightScene
from turnto.systems.tunnels_and_trolls.melee import SPITEFUL_FACE, heroes_reading, sum_and_sixes

MOST_DICE = 20
BLANK = -1


class Side(NamedTuple):
    dice: int
    adds: int
    protection: int
    reading: Reading
    watched: bool
    """An event reads these dice: the hero's for doubles, the foe's for sixes."""


def shortcut(table: Table, scene: Scene, key: str, throws: Throws) -> Shortcut | None:
    if not isinstance(scene, FightScene) or key not in (ATTACK, "") or not _is_duel(table, scene):
        return None
    battle = scene.battle
    hero, foe = table.hero(), battle.target()
    gear = battle.gear_of(table, hero)
    attack, watched = battle.attack_of(table, hero, gear), battle.encounter.watched
    protection = battle.protection_of(hero, gear)
    ours = Side(attack.dice, attack.adds, protection, heroes_reading(battle), DOUBLES in watched)
    theirs = Side(foe.profile.dice, foe.adds(), foe.profile.protection, sum_and_sixes, SPITE in watched)
    if not all(0 < side.dice <= MOST_DICE for side in (ours, theirs)):
        return None

    def blank() -> None:
        hero.numbers["CON"] = foe.health = BLANK

    con, health = hero.numbers["CON"], foe.health
    cases = (
        ((max(con - taken, 0), max(health - dealt, 0), taken > 0, dealt > 0, seen), chance, dice)
        for taken, dealt, seen, chance, dice in _wounds(ours, theirs, throws)
    )
    return Shortcut(grouped(cases), blank)


def _is_duel(table: Table, fight: FightScene) -> bool:
    battle, party = fight.battle, table.state.party
    is_special = fight.shot or fight.early or battle.round.vorpal or battle.round.held
    if is_special or any(ally.health > 0 for ally in battle.allies):
        return False
    foes = battle.engaged_foes()
    alone = len(party) == len(table.standing()) == len(foes) == 1
    return alone and character.can_act(party[0]) and foes[0].spellbound != HELD


@lru_cache(maxsize=1024)
def _wounds(ours: Side, theirs: Side, throws: Throws) -> list[tuple[int, int, int, float, Sequence[Throw]]]:
    """What the hero takes, what the foe does, what events see, how likely that is, and two such throws."""
    import numpy as np  # Slow to import, and every command loads this module.

    def efforts(side: Side) -> tuple[list[Throw], np.ndarray, np.ndarray, np.ndarray]:
        classes = throws(Roll(side.dice, 6, side.reading))
        faces = [throw for throw, _ in classes]
        totals = np.maximum(np.sum(faces, axis=1) + side.adds, 0)
        spite = np.sum(np.equal(faces, SPITEFUL_FACE), axis=1)
        return faces, totals, spite, np.array([chance for _, chance in classes])

    our_faces, our_totals, our_spite, our_chances = efforts(ours)
    their_faces, their_totals, their_spite, their_chances = efforts(theirs)
    lead = np.subtract.outer(our_totals, their_totals)
    taken = (np.maximum(-lead - ours.protection, 0) + their_spite).ravel()
    dealt = (np.maximum(lead - theirs.protection, 0) + our_spite[:, None]).ravel()
    doubles = (np.ptp(our_faces, axis=1) == 0) * (ours.watched and ours.dice > 1)
    seen = np.add.outer(doubles, 2 * their_spite * theirs.watched).ravel()
    _, examples, classes = np.unique(
        (taken * (dealt.max() + 1) + dealt) * (seen.max() + 1) + seen, return_index=True, return_inverse=True
    )
    chances = np.bincount(classes, np.outer(our_chances, their_chances).ravel())
    across = len(their_faces)
    return [
        (
            int(taken[pair]),
            int(dealt[pair]),
            int(seen[pair]),
            chance,
            (our_faces[pair // across], their_faces[pair % across]),
        )
        for pair, chance in zip(examples.tolist(), chances.tolist(), strict=True)
    ]

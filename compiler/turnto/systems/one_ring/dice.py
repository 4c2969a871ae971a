"""The feat die and the success dice: what their faces are worth, and how likely a target is."""

from turnto.core.events import Die, Phrase
from turnto.systems.one_ring.character import HIGHEST_RANK

FEAT_SIDES = 12
HIGHEST_PLAIN_FEAT = 10
EYE = 11
RUNE = 12
TENGWAR = 6
LOWEST_FACE_WHEN_WEARY = 4


def feat_value(face: int) -> int:
    return face if face <= HIGHEST_PLAIN_FEAT else 0


def lucky_face(enemy: bool) -> int:
    """The face of the feat die that succeeds by itself."""
    return EYE if enemy else RUNE


def face_value(face: int, weary: bool) -> int:
    return 0 if weary and face < LOWEST_FACE_WHEN_WEARY else face


def read_fresh(face: int) -> tuple[int, ...]:
    return (face, int(face == TENGWAR))


def read_weary(face: int) -> tuple[int, ...]:
    return (face_value(face, True), int(face == TENGWAR))


def drawn(feat: int, faces: list[int], weary: bool, enemy: bool) -> list[Die]:
    feat_die = Die(FEAT_SIDES, feat)
    if feat > HIGHEST_PLAIN_FEAT:
        mark, symbol = ("bad", "die.eye") if feat == EYE else ("good", "die.rune")
        feat_die = Die(FEAT_SIDES, feat, mark, Phrase(symbol))
    six = "red" if enemy else "yellow"
    marks = [six if face == TENGWAR else "" if face_value(face, weary) > 0 else "void" for face in faces]
    return [feat_die, *[Die(6, face, mark) for face, mark in zip(faces, marks, strict=True)]]


def _ways_to_reach(rank: int, weary: bool) -> list[int]:
    """For each total from 0 up, how many throws of a plain or blank feat die and `rank` dice reach it."""
    ways = [1 for _ in range(HIGHEST_PLAIN_FEAT + 1)]
    for _ in range(rank):
        more = [0 for _ in range(len(ways) + 6)]
        for total, count in enumerate(ways):
            for face in range(1, 7):
                more[total + face_value(face, weary)] += count
        ways = more
    return [sum(ways[total:]) for total in range(len(ways) + 1)]


WAYS_TO_REACH = [[_ways_to_reach(rank, weary) for rank in range(HIGHEST_RANK + 1)] for weary in (False, True)]


def chance(rank: int, needed: int, weary: bool) -> int:
    """In hundredths, rounded, but 100 only when certain."""
    ways = WAYS_TO_REACH[int(weary)][rank]
    by_rune: int = 6**rank
    throws = FEAT_SIDES * by_rune
    passing = by_rune + ways[min(max(needed, 0), len(ways) - 1)]
    return 100 if passing == throws else min(99, (200 * passing + throws) // (2 * throws))

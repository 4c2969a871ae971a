"""The party's pack: who uses what, and how much more can be carried."""

from turnto.core import limits, slots
from turnto.core.encounter import NO_ARMOUR, UNARMED
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.systems.tunnels_and_trolls.catalogue import Gear, catalogue_of
from turnto.systems.tunnels_and_trolls.character import conscious
from turnto.systems.tunnels_and_trolls.loadouts import as_far_as_usable, best_set, too_heavy, usable

CHOSEN = "equipped"
"""The hero's list of what the reader chose to use. Without it, the hero uses the best set."""
LOAD_PER_STR = 100
MOST_WEIGHED = 1_000_000
"""Of one item, which keeps the product within what a browser counts exactly."""


def within_reach(table: Table, hero: Hero) -> list[Gear]:
    """The pack's gear, less what the heroes ahead are using and what those behind brought along."""
    taken: list[str] = []
    for other in table.state.party:
        if other.id == hero.id:
            break
        if conscious(other):
            taken.extend(
                [piece.id for piece in _used_of(table, other, _pool(table, other, taken), [], False)]
            )
    return _pool(table, hero, taken)


def in_use(table: Table, hero: Hero, flags: list[str] | None = None, casting: bool = False) -> list[Gear]:
    """`flags` are a fight's modifiers. A wizard who is `casting` puts heavy weapons by for the round."""
    return _used_of(table, hero, within_reach(table, hero), flags or [], casting)


def _used_of(table: Table, hero: Hero, pool: list[Gear], flags: list[str], casting: bool) -> list[Gear]:
    chosen = choice_from(hero, pool)
    allowed = [
        piece
        for piece in (pool if chosen is None else chosen)
        if not (casting and too_heavy(hero, piece)) and not _forbidden(piece, flags)
    ]
    wanted = best_set(hero, allowed) if chosen is None else allowed
    # What is cursed is used if it can be, and the rest as far as there is room.
    cursed = [it for it in pool if is_cursed(table, it) and not it.ammunition and not _forbidden(it, flags)]
    return as_far_as_usable(hero, cursed + [it for it in wanted if it not in cursed]) if cursed else wanted


def is_cursed(table: Table, piece: Gear) -> bool:
    return table.story.items[piece.id].cursed


def choice_from(hero: Hero, pool: list[Gear]) -> list[Gear] | None:
    """The reader's choice, for as long as all of it is there and usable."""
    if CHOSEN not in hero.lists:
        return None
    wanted = hero.lists[CHOSEN].copy()
    chosen: list[Gear] = []
    for piece in pool:
        if piece.id in wanted:
            wanted.remove(piece.id)
            chosen.append(piece)
    return chosen if not wanted and usable(hero, chosen) else None


def load(table: Table) -> int:
    bundles = catalogue_of(table).bundles
    weights = [
        -(-min(count, MOST_WEIGHED) * table.story.items[item].weight // bundles.get(item, 1))
        for item, count in _carried(table)
    ]
    return min(sum(weights) + sum([hero.numbers["gold"] for hero in table.state.party]), limits.NUMBER)


def capacity(table: Table) -> int:
    return min(sum([hero.numbers["STR"] for hero in table.state.party]) * LOAD_PER_STR, limits.NUMBER)


def room(table: Table) -> int:
    return max(0, capacity(table) - load(table))


def _forbidden(piece: Gear, flags: list[str]) -> bool:
    return UNARMED in flags if piece.dice > 0 else NO_ARMOUR in flags


def _carried(table: Table) -> list[tuple[str, int]]:
    """The pack, read from the few slots that are set, since every round of a fight asks for it."""
    held = sorted(
        [name for name, count in table.state.slots.items() if count and name.startswith(slots.ITEM)]
    )
    items = [name.removeprefix(slots.ITEM) for name in held]
    return [(item, table.count(item)) for item in items if item in table.story.items]


def _pool(table: Table, hero: Hero, taken: list[str]) -> list[Gear]:
    gear = catalogue_of(table).gear
    ids = [other.id for other in table.state.party]
    behind = table.state.party[ids.index(hero.id) + 1 :] if hero.id in ids else []
    pool: list[Gear] = []
    for item, count in _carried(table):
        if item in gear:
            free = count - taken.count(item) - sum([_claim(table, other, item) for other in behind])
            pool.extend([gear[item]] * min(free, 2 if gear[item].hands == 1 else 1))
    return pool


def _claim(table: Table, hero: Hero, item: str) -> int:
    if CHOSEN in hero.lists:
        return hero.lists[CHOSEN].count(item)
    return catalogue_of(table).kits.get(hero.id, {}).get(item, 0)

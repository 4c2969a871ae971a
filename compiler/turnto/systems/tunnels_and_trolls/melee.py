"""One round's clash: both sides roll, the losers share the difference, and every 6 bites."""

from dataclasses import dataclass

from turnto.core import limits
from turnto.core.encounter import DOUBLES, SPITE
from turnto.core.events import Die, Fact
from turnto.core.requests import Reading, Step, are_doubles, roll
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.systems.tunnels_and_trolls import character
from turnto.systems.tunnels_and_trolls.catalogue import Gear
from turnto.systems.tunnels_and_trolls.combatants import HELD, IN_GROUPS, Battle, Creature, Wound, harm
from turnto.systems.tunnels_and_trolls.loadouts import ADD_WORTH, DIE_WORTH, dice_phrase

SPITEFUL_FACE = 6
LARGEST_FACTOR = 10_000


@dataclass(slots=True)
class Effort:
    total: int = 0
    spite: int = 0
    doubles: bool = False

    def join(self, other: "Effort") -> None:
        self.total += other.total
        self.spite += other.spite


def sum_and_sixes(face: int) -> tuple[int, ...]:
    return (face, 1 if face == SPITEFUL_FACE else 0)


def sum_sixes_and_squares(face: int) -> tuple[int, ...]:
    return (face, 1 if face == SPITEFUL_FACE else 0, face * face)


def heroes_reading(battle: Battle) -> Reading:
    return sum_sixes_and_squares if DOUBLES in battle.encounter.watched else sum_and_sixes


def keenest(gear: list[Gear]) -> Gear | None:
    blades = [piece for piece in gear if piece.edged]
    return max(blades, key=lambda blade: DIE_WORTH * blade.dice + ADD_WORTH * blade.adds) if blades else None


def strike(
    table: Table, name: Fact, dice: int, adds: int, vorpal: Gear | None = None, reads: Reading = sum_and_sixes
) -> Step[Effort]:
    """Roll one attack total. A `vorpal` blade's dice come first, and its points count twice."""
    keen: list[int] = []
    if vorpal is not None:
        keen = yield from roll(vorpal.dice, 6, reads)
    others: list[int] = []
    if dice > len(keen):
        others = yield from roll(min(dice - len(keen), limits.DICE), 6, reads)
    faces = keen + others
    extra = 0 if vorpal is None else sum(keen) + vorpal.adds
    total = max(0, sum(faces) + adds + extra)
    table.tell(
        "fight.roll" if vorpal is None else "fight.roll.vorpal",
        {
            "name": name,
            "dice": dice_phrase(dice, adds),
            "rolled": sum(faces),
            "adds": adds,
            "extra": extra,
            "total": total,
        },
        [Die(6, face, "red" if face == SPITEFUL_FACE else "") for face in faces],
    )
    return Effort(total, faces.count(SPITEFUL_FACE), are_doubles(faces))


@dataclass(slots=True)
class Group:
    """Those whose totals are set against each other."""

    heroes: list[Hero]
    allies: list[Creature]
    foes: list[Creature]


def clash(table: Table, battle: Battle) -> Step[None]:
    everyone = Group(
        table.standing(), [ally for ally in battle.allies if ally.health > 0], battle.engaged_foes()
    )
    groups = _split(everyone) if IN_GROUPS in battle.encounter.flags else [everyone]
    target = battle.target()
    for group in groups:
        if len(groups) > 1:
            ours: list[Fact] = [*[hero.name for hero in group.heroes], *[ally.name for ally in group.allies]]
            table.tell("fight.group", {"ours": ours, "theirs": [foe.name for foe in group.foes]})
        yield from _clash_in(table, battle, group, target)


def _split(everyone: Group) -> list[Group]:
    """As many groups as the smaller side has fighters. Each side is dealt round them in order."""
    count = min(len(everyone.heroes) + len(everyone.allies), len(everyone.foes))
    groups = [Group([], [], []) for _ in range(count)]
    for rank, hero in enumerate(everyone.heroes):
        groups[rank % count].heroes.append(hero)
    for rank, ally in enumerate(everyone.allies):
        groups[(len(everyone.heroes) + rank) % count].allies.append(ally)
    places = {hero.id: rank % count for rank, hero in enumerate(everyone.heroes)}
    for foe in sorted(everyone.foes, key=lambda foe: int(foe.turned_on not in places)):
        if foe.turned_on is not None and foe.turned_on in places:
            groups[places[foe.turned_on]].foes.append(foe)
        else:
            min(groups, key=lambda group: len(group.foes)).foes.append(foe)
    return [group for group in groups if group.foes]


def _clash_in(table: Table, battle: Battle, group: Group, target: Creature) -> Step[None]:
    heroes, allies, foes = group.heroes, group.allies, group.foes
    gear = [battle.gear_of(table, hero) for hero in heroes]

    ours = Effort()
    for index, hero in enumerate(heroes):
        ours.join((yield from _hero_effort(table, battle, hero, gear[index])))
    for ally in allies:
        ours.join((yield from _creature_effort(table, ally)))
    theirs = Effort()
    aimed = {hero.id: 0 for hero in heroes}
    efforts: list[Effort] = []
    for foe in foes:
        effort = yield from _creature_effort(table, foe)
        efforts.append(effort)
        theirs.join(effort)
        if foe.turned_on is not None and foe.turned_on in aimed:
            aimed[foe.turned_on] += effort.total
    if SPITE in battle.encounter.watched:
        battle.round.sixes += theirs.spite
    fiercest = foes[max(range(len(foes)), key=lambda index: (efforts[index].spite, efforts[index].total))]

    lead = ours.total - theirs.total
    verdict = "fight.ahead" if lead > 0 else "fight.behind" if lead < 0 else "fight.level"
    table.tell(verdict, {"ours": ours.total, "theirs": theirs.total, "by": abs(lead)})

    # Heroes are wounded first, since one who falls earns nothing from a foe who falls in the same instant.
    damage = max(0, -lead)
    singled_out = [_part_of(damage, aimed[hero.id], theirs.total) for hero in heroes]
    blows = shares(damage - sum(singled_out), len(heroes) + len(allies))
    victim = next((rank for rank, hero in enumerate(heroes) if hero.id == battle.round.provoker), 0)
    spite = [theirs.spite if rank == victim else 0 for rank in range(len(blows))]
    for index, hero in enumerate(heroes):
        wound = Wound(
            blows[index] + singled_out[index], battle.protection_of(hero, gear[index]), spite[index]
        )
        battle.harm_hero(table, hero, wound, fiercest)
    for index, ally in enumerate(allies):
        rank = len(heroes) + index
        harm(table, ally, Wound(blows[rank], ally.profile.protection, spite[rank]), "bad")
    marked = next((foe for foe in foes if foe is target), foes[0])
    for index, blow in enumerate(shares(max(0, lead), len(foes))):
        battle.harm_foe(table, foes[index], blow, ours.spite if foes[index] is marked else 0)


def _part_of(damage: int, part: int, whole: int) -> int:
    """In proportion. Huge figures are scaled down first, since the browser's products are bounded."""
    scale = whole // LARGEST_FACTOR + 1
    return damage * (part // scale) // (whole // scale) if part > 0 else 0


def shares(damage: int, among: int) -> list[int]:
    """Evenly, with the odd points to the first."""
    return [damage // among + (1 if rank < damage % among else 0) for rank in range(among)]


def _hero_effort(table: Table, battle: Battle, hero: Hero, gear: list[Gear]) -> Step[Effort]:
    if not character.can_act(hero):
        table.tell("fight.helpless", {"name": hero.name})
        return Effort()
    if hero.id in battle.round.held:
        return Effort()
    attack = battle.attack_of(table, hero, gear)
    vorpal = keenest(gear) if hero.id in battle.round.vorpal else None
    effort = yield from strike(table, hero.name, attack.dice, attack.adds, vorpal, heroes_reading(battle))
    if effort.doubles and DOUBLES in battle.encounter.watched:
        battle.round.doubles = True
    return effort


def _creature_effort(table: Table, creature: Creature) -> Step[Effort]:
    if creature.spellbound == HELD:
        return Effort()
    return (yield from strike(table, creature.name, creature.profile.dice, creature.adds()))

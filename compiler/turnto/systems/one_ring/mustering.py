"""From the monsters that a `@fight` names to the foes and allies who take the field."""

from dataclasses import replace

from turnto.core.encounter import Recruit
from turnto.core.expressions import clamp
from turnto.core.slots import MAX
from turnto.core.state import Hero
from turnto.systems.one_ring import character, weapons
from turnto.systems.one_ring.battle import OPEN, Foe, Profile
from turnto.systems.one_ring.character import BODY, HIGHEST_ATTRIBUTE, HIGHEST_FIGURE, HIGHEST_RANK
from turnto.systems.one_ring.weapons import RUNE_ONLY, Weapon

PLAIN_WEAPON = Weapon("", "", 2, 4, RUNE_ONLY, 14, False, False)
PLAIN_FOE = Profile(2, 10, 2, 2, 1, 1, False, [PLAIN_WEAPON])
"""What an author leaves out."""
STAT_RANGES = {
    "attribute-level": (0, HIGHEST_ATTRIBUTE),
    "endurance": (1, HIGHEST_FIGURE),
    "hate": (0, HIGHEST_FIGURE),
    "parry": (0, HIGHEST_FIGURE),
    "armour": (0, HIGHEST_RANK),
    "rank": (0, HIGHEST_RANK),
    "damage": (1, HIGHEST_FIGURE),
    "edge": (1, RUNE_ONLY),
    "injury": (0, HIGHEST_FIGURE),
}


def as_foe(profiles: dict[str, Profile], recruit: Recruit) -> Foe:
    profile = _profile(profiles, recruit)
    return Foe(recruit.name, profile, profile.endurance, profile.hate)


def as_ally(profiles: dict[str, Profile], recruit: Recruit, ally_id: str) -> Hero:
    profile = _profile(profiles, recruit)
    ally = blank_hero(ally_id, recruit.name)
    ally.numbers.update({BODY: profile.level, "shield": profile.parry, "armour": profile.armour})
    ally.numbers.update({"endurance": profile.endurance, character.MAX_ENDURANCE: profile.endurance})
    for index, weapon in enumerate(profile.weapons):
        weapons.hand_to(ally, replace(weapon, id=str(index)))
    return ally


def blank_hero(hero_id: str, name: str) -> Hero:
    names = [*character.RANGES, *character.MARKS, *character.TALLIES, "dead", "spendable"]
    names += [gauge + end for gauge in character.GAUGES for end in ("", MAX)]
    lists: dict[str, list[str]] = {"favoured": [], "traits": [], "weapons": []}
    numbers = {figure: 0 for figure in names}  # noqa: C420 - `dict.fromkeys` is not portable.
    return Hero(hero_id, name, numbers, {"stance": OPEN, "description": ""}, lists)


def _profile(profiles: dict[str, Profile], recruit: Recruit) -> Profile:
    own = profiles.get(recruit.monster, PLAIN_FOE)
    if not recruit.stats:
        return own
    given = {
        name: clamp(figure, STAT_RANGES[name][0], STAT_RANGES[name][1])
        for name, figure in recruit.stats.items()
    }
    first = own.weapons[0]
    weapon = replace(
        first,
        rank=given.get("rank", first.rank),
        damage=given.get("damage", first.damage),
        edge=given.get("edge", first.edge),
        injury=given.get("injury", first.injury),
    )
    return replace(
        own,
        level=given.get("attribute-level", own.level),
        endurance=given.get("endurance", own.endurance),
        hate=given.get("hate", own.hate),
        parry=given.get("parry", own.parry),
        armour=given.get("armour", own.armour),
        weapons=[weapon, *own.weapons[1:]],
    )

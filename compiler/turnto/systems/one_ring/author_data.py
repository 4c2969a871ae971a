"""From the author's data to heroes, enemies and found weapons."""

from collections.abc import Iterable
from dataclasses import replace

from turnto.core.events import Fact, Phrase
from turnto.core.slots import MAX
from turnto.core.state import Hero
from turnto.messages import message
from turnto.systems.common.board.author_data import ids_for
from turnto.systems.common.naming import name_from
from turnto.systems.interface import AuthorData, KeyPath
from turnto.systems.one_ring import french, weapons
from turnto.systems.one_ring.battle import OPEN, REARWARD, STANCES, Profile
from turnto.systems.one_ring.character import ATTRIBUTES, FAVOURED, HEART, MAX_ENDURANCE, SKILLS
from turnto.systems.one_ring.models import HeroData, ItemData, MonsterData, WeaponData
from turnto.systems.one_ring.mustering import PLAIN_FOE, blank_hero
from turnto.systems.one_ring.renown import EXPERIENCE, PRESTIGE
from turnto.systems.one_ring.weapons import Weapon

SKILL_IDS = french.spellings(french.SKILLS)
STANCE_IDS = french.spellings(french.STANCES)
PLAIN_FIGURES = ("valour", "wisdom", "fatigue", "permanent_shadow", "armour", "helm", "shield")


def read_hero(data: AuthorData, hero_id: str, path: KeyPath, written: HeroData) -> Hero:
    hero = blank_hero(hero_id, written.name or name_from(hero_id))
    numbers = hero.numbers
    numbers |= {name: getattr(written, name) for name in PLAIN_FIGURES}
    numbers["shadow"] = max(written.shadow, written.permanent_shadow)
    for name in ATTRIBUTES:
        numbers[name], numbers[FAVOURED + name] = getattr(written, name)
    numbers["hope"] = numbers["hope" + MAX] = written.hope
    endurance = int(written.endurance)
    if isinstance(written.endurance, str):
        hero.traits["endurance"] = HEART
        endurance += numbers[HEART]
    numbers["endurance"] = numbers[MAX_ENDURANCE] = endurance
    numbers |= written.model_dump(include={EXPERIENCE, PRESTIGE}, exclude_defaults=True)
    for skill, rank in written.skills.items():
        if data.slug(skill) in SKILL_IDS:
            numbers[SKILL_IDS[data.slug(skill)]] = rank
        else:
            data.unknown((*path, "skills", skill), message("kind.skill"), skill, SKILLS)
    traits = {data.slug(trait): trait for trait in written.traits}
    hero.lists["traits"] = list(traits)
    hero.traits |= {f"trait:{trait}": name for trait, name in traits.items()}
    hero.traits |= {"description": written.description, "stance": _stance(data, path, written)}
    _arm(data, path, written, hero)
    return hero


def read_profile(written: MonsterData) -> Profile:
    return Profile(
        written.attribute_level,
        written.endurance,
        written.hate,
        written.parry,
        written.armour,
        written.wounds,
        written.craven,
        [_weapon("", weapon) for weapon in written.weapons] or PLAIN_FOE.weapons,
    )


def read_find(
    data: AuthorData, item: str, path: KeyPath, written: ItemData, heroes: Iterable[Hero]
) -> Weapon | None:
    """Its name is the item's, which only the finished story knows."""
    if not written.model_fields_set:
        return None
    kinds = {kind: weapons.own(hero, kind) for hero in heroes for kind in hero.lists["weapons"]}
    kind = data.slug(written.replaces) or item
    if kind in kinds:
        return replace(kinds[kind], **written.model_dump(exclude={"replaces"}, exclude_none=True))
    if written.replaces:
        data.unknown((*path, "replaces"), message("kind.hero-weapon"), written.replaces, kinds)
    else:
        fix = message("one-ring.replaces-fix", weapon=next(iter(kinds), "sword"))
        data.fault(path, "syntax", message("one-ring.no-rank", item=item), fix)
    return None


def stat_block(profile: Profile) -> list[Phrase]:
    figures = {
        "attribute-level": profile.level,
        "endurance": profile.endurance,
        "hate": profile.hate,
        "parry": profile.parry,
        "armour": profile.armour,
    }
    block = [
        Phrase("paper.figure", {"name": Phrase(f"stat.{name}"), "figure": figure})
        for name, figure in figures.items()
    ]
    block += [Phrase("paper.wounds", {"wounds": profile.wounds})] * (profile.wounds > 1)
    block += [Phrase("paper.craven")] * profile.craven
    for weapon in profile.weapons:
        facts: dict[str, Fact] = {
            "name": weapon.name or Phrase("weapon.plain"),
            "rank": weapon.rank,
            "figures": weapons.figures_of(weapon),
        }
        block.append(Phrase("paper.weapon.favoured" if weapon.favoured else "paper.weapon", facts))
    return block


def _weapon(weapon_id: str, written: WeaponData) -> Weapon:
    return Weapon(weapon_id, **written.model_dump())


def _arm(data: AuthorData, path: KeyPath, written: HeroData, hero: Hero) -> None:
    ids = ids_for(data, (*path, "weapons"), [weapon.name for weapon in written.weapons])
    favoured = [data.slug(name) for name in written.favoured]
    for weapon_id, weapon in zip(ids, written.weapons, strict=True):
        own = _weapon(weapon_id, weapon)
        weapons.hand_to(hero, replace(own, favoured=own.favoured or weapon_id in favoured))
    for index, name in enumerate(favoured):
        if name in SKILL_IDS:
            hero.lists["favoured"].append(SKILL_IDS[name])
        elif name not in ids:
            what = message("kind.skill-or-weapon")
            data.unknown((*path, "favoured", index), what, written.favoured[index], [*SKILLS, *ids])


def _stance(data: AuthorData, path: KeyPath, written: HeroData) -> str:
    if written.stance and data.slug(written.stance) not in STANCE_IDS:
        data.unknown((*path, "stance"), message("kind.stance"), written.stance, STANCES)
    archer = bool(written.weapons) and written.weapons[0].ranged
    return STANCE_IDS.get(data.slug(written.stance), REARWARD if archer else OPEN)

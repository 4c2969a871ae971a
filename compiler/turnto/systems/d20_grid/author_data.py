"""From an author's heroes, monsters and items to the figures that play uses."""

from turnto.core.events import Phrase
from turnto.core.state import Hero
from turnto.messages import message, write
from turnto.systems.common.board.author_data import ids_for, known_hero
from turnto.systems.common.board.field import HP, MAX_HP
from turnto.systems.common.board.party import DESCRIPTION, add_record
from turnto.systems.common.naming import name_from
from turnto.systems.d20_grid.figures import BASIC, Amount, Attack, Beast, Gear, Weapon
from turnto.systems.d20_grid.heroes import POWER, TRAINED, WEAPON, described, start_a_new_day
from turnto.systems.d20_grid.models import REACHES, AttackData, HeroData, ItemData, MonsterData, PowerData
from turnto.systems.d20_grid.notation import SKILL_NAMES, SKILLS, Formula
from turnto.systems.interface import AuthorData, KeyPath


def read_hero(data: AuthorData, hero_id: str, path: KeyPath, written: HeroData) -> Hero:
    numbers = written.abilities.model_dump() | written.model_dump(include={"armour", "shield"})
    hero = Hero(hero_id, written.name or name_from(hero_id), {HP: written.hp, MAX_HP: written.hp, **numbers})
    hero.traits[DESCRIPTION] = written.description
    start_a_new_day(hero)
    _train(data, hero, (*path, "trained"), written)
    weapon_ids = ids_for(data, (*path, "weapons"), [weapon.name for weapon in written.weapons])
    for weapon_id, weapon in zip(weapon_ids, written.weapons, strict=True):
        add_record(hero, WEAPON, weapon_id, weapon.model_dump(exclude={"damage"}) | _dice(weapon.damage))
    power_ids = ids_for(data, (*path, "powers"), [power.name for power in written.powers], [BASIC])
    for power_id, power in zip(power_ids, written.powers, strict=True):
        _add_power(hero, power_id, power)
    return hero


def read_beast(written: MonsterData) -> Beast:
    return Beast(
        written.hp,
        written.footprint,
        written.size == "tiny",
        written.speed,
        written.initiative,
        written.defences.model_dump(),
        [_attack(str(rank), attack, written.size) for rank, attack in enumerate(written.attacks)],
        written.ruthless,
    )


def read_gear(data: AuthorData, item: str, path: KeyPath, written: ItemData) -> Gear:
    weapon = None
    if written.damage is not None:
        weapon = Weapon(
            f"item.{item}", item, _amount(written.damage), written.to_hit, written.reach, written.range
        )
    bearer = known_hero(data, (*path, "bearer"), written.bearer)
    return Gear(item, bearer, weapon, written.armour, written.shield, written.action)


def stat_block(written: MonsterData, beast: Beast) -> list[Phrase]:
    figures = Phrase(
        "paper.monster",
        {
            "hp": beast.hp,
            "speed": beast.speed,
            "initiative": beast.initiative,
            "size": Phrase(f"size.{written.size}"),
        },
    )
    attacks = [
        Phrase(
            "paper.attack",
            {"name": attack.name, "use": Phrase(f"use.{attack.use}"), "attack": described(attack)},
        )
        for attack in beast.attacks
    ]
    ruthless = [Phrase("paper.ruthless")] if beast.ruthless else []
    return [figures, Phrase("paper.defences", {**beast.defences}), *attacks, *ruthless]


def _train(data: AuthorData, hero: Hero, path: KeyPath, written: HeroData) -> None:
    for name, ability in written.trained.items():
        skill = SKILL_NAMES.get(data.slug(name), data.slug(name))
        if ability is None and skill not in SKILLS:
            cause = message("d20.own-skill", name=name)
            data.fault(path, "unknown-name", cause, write(f"trained: {{{name}: wisdom}}"))
            continue
        hero.lists.setdefault(TRAINED, []).append(skill)
        hero.traits[f"{TRAINED}.{skill}"] = ability or SKILLS[skill][0]
        hero.traits[f"skill.{skill}"] = data.words.setdefault(f"skill.{skill}", name_from(name))


def _add_power(hero: Hero, power_id: str, power: PowerData) -> None:
    formula = power.damage or power.heal or Formula()
    fields = power.model_dump(by_alias=True, exclude={"damage", "heal"}, exclude_none=True)
    fields |= _dice(formula) | {"weapons": formula.weapons, "adds": formula.ability}
    if power.heal is not None:
        fields |= {"heals": True, "range": max(1, power.range)}
    add_record(hero, POWER, power_id, fields)


def _dice(formula: Formula) -> dict[str, int]:
    return {"count": formula.count, "sides": formula.sides, "plus": formula.plus}


def _amount(formula: Formula) -> Amount:
    return Amount(formula.count, formula.sides, formula.plus)


def _attack(attack_id: str, written: AttackData, size: str) -> Attack:
    return Attack(
        attack_id,
        written.name,
        written.use,
        written.bonus,
        written.vs,
        _amount(written.damage),
        0 if size == "tiny" else written.reach or REACHES.get(size, 1),
        written.range,
        written.spell,
        written.burst,
        written.half_on_miss,
        written.condition or "",
        reach_by_size=written.reach is None and size in REACHES,
    )

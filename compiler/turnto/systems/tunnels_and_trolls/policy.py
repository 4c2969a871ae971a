"""How a sensible reader plays these rules, for the playtester."""

from dataclasses import dataclass, replace

from turnto.core.encounter import FLEE
from turnto.core.requests import Ask
from turnto.core.rules import Scene
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.systems.common.party_keys import sheet_key, signer
from turnto.systems.tunnels_and_trolls import advancement, battle_magic
from turnto.systems.tunnels_and_trolls.catalogue import Amount, Spell, catalogue_of
from turnto.systems.tunnels_and_trolls.character import MAX_CON, TALENT
from turnto.systems.tunnels_and_trolls.combatants import HELD, Battle, Creature, rated
from turnto.systems.tunnels_and_trolls.creation import Newcomer, priorities
from turnto.systems.tunnels_and_trolls.equipment import in_use
from turnto.systems.tunnels_and_trolls.fight import ATTACK, TARGET, FightScene
from turnto.systems.tunnels_and_trolls.loadouts import attack_with
from turnto.systems.tunnels_and_trolls.magic import CAST, scaled
from turnto.systems.tunnels_and_trolls.melee import keenest
from turnto.systems.tunnels_and_trolls.missiles import SHOOT
from turnto.systems.tunnels_and_trolls.outfitting import AUTO
from turnto.systems.tunnels_and_trolls.sheet_actions import RAISE

DIE = 3.5
SPITE_PER_DIE = 1 / 6
LUCK_OF_THE_DICE = 4.0
"""About how far a round's lead strays from its mean."""
LONGEST_FORECAST = 12
SHARE_OF_CON_TO_RISK = 0.2
"""A fight expected to cost less is not worth a spell."""


@dataclass(frozen=True)
class Estimate:
    """A fight in averages, with each side taken as one fighter."""

    attack: float
    dice: int
    protection: int
    health: int
    foes: list[Creature]

    def cost(
        self,
        bonus: float = 0,
        damage: float = 0,
        held: Creature | None = None,
        target: Creature | None = None,
    ) -> float:
        """The CON that winning should take, given help in the first round."""
        left = [float(foe.health) for foe in self.foes]
        for index, foe in enumerate(self.foes):
            if foe is target:
                left[index] -= max(0, damage - foe.profile.protection)
        lost = 0.0
        for _ in range(LONGEST_FORECAST):
            standing = [index for index, health in enumerate(left) if health > 0]
            if not standing:
                return lost
            active = [index for index in standing if self.foes[index] is not held]
            dice = sum(self.foes[index].profile.dice for index in active)
            adds = sum(self.foes[index].profile.adds_at(int(left[index])) for index in active)
            lead = self.attack + bonus - dice * DIE - adds
            lost += _beyond(-lead - self.protection) + dice * SPITE_PER_DIE
            if lost > 3 * self.health:
                break
            for index in standing:
                left[index] -= _beyond(lead / len(standing) - self.foes[index].profile.protection)
            left[standing[0]] -= self.dice * SPITE_PER_DIE
            bonus, held = 0, None
        return lost + sum(health for health in left if health > 0)


def _beyond(margin: float) -> float:
    """The mean of what is left above zero, once the dice have had their say."""
    if abs(margin) >= 2 * LUCK_OF_THE_DICE:
        return max(margin, 0)
    return (margin + 2 * LUCK_OF_THE_DICE) ** 2 / (8 * LUCK_OF_THE_DICE)


def advise(table: Table, scene: Scene, ask: Ask) -> str:
    if isinstance(scene, FightScene):
        return _in_a_fight(
            table, scene, [option.key for option in ask.options if option.enabled and option.kind == "rule"]
        )
    if isinstance(scene, Newcomer) and scene.stage_reached == "order":
        return AUTO
    return ask.default


def prepare(table: Table) -> str | None:
    """Talents as soon as they can be had, then experience into what the hero's type lives by."""
    for hero in table.standing():
        talents = advancement.open_talents(table, hero)
        if talents:
            return sheet_key(table, hero, TALENT + talents[0])
        favourite = priorities(hero)[0]
        if hero.numbers["xp"] >= advancement.price_of_raise(table, hero, favourite):
            return sheet_key(table, hero, RAISE + favourite)
    return None


def _in_a_fight(table: Table, fight: FightScene, keys: list[str]) -> str:
    battle = fight.battle
    if len(keys) == 1:
        return ATTACK
    if not battle.engaged_foes():
        return FLEE
    weakest = min(battle.engaged_foes(), key=lambda foe: foe.health)
    if weakest.health < battle.target().health:
        return f"{TARGET}{battle.number_of(weakest)}"
    shots = [key for key in keys if key.startswith(SHOOT) and _costs_nothing(table, fight, key)]
    if shots:
        return shots[0]
    if not any(key == FLEE or key.startswith(CAST) for key in keys):
        return ATTACK

    estimate = _estimate(table, battle)
    best, cost = ATTACK, estimate.cost()
    if cost > SHARE_OF_CON_TO_RISK * estimate.health:
        for key in keys:
            if key.startswith(CAST):
                caster, plain = signer(key, fight.casters(table))
                spell = catalogue_of(table).spells[plain.removeprefix(CAST)]
                if battle_magic.resists(battle.target(), spell):
                    continue
                busy = [] if fight.casts_from_afar(table, caster, spell) else [caster.id]
                with_it = _cost_with(table, battle, caster, spell, busy) + spell.cost / 10
                if with_it < cost:
                    best, cost = key, with_it
    return FLEE if FLEE in keys and cost >= estimate.health else best


def _costs_nothing(table: Table, fight: FightScene, key: str) -> bool:
    """A weapon is only thrown if the hero can do without it."""
    hero, plain = signer(key, fight.shooters(table))
    weapon = catalogue_of(table).gear[plain.removeprefix(SHOOT)]
    return table.count(weapon.id) > fight.battle.gear_of(table, hero).count(weapon)


def _estimate(table: Table, battle: Battle) -> Estimate:
    heroes = table.standing()
    gear = [battle.gear_of(table, hero) for hero in heroes]
    attacks = [attack_with(hero, used) for hero, used in zip(heroes, gear, strict=True)]
    allies = [ally for ally in battle.allies if ally.health > 0 and ally.rounds_left is None]
    dice = sum(attack.dice for attack in attacks) + sum(ally.profile.dice for ally in allies)
    adds = sum(attack.adds for attack in attacks) + sum(ally.adds() for ally in allies)
    return Estimate(
        dice * DIE + adds + len(heroes) * battle.encounter.number(table, "attack"),
        dice,
        sum(battle.protection_of(hero, used) for hero, used in zip(heroes, gear, strict=True)),
        sum(hero.numbers["CON"] for hero in heroes),
        [foe for foe in battle.engaged_foes() if foe.spellbound != HELD],
    )


def _cost_with(table: Table, battle: Battle, caster: Hero, spell: Spell, busy: list[str]) -> float:
    casting = replace(battle, round=replace(battle.round, casters=[*battle.round.casters, *busy]))
    estimate = _estimate(table, casting)
    target = battle.target()
    if spell.damage is not None or spell.healing is not None:
        missing = caster.numbers[MAX_CON] - caster.numbers["CON"]
        damage, healing = (_mean(it and scaled(caster, it)) for it in (spell.damage, spell.healing))
        return estimate.cost(damage=damage, target=target) - min(missing, healing)
    match spell.id:
        case battle_magic.TAKE_THAT:
            return estimate.cost(damage=caster.numbers["IQ"], target=target)
        case battle_magic.HOLD_STILL:
            return estimate.cost(held=target)
        case battle_magic.VORPAL_BLADE:
            blade = keenest(in_use(table, caster, battle.encounter.flags, casting=True))
            return estimate.cost(bonus=blade.dice * DIE + blade.adds if blade else 0)
        case battle_magic.RAISE_SKELETON:
            skeleton = rated(battle_magic.skeleton_rating(caster), 0)
            return estimate.cost(bonus=1.5 * (skeleton.dice * DIE + skeleton.adds_at(skeleton.health)))
        case battle_magic.GO_AWAY if _clears_the_way(battle, caster):
            # Flight is a last resort where it leads back, and as good as winning where it leads on.
            return estimate.health - 1 if battle.encounter.flee is not None else 0
    return estimate.cost()


def _clears_the_way(battle: Battle, caster: Hero) -> bool:
    alone = len(battle.standing_foes()) == 1
    return alone and battle_magic.presence(caster) > battle_magic.resolve_of(battle.target())


def _mean(amount: Amount | None) -> float:
    return 0 if amount is None else amount.dice * DIE + amount.adds

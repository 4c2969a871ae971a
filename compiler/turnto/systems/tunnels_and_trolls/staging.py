"""A fight as the reader sees it beside the text."""

from turnto.core.events import Phrase, value_name
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.core.views import Fighter, Row, Stage
from turnto.systems.tunnels_and_trolls import character
from turnto.systems.tunnels_and_trolls.combatants import Battle, Creature
from turnto.systems.tunnels_and_trolls.loadouts import dice_phrase


def stage_of(table: Table, battle: Battle, round_number: int, metres: int) -> Stage:
    fighters = [_hero(table, battle, hero) for hero in table.state.party]
    fighters.extend([_creature(f"ally:{index + 1}", ally, True) for index, ally in enumerate(battle.allies)])
    engaged = battle.engaged_foes()
    for index, foe in enumerate(battle.foes):
        fighter = _creature(f"foe:{index + 1}", foe, False)
        if len(engaged) > 1 and foe is battle.target():
            fighter.notes.append(Phrase("stage.target"))
        elif foe.health > 0 and not foe.spellbound and not any(foe is other for other in engaged):
            fighter.notes.append(Phrase("stage.waiting"))
        fighters.append(fighter)
    title = Phrase("stage.range" if metres > 0 else "fight.round", {"number": round_number, "metres": metres})
    return Stage(title, fighters)


def fighting_notes(dice: int, adds: int, protection: int) -> list[Phrase]:
    armour = [Phrase("stage.protection", {"protection": protection})] if protection > 0 else []
    return [dice_phrase(dice, adds), *armour]


def _hero(table: Table, battle: Battle, hero: Hero) -> Fighter:
    gear = battle.gear_of(table, hero)
    attack = battle.attack_of(table, hero, gear)
    health = Row(value_name("CON"), hero.numbers["CON"], hero.numbers[character.MAX_CON])
    notes = fighting_notes(attack.dice, attack.adds, battle.protection_of(hero, gear))
    return Fighter(f"hero:{hero.id}", hero.name, True, health, notes, not character.conscious(hero))


def _creature(fighter_id: str, creature: Creature, friend: bool) -> Fighter:
    profile = creature.profile
    notes = fighting_notes(profile.dice, creature.adds(), profile.protection)
    if creature.spellbound:
        notes.append(Phrase(f"stage.{creature.spellbound}"))
    health = Row(profile.gauge(), creature.health, profile.health)
    return Fighter(fighter_id, creature.name, friend, health, notes, creature.health <= 0)

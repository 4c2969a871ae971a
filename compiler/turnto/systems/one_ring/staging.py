"""A fight as the reader sees it beside the text."""

from turnto.core.events import Phrase, value_name
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.core.views import Fighter, Row, Stage
from turnto.systems.one_ring import character
from turnto.systems.one_ring.battle import Battle


def stage_of(table: Table, battle: Battle, title: Phrase) -> Stage:
    friends = [_friend(battle, hero) for hero in table.state.party + battle.allies]
    return Stage(title, friends + [_foe(battle, index) for index in range(len(battle.foes))])


def _friend(battle: Battle, hero: Hero) -> Fighter:
    post = battle.post(hero)
    notes = [Phrase(f"stance.{post.stance}")] if post.stance and battle.is_fighting(hero) else []
    if not battle.is_ally(hero) and character.alive(hero):
        notes.append(Phrase("stage.hope", {"hope": hero.numbers["hope"]}))
    notes += [Phrase(f"condition.{name}") for name in character.conditions(hero)]
    notes += _notes({"surprised": post.surprised, "aiming": post.aiming, "escaped": post.escaped})
    health = Row(value_name("endurance"), hero.numbers["endurance"], hero.numbers[character.MAX_ENDURANCE])
    fighter_id = hero.id if battle.is_ally(hero) else f"hero:{hero.id}"
    return Fighter(fighter_id, hero.name, True, health, notes, not battle.is_fighting(hero))


def _foe(battle: Battle, index: int) -> Fighter:
    foe, engaged = battle.foes[index], battle.engaged()
    notes = _notes({"escaped": foe.fled})
    if foe.standing:
        notes.append(Phrase("stage.foe", {"hate": foe.hate, "parry": foe.profile.parry}))
        states = {
            "weary": foe.weary,
            "wounded": foe.wounds > 0,
            "surprised": battle.foes_surprised,
            "target": len(engaged) > 1 and index == battle.foe_for(battle.mark),
            "waiting": index not in engaged,
        }
        notes += _notes(states)
    health = Row(value_name("endurance"), foe.endurance, foe.profile.endurance)
    return Fighter(f"foe:{index + 1}", foe.name, False, health, notes, not foe.standing)


def _notes(states: dict[str, bool]) -> list[Phrase]:
    return [Phrase(f"condition.{name}") for name, holds in states.items() if holds]

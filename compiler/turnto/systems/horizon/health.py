"""Harm in a fight: wounds, death's door and All for One."""

from turnto.core.events import Fact, Phrase, value_name
from turnto.core.requests import Option, Step
from turnto.core.table import Table
from turnto.systems.common.board.choices import AUTO
from turnto.systems.common.board.field import HERO, MAX_HP, aimed_at, hp, is_up, slay, tell_harm, tell_of
from turnto.systems.common.board.party import die, number
from turnto.systems.horizon import heroes
from turnto.systems.horizon.cards import RED
from turnto.systems.horizon.consulting import DECLINE, card_for, card_option, consult, is_consulted
from turnto.systems.horizon.fighter import Battle, Fighter
from turnto.systems.horizon.figures import HYMNS
from turnto.systems.horizon.heroes import GREYED, LOWEST_SCORE, NATIVE

GREYED_BY_A_WOUND = 2
CLOSE_BOND = 2


def hurt(table: Table, battle: Battle, fighter: Fighter, amount: int, by: Fighter | None = None) -> None:
    lost = min(amount, hp(fighter))
    battle.lower_hp(fighter, lost, by)
    tell_harm(table, fighter, amount)
    if fighter.role == HERO:
        _wound(table, fighter, lost)
    if hp(fighter) > 0:
        return
    if fighter.role == HERO:
        fighter.prone = True
        fighter.drain = 0
        tell_of(table, fighter, "fight.deaths-door", lucky=False)
    else:
        slay(table, fighter)


def linger(table: Table, battle: Battle, hero: Fighter) -> Step[None]:
    """A turn at death's door."""
    body = hero.body
    if hero.drain == 0:
        hero.drain = max(1, heroes.top_level(body))
        hero.draining = []
    if (yield from _all_for_one(table, battle, hero)):
        return
    top = heroes.top_level(body)
    hero.draining = [hymn for hymn in HYMNS if hymn in hero.draining or heroes.level(body, hymn) == top]
    for hymn in [hymn for hymn in hero.draining if number(body, hymn) > 0]:
        lost = heroes.set_score(body, hymn, number(body, hymn) - hero.drain)
        facts: dict[str, Fact] = {
            "hymn": value_name(hymn),
            "amount": hero.drain,
            "left": number(body, hymn),
        }
        tell_of(table, hero, "fight.drain", facts, lucky=False)
        for skill in lost:
            tell_of(table, hero, "skill.lost", {"skill": skill.name}, lucky=False)
    if number(body, body.traits.get(NATIVE, "")) < LOWEST_SCORE:
        die(table, hero)


def _wound(table: Table, hero: Fighter, lost: int) -> None:
    hero.lost += lost
    if not hero.wounded and 2 * hero.lost >= number(hero.body, MAX_HP):
        hero.wounded = True
        heroes.set_greyed(hero.body, number(hero.body, GREYED) + GREYED_BY_A_WOUND)
        tell_of(table, hero, "fight.wound", {"greyed": number(hero.body, GREYED)}, lucky=False)


def _all_for_one(table: Table, battle: Battle, fallen: Fighter) -> Step[bool]:
    for friend in battle.friends_of(fallen):
        cards = friend.cards(RED)
        if not is_up(friend) or not cards or number(friend.body, f"bond.{fallen.id}") < CLOSE_BOND:
            continue
        key = AUTO
        if is_consulted(battle, friend):
            options = [card_option("discard", card) for card in cards] + [
                Option(DECLINE, Phrase("option.keep"))
            ]
            question = Phrase("question.all-for-one", aimed_at(fallen) | {"name": friend.body.name})
            key = yield from consult(battle, friend, question, options)
        is_dire = number(fallen.body, fallen.body.traits.get(NATIVE, "")) - fallen.drain < LOWEST_SCORE
        card = card_for(key, cards, cards[0] if is_dire or len(cards) > 1 else None)
        if card is not None:
            friend.hand.remove(card)
            tell_of(table, friend, "fight.all-for-one", aimed_at(fallen) | {"card": card.face()}, lucky=True)
            return True
    return False

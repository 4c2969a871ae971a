"""Dealing for each phase, and the hymn surges that bend a hand."""

from turnto.core.events import Fact
from turnto.core.requests import Step
from turnto.core.table import Table
from turnto.systems.common.board.field import HERE, HERO, is_up, tell_of
from turnto.systems.common.board.party import number
from turnto.systems.horizon import heroes
from turnto.systems.horizon.cards import BLACK, COLOURS, RED, Card, Deck
from turnto.systems.horizon.fighter import Battle, Fighter

UNTIL_SPENT = "until spent"
MOST_CARDS = 27

DRAW = "draw"
SPEED = "speed"
SWAP = "swap"
SURGE_COSTS = {DRAW: 2, SPEED: 2, SWAP: 1}


def is_phase_over(battle: Battle) -> bool:
    """At the end of a round: nobody has an attack left, or one side alone has, and holds back."""
    armed = [fighter for fighter in battle.fighters if is_up(fighter) and fighter.cards(BLACK)]
    both_armed = len({fighter.side for fighter in armed}) > 1
    return not armed or not (both_armed or any(fighter.spent_attack for fighter in battle.fighters))


def hand_size(fighter: Fighter, colour: str, deck: Deck) -> int:
    fewer = max(0, deck.phase - 1) + heroes.weariness(fighter.body).cards
    fewest = deck.fewest_attacks if colour == BLACK else 0
    return min(max(fewest, fighter.card_counts[colour] - fewer), MOST_CARDS)


def are_all_spent(battle: Battle, deck: Deck) -> bool:
    """Whether this phase has no attack for anyone who stands."""
    return all(hand_size(fighter, BLACK, deck) == 0 for fighter in battle.fighters if is_up(fighter))


def deal_phase(table: Table, battle: Battle, deck: Deck) -> Step[None]:
    if deck.phase > 0 and UNTIL_SPENT not in battle.encounter.flags and are_all_spent(battle, deck):
        deck.fewest_attacks = 1
        table.tell("fight.second-wind")
    deck.start_phase()
    table.tell("fight.phase" if deck.phase > 1 else "fight.first-phase", {"phase": deck.phase})
    for fighter in battle.fighters:
        fighter.hand = []
        fighter.surges = []
    for fighter in battle.fighters:
        if fighter.role != HERO:
            for colour in COLOURS:
                fighter.hand += [fighter.tokens[colour]] * hand_size(fighter, colour, deck)
        elif fighter.presence == HERE:
            for colour in COLOURS:
                for _ in range(hand_size(fighter, colour, deck)):
                    yield from _draw(battle, deck, fighter, colour)
            _tell_drawn(table, fighter, fighter.cards(BLACK) + fighter.cards(RED))


def can_surge(hero: Fighter, kind: str) -> bool:
    if kind == SPEED and (hero.prone or not hero.turn.can_move):
        return False
    return hero.turn.can_surge and kind not in hero.surges and heroes.can_pay(hero.body, SURGE_COSTS[kind])


def surge_draw(table: Table, battle: Battle, deck: Deck, hero: Fighter, colour: str) -> Step[None]:
    _surge(table, hero, DRAW, {})
    _tell_drawn(table, hero, (yield from _draw(battle, deck, hero, colour)))


def surge_swap(table: Table, battle: Battle, deck: Deck, hero: Fighter, card: Card) -> Step[None]:
    _surge(table, hero, SWAP, {"card": card.face()})
    hero.hand.remove(card)
    _tell_drawn(table, hero, (yield from _draw(battle, deck, hero, card.colour)))


def surge_speed(table: Table, hero: Fighter) -> None:
    _surge(table, hero, SPEED, {})
    hero.turn.extra_speed = 1


def _surge(table: Table, hero: Fighter, kind: str, facts: dict[str, Fact]) -> None:
    hero.turn.can_surge = False
    hero.surges.append(kind)
    heroes.pay(hero.body, SURGE_COSTS[kind])
    tell_of(table, hero, f"surge.{kind}", facts | {"left": number(hero.body, heroes.POINTS)})


def _draw(battle: Battle, deck: Deck, hero: Fighter, colour: str) -> Step[list[Card]]:
    card = yield from deck.deal(colour, [other.hand for other in battle.fighters if other.role == HERO])
    drawn = [] if card is None else [card]
    hero.hand += drawn
    return drawn


def _tell_drawn(table: Table, hero: Fighter, cards: list[Card]) -> None:
    key = "fight.draws" if cards else "fight.draws-none"
    tell_of(table, hero, key, {"cards": [card.face() for card in cards]})

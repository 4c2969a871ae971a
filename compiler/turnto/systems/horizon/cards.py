"""The deck of 54. An enemy's tokens are cards too, of a fixed value and from no deck."""

from dataclasses import dataclass, field

from turnto.core.events import Phrase
from turnto.core.requests import Step, draw

SPADES = "spades"
CLUBS = "clubs"
DIAMONDS = "diamonds"
HEARTS = "hearts"
SIGNS = {SPADES: "♠", CLUBS: "♣", DIAMONDS: "♦", HEARTS: "♥"}

BLACK = "black"
RED = "red"
COLOURS = [BLACK, RED]

JACK = 11
KING = 13
JOKER = 14
RANKS = {1: "ace", 11: "jack", 12: "queen", 13: "king"}


@dataclass(frozen=True, slots=True)
class Card:
    value: int
    suit: str
    """The black joker counts as a spade, and the red one as a heart."""

    @property
    def colour(self) -> str:
        return BLACK if self.suit in (SPADES, CLUBS) else RED

    @property
    def id(self) -> str:
        if self.value == JOKER:
            return f"{self.colour}-joker"
        return f"{RANKS.get(self.value, self.value)}-{self.suit}"

    def is_face_of(self, suit: str) -> bool:
        return self.suit == suit and JACK <= self.value <= KING

    def face(self) -> Phrase:
        """Short, as in "Q♠"."""
        if self.value == JOKER:
            return Phrase(f"card.joker.{self.colour}")
        return Phrase("verbatim", {"text": self.glyphs()})

    def glyphs(self) -> str:
        """As on the corner of a real card, in any language."""
        if self.value == JOKER:
            return "★"
        return (RANKS[self.value][0].upper() if self.value in RANKS else str(self.value)) + SIGNS[self.suit]

    def name(self) -> Phrase:
        if self.value == JOKER:
            return self.face()
        rank = Phrase(f"rank.{RANKS[self.value]}") if self.value in RANKS else self.value
        return Phrase("card.name", {"rank": rank, "suit": Phrase(f"suit.{self.suit}")})


def _pile(jokers_suit: str, other: str) -> list[Card]:
    plain = [Card(value, suit) for suit in (jokers_suit, other) for value in range(1, KING + 1)]
    return [*plain, Card(JOKER, jokers_suit)]


PILES = {BLACK: _pile(SPADES, CLUBS), RED: _pile(HEARTS, DIAMONDS)}


@dataclass(slots=True)
class Deck:
    """The cards yet to be drawn. Those in no pile and no hand are the discards."""

    phase: int = 0
    piles: dict[str, list[Card]] = field(default_factory=dict)
    fewest_attacks: int = 0
    """Rises to 1 after a phase in which nobody had an attack to draw."""

    def start_phase(self) -> None:
        self.phase += 1
        self.piles = {colour: PILES[colour].copy() for colour in COLOURS}

    def deal(self, colour: str, hands: list[list[Card]]) -> Step[Card | None]:
        """None when the heroes hold all 27."""
        if not self.piles[colour]:
            self.piles[colour] = [card for card in PILES[colour] if not any(card in hand for hand in hands)]
        pile = self.piles[colour]
        if not pile:
            return None
        index = yield from draw(len(pile))
        return pile.pop(index)

"""What each directive means, with its names resolved. The lowering and the printed book both start here.

Dice still stand in these expressions: plain ones as slots that `dice_of` recognises, and others as slots
that `Meanings.prepared` explains.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from turnto.core import slots
from turnto.core.encounter import Encounter, Group
from turnto.core.expressions import Expr, Slot
from turnto.core.instructions import Place, Throw
from turnto.core.story import Admission, Item
from turnto.parsing.source import Snippet, Span
from turnto.parsing.tree import Directive, Node
from turnto.systems.interface import Invocation

if TYPE_CHECKING:
    from turnto.parsing.rulebook.statements import RuleStatement, RuleUse

GOLD = "gold"
FOE = "foe"
THAT_FOE = "that foe"


def dice_slot(count: int, sides: int, ordinal: str) -> Slot:
    return Slot(f"{slots.SCRATCH}{count}d{sides}.{ordinal}")


def dice_of(slot: Slot) -> tuple[int, int] | None:
    count, _, sides = slot.name.removeprefix(slots.SCRATCH).partition(".")[0].partition("d")
    is_dice = slot.name.startswith(slots.SCRATCH) and count.isdigit() and sides.isdigit()
    return (int(count), int(sides)) if is_dice else None


class Case(NamedTuple):
    condition: Expr | None
    """None for the last."""
    dice: list[Slot]
    value: Expr


class Selection(NamedTuple):
    """The value of the first case that holds, as when a table is read."""

    cases: list[Case]
    table: str = ""
    """Its title."""
    keys: tuple[Expr, ...] = ()
    """The row and the column that were asked for."""


def source_of(slot: Slot, prepared: Mapping[str, Throw | Selection]) -> Throw | Selection:
    """What gives one of a directive's dice its value."""
    plain = dice_of(slot)
    return Throw(slot.name, *plain) if plain else prepared[slot.name]


class Set(NamedTuple):
    place: Place
    operator: str
    """`=`, `+=` or `-=`."""
    value: Expr


@dataclass(frozen=True)
class Lot:
    item: str
    count: Expr | None = None
    price: Expr | None = None
    selling: bool = False
    """In a shop: the reader sells it."""
    spell: bool = False


class Transfer(NamedTuple):
    """`@give` or `@take`."""

    giving: bool
    lots: list[Lot]
    spells: list[str]
    hero: str = ""
    """Who learns or forgets them."""


class TransferAll(NamedTuple):
    """`@take all`, `@take weapons into cell`, `@give all from cell`."""

    giving: bool
    weapons_only: bool
    store: str
    just_one: bool = False
    """`@take weapon`: the dearest."""


class Move(NamedTuple):
    """`@goto`, `@call` or `@return`."""

    word: str
    target: str
    span: Span


class Ending(NamedTuple):
    kind: str


class Harm(NamedTuple):
    """`@damage` or `@heal`."""

    healing: bool
    amount: Expr
    armoured: bool
    to: str
    """Empty, a hero's id, `all`, `foe` or `that foe`."""


class Company(NamedTuple):
    """`@join` or `@leave`."""

    joining: bool
    hero: str


class RollTable(NamedTuple):
    total: Expr
    typed: str
    cases: list[list[Expr]]
    """For each label of each outcome, the condition on `roll` under which it fits."""
    doubles: Throw | None = None
    """If `doubles` is listed, the throw that stands for the roll's dice."""


class Riddle(NamedTuple):
    question: str


class Wager(NamedTuple):
    """`@ask … into NAME from LOW to HIGH`."""

    question: str
    place: Place
    low: Expr
    high: Expr


class TextQuestion(NamedTuple):
    """`@ask … into NAME`, with no bounds."""

    question: str
    place: Slot


class Puzzle(NamedTuple):
    """`@turn`."""

    targets: list[tuple[str, Span]]
    secret: bool = False
    """It asks nothing, and the reader must think of trying."""


class Shop(NamedTuple):
    lots: list[Lot]
    purse: Place
    buys_anything: bool = False
    """`sell any at half`."""


class Loot(NamedTuple):
    """`@offer`."""

    lots: list[Lot]
    most: Expr | None


class SystemRule(NamedTuple):
    """`@save`, `@rest` or `@spell`."""

    invocation: Invocation
    labels: list[list[str]]
    """For each label of each outcome, the result that it stands for."""
    spell: str = ""
    """The one spell of `@spell SPELL`."""


@dataclass(frozen=True)
class Fight:
    invocation: Invocation
    encounter: Encounter
    wounds: list[Slot] = field(default_factory=list)
    """With `wounds kept`, a slot for each foe."""
    boosted: bool = False
    """Something in the book sets `fight.attack`."""


class Figure(NamedTuple):
    """A test's level, or one of the figures that a fight gives to its `foe`, as typed."""

    typed: Snippet
    scales: Sequence[Sequence[int | str]] = ()
    """For a level: what it can be, from the easiest. A rulebook does not say."""
    foe: Group | None = None
    name: str = ""


BookStatement: TypeAlias = (
    Set
    | Transfer
    | TransferAll
    | Move
    | Ending
    | Harm
    | Company
    | RollTable
    | Riddle
    | Wager
    | TextQuestion
    | Puzzle
    | Shop
    | Loot
    | SystemRule
    | Fight
)
Statement: TypeAlias = "BookStatement | RuleStatement"


@dataclass
class Declared:
    """A variable."""

    initial: Expr
    span: Span
    dice: list[Slot] = field(default_factory=list)
    label: str = ""
    low: int | None = None
    high: Expr | None = None
    """A constant, or the slot `NAME.max` if the ceiling can move."""
    first_high: int | None = None
    """Where that slot starts; None for `max: start`."""
    at_min: str = ""
    at_max: str = ""


@dataclass
class Meanings:
    """What could not be read is absent."""

    statements: dict[Directive, Statement] = field(default_factory=dict)
    dice: dict[Directive, list[Slot]] = field(default_factory=dict)
    """The dice to throw before each statement."""
    figures: dict[Directive, list[Figure]] = field(default_factory=dict)
    prepared: dict[str, Throw | Selection] = field(default_factory=dict)
    """How each slot among those dice gets its value, unless it is a plain throw."""
    expressions: dict[Span, Expr] = field(default_factory=dict)
    """Conditions and `{{ values }}`, by the span of their snippet."""
    uses: dict[str, list[Node]] = field(default_factory=dict)
    """Each item's `use:`."""
    bonuses: dict[str, list[tuple[Place, int]]] = field(default_factory=dict)
    attack_bonuses: dict[str, int] = field(default_factory=dict)
    variables: dict[str, Declared] = field(default_factory=dict)
    """Every variable, declared or not."""
    telling_texts: dict[str, list[str]] = field(default_factory=dict)
    """For a variable that takes typed text and is compared: one answer for each way that play can go."""
    items: dict[str, Item] = field(default_factory=dict)
    obtainable: list[str] = field(default_factory=list)
    """The items that a reader may come to hold."""
    party: list[str] = field(default_factory=list)
    companions: list[str] = field(default_factory=list)
    """The ready-made heroes who can only join."""
    death: str = ""
    admits: Admission | None = None
    hooks: "dict[str, RuleUse]" = field(default_factory=dict)
    """A rulebook's, with its `@create` and `@round`."""
    rolled_scores: dict[str, Declared] = field(default_factory=dict)
    floors: dict[str, tuple[int, str]] = field(default_factory=dict)
    """For a score with `at_min`: its least, and the paragraph."""

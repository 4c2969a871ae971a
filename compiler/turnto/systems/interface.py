"""What a rule system gives the compiler.

A `System` is what can be known before the book is read. Its `set_up` takes the author's data and returns
a `Setup`. Only the objects that end up in the story need be portable.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, Protocol

from turnto.core import limits, slots
from turnto.core.encounter import Encounter
from turnto.core.events import Phrase
from turnto.core.expressions import Expr, Stat
from turnto.core.instructions import Caption, Place
from turnto.core.requests import Ask, Cell, Roll
from turnto.core.rules import Rule, Rules, Scene
from turnto.core.story import Bounds, Item
from turnto.core.table import Table
from turnto.core.views import Section
from turnto.messages import Message
from turnto.systems import HERE, read_words, translated
from turnto.systems.forecast import Foresight

if TYPE_CHECKING:
    from pydantic import BaseModel

KeyPath = tuple[str | int, ...]


class AuthorData(Protocol):
    """The front matter's part for the system."""

    @property
    def words(self) -> dict[str, str]:
        """The strings in the book's language. A system may add to them, such as `spell.ID`."""

    def section(self, name: str) -> object:
        """One of the system's sections or settings, None if absent; for `items`, their further fields."""

    def slug(self, text: str) -> str:
        """The id that a key or a name stands for."""

    def fault(self, path: KeyPath, code: str, cause: Message, fix: Message | None = None) -> None: ...

    def unknown(self, path: KeyPath, what: Message, name: str, known: Iterable[str]) -> None:
        """An `unknown-name` fault, with the nearest known name or the list of them."""


class Arguments(Protocol):
    """The words after a directive, read from left to right. A mistake abandons the directive."""

    @property
    def labels(self) -> Sequence[str]:
        """The outcomes that the author listed."""

    def at_end(self) -> bool: ...

    def accept(self, *phrases: str) -> str | None:
        """Pass the next words if they are one of these, whatever their case, and say which."""

    def word(self, what: Message) -> str:
        """The next word, as a slug."""

    def choice(self, what: Message, known: Mapping[str, str]) -> str:
        """What the next word's slug maps to. Any other word is an `unknown-name`."""

    def number(self, what: Message) -> Expr:
        """A number, dice, a name or a bracketed expression."""

    def formula(self) -> Expr | None:
        """A sum that opens with a bracket, if one comes next. Its values are those of the `hero`."""

    def modifier(self) -> Expr | None:
        """Likewise, one that opens with a sign."""

    def level(self, *scales: Sequence[int | str], implied: bool = False) -> None:
        """What was last read is the test's level, which `turnto tune` may move along the scale that holds it.

        Each runs from the easiest to the hardest. An `implied` level is the empty text after that word.
        """

    def hero(self) -> str:
        """The id after `by`, wherever that stands; empty if there is none."""

    def fail(self, cause: Message, fix: Message | None = None, code: str = "syntax") -> NoReturn:
        """Blame the word last read."""


class Blame(Protocol):
    def __call__(
        self, code: str, cause: Message, fix: Message | None = None, cell: Cell | None = None
    ) -> None:
        """Blame the directive, or the (column, row) of its board."""


@dataclass(frozen=True)
class FightContext:
    fault: Blame
    party_size: int
    """The most heroes that the book can bring to a fight."""
    labels: Sequence[str]
    """The outcomes that the author listed."""


@dataclass(frozen=True)
class ValueSpec:
    """One of a hero's values. Its name on the sheet is the string `value.NAME`."""

    name: str
    kind: type[int] | type[bool] | type[str] = int
    low: int = 0
    high: int = limits.NUMBER
    """The range of a number, while the hero stands."""
    choices: tuple[str, ...] = ()
    """What a text can be."""
    aliases: tuple[str, ...] = ()
    settable: bool = True
    """One that is not is derived from the rest, so any change to the hero or the pack may move it."""
    has_max: bool = False
    """`NAME.max` is a value too, and setting it moves the current one by as much."""
    capped: bool = False
    """Setting it stops at `NAME.max`, or at some other ceiling of the hero's own."""
    lethal: bool = False
    """Setting it may leave the hero no longer standing."""
    lowest: int = 0
    """How far a lethal one can fall."""
    wakes: bool = True
    """Otherwise its maximum is at least 1, and raising that does nothing for a fallen hero."""
    worded: bool = False
    """Each of its `choices` has the string `NAME.CHOICE`, and it can be set to nothing else."""
    bonus: str = ""
    """For one that is derived: the number of the hero's that takes what items add to it."""

    @property
    def bounds(self) -> Bounds:
        low = self.lowest if self.lethal else self.low
        return Bounds(low, self.high, self.capped and self.has_max, max(low, int(not self.wakes)), self.wakes)

    @property
    def names(self) -> tuple[str, ...]:
        """Its own, and that of its maximum if it has one."""
        return (self.name, self.name + slots.MAX) if self.has_max else (self.name,)


@dataclass(frozen=True)
class Invocation:
    """A directive, read."""

    rule: Rule
    outcomes: Sequence[str]
    """All that its steps can end in, `DEAD` included if it can kill. For a fight, without `ROUND`."""
    changes: Sequence[Place] = ()
    """The settable values and the items that it may change. `roll` and its kin go without saying."""
    fallbacks: Mapping[str, str] = field(default_factory=dict)
    """For an outcome that the author did not list, the one to try instead."""
    sentence: Caption | None = None
    """The directive on paper: "Make a level 2 saving roll on Luck." """


def stats(names: Iterable[str]) -> list[Place]:
    return [Stat(name) for name in dict.fromkeys(names)]


@dataclass(frozen=True)
class ReadyHero:
    name: str
    summary: Phrase
    kit: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Monster:
    name: str
    stat_block: Sequence[Phrase] = ()
    """Its figures on paper."""


@dataclass(frozen=True)
class Fighting:
    """How `@fight` reads. On paper a figure is the string `stat.NAME`, and a modifier `modifier.NAME`."""

    invoke: Callable[[Encounter, FightContext], Invocation]
    stats: Mapping[str, str] = field(default_factory=dict)
    """From the words for figures given in place (`mr`, `cm`) to their names."""
    required: Sequence[str] = ()
    """Those without which a monster cannot be given in place. With none, it never can."""
    flags: Sequence[str] = ()
    numbers: Sequence[str] = ()
    signed: Sequence[str] = ("attack",)
    """The numbers that are added to something, and so are printed with their sign."""
    allies: bool = False
    boards: bool = False
    marks: Sequence[str] = ()
    """The figures that are true or false."""
    lasting: bool = False
    """Its numbers are read anew each round, so one can be given `for 3 rounds`."""
    has_defaults: bool = False
    """A monster can be given in place, though no figure is required."""
    outcomes: Sequence[str] = ()
    """Beside winning, losing and flight."""
    dice_events: Sequence[str] = ()
    """Those of `DOUBLES` and `SPITE` that its rounds report to `end_round`."""
    early_spells: bool = False
    """It plays an encounter's `early_spells`."""
    strength: Sequence[str] = ()
    """The figures that `turnto tune` may move, in the order by which they rank foes. More is harder."""
    either_way: Sequence[str] = ()
    """Those among them of which more may be easier."""


Throw = tuple[int, ...]
Throws = Callable[[Roll], Sequence[tuple[Throw, float]]]
"""One throw for each class of a roll, with the chance of that class."""


@dataclass(frozen=True)
class Shortcut:
    """Spares the odds from replaying a step for every throw, where few results come of many throws."""

    results: Mapping[Hashable, tuple[float, Sequence[Throw]]]
    """For each result, such as the health left to both sides, its chance and throws that give it."""
    blank: Callable[[], None] = lambda: None
    """Wipes what results stand for. States that are then equal go to the same state by the same result."""


Case = tuple[Hashable, float, Sequence[Throw]]
Results = dict[Hashable, tuple[float, Sequence[Throw]]]


def grouped(cases: Iterable[Case]) -> Results:
    """Adds up the chances of the cases that have the same result, and keeps the throws of one."""
    results: Results = {}
    for result, chance, throws in cases:
        results[result] = (results[result][0] + chance if result in results else chance, throws)
    return results


@dataclass(frozen=True)
class Setup:
    """A system fitted to one book. What it leaves out, the book cannot use."""

    rules: Rules | None
    values: Sequence[ValueSpec] = ()
    """A system with spells also answers and sets `knows:ID`; one that limits loads has the value `room`."""
    health: str = ""
    """The value that `@damage` lowers."""
    heroes: Mapping[str, ReadyHero] = field(default_factory=dict)
    creation: Invocation | None = None
    """Rolls up a hero and adds it to the party. Its outcome is `DONE`."""
    monsters: Mapping[str, Monster] = field(default_factory=dict)
    items: Mapping[str, Item] = field(default_factory=dict)
    """The system's own lists, and what it makes of the author's items, whose name and price stand over it."""
    bundles: Mapping[str, int] = field(default_factory=dict)
    """How many one purchase gives, where that is more than one."""
    spells: Sequence[str] = ()
    traits: Sequence[str] = ()
    """They are known, taught and named like spells, but never cast."""
    talents: Collection[str] = ()
    """What tests may name, once the book is read. An item of such a name is likely a mistake."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Other ids for items and spells."""
    save: Callable[[Arguments], Invocation] | None = None
    rest: Callable[[Arguments], Invocation] | None = None
    spell: Callable[[Sequence[str]], Invocation] | None = None
    """Offers those spells. Its outcomes are their ids and `none`."""
    fight: Fighting | None = None
    advise: Callable[[Table, Scene, Ask], str] | None = None
    """How a sensible reader answers a rule, for the playtester. Without it: by the default."""
    prepare: Callable[[Table], str | None] | None = None
    """The sheet action that a sensible reader would take now."""
    shortcut: Callable[[Table, Scene, str, Throws], Shortcut | None] | None = None
    """For the step that this key starts, if it has one."""
    foresight: Foresight = field(default_factory=Foresight)
    """What the proof may count on. Without it, a way out that hangs on a rule is only assumed."""
    bookkeeping: Sequence[str] = ()
    """Keys of `Hero.numbers` that no rule reads, such as experience, and which the odds may forget."""
    listings: Sequence[Section] = ()
    """What the sheet offers on screen, and paper must therefore list after the heroes."""
    hero_kinds: Sequence[str] = ()
    """What starts the keys by which creation asks for a kind of hero. Playtests try each kind alike."""

    def spec_of(self, name: str) -> ValueSpec:
        """That of a plain number, if the system has no such value."""
        return next((spec for spec in self.values if spec.name == name), ValueSpec(name))


@dataclass(frozen=True)
class OwnDirective:
    """A word that a rulebook defines."""

    outcomes: Sequence[str] = ()
    leaves: bool = False
    """It may end the game, or turn to a paragraph."""
    stops: bool = False
    """It may wait for the reader, who then gives up the exits above it."""


@dataclass(frozen=True)
class System:
    folder: Path
    """Holds `words/`, and `starter.md` for `turnto new`."""
    set_up: Callable[[AuthorData], Setup]
    sections: Mapping[str, type["BaseModel"]] = field(default_factory=dict)
    """The model of one entry of `heroes`, `monsters` or the like; for `items`, of the further fields."""
    settings: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Its other keys in the front matter, with the words that each can take."""
    outcomes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The labels of `@save` beside `success` and `failure`, each with its other spellings.

    A number in one stands for any number, as in `level 2+`.
    """
    directives: Mapping[str, OwnDirective] = field(default_factory=dict)
    house_rules: str = ""
    """Markdown that follows the summary in `words/`."""

    def words(self, language: str) -> dict[str, str]:
        folders = [it for it in (HERE / "common" / "words", self.folder / "words") if it.is_dir()]
        return {key: text for folder in folders for key, text in read_words(folder, language).items()}

    def summary(self, language: str) -> str:
        """The rules as readers are told them, in Markdown."""
        file = self.folder / "words" / f"summary.{translated(language)}.md"
        usual = file.read_text(encoding="utf-8") if file.is_file() else ""
        return "\n\n".join(filter(None, [usual, self.house_rules]))

"""A game for programs: keys in, plain text and plain data out."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from turnto.core import game as core
from turnto.core.career import game_with_veteran
from turnto.core.dice import seeded
from turnto.core.events import Entered, Event, Value
from turnto.core.limits import STEPS_WITHOUT_QUESTION
from turnto.core.plain import SaveError
from turnto.core.prompts import SAY
from turnto.core.slots import HAND, HERO
from turnto.core.story import SECRET
from turnto.parsing.book import Book
from turnto.parsing.ids import paragraph_id, slug
from turnto.parsing.lowering.opening import CREATE
from turnto.publish.terminal.prose import label, narrate


@dataclass(frozen=True)
class Choice:
    key: str
    label: str


class Game:
    """One game of a book. The same seed and keys give the same game as in the published page."""

    def __init__(
        self,
        book: Book,
        seed: int = 0,
        dice: Sequence[int] = (),
        hero: str | None = None,
        *,
        _resumed: core.Game | None = None,
    ) -> None:
        self.book = book
        self.core = _resumed or core.new_game(book.story, seed, list(dice))
        self.path = self.core.path()
        self.passages = narrate(book.story, book.words, self.core.events)
        """The text and the rolls so far."""
        self._seen = list(self.passages)
        self._endless = False
        only_way = hero == CREATE and book.setup.creation and not book.story.heroes
        if hero is not None and slug(hero) not in book.meanings.party and not only_way:
            self.choose(CREATE if hero == CREATE and hero not in book.story.heroes else HERO + slug(hero))

    @classmethod
    def restore(cls, book: Book, save: str | bytes) -> "Game":
        """Go on with what `save` gave, or with a file from the published page. Raises `SaveError`."""
        return cls(book, _resumed=core.load_game(book.story, stored(save)))

    @classmethod
    def with_veteran(cls, book: Book, hero: str | bytes, seed: int = 0, dice: Sequence[int] = ()) -> "Game":
        """A new game for a hero exported from another book. Raises `SaveError` or `NotAdmittedError`."""
        return cls(book, _resumed=game_with_veteran(book.story, stored(hero), seeded(seed, list(dice))))

    def save(self) -> str:
        return json.dumps(self.core.save(), ensure_ascii=False)

    def choose(self, key: str) -> None:
        """Raises `NotOnOfferError` unless the key may be given now."""
        self._answer(key if key.startswith(HAND) else self._offered(key) or key)

    def follow(self, keys: Iterable[str]) -> None:
        """Give the keys in order, and a rule its default when the next is not on offer or none is left."""
        for key in keys:
            self._default_until(key)
            self.choose(key)
        self._default_until(None)

    def undo(self) -> None:
        self.core.undo()
        self.path = self.core.path()
        self._tell(self.core.events)

    @property
    def paragraph(self) -> str | None:
        return self.core.state.frame.paragraph or None

    @property
    def ending(self) -> str | None:
        """`victory`, `death` or `end`."""
        return self.core.state.ending or None

    @property
    def stuck(self) -> str | None:
        """Why play cannot go on, though the book has not ended."""
        return "endless" if self._endless else self.core.state.halt or None

    @property
    def options(self) -> list[Choice]:
        """What may be chosen now, without the sheet's actions and the secret numbers."""
        options = self.core.ask.options if self.core.ask else []
        return [
            Choice(it.key, label(self.book.words, it.label))
            for it in options
            if it.enabled and it.kind != SECRET
        ]

    @property
    def typed(self) -> str | None:
        """`text` or `number`, if an answer may be typed after `say:`."""
        return (self.core.ask and self.core.ask.typed) or None

    @property
    def party(self) -> list[dict[str, Value]]:
        table = self.core.run.table
        names = [name for spec in self.book.setup.values for name in spec.names]
        return [
            {"id": hero.id, "name": hero.name}
            | {name: table.rules.value(table, hero, name) for name in names}
            for hero in table.state.party
        ]

    @property
    def hero(self) -> dict[str, Value] | None:
        """Every value of the first hero standing that expressions can read."""
        table = self.core.run.table
        leaders = (
            values for values, hero in zip(self.party, table.state.party, strict=True) if hero is table.hero()
        )
        return next(leaders, None)

    @property
    def variables(self) -> dict[str, Value]:
        return {name: self.core.state.slots[name] for name in self.book.meanings.variables}

    @property
    def items(self) -> dict[str, int]:
        table = self.core.run.table
        return {item: table.count(item) for item in table.pack()}

    @property
    def closing(self) -> str:
        """The ending, or why play has stopped, in the book's language. Empty while it goes on."""
        key = f"halt.{self.stuck}" if self.stuck else f"ending.{self.ending}"
        return self.book.words.get(key, "")

    @property
    def transcript(self) -> str:
        return "\n\n".join(filter(None, [*self._seen, self._question(), self.closing]))

    def _offered(self, key: str) -> str | None:
        """Ids match whatever their spelling, as they do in the book."""
        kind, colon, name = key.rpartition(":")
        target, tilde, rank = name.partition("~")
        paragraph = self.book.manuscript.anchors.get(paragraph_id(target), target) + tilde + rank
        spellings = (
            [key] if key.startswith(SAY) else [key, kind + colon + paragraph, kind + colon + self._id(name)]
        )
        return next(filter(None, map(self.core.run.resolve, spellings)), None)

    def _id(self, name: str) -> str:
        return self.book.setup.aliases.get(slug(name), slug(name))

    def _default_until(self, key: str | None) -> None:
        for _ in range(STEPS_WITHOUT_QUESTION):
            ask = self.core.ask
            if ask is None or not ask.default or (key is not None and self._offered(key)):
                return
            self._answer(ask.default)
        self._endless = True

    def _answer(self, key: str) -> None:
        question = self._question()
        pencil = self.book.story.pencil
        events = pencil.mark(self.core, key) if pencil and key.startswith(HAND) else self.core.answer(key)
        if events is None:
            raise core.NotOnOfferError(key)
        self._seen.append(question)
        self.path += [event.paragraph for event in events if isinstance(event, Entered)]
        self._tell(events)

    def _tell(self, events: list[Event]) -> None:
        passages = narrate(self.book.story, self.book.words, events)
        self.passages += passages
        self._seen += passages

    def _question(self) -> str:
        """The author's part of what is being asked."""
        ask, words = self.core.ask, self.book.words
        if ask is None:
            return ""
        choices = [f"– {label(words, option.label)}" for option in ask.options if option.kind == "choice"]
        return "\n".join([label(words, ask.question), *choices] if ask.question and ask.typed else choices)


def stored(content: str | bytes) -> object:
    """The data of a save or a hero's file."""
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise SaveError("save.damaged") from error

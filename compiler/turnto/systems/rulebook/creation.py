"""The two parts of making a hero that no instruction can do: adding one to the party, and naming them."""

from dataclasses import dataclass

from turnto.core.events import Phrase, Value
from turnto.core.requests import Ask, Option, Step
from turnto.core.rules import DONE
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.systems.common.hero_names import typed_name
from turnto.systems.rulebook.hero import store_values

KEEP = "accept"


@dataclass(frozen=True)
class Newcomer:
    name: str
    starts: dict[str, Value]

    def begin(self, table: Table) -> "Newcomer":
        return self

    def ask(self, table: Table) -> None:
        return None

    def step(self, table: Table, key: str) -> Step[str]:
        yield from ()
        table.state.party.append(store_values(Hero("", self.name), self.starts))
        return DONE


@dataclass(frozen=True)
class Naming:
    def begin(self, table: Table) -> "Naming":
        return self

    def ask(self, table: Table) -> Ask:
        keep = Option(KEEP, Phrase("rulebook.keep-name", {"name": table.hero().name}))
        return Ask([keep], KEEP, Phrase("rulebook.name"), typed="text")

    def step(self, table: Table, key: str) -> Step[str]:
        yield from ()
        table.hero().name = typed_name(key) or table.hero().name
        return DONE

"""`@rest`: each ten-minute turn brings back a point of WIZ and one of STR."""

from dataclasses import dataclass

from turnto.core.events import Fact, Phrase, value_name
from turnto.core.expressions import Expr
from turnto.core.requests import Ask, Step
from turnto.core.rules import DONE
from turnto.core.table import Table
from turnto.systems.tunnels_and_trolls.character import restore

RECOVERING = ["WIZ", "STR"]
MINUTES_PER_TURN = 10


@dataclass(frozen=True, slots=True)
class Rest:
    turns: Expr

    def begin(self, table: Table) -> "Rest":
        return self

    def ask(self, table: Table) -> Ask | None:
        return None

    def step(self, table: Table, key: str) -> Step[str]:
        yield from []
        turns = max(0, table.number(self.turns))
        table.tell("rest.taken", {"minutes": turns * MINUTES_PER_TURN})
        for hero in table.state.party:
            gains: list[Fact] = []
            for attribute in RECOVERING:
                gain = restore(hero, attribute, turns)
                if gain > 0:
                    gains.append(Phrase("score", {"name": value_name(attribute), "score": f"+{gain}"}))
            if gains:
                table.tell("rest.gains", {"hero": hero.name, "gains": gains}, tone="good")
        return DONE

"""What a sensible reader does between fights."""

from turnto.core.table import Table
from turnto.systems.common.board.field import HP, MAX_HP
from turnto.systems.common.board.party import number, sheet_key
from turnto.systems.common.board.policy import first_offered
from turnto.systems.d20_grid.heroes import recovery_value
from turnto.systems.d20_grid.rules import RECOVER


def prepare(table: Table) -> str | None:
    """A recovery, for a hero who is down or would waste none of it."""
    wanted = [
        sheet_key(table, RECOVER, hero)
        for hero in table.state.party
        if number(hero, HP) <= max(0, number(hero, MAX_HP) - recovery_value(hero))
    ]
    return first_offered(table, wanted)

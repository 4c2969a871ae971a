"""What a sensible reader does between fights."""

from turnto.core.table import Table
from turnto.systems.common.board.field import HP
from turnto.systems.common.board.party import number
from turnto.systems.common.board.policy import first_offered
from turnto.systems.horizon.heroes import hp_ceiling
from turnto.systems.horizon.remedies import remedies_for


def prepare(table: Table) -> str | None:
    """A remedy, for a hero who is down to a third."""
    wanted = [
        remedy.option(table, "sheet").key
        for hero in table.state.party
        if 3 * number(hero, HP) <= hp_ceiling(hero)
        for remedy in remedies_for(table, hero)
    ]
    return first_offered(table, wanted)

"""How the playtester answers on a board."""

from turnto.core.requests import Ask
from turnto.core.rules import Scene
from turnto.core.table import Table
from turnto.systems.common.board.choices import AUTO_FIGHT


def advise(table: Table, scene: Scene, ask: Ask) -> str:
    """The whole fight in one answer plays as `auto` on every turn would, and lists no moves on the way."""
    return AUTO_FIGHT if any(option.key == AUTO_FIGHT for option in ask.options) else ask.default


def first_offered(table: Table, wanted: list[str]) -> str | None:
    offered = [option.key for option in table.rules.actions(table)] if wanted else []
    return next((key for key in wanted if key in offered), None)

"""Looking for actions on the sheet that would open an exit, such as taking off armour to swim."""

from turnto.core import slots
from turnto.core.events import Value
from turnto.core.expressions import Binary, Expr, Not, Slot, Stat
from turnto.core.requests import Option, Roll
from turnto.core.table import Table, trial_copy

LONGEST_RUN = 200
"""How often one action is tried in a row."""
MOST_SHEETS = 400
MOST_DETOURS = 40
"""Sheets on which no tested value is new, from which the search goes on all the same."""


def opening_action(table: Table) -> Option | None:
    """The first of some actions after which one of the closed exits is open."""
    conditions = [table.story.exits[exit_id].condition for exit_id in table.state.frame.exits]
    closed = [condition for condition in conditions if condition is not None and not table.holds(condition)]
    tested = [place for condition in closed for place in places_on_sheet(condition)]
    if not tested or not table.state.party:
        return None
    seen: list[list[Value]] = [[place.evaluate(table) for place in tested]]
    sheets: list[tuple[Table, Option | None]] = [(table, None)]
    detours = 0
    for sheet, first in sheets:
        for option in table.rules.actions(sheet):
            trial = sheet
            for run in range(LONGEST_RUN):
                if not any(other.enabled and other.key == option.key for other in table.rules.actions(trial)):
                    break
                trial = _after(trial, option.key)
                table.sheets_tried += 1
                if any(trial.holds(condition) for condition in closed):
                    return first or option
                values = [place.evaluate(trial) for place in tested]
                if values not in seen and len(sheets) < MOST_SHEETS:
                    seen.append(values)
                    sheets.append((trial, first or option))
                elif run == 0 and detours < MOST_DETOURS:
                    detours += 1
                    sheets.append((trial, first or option))
    return None


def places_on_sheet(condition: Expr) -> list[Expr]:
    if isinstance(condition, Not):
        return places_on_sheet(condition.operand)
    if isinstance(condition, Binary):
        return places_on_sheet(condition.left) + places_on_sheet(condition.right)
    is_item = isinstance(condition, Slot) and condition.name.startswith(slots.ITEM)
    return [condition] if is_item or isinstance(condition, Stat) else []


def _after(table: Table, key: str) -> Table:
    """A copy, on which the action is done. Any dice show 1."""
    trial = trial_copy(table)
    step = table.rules.act(trial, key)
    request = next(step, None)
    try:
        while request is not None:
            request = step.send([1] * request.count if isinstance(request, Roll) else 0)
    except StopIteration:
        pass
    return trial

"""Setting a slot or a hero's value, and telling the reader when that shows on the sheet."""

from turnto.core import slots
from turnto.core.events import Fact, Phrase, Value, value_name
from turnto.core.expressions import Stat, clamp
from turnto.core.instructions import Assign
from turnto.core.state import Hero
from turnto.core.table import Table

SPELL = "knows:"
"""Starts the name of the hero's value that says whether a spell is known."""


def assign(table: Table, instruction: Assign) -> None:
    place = instruction.place
    before = place.evaluate(table)
    value = instruction.value.evaluate(table)
    if isinstance(place, Stat):
        if table.state.party:
            set_stat(table, table.hero(place.hero), place.name, value)
    else:
        table.state.slots[place.name] = value
    after = place.evaluate(table)
    if instruction.quiet or table.quiet or after == before:
        return
    if isinstance(place, Stat):
        _tell_stat(table, place, before, after)
    elif place.name in table.story.gauges:
        _tell_change(table, table.story.gauges[place.name].label, before, after)
    elif place.name.startswith(slots.ITEM):
        _tell_item(table, place.name.removeprefix(slots.ITEM), int(after) - int(before))


def set_stat(table: Table, hero: Hero, name: str, value: Value) -> None:
    """Keeps it within its bounds, and tells nothing. A maximum takes the current value along with it."""
    rules, current = table.rules, name.removesuffix(slots.MAX)
    bounds = table.story.bounds.get(current)
    if bounds is None:
        rules.set_value(table, hero, name, value)
    elif name == current:
        high = hero.numbers.get(name + slots.MAX, bounds.high) if bounds.capped else bounds.high
        rules.set_value(table, hero, name, clamp(int(value), bounds.low, high))
    else:
        maximum = clamp(int(value), bounds.least_max, bounds.high)
        moved = hero.numbers.get(current, 0) + maximum - hero.numbers.get(name, 0)
        follows = bounds.wakes or rules.standing(hero)
        rules.set_value(table, hero, name, maximum)
        if follows:
            set_stat(table, hero, current, moved)


def add_bonus(table: Table, hero: Hero, item: str, times: int) -> None:
    for name, amount in table.story.items[item].bonus.items():
        set_stat(table, hero, name, int(table.rules.value(table, hero, name)) + times * amount)


def _tell_stat(table: Table, stat: Stat, before: Value, after: Value) -> None:
    if stat.name.startswith(SPELL):
        spell = stat.name.removeprefix(SPELL)
        kind = "trait" if spell in table.story.traits else "magic"
        table.tell(f"{kind}.learn" if after else f"{kind}.forget", {"spell": Phrase(f"spell.{spell}")})
        return
    _tell_change(table, label_of(table, stat), before, after)


def label_of(table: Table, stat: Stat) -> Phrase:
    name = value_name(stat.name.removesuffix(slots.MAX))
    if stat.name.endswith(slots.MAX):
        name = Phrase("value.maximum", {"name": name})
    if len(table.state.party) > 1:
        name = Phrase("value.of", {"name": name, "hero": table.hero(stat.hero).name})
    return name


def _tell_change(table: Table, name: Fact, before: Value, after: Value) -> None:
    if isinstance(after, bool | str):
        table.tell("value.set", {"name": name, "value": after})
    else:
        table.tell("value.change", {"name": name, "change": after - int(before), "value": after})


def _tell_item(table: Table, item: str, change: int) -> None:
    name: Fact = table.story.items[item].name
    if abs(change) > 1:
        name = Phrase("item.several", {"item": name, "count": abs(change)})
    table.tell("item.gain" if change > 0 else "item.lose", {"item": name}, tone="good" if change > 0 else "")

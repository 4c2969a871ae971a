"""The state at the top of a page, as stored: all by ids and keys, so that it outlives edits to the book."""

from turnto.core import slots
from turnto.core.dice import SPAN, Dice
from turnto.core.plain import (
    SaveError,
    as_list,
    as_number,
    as_pairs,
    as_record,
    as_text,
    as_texts,
    as_value,
    digest,
)
from turnto.core.state import FIRST_RELEASE, Frame, Hero, State
from turnto.core.story import Story


def snapshot(state: State, dice: Dice) -> dict[str, object]:
    return {
        "slots": [[name, value] for name, value in state.slots.items() if not name.startswith(slots.SCRATCH)],
        "callers": [[frame.routine, frame.point, list(frame.exits)] for frame in state.callers],
        "party": [store_hero(hero) for hero in state.party],
        "absent": [store_hero(hero) for hero in state.absent],
        "dice": [dice.a, dice.b, dice.c, dice.counter, *dice.loaded],
        "revision": state.revision,
    }


def can_snapshot(story: Story, state: State) -> bool:
    """A fight that waits on a call has no stored form, and neither has an item in use."""
    return all(not frame.scenes and frame.routine in story.titles for frame in state.callers)


def restore_state(story: Story, data: dict[str, object], frame: Frame) -> State | None:
    """None if the book has changed too much for it."""
    state = State(frame, story.variables.copy())
    state.revision = as_number(data.get("revision", FIRST_RELEASE))
    for name, stored in as_pairs(data.get("slots")).items():
        value = as_value(stored)
        if isinstance(value, str) == isinstance(story.variables.get(name, 0), str):
            state.slots[name] = value
    for caller in _callers(data):
        routine, point = as_text(caller[0]), as_text(caller[1])
        if routine not in story.titles or point not in story.returns:
            return None
        exits = [way for way in as_texts(caller[2]) if way in story.exits]
        state.callers.append(Frame(routine, routine, story.returns[point], exits, {}, point))
    state.party = [restore_hero(hero) for hero in as_list(data.get("party"))]
    state.absent = [restore_hero(hero) for hero in as_list(data.get("absent"))]
    if story.rules is None and (state.party or state.absent):
        raise SaveError("save.damaged")
    known = all(hero.id in ["", *story.heroes, *story.companions] for hero in state.party + state.absent)
    return state if known else None


def exits_in(data: dict[str, object]) -> list[str]:
    """The `@once` choices that were taken, and the exits that wait on a call."""
    taken = [
        name.removeprefix(slots.ONCE) for name in as_pairs(data.get("slots")) if name.startswith(slots.ONCE)
    ]
    return taken + [way for caller in _callers(data) for way in as_texts(caller[2])]


def with_exits_renamed(data: dict[str, object], names: dict[str, str]) -> dict[str, object]:
    once = {slots.ONCE + old: new and slots.ONCE + new for old, new in names.items()}
    stored = as_pairs(data.get("slots"))
    return {
        **data,
        "slots": [[once.get(name, name), value] for name, value in stored.items() if once.get(name, name)],
        "callers": [
            [it[0], it[1], [names.get(way, way) for way in as_texts(it[2])]] for it in _callers(data)
        ],
    }


def _callers(data: dict[str, object]) -> list[list[object]]:
    return [as_list(entry, 3) for entry in as_list(data.get("callers"))]


def restore_dice(data: dict[str, object]) -> Dice:
    numbers = [as_number(number) for number in as_list(data.get("dice"))]
    if len(numbers) < 4:
        raise SaveError("save.damaged")
    return Dice(numbers[0] % SPAN, numbers[1] % SPAN, numbers[2] % SPAN, numbers[3] % SPAN, numbers[4:])


def store_hero(hero: Hero) -> dict[str, object]:
    return {
        "id": hero.id,
        "name": hero.name,
        "numbers": [[name, number] for name, number in hero.numbers.items()],
        "traits": [[name, trait] for name, trait in hero.traits.items()],
        "lists": [[name, list(entries)] for name, entries in hero.lists.items()],
    }


def restore_hero(stored: object) -> Hero:
    data = as_record(stored)
    return Hero(
        as_text(data.get("id")),
        as_text(data.get("name")),
        {name: as_number(number) for name, number in as_pairs(data.get("numbers")).items()},
        {name: as_text(trait) for name, trait in as_pairs(data.get("traits")).items()},
        {name: as_texts(entries) for name, entries in as_pairs(data.get("lists")).items()},
    )


def fingerprint(story: Story, state: State, dice: Dice) -> int:
    """Stored beside each answer, to tell whether the same question is being answered again."""
    changed = [
        [name, state.slots[name]]
        for name in sorted(state.slots)
        if not name.startswith(slots.SCRATCH)
        and not name.startswith(slots.VISITED)
        and state.slots[name] != story.variables.get(name, 0)
    ]
    heroes = [list(hero.numbers.values()) for hero in state.party]
    return digest([state.frame.paragraph, dice.a, dice.counter, len(dice.loaded), changed, heroes])

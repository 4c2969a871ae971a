"""Liveness analysis: the slots that a game may yet read. Forgetting the others makes more states equal."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace

from turnto.core import slots
from turnto.core.events import Value
from turnto.core.expressions import Binary, Constant, Slot, Stat
from turnto.core.instructions import (
    Apply,
    Assign,
    Instruction,
    Offer,
    Play,
)
from turnto.core.rules import ROUND
from turnto.core.state import Frame, Hero, State
from turnto.core.story import OPENING, Story
from turnto.core.table import STANDING
from turnto.graphs import fixed_point
from turnto.parsing.book import Book, RuleSite
from turnto.parsing.dataflow import flow_of, routine_of

Point = tuple[str, int]
Names = frozenset[str]

NOTHING: Names = frozenset()
PACK = slots.ITEM + "*"
"""Stands for all the items that the rule system knows of, since it may look at any of them."""
SET_BY_A_TEST = frozenset({slots.ROLL, slots.MADE_BY, slots.MISSED_BY})
SET_BY_A_ROUND = frozenset(slots.OF_A_ROUND)
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


class LiveSlots:
    """Live slots, by the usual backward flow. The callers and the gathered exits add theirs in play."""

    def __init__(self, book: Book) -> None:
        story = self._story = book.story
        self._bookkeeping = book.setup.bookkeeping
        sites = book.source_map.rules
        gear = [name for name, item in story.items.items() if name in book.setup.items or item.weight]
        self._gear = frozenset(map(slots.item, gear if story.rules else []))
        self._tests = {id(_play_of(story, site)) for site in sites if site.word == "save" and not site.use}
        self._uses = [(routine_of(use), 0) for use in story.uses]
        self._offers: dict[str, list[Point]] = defaultdict(list)
        self._next = self._flow([(OPENING, 0), *self._uses])
        self._ceilings = _ceilings([self._operands(point) for point in self._next], self._gear)
        self._live = self._solve()
        usable = [self._live.get(point, NOTHING) for point in self._uses]
        self._always = frozenset(slots.item(use.item) for use in story.uses).union(*usable)
        self._by_place: dict[tuple[object, ...], list[tuple[str, Value]]] = {}

    def _names(self, state: State, midway: bool) -> list[tuple[str, Value]]:
        """Each with what it holds in a new game."""
        frames = [*state.callers, state.frame]
        place = (midway, *[(frame.routine, frame.address, *frame.exits) for frame in frames])
        if place not in self._by_place:
            live = self._always.union(*(self._live_in(frame, midway) for frame in frames))
            if PACK in live:
                live = (live - {PACK}) | self._gear
            self._by_place[place] = [(name, self._story.variables.get(name, 0)) for name in sorted(live)]
        return self._by_place[place]

    def live_values(self, state: State, asking: bool = False) -> dict[str, Value]:
        """The slots that matter still, where they differ from a new game's.

        A rule under way may already have set what it sets. One that is `asking` may not yet have.
        """
        names = self._names(state, midway=bool(state.frame.scenes) and not asking)
        held = state.slots
        kept = {name: held[name] for name, fresh in names if held.get(name, 0) != fresh}
        for name in self._ceilings.keys() & kept.keys():
            kept[name] = min(int(kept[name]), self._ceilings[name])
        return kept

    def essentials(self, hero: Hero) -> Hero:
        """The hero, with nothing in the books that no rule reads, such as experience."""
        kept = [name for name in self._bookkeeping if hero.numbers.get(name)]
        return replace(hero, numbers=hero.numbers | dict.fromkeys(kept, 0)) if kept else hero

    def _live_in(self, frame: Frame, midway: bool) -> Names:
        here = (frame.routine, frame.address)
        points = [here]
        for exit_id in frame.exits:
            points += self._offers[exit_id]
        if midway:
            points += [target for target, _ in self._next.get(here, [])]
        return NOTHING.union(*(self._live.get(point, NOTHING) for point in points))

    def _flow(self, roots: list[Point]) -> dict[Point, list[tuple[Point, Names]]]:
        """From each point that play can reach: the next ones, and the slots overwritten on the way."""
        flow: dict[Point, list[tuple[Point, Names]]] = {}
        while roots:
            point = routine, address = roots.pop()
            if point in flow or address >= len(self._story.code.get(routine, ())):
                continue
            instruction = self._story.code[routine][address]
            flow[point] = list(self._successors(routine, address, instruction))
            if isinstance(instruction, Offer):
                self._offers[instruction.exit].append(point)
            roots += [target for target, _ in flow[point]]
        return flow

    def _successors(self, routine: str, address: int, step: Instruction) -> Iterator[tuple[Point, Names]]:
        if isinstance(step, Play):
            by_rule = SET_BY_A_TEST if id(step) in self._tests else NOTHING
            for outcome, target in step.outcomes.items():
                yield (routine, target), SET_BY_A_ROUND if outcome == ROUND else by_rule
            return
        flow = flow_of(self._story, address, step)
        places = [] if isinstance(step, Apply) else flow.writes
        written = frozenset(it.name for it in places if isinstance(it, Slot)) - names_read(flow.values)
        yield from (((routine, target), written) for target in flow.addresses)
        yield from (((target, 0), NOTHING) for target in flow.routines)

    def _operands(self, point: Point) -> object:
        """All of an instruction that bears on play: not its text, nor its captions."""
        instruction = self._story.code[point[0]][point[1]]
        if isinstance(instruction, Assign | Apply | Play):
            return instruction
        flow = flow_of(self._story, point[1], instruction)
        return [*flow.conditions, *flow.values]

    def _solve(self) -> dict[Point, Names]:
        read = {point: names_read(self._operands(point)) for point in self._next}
        before: dict[Point, list[Point]] = defaultdict(list)
        for point, targets in self._next.items():
            for target, _ in targets:
                before[target].append(point)
        live: dict[Point, Names] = {}

        def update(point: Point) -> list[Point]:
            later = [live.get(target, NOTHING) - written for target, written in self._next[point]]
            known, live[point] = live.get(point, NOTHING), read[point].union(*later)
            return [] if live[point] == known else before[point]

        fixed_point(list(self._next), update)
        return live


def _play_of(story: Story, site: RuleSite) -> Play | None:
    return next((step for step in story.code[site.paragraph][site.entry :] if isinstance(step, Play)), None)


def _parts(data: object) -> list[object]:
    if isinstance(data, list | tuple):
        return list(data)
    if isinstance(data, dict):
        return list(data.values())
    match data:
        case Play():
            return [data.rule, data.wounds, data.alone]
        case Apply():
            return [data.effect]
    return [getattr(data, field.name) for field in fields(data)] if is_dataclass(data) else []


def names_read(data: object) -> Names:
    """`x += 1` does not count as reading `x`, which matters before it only if it matters after."""
    match data:
        case Slot():
            return frozenset({data.name})
        case Stat():
            return NOTHING if data.name == STANDING else frozenset({PACK})
        case Assign(place=Slot(name)):
            return names_read(data.value) - {name}
    own = frozenset({PACK}) if isinstance(data, Play | Apply) else NOTHING
    return own.union(*(names_read(part) for part in _parts(data)))


def _ceilings(operands: list[object], gear: Names) -> dict[str, int]:
    """A counter that only rises, and is only compared with constants, need not pass the largest by much."""
    ceilings: dict[str, int] = {}
    otherwise_read = set(gear)
    while operands:
        match data := operands.pop():
            case Assign(Slot(name), Binary("+", Slot(same), Constant(int(rise)))) if (
                name == same and rise >= 0
            ):
                pass
            case Assign(place=Slot()):
                operands.append(data.value)
            case Binary(operator, Slot(name), Constant(int(bound))) if operator in COMPARISONS:
                ceilings[name] = max(ceilings.get(name, 0), bound + 1)
            case Slot(name):
                otherwise_read.add(name)
            case _:
                operands += _parts(data)
    return {name: ceiling for name, ceiling in ceilings.items() if name not in otherwise_read}

"""What can bear on where a reader gets: which values, which uses of items, which actions on the sheet."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from turnto.algebra import places_in
from turnto.core import limits, slots
from turnto.core.assignment import SPELL
from turnto.core.effects import Damage, Heal
from turnto.core.expressions import Binary, Constant, Expr, Stat
from turnto.core.instructions import Apply, End, Halt, Instruction, Place, Play, Throw
from turnto.core.story import Use
from turnto.core.table import STANDING
from turnto.graphs import distances
from turnto.parsing.book import Book
from turnto.parsing.dataflow import Flow, flows_of, ranges_of, routine_of
from turnto.systems.forecast import ENDLESS, ZERO, Change, RuleForecast, SheetAction

ANYWHERE = ""
"""Stands for the routine of what the rules read."""


class Relevance:
    def __init__(self, book: Book) -> None:
        self._book = book
        self.flows = {routine: flows_of(book.story, routine) for routine in book.story.code}
        self._sources: dict[str, list[Expr]] = defaultdict(list)
        """For each family of values, what it is worked out from."""
        self.forecasts: dict[int, RuleForecast] = {}
        """By the id of each `Play`."""
        self.conditions: list[Expr] = []
        for routine, code in book.story.code.items():
            for instruction, flow in zip(code, self.flows[routine], strict=True):
                self._note(instruction, flow)
        self._note_limits()
        for name, formula in worked_out_scores(book).items():
            self._sources[family_of(Stat(name))].append(formula)
        outcomes = [each for rule in self.forecasts.values() for each in rule.outcomes.values()]
        self.conditions += [outcome.possible for outcome in outcomes]
        self.sheet_actions = self._sheet_actions()
        self.conditions += [test for outcome in outcomes for test in (outcome.sure, outcome.forced)]
        self.conditions += [rule.deadly for rule in self.forecasts.values()]
        self._tested = self._behind(self.conditions)

    def matters(self, place: Place) -> bool:
        return family_of(place) in self._tested

    def values(self) -> Iterator[Expr]:
        """All that goes into the values that matter."""
        return (source for family in self._tested for source in self._sources.get(family, ()))

    def uses(self) -> list[Use]:
        """The uses that can change where a reader gets. A healing potion seldom does.

        The others only put off a soft lock until they are used up, so the proof leaves them out.
        """
        story = self._book.story
        if not story.uses:
            return []
        readers: dict[str, set[str]] = defaultdict(set)
        for routine, flows in self.flows.items():
            for flow in flows:
                read = _families([*flow.conditions, *flow.values]) - _families(flow.writes)
                for family in read:
                    readers[family].add(routine)
        for family in self._tested:
            if family.startswith("stat "):
                readers[family].add(ANYWHERE)
        for family in _families(self.conditions) - readers.keys():
            readers[family].add(ANYWHERE)
        readers.pop(family_of(Stat(STANDING)), None)

        def tells(routine: str, instruction: Instruction, flow: Flow) -> bool:
            written = (name for name in _families(flow.writes) if not name.startswith(slots.SCRATCH))
            leads_away = bool(flow.routines) or isinstance(instruction, End | Halt)
            return leads_away or any(readers[name] - {routine} for name in written)

        def is_telling(routine: str) -> bool:
            return any(
                tells(routine, *it) for it in zip(story.code[routine], self.flows[routine], strict=True)
            )

        return [use for use in story.uses if is_telling(routine_of(use))]

    def _note(self, instruction: Instruction, flow: Flow) -> None:
        self.conditions += flow.conditions
        sources = list(flow.values)
        if isinstance(instruction, Apply) and isinstance(instruction.effect, Damage | Heal):
            sources.append(instruction.effect.amount)
        if isinstance(instruction, Throw):
            for name, ends in ranges_of(instruction).items():
                self._sources[name] += ends
        elif sources:
            for family in _families(flow.writes):
                self._sources[family] += sources
        if isinstance(instruction, Play):
            forecast = self.forecasts[id(instruction)] = self._book.setup.foresight.rule(instruction.rule)
            self._note_changes(forecast.changes)

    def _note_changes(self, changes: Iterable[Change]) -> None:
        for change in changes:
            self._sources[family_of(change.place)] += [change.place, change.low, change.high]

    def _note_limits(self) -> None:
        setup = self._book.setup
        for spec in setup.values:
            family = family_of(Stat(spec.name))
            if limits := setup.foresight.limits.get(spec.name):
                self._sources[family] += filter(None, (limits.floor, limits.ceiling))
        for spell in setup.spells:
            self._sources[family_of(Stat(SPELL + spell))].append(setup.foresight.learns)

    def _sheet_actions(self) -> list[SheetAction]:
        """Those that change something tested, or give what such an action needs."""
        setup = self._book.setup
        numbers = [spec for spec in setup.values if spec.kind is not str]
        settable = _families(Stat(spec.name) for spec in numbers if spec.settable)
        derived = _families(Stat(spec.name) for spec in numbers if not spec.settable)
        offered = setup.foresight.sheet
        if offered is None:
            names = (name for spec in numbers for name in spec.names)
            offered = [SheetAction([Change(Stat(name), Constant(-limits.NUMBER), ENDLESS) for name in names])]
        tested = self._behind(self.conditions)
        telling = tested.keys() | (set() if derived.isdisjoint(tested) else settable)
        kept: list[SheetAction] = []
        needed: Collection[str] = ()

        def tells(change: Change) -> bool:
            family = family_of(change.place)
            return family in telling or (family in needed and not _spends(change))

        while fresh := [it for it in offered if it not in kept and any(map(tells, it.changes))]:
            kept += fresh
            for action in fresh:
                self.conditions += [action.possible, action.sure]
                self._note_changes(action.changes)
            needed = self._behind(self.conditions)
        # The others may still use up what these need.
        spent = dict.fromkeys(change.place for it in offered if it not in kept for change in it.changes)
        lost = [place for place in spent if family_of(place) in needed]
        return kept + [SheetAction([Change(place, ZERO, place)]) for place in lost]

    def _behind(self, conditions: Iterable[Expr]) -> dict[str, int]:
        return distances(
            sorted(_families(conditions)), lambda family: sorted(_families(self._sources.get(family, ())))
        )


def worked_out_scores(book: Book) -> dict[str, Expr]:
    rules = book.manuscript.rulebook_rules
    return rules.formulas if rules else {}


def family_of(place: Place) -> str:
    """One name for a value, its maximum, and the same of every hero."""
    return f"stat {place.name.removesuffix(slots.MAX)}" if isinstance(place, Stat) else place.name


def _spends(change: Change) -> bool:
    match change.high:
        case Binary("-", place, _):
            return place == change.place
        case Binary("+", place, Constant(int(amount))):
            return place == change.place and amount < 0
    return change.high == change.place


def _families(expressions: Iterable[Expr]) -> set[str]:
    return {family_of(place) for expression in expressions for place in places_in(expression)}

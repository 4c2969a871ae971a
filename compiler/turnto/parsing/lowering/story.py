"""Lowering a whole book."""

from dataclasses import replace
from typing import TYPE_CHECKING

from turnto.algebra import ONE, ZERO, plus
from turnto.core import limits
from turnto.core.events import Value
from turnto.core.expressions import Binary, Constant, Slot, Stat, clamp
from turnto.core.instructions import Assign, Caption, Choose, End, Halt, Return, Tell
from turnto.core.prompts import USE
from turnto.core.sheet_search import opening_action, places_on_sheet
from turnto.core.slots import USED
from turnto.core.story import Gauge, Story, Use
from turnto.parsing import front_matter
from turnto.parsing.book import PlayLink, SourceMap
from turnto.parsing.ids import slug
from turnto.parsing.lowering.hooks import arrive, write_arrival
from turnto.parsing.lowering.item_effects import effects_of
from turnto.parsing.lowering.items import lose, write_drop_routines
from turnto.parsing.lowering.nodes import lower_nodes
from turnto.parsing.lowering.opening import write_opening
from turnto.parsing.lowering.routine import UNREADABLE, Lowering, Routine
from turnto.parsing.statements import Declared, Meanings
from turnto.parsing.tree import Manuscript, Prose, Section
from turnto.parsing.walking import has_exit
from turnto.systems.interface import Setup

if TYPE_CHECKING:
    from turnto.core.pencil import Pencil


def lower(
    manuscript: Manuscript, meanings: Meanings, system: str, setup: Setup, for_paper: bool
) -> tuple[Story, SourceMap]:
    front = manuscript.front
    story = Story(
        id=slug(front.id or manuscript.title).strip("-")[:100] or "book",
        system=system,
        rules=setup.rules,
        start=manuscript.start,
        titles={section.id: section.title for section in manuscript.sections.values()},
        code={},
        exits={},
        returns={},
        variables={name: value for it in meanings.variables.items() for name, value in _starts(*it).items()},
        gauges={
            name: Gauge(it.label, it.high, bool(it.at_min or it.at_max))
            for name, it in meanings.variables.items()
            if it.label
        },
        items=meanings.items,
        uses=[],
        heroes={
            hero_id: hero.name for hero_id, hero in setup.heroes.items() if hero_id not in meanings.companions
        },
        companions=meanings.companions,
        undo=front.undo,
        pencil=_pencil(meanings) if front.by_hand else None,
        admits=meanings.admits,
        traits=list(setup.traits),
        base=manuscript.rulebook_rules.base if manuscript.rulebook_rules else None,
        bounds={spec.name: spec.bounds for spec in setup.values if spec.settable and spec.kind is int},
    )
    book = Lowering(manuscript, meanings, setup, story, lower_nodes)
    if manuscript.rulebook:
        from turnto.parsing.lowering.rounds import write_round

        write_round(book, manuscript.rulebook)
    write_arrival(book)
    write_opening(book)
    for section in manuscript.sections.values():
        routine = Routine(book, section.id, section.span)
        arrive(routine)
        if section.ending:
            _write_ending(routine, section)
            continue
        routine.lower(section.body)
        routine.emit(Choose())
        routine.emit(UNREADABLE if section.damaged else End("end") if for_paper else Halt("dead-end"))
    for key, item in front.items.items():
        if slug(key) in meanings.uses:
            _write_use(book, key, item)
    write_drop_routines(book)
    _link_from_front_matter(book)
    sheet_search = opening_action if _sheet_may_open(story, setup) else None
    return replace(story, sheet_search=sheet_search), book.source_map


def _sheet_may_open(story: Story, setup: Setup) -> bool:
    tested = {
        place for way in story.exits.values() if way.condition for place in places_on_sheet(way.condition)
    }
    actions = setup.foresight.sheet
    if actions is None or any(isinstance(place, Stat) for place in tested):
        return bool(tested)
    return any(change.place in tested for action in actions for change in action.changes)


def _pencil(meanings: Meanings) -> "Pencil":
    from turnto.core.pencil import Pencil, Range

    ranges = {
        name: Range(
            -limits.NUMBER if it.low is None else it.low, it.high or Constant(limits.NUMBER), it.at_min or ""
        )
        for name, it in meanings.variables.items()
        if it.label and type(_starts(name, it)[name]) is int
    }
    return Pencil(ranges, meanings.death)


def _write_ending(routine: Routine, section: Section) -> None:
    """An ending that has exits, such as a way back to the start, lets the reader stop or take one."""
    routine.lower([replace(it, says_the_end=False) if isinstance(it, Prose) else it for it in section.body])
    if has_exit(section.body):
        routine.wait_for("end", Caption("end.option"))
    routine.emit(End(section.ending))


def _starts(name: str, declared: Declared) -> dict[str, Value]:
    value = declared.initial.value if isinstance(declared.initial, Constant) else 0
    if isinstance(value, bool | str):
        return {name: value}
    low = value if declared.low is None else declared.low
    high = max(value, low) if declared.first_high is None else declared.first_high
    start: dict[str, Value] = {name: clamp(value, min(low, high), high)}
    return start | {declared.high.name: high} if isinstance(declared.high, Slot) else start


def _write_use(book: Lowering, key: str, written: front_matter.Item) -> None:
    item = slug(key)
    in_fight = written.when == "fight"
    book.story.uses.append(Use(item, not in_fight, in_fight, list(effects_of(book, item))))
    routine = Routine(book, f"@{USE}{item}", book.manuscript.front.key_span("items", key, "use"))
    routine.emit(Tell(Caption("item.used", {"item": book.meanings.items[item].name})))
    if written.uses > 1:
        used = Slot(USED + item)
        routine.emit(Assign(used, plus(used, 1)))
        with routine.when(Binary(">=", used, Constant(written.uses))):
            routine.emit(Assign(used, ZERO))
            lose(routine, item, ONE)
    else:
        lose(routine, item, ONE, quiet=True)
    routine.lower(book.meanings.uses[item])
    routine.emit(Return())


def _link_from_front_matter(book: Lowering) -> None:
    targets = [(to, it.span) for it in book.meanings.variables.values() for to in (it.at_min, it.at_max)]
    targets += [
        (paragraph, book.manuscript.front.value_span("rules"))
        for _, paragraph in book.meanings.floors.values()
    ]
    targets.append((book.meanings.death, book.manuscript.front.value_span("death")))
    book.source_map.links += [PlayLink("", target, "rule", span) for target, span in targets if target]

"""A book's ready-made heroes, by its rulebook's scores and traits."""

from typing import Any

from turnto.core import slots
from turnto.core.assignment import SPELL
from turnto.core.events import Fact, Phrase, Value
from turnto.core.state import Hero
from turnto.messages import message
from turnto.parsing.ids import slug
from turnto.parsing.rulebook.models import KINDS, model_of, values_of
from turnto.parsing.rulebook.tree import Rulebook, Score
from turnto.parsing.semantics.author_data import FrontMatterData
from turnto.systems.common.board.author_data import Kit
from turnto.systems.common.naming import name_from
from turnto.systems.common.schema import Model, Name, read_entries
from turnto.systems.interface import ReadyHero, Setup
from turnto.systems.rulebook.hero import store_values


def starts_of(rulebook: Rulebook) -> dict[str, Value]:
    starts: dict[str, Value] = {}
    for name, score in rulebook.scores.items():
        start = _within(
            score, max(score.min or 0, int(name == rulebook.health)) if score.rolled else score.start
        )
        if score.max is not None:
            starts[name + slots.MAX] = start if score.max == "start" else score.max
        if not score.formula:
            starts[name] = start
    return starts | {SPELL + trait: False for trait in rulebook.traits}


def _within(score: Score, value: Value) -> Value:
    if type(value) is not int:
        return value
    value = min(value, score.max) if isinstance(score.max, int) else value
    return value if score.min is None else max(value, score.min)


def hero_model(rulebook: Rulebook) -> type[Model]:
    fields: dict[str, tuple[Any, Any]] = {"name": (Name, ""), "description": (Name, "")}
    for name, score in rulebook.scores.items():
        if not score.formula:
            fields[name] = (KINDS[type(score.start)], ... if score.rolled else _within(score, score.start))
    return model_of(fields | {"traits": (list[Name], []), "equipment": (Kit, {})})


def read_heroes(
    rulebook: Rulebook, data: FrontMatterData, base: Setup, starts: dict[str, Value]
) -> tuple[dict[str, Hero], dict[str, ReadyHero]]:
    heroes, ready = {}, {}
    for hero_id, path, entry in read_entries(data, "heroes", hero_model(rulebook)):
        written = values_of(entry)
        values = dict(starts)
        for name, score in rulebook.scores.items():
            if score.formula:
                continue
            values[name] = written[name]
            if _within(score, values[name]) != values[name] or (
                name == rulebook.health and written[name] < 1
            ):
                data.fault((*path, name), "syntax", message("rulebook.out-of-bounds", name=name))
            values |= {name + slots.MAX: values[name]} if score.max == "start" else {}
        for rank, trait in enumerate(map(slug, written["traits"])):
            if trait not in rulebook.traits:
                data.unknown((*path, "traits", rank), message("rulebook.trait"), trait, rulebook.traits)
            values[SPELL + trait] = True
        name = written["name"] or name_from(hero_id)
        heroes[hero_id] = store_values(Hero(hero_id, name), values)
        if base.rules is None:
            kit = {slug(item): count for item, count in written["equipment"].items()}
            ready[hero_id] = ReadyHero(name, _summary(rulebook, values, written["description"]), kit)
        elif hero_id in base.heroes:
            ready[hero_id] = base.heroes[hero_id]
    return heroes, ready


def _summary(rulebook: Rulebook, values: dict[str, Value], description: str) -> Phrase:
    figures: list[Fact] = [
        Phrase("rulebook.figure", {"name": score.label, "value": values[name]})
        for name, score in rulebook.scores.items()
        if not score.formula and values[name] not in ("", False)
    ]
    figures += [trait.label for name, trait in rulebook.traits.items() if values[SPELL + name]]
    summary = Phrase("rulebook.hero", {"figures": figures}) if figures else Phrase("verbatim")
    if description:
        return Phrase("rulebook.described", {"description": description, "figures": summary})
    return summary

"""Reads what a rulebook's front matter declares: scores, traits, packs, and the fields of foes."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, TypeVar

import pydantic

from turnto.core import limits
from turnto.core.events import Value
from turnto.core.slots import RULE_RESULTS
from turnto.messages import message, write
from turnto.parsing.diagnostics import Diagnostic
from turnto.parsing.ids import slug
from turnto.parsing.rulebook.hook_names import FLIGHT, FOE_FALLS, ROUND
from turnto.parsing.rulebook.tree import Field, Pack, Rulebook, Score, Trait
from turnto.parsing.semantics.author_data import FrontMatterData
from turnto.parsing.semantics.expressions import is_a_name
from turnto.parsing.semantics.scanner import NAME, folded
from turnto.parsing.source import Snippet
from turnto.systems.common.naming import name_from
from turnto.systems.common.schema import Count, Model, Name, Number, read_model
from turnto.systems.interface import KeyPath

SECTIONS = ("scores", "traits", "foes", "modifiers", "gear", "packs")
MOST_ENTRIES = 100
RESERVED = {
    "scores": (
        *RULE_RESULTS,
        "id",
        "name",
        "description",
        "traits",
        "equipment",
        "hero",
        "fight",
        "standing",
        "room",
    ),
    "foes": ("name", "target", "with", "x"),
    "modifiers": ("together", "with"),
    "gear": ("name", "description", "price", "weight", "use", "uses", "when", "bonus", "weapon", "pack"),
}
"""The names that already mean something in each section."""


class ScoreData(Model):
    label: Name = ""
    value: Any = 0
    formula: Annotated[Name, pydantic.Field(alias="is")] = ""
    min: Number | None = None
    max: Any = None
    at_min: Annotated[Name, pydantic.Field(alias="at_min")] = ""


class FieldData(Model):
    label: Name = ""
    value: Any = None


class TraitData(Model):
    label: Name = ""
    description: Name = ""


class PackData(Model):
    label: Name = ""
    limit: Count | None = None


M = TypeVar("M", bound=Model)


def read_declarations(rulebook: Rulebook, diagnostics: list[Diagnostic]) -> None:
    first = len(diagnostics)
    data = FrontMatterData(rulebook.front, {}, diagnostics)
    for name, path, score in _named(data, "scores", ScoreData):
        rulebook.scores[name] = _score(data, path, score, rulebook)
    for section in ("foes", "modifiers", "gear"):
        fields = rulebook.fields(section)
        for name, path, written in _named(data, section, FieldData):
            same = rulebook.scores.get(name)
            fields[name] = Field(written.label or (same.label if same else name_from(name)), written.value)
            if section != "foes" and not (is_plain(written.value) and not isinstance(written.value, str)):
                data.refuse(path, message("rulebook.default", name=name), write(f"{name}: 0"))
    for key, _, pack in _entries(data, ("packs",), data.section("packs"), PackData, "limit"):
        rulebook.packs[slug(key)] = Pack(pack.label or name_from(key), pack.limit)
    _read_traits(data, rulebook)
    _read_health(data, rulebook)
    rulebook.front.damaged |= len(diagnostics) > first


def is_plain(value: object) -> bool:
    return isinstance(value, str) or (isinstance(value, int) and abs(value) <= limits.NUMBER)


def _mapping(data: FrontMatterData, path: KeyPath, entries: object) -> dict[str, object]:
    if not isinstance(entries, dict | None):
        data.refuse(path, message("rulebook.not-entries", name=path[-1]))
    elif len(entries or {}) > MOST_ENTRIES:
        cause = message("rulebook.many", name=path[-1], most=MOST_ENTRIES)
        data.fault(path, "limit", cause, message("rulebook.shorten"))
    else:
        return entries or {}
    return {}


def _entries(
    data: FrontMatterData, path: KeyPath, entries: object, model: type[M], short_form: str
) -> Iterator[tuple[str, KeyPath, M]]:
    """An entry may be just the value of its main field."""
    for key, fields in _mapping(data, path, entries).items():
        is_a_table = (
            model is FieldData and isinstance(fields, dict) and not {"label", "value"} & fields.keys()
        )
        if not isinstance(fields, dict) or is_a_table:
            fields = {} if fields is None else {short_form: fields}
        if any(name.count(")") > name.count("(") for name in fields):
            data.refuse((*path, key), message("rulebook.comma", name=key), write('is: "max(a, b)"'))
        elif entry := read_model(data, (*path, key), model, fields):
            yield key, (*path, key), entry


def _named(data: FrontMatterData, section: str, model: type[M]) -> Iterator[tuple[str, KeyPath, M]]:
    taken = set(RESERVED[section])
    for key, path, entry in _entries(data, (section,), data.section(section), model, "value"):
        span = data.front.key_span(*path)
        if not is_a_name(key):
            data.refuse(span, message("rulebook.bad-name", name=key), message("names.bad-variable-fix"))
        elif folded(key) in taken:
            data.refuse(span, message("rulebook.name-taken", name=key), message("rulebook.rename"))
        else:
            taken.add(folded(key))
            yield key, path, entry


def _score(data: FrontMatterData, path: KeyPath, written: ScoreData, rulebook: Rulebook) -> Score:
    def typed(key: str, text: str) -> Snippet | None:
        span = data.front.values.get((*path, key)) or data.front.value_span(*path)
        return Snippet(text, span) if text else None

    name = str(path[-1])
    score = Score(written.label or name_from(name), min=written.min)
    score.formula, score.at_min = typed("is", written.formula), typed("at_min", written.at_min)
    start: Value = written.value if is_plain(written.value) else 0
    if not is_plain(written.value) and written.value is not None:
        data.refuse((*path, "value"), message("rulebook.start", name=name), write("value: 1d6+6"))
    earlier = set(map(folded, rulebook.scores))
    if isinstance(start, str) and (re.search("[0-9]", start) or earlier & set(NAME.findall(folded(start)))):
        score.rolled = typed("value", start)
    else:
        score.start = start
    if type(written.max) is int and is_plain(written.max):
        score.max = written.max
    elif str(written.max).lower() == "start":
        score.max = "start"
    elif written.max is not None:
        data.refuse((*path, "max"), message("rulebook.maximum"), write("max: start"))
    bounded = (score.min, score.max, score.at_min) != (None, None, None)
    if score.formula and (bounded or "value" in written.model_fields_set):
        data.refuse(path, message("rulebook.formula-alone", name=name))
    elif bounded and type(score.start) is not int:
        data.refuse(path, message("names.bounds", name=name))
    elif isinstance(score.max, int) and score.max < (score.min or 0):
        data.refuse(path, message("names.min-above-max", name=name))
    if score.at_min and score.min is None:
        score.min = 0
    return score


def _read_traits(data: FrontMatterData, rulebook: Rulebook) -> None:
    for group, listed in _mapping(data, ("traits",), data.section("traits")).items():
        rulebook.groups[slug(group)] = name_from(group)
        entries = {str(it): None for it in listed} if isinstance(listed, list) else listed
        for key, path, trait in _entries(data, ("traits", group), entries, TraitData, "label"):
            if not slug(key) or slug(key) in rulebook.traits:
                data.refuse(path, message("rulebook.name-taken", name=key), message("rulebook.rename"))
            rulebook.traits[slug(key)] = Trait(trait.label or name_from(key), trait.description, slug(group))


def _read_health(data: FrontMatterData, rulebook: Rulebook) -> None:
    front, named = rulebook.front, data.section("health")
    fights = [rulebook.hooks[it].span for it in (ROUND, FOE_FALLS, FLIGHT) if it in rulebook.hooks]
    if rulebook.base != "none":
        keys = [front.key_span(it) for it in ("health", "foes", "modifiers") if data.section(it)]
        for span in fights + keys:
            data.refuse(span, message("rulebook.base-fights", system=rulebook.base))
        return
    numbers = {
        folded(name): name for name, it in rulebook.scores.items() if type(it.start) is int and not it.formula
    }
    if named is not None and folded(str(named)) in numbers:
        rulebook.health = numbers[folded(str(named))]
        rulebook.foes.setdefault(rulebook.health, Field(rulebook.scores[rulebook.health].label, None))
        score = rulebook.scores[rulebook.health]
        if not score.rolled and int(score.start) < 1:
            data.refuse(
                ("scores", rulebook.health),
                message("rulebook.born-fallen", name=rulebook.health),
                write("value: 10"),
            )
    elif named is not None and (str(named) in rulebook.scores or ("scores", str(named)) not in front.keys):
        data.unknown(("health",), message("rulebook.score"), str(named), numbers.values())
    elif named is None and fights:
        data.refuse(fights[0], message("rulebook.no-health"))
    if fights and ROUND not in rulebook.hooks:
        data.refuse(fights[0], message("rulebook.no-round"))

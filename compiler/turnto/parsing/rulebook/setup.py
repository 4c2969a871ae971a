"""A rulebook fitted to one book: its values, heroes and items, over those of a system that it extends."""

from dataclasses import replace
from functools import partial
from typing import Any, cast

import pydantic

from turnto.core import limits
from turnto.core.instructions import Caption
from turnto.core.rules import DONE
from turnto.core.story import Item
from turnto.messages import message
from turnto.parsing.diagnostics import Diagnostic
from turnto.parsing.ids import slug
from turnto.parsing.rulebook.fights import monster_model, set_up_fights
from turnto.parsing.rulebook.heroes import hero_model, read_heroes, starts_of
from turnto.parsing.rulebook.hook_names import CREATE, ROUND
from turnto.parsing.rulebook.models import KINDS, model_of, values_of
from turnto.parsing.rulebook.tree import Rulebook, Score
from turnto.parsing.semantics.author_data import FrontMatterData
from turnto.parsing.semantics.scanner import folded
from turnto.systems import read_words
from turnto.systems.common.naming import literal, name_from
from turnto.systems.common.schema import Model, Name, read_entries
from turnto.systems.interface import AuthorData, Invocation, KeyPath, Setup, System, ValueSpec
from turnto.systems.rulebook import WORDS
from turnto.systems.rulebook.creation import Newcomer
from turnto.systems.rulebook.forecasts import foresee
from turnto.systems.rulebook.hero import RulebookRules


def has_heroes(rulebook: Rulebook) -> bool:
    return bool(rulebook.scores or rulebook.traits or rulebook.base != "none")


def sections_of(rulebook: Rulebook, base: System) -> dict[str, type[pydantic.BaseModel]]:
    sections = dict(base.sections)
    if rulebook.base == "none":
        sections["items"] = _item_model(rulebook)
        sections |= {"heroes": hero_model(rulebook)} if has_heroes(rulebook) else {}
        sections |= {"monsters": monster_model(rulebook)} if ROUND in rulebook.hooks else {}
    return sections


def set_up(rulebook: Rulebook, base: System, author_data: AuthorData) -> Setup:
    data = cast(FrontMatterData, author_data)
    data.words.update(_words(rulebook, data.front.language) | data.front.strings)
    own = data if rulebook.base == "none" else _set_apart(rulebook, base, data)
    setup = base.set_up(data)
    _refuse_clashes(rulebook, setup, data)
    items = dict(setup.items) | _items(rulebook, own, setup)
    if not has_heroes(rulebook):
        return replace(setup, items=items)
    starts = starts_of(rulebook)
    heroes, ready = read_heroes(rulebook, own, setup, starts)
    scores = rulebook.scores
    restored = [
        name for name, it in scores.items() if it.max == "start" or (name == rulebook.health and it.max)
    ]
    groups = {
        group: [id_ for id_, it in rulebook.traits.items() if it.group == group] for group in rulebook.groups
    }
    rules = rulebook.rules = RulebookRules(
        starts,
        list(scores),
        {},
        restored,
        [name for name, it in scores.items() if it.at_min],
        rulebook.health,
        groups,
        heroes,
        setup.rules,
    )
    values = [*setup.values, *(_spec(name, it, name == rulebook.health) for name, it in scores.items())]
    sheet = setup.foresight.sheet if rules.base else ()
    foresight = replace(setup.foresight, rule=partial(foresee, setup.foresight.rule), sheet=sheet)
    traits = [*setup.traits, *rulebook.traits]
    setup = replace(
        setup, rules=rules, values=values, heroes=ready, items=items, traits=traits, foresight=foresight
    )
    if rules.base is not None and setup.creation is None and CREATE in rulebook.hooks:
        cause = message("rulebook.no-creation", system=rulebook.base)
        data.faults.append(Diagnostic("unused", rulebook.hooks[CREATE].span, cause, message("common.remove")))
    if rules.base is not None:
        return setup
    newcomer = Newcomer(data.words["rulebook.default-name"], starts)
    creation = Invocation(newcomer, [DONE], sentence=Caption("paper.rulebook.create"))
    setup = replace(setup, health=rulebook.health, creation=creation)
    return set_up_fights(rulebook, data, setup) if ROUND in rulebook.hooks and rulebook.health else setup


def _words(rulebook: Rulebook, language: str) -> dict[str, str]:
    words = read_words(WORDS, language)
    names = {"rules.name": rulebook.title or name_from(rulebook.id)}
    names |= {f"value.{name}": it.label for name, it in rulebook.scores.items()}
    names |= {f"stat.{name}": it.label for name, it in rulebook.foes.items()}
    names |= {f"modifier.{name}": it.label for name, it in rulebook.modifiers.items()}
    names |= {f"pack.{name}": it.label for name, it in rulebook.packs.items()}
    names |= {f"traits.{name}": label for name, label in rulebook.groups.items()}
    for name, trait in rulebook.traits.items():
        names |= {f"spell.{name}": trait.label, f"trait.{name}.description": trait.description}
    names = {key: literal(label) for key, label in names.items()}
    if rulebook.health:
        words = {
            key: text.replace("{health}", names[f"value.{rulebook.health}"]) for key, text in words.items()
        }
        words |= {key: words[f"rulebook.{key}"] for key in ("damage", "heal")}
    return words | names


def _spec(name: str, score: Score, is_health: bool) -> ValueSpec:
    low = -limits.NUMBER if score.min is None else score.min
    spec = ValueSpec(
        name, type(score.start), low, has_max=score.max is not None, capped=score.max is not None
    )
    if is_health:
        return replace(spec, low=max(low, 1), lethal=True, lowest=score.min or 0)
    return replace(spec, settable=not score.formula)


def _item_model(rulebook: Rulebook) -> type[Model]:
    fields: dict[str, tuple[Any, Any]] = dict.fromkeys(rulebook.gear, (KINDS[int], 0))
    return model_of(fields | ({"pack": (Name, "")} if rulebook.packs else {}))


def _set_apart(rulebook: Rulebook, base: System, data: FrontMatterData) -> FrontMatterData:
    """Takes the rulebook's own fields out of heroes and items, since a built-in system would refuse them."""
    front = data.front
    own = replace(front, for_system={}, items={})
    left = replace(front, for_system=dict(front.for_system), items={})
    for key, item in front.items.items():
        taken, rest = _parted(item.extra, [*rulebook.gear, "pack"])
        own.items[key], left.items[key] = replace(item, extra=taken), replace(item, extra=rest)
    if isinstance(heroes := front.for_system.get("heroes"), dict):
        model = base.sections.get("heroes")
        has_traits = bool(model and "traits" in model.model_fields)
        parts = {key: _part_hero(rulebook, fields, has_traits) for key, fields in heroes.items()}
        own.for_system["heroes"] = {key: part[0] for key, part in parts.items()}
        left.for_system["heroes"] = {key: part[1] for key, part in parts.items()}
    data.front = left
    return replace(data, front=own)


def _part_hero(rulebook: Rulebook, fields: object, has_traits: bool) -> tuple[dict[str, object], object]:
    """`has_traits`: the built-in system has some of its own, under the same key."""
    if not isinstance(fields, dict):
        return {}, fields
    own, left = _parted(fields, list(rulebook.scores) if has_traits else [*rulebook.scores, "traits"])
    if isinstance(traits := left.get("traits"), list):
        own["traits"] = [it for it in traits if slug(str(it)) in rulebook.traits]
        left["traits"] = [it for it in traits if slug(str(it)) not in rulebook.traits]
    return own, left


def _parted(fields: dict[str, object], taken: list[str]) -> tuple[dict[str, object], dict[str, object]]:
    own = {name: value for name, value in fields.items() if name in taken}
    return own, {name: value for name, value in fields.items() if name not in own}


def _refuse_clashes(rulebook: Rulebook, base: Setup, data: FrontMatterData) -> None:
    heroes = [base.rules.recruit(hero) for hero in base.heroes] if base.rules else []
    taken = {folded(name) for spec in base.values for name in (spec.name, *spec.aliases)}
    taken |= {name for hero in heroes for name in (*hero.numbers, *hero.traits)}
    clashes: list[tuple[str, KeyPath]] = [
        (name, ("scores", name)) for name in rulebook.scores if folded(name) in taken
    ]
    clashes += [(name, ("traits",)) for name in rulebook.traits if name in (*base.spells, *base.traits)]
    for name, path in clashes:
        cause = message("rulebook.in-base", name=name, system=rulebook.base)
        data.refuse(rulebook.front.key_span(*path), cause, message("rulebook.rename"))
        (rulebook.scores if path[0] == "scores" else rulebook.traits).pop(name)


def _items(rulebook: Rulebook, data: FrontMatterData, base: Setup) -> dict[str, Item]:
    """Those that the rulebook lists mean the same in every book, and so travel with a hero."""
    for _, path, fields in read_entries(data, "items", _item_model(rulebook)):
        if (pack := values_of(fields).get("pack")) and pack not in rulebook.packs:
            data.unknown((*path, "pack"), message("rulebook.pack"), str(pack), rulebook.packs)
    listed = {slug(key): key for key in rulebook.front.items}
    return {
        item: replace(base.items.get(item, Item(name_from(key))), standard=True)
        for item, key in listed.items()
    }

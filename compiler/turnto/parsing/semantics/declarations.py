"""What the front matter declares: variables, items, the party, and where death leads."""

import re
from dataclasses import replace

from turnto.core import limits, slots
from turnto.core.events import Phrase
from turnto.core.expressions import Constant, Slot, Stat
from turnto.core.instructions import Place
from turnto.core.story import Admission, Item
from turnto.core.wording import word
from turnto.messages import message, write
from turnto.parsing.diagnostics import Diagnostic, book_error, syntax_error
from turnto.parsing.front_matter import Variable
from turnto.parsing.ids import slug
from turnto.parsing.semantics.attack import ATTACK, item_bonuses
from turnto.parsing.semantics.author_data import WEAPON
from turnto.parsing.semantics.context import ResolveContext
from turnto.parsing.semantics.expressions import ExpressionReader, is_a_name
from turnto.parsing.semantics.names import name_error
from turnto.parsing.semantics.scanner import folded
from turnto.parsing.source import Snippet
from turnto.parsing.statements import GOLD, Declared
from turnto.systems.common.naming import name_from

_ROLLED = re.compile(r"[-–−+*×/()\d\s]*[dD](?:\d|\([-−\d]+\.\.)(?:[-–−+*×/()\d\sdD]|\.\.|k[hl])*")


def declare(context: ResolveContext) -> None:
    front, names = context.manuscript.front, context.names
    for key, variable in front.variables.items():
        with context.recovering(key):
            _declare_variable(context, key, variable)
    for key in front.items:
        names.note("item", slug(key), front.key_span("items", key), "declared")
    for section, kind in (("monsters", "monster"), ("heroes", "hero"), ("spells", "spell")):
        for key in names.section_keys(section) if names.setup.rules else ():
            names.note(kind, slug(key), front.key_span(section, key), "declared")
    for index, hero in enumerate(front.party):
        with context.recovering(hero):
            context.meanings.party.append(names.hero(hero, front.value_span("party", index)))
    for index, hero in enumerate(front.companions):
        with context.recovering(hero):
            companion = names.hero(hero, front.value_span("companions", index))
            if companion not in context.meanings.party:
                context.meanings.companions.append(companion)
    with context.recovering(""):
        if front.death:
            context.meanings.death = _paragraph(context, front.death, "death")
    with context.recovering(""):
        context.meanings.admits = _admission(context)
    playable = {*names.setup.heroes, *map(slug, names.section_keys("heroes"))}
    playable -= set(context.meanings.companions)
    if names.setup.rules and not (names.setup.creation or playable):
        cause = message("names.needs-hero", rules=front.rules)
        context.faults.append(Diagnostic("syntax", front.value_span("rules"), cause))


def _declare_variable(context: ResolveContext, key: str, variable: Variable) -> None:
    front, names = context.manuscript.front, context.names
    span = front.key_span("variables", key)

    if not is_a_name(key):
        raise syntax_error(span, message("names.bad-variable", name=key))
    if any(folded(spec.name) == folded(key) for spec in names.setup.values):
        raise syntax_error(span, message("names.hero-value", name=key))
    if folded(key) in names.spellings:
        raise syntax_error(span, message("names.same-variable", name=key, other=names.spellings[folded(key)]))
    name = names.variable(Snippet(key, span), "declared")
    declared = Declared(Constant(variable.value), span, label=variable.label, low=variable.min)
    context.meanings.variables[name] = declared
    if isinstance(variable.value, str) and _ROLLED.fullmatch(variable.value):
        short_form = front.value_span("variables", key)
        typed = Snippet(variable.value, front.values.get(("variables", key, "value"), short_form))
        line = ExpressionReader(typed, names, declared.dice)
        declared.initial = line.sum()
        line.finish()
    kind = context.types.variables[name] = context.types.of(declared.initial)
    if kind is not int and (variable.min, variable.max, variable.at_min) != (None, None, None):
        raise syntax_error(span, message("names.bounds", name=key))
    if isinstance(variable.max, int):
        declared.high, declared.first_high = Constant(variable.max), variable.max
        if variable.min is not None and variable.min > variable.max:
            raise syntax_error(span, message("names.min-above-max", name=key))
    elif variable.max is not None:
        declared.high = Slot(name + slots.MAX)
    if variable.at_min is not None:
        declared.low = variable.min or 0
        declared.at_min = _paragraph(context, variable.at_min, "variables", key, "at_min")
    if variable.at_max is not None:
        if variable.max is None:
            raise syntax_error(span, message("things.no-max", name=key))
        declared.at_max = _paragraph(context, variable.at_max, "variables", key, "at_max")


def _paragraph(context: ResolveContext, typed: str, *path: str) -> str:
    return context.names.paragraph_named(Snippet(typed, context.manuscript.front.value_span(*path)))


def _admission(context: ResolveContext) -> Admission | None:
    front = context.manuscript.front
    admits = front.for_system.get("admits")
    if admits is None:
        return None
    example = write("admits: {types: [warrior, rogue], levels: [1, 3]}")
    fault = syntax_error(front.key_span("admits"), message("names.admits"), example)
    if not isinstance(admits, dict) or not set(admits) <= {"types", "levels", "rolled"}:
        raise fault
    types, levels = admits.get("types", []), admits.get("levels", [0, limits.NUMBER])
    if (
        not isinstance(types, list)
        or not isinstance(levels, list)
        or not isinstance(admits.get("rolled", True), bool)
        or [type(level) for level in levels] != [int, int]
    ):
        raise fault
    if set(admits) == {"rolled"}:
        return None
    for field, value in (("types", "type"), ("levels", "level")):
        if field in admits and value not in context.names.stats:
            cause = message("names.admits-value", value=value, rules=front.rules)
            raise book_error("unknown-name", front.key_span("admits", field), cause, message("common.remove"))
    admitted = [context.names.canonical(str(kind)) for kind in types]
    for index, kind in enumerate(admitted):
        if kind not in (known := context.names.stats["type"].choices):
            raise name_error(front.value_span("admits", "types", index), message("kind.type"), kind, known)
    return Admission(admitted, min(levels), max(levels))


def read_bonuses(context: ResolveContext) -> None:
    front = context.manuscript.front
    context.meanings.attack_bonuses = item_bonuses(context.names)
    for key, item in front.items.items():
        for name, amount in item.bonus.items():
            if name == ATTACK and context.meanings.attack_bonuses:
                continue
            with context.recovering(name):
                typed = Snippet(name, front.key_span("items", key, "bonus", name))
                place = _bonus_place(context, typed)
                context.types.demand(place, typed, None, (int,))
                context.meanings.bonuses.setdefault(slug(key), []).append((place, amount))


def _bonus_place(context: ResolveContext, typed: Snippet) -> Place:
    """A bonus moves the permanent value, where there is one. In a party it stays with the first hero."""
    hero = "".join(context.meanings.party[:1])
    if (derived := context.names.stat(typed.text)) and derived.bonus:
        return Stat(derived.bonus, hero)
    line = ExpressionReader(typed, context.names)
    place = line.place("written" if context.names.stat(typed.text) else "read")
    line.finish()
    if isinstance(place, Slot):
        declared = context.meanings.variables.get(place.name)
        return Slot(place.name + slots.MAX) if declared and isinstance(declared.high, Slot) else place
    spec = context.names.stats.get(folded(place.name))
    score = context.manuscript.rulebook and context.manuscript.rulebook.scores.get(place.name)
    spec = None if score and isinstance(score.max, int) else spec
    return Stat(place.name + slots.MAX if spec and spec.has_max else place.name, place.hero or hero)


def settle_variables(context: ResolveContext) -> None:
    """Give a start to those that nobody declared, now that their types are known."""
    variables = context.meanings.variables
    for mention in context.names.mentions:
        if mention.kind == "variable" and mention.name not in variables:
            kind = context.types.variables.get(mention.name, int)
            variables[mention.name] = Declared(Constant(kind()), mention.span)
        if mention.role == "implied" and not variables[mention.name].label:
            variables[mention.name].label = context.words["value.gold"]
    for name, declared in variables.items():
        if folded(name) == GOLD and declared.low is None and context.types.of(declared.initial) is int:
            declared.low = 0
    for name, span, paragraph in context.names.ceilings:
        if variables[name].high is None:
            cause, fix = message("names.no-maximum", name=name), message("names.no-maximum-fix")
            context.faults.append(Diagnostic("unknown-name", span, cause, fix, paragraph=paragraph))
        else:
            variables[name].high = Slot(name + slots.MAX)


def settle_items(context: ResolveContext) -> None:
    setup, meanings = context.names.setup, context.meanings
    items = dict(setup.items)
    for key, written in context.manuscript.front.items.items():
        item = items.get(slug(key), Item(name_from(key)))
        notes = [written.description or item.description, context.words["item.cursed"] * written.cursed]
        if bonus := meanings.attack_bonuses.get(slug(key)):
            notes.append(word(context.words, Phrase("item.attack", {"bonus": bonus})))
        items[slug(key)] = replace(
            item,
            name=written.name or item.name or name_from(key),
            description=_sentences(notes),
            price=item.price if written.price is None else written.price,
            weight=item.weight if written.weight is None else written.weight,
            weapon=item.weapon or written.extra.get(WEAPON) is True,
            cursed=written.cursed,
            bonus={
                place.name: amount
                for place, amount in meanings.bonuses.get(slug(key), [])
                if isinstance(place, Stat)
            },
        )
    kits = [item for hero in setup.heroes.values() for item in hero.kit]
    mentions = [mention for mention in context.names.mentions if mention.kind == "item"]
    named = [*(mention.name for mention in mentions), *kits]
    spellings = context.names.item_spellings
    meanings.items = items | {it: Item(name_from(spellings.get(it, it))) for it in named if it not in items}
    if (rulebook := context.manuscript.rulebook) and rulebook.packs:
        for name, item in meanings.items.items():
            declared = context.names.declared_items.get(name)
            pack = rulebook.pack_of(declared and declared.extra.get("pack"), item.weapon)
            meanings.items[name] = replace(item, pack=pack)
    bought = [place.name for place in (setup.creation.changes if setup.creation else ())]
    held = [
        *(mention.name for mention in mentions if mention.role == "written"),
        *kits,
        *(name.removeprefix(slots.ITEM) for name in bought if name.startswith(slots.ITEM)),
    ]
    meanings.obtainable = list(dict.fromkeys(held))


def _sentences(notes: list[str]) -> str:
    *first, last = list(filter(None, notes)) or [""]
    return " ".join([*(note + "." * note[-1].isalnum() for note in first), last])


def warn_of_talents_as_items(context: ResolveContext) -> None:
    names = context.names
    unwarned = {*names.setup.talents} - names.declared_items.keys() - names.setup.items.keys()
    for mention, paragraph in zip(names.mentions, names.owners, strict=True):
        if (mention.kind, mention.role) == ("item", "written") and mention.name in unwarned:
            unwarned.remove(mention.name)
            cause = message("things.talent-as-item", name=mention.name)
            context.faults.append(Diagnostic("unused", mention.span, cause, paragraph=paragraph))

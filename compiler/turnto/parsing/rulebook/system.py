"""Reads the book's rulebook, with all that it extends, and makes a `System` of it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from turnto import systems
from turnto.graphs import distances
from turnto.messages import message
from turnto.parsing.diagnostics import BookError, Diagnostic, syntax_error
from turnto.parsing.front_matter import FrontMatter, unknown_key
from turnto.parsing.ids import slug
from turnto.parsing.rulebook import setup
from turnto.parsing.rulebook.declarations import SECTIONS, read_declarations
from turnto.parsing.rulebook.files import read_rulebook_file
from turnto.parsing.rulebook.hook_names import ROUND
from turnto.parsing.rulebook.sections import read_sections
from turnto.parsing.rulebook.tree import RULE_WORDS, Rule, Rulebook, outcomes_of
from turnto.parsing.semantics.author_data import unknown_rules
from turnto.parsing.semantics.names import unknown_name
from turnto.parsing.source import Snippet
from turnto.parsing.syntax.blocks import read_body
from turnto.parsing.syntax.comments import scan
from turnto.parsing.syntax.context import Context, Conventions
from turnto.parsing.syntax.front_matter import find_front_matter, read_front_matter
from turnto.parsing.syntax.labels import labels_of
from turnto.parsing.syntax.lines import split_lines
from turnto.parsing.syntax.vocabulary import RULES
from turnto.parsing.tree import Manuscript, Prose
from turnto.parsing.walking import walk
from turnto.systems.interface import OwnDirective, System

SHARED = ("heroes", "monsters", "spells", "kindreds", "types", "talents")
"""With `variables` and `items`: what a rulebook gives to each book, whose own entries stand over it."""
KEYS = (
    "title",
    "id",
    "author",
    "description",
    "language",
    "extends",
    "health",
    "settings",
    "carry",
    "strings",
    "variables",
    "items",
    *SECTIONS,
    *SHARED,
)

Entry = TypeVar("Entry")

_QUESTIONS = ("throw", "choose", "pick", "share", "assign")
_WORD = re.compile(r"@([^\W\d_]+)")


def adopt_rulebook(
    manuscript: Manuscript, overlay: Mapping[Path, str], diagnostics: list[Diagnostic]
) -> None:
    front = manuscript.front
    rulebook = Rulebook(FrontMatter(values={(): front.value_span("rules")}))
    try:
        _read(Snippet(front.rules, front.value_span("rules")), rulebook, manuscript, overlay, diagnostics)
    except BookError as error:
        diagnostics.append(error.diagnostic)
        manuscript.system_name, front.damaged = None, True
        return
    base = systems.find(rulebook.base)
    read_declarations(rulebook, diagnostics)
    _share(rulebook, front, base, diagnostics)
    tables = [
        f"### {it.title[:1].upper()}{it.title[1:]}\n\n{it.markdown}" for it in rulebook.tables.values() if it
    ]
    system = replace(
        base,
        set_up=partial(setup.set_up, rulebook, base),
        sections=setup.sections_of(rulebook, base),
        directives=_directives(rulebook),
        house_rules="\n\n".join(filter(None, [rulebook.summary, *tables])),
    )
    for rule in [*rulebook.directives, *rulebook.hooks.values()]:
        _read_body(rule, system, front.language, diagnostics)
    manuscript.system_name, manuscript.system, manuscript.rulebook = rulebook.id, system, rulebook
    front.damaged |= rulebook.front.damaged


def _read(
    name: Snippet,
    rulebook: Rulebook,
    manuscript: Manuscript,
    overlay: Mapping[Path, str],
    diagnostics: list[Diagnostic],
) -> None:
    file, text = read_rulebook_file(name, manuscript, overlay)
    if file in manuscript.sources:
        cause = message(
            "rulebook.circle" if file in rulebook.files else "rulebook.is-the-book", name=name.text
        )
        raise syntax_error(name.span, cause, message("rulebook.name-another"))
    manuscript.sources[file] = text
    rulebook.files.append(file)
    block = find_front_matter(file, text)
    front = read_front_matter(file, text, block, diagnostics)
    diagnostics += [
        unknown_key(str(at[0]), span, KEYS)
        for at, span in front.keys.items()
        if at[0] not in KEYS and not at[1:]
    ]
    if parent := str(front.for_system.get("extends") or ""):
        span = front.value_span("extends")
        if systems.is_a_rulebook(parent):
            _read(Snippet(parent, span), rulebook, manuscript, overlay, diagnostics)
        elif slug(parent) in systems.built_in() or slug(parent) in systems.names():
            rulebook.base = slug(parent)
        else:
            raise BookError(unknown_rules(span, parent))
    _merge(front, rulebook.front, [*SECTIONS, *SHARED, "settings", "health"])
    rulebook.title = front.title
    if block:
        text = "\n" * text.count("\n", 0, block.end) + text[block.end :]
    read_sections(scan(file, text, diagnostics), rulebook, diagnostics)
    rulebook.id = slug(front.id or rulebook.title or Path(file).stem).strip("-")[:100] or "rulebook"


def _merge(new: FrontMatter, into: FrontMatter, sections: list[str], replacing: bool = True) -> None:
    """Entry by entry, each with its place."""
    taken: set[tuple[object, ...]] = set()

    def merged(section: str, old: Mapping[str, Entry], added: Mapping[str, Entry]) -> dict[str, Entry]:
        if replacing:
            taken.update((section, key) for key in added)
            return {**old, **added}
        own = set(map(slug, old))
        lacking = {key: entry for key, entry in added.items() if slug(key) not in own}
        taken.update((section, key) for key in lacking)
        return {**old, **lacking}

    into.variables = merged("variables", into.variables, new.variables)
    into.items = merged("items", into.items, new.items)
    into.strings = merged("strings", into.strings, new.strings)
    if new.carry is not None and (replacing or into.carry is None):
        into.carry = new.carry
        taken.add(("carry",))
    for section in sections:
        old, added = into.for_system.get(section), new.for_system.get(section)
        if isinstance(added, dict) and isinstance(old, dict | None):
            into.for_system[section] = merged(section, old or {}, added)
        elif added is not None and (replacing or old is None):
            into.for_system[section] = added
            taken.add((section,))
    for places, others in ((into.keys, new.keys), (into.values, new.values)):
        places.update({at: span for at, span in others.items() if at[:2] in taken or at[:1] in taken})
        for at in (at for at in others if len(at) == 1 and at[0] in sections):
            places.setdefault(at, others[at])
    into.damaged |= new.damaged


def _share(rulebook: Rulebook, front: FrontMatter, base: System, diagnostics: list[Diagnostic]) -> None:
    own = rulebook.front
    _merge(own, front, list(SHARED), replacing=False)
    settings = own.for_system.get("settings") or {}
    for key, value in settings.items() if isinstance(settings, dict) else [(str(settings), None)]:
        if key not in base.settings:
            span, fix = own.key_span("settings", key), None if base.settings else message("common.remove")
            diagnostics.append(unknown_name(span, message("rulebook.setting"), key, base.settings, fix))
        elif key not in front.for_system:
            front.for_system[key], front.values[key,] = value, own.value_span("settings", key)


def _directives(rulebook: Rulebook) -> dict[str, OwnDirective]:
    words = dict.fromkeys(rule.word for rule in rulebook.directives)
    used = {
        word: {it.lower() for rule in rulebook.forms_of(word) for it in _WORD.findall(rule.text)}
        for word in words
    }

    def leading_to(*goals: str) -> dict[str, int]:
        return distances(
            set(goals) - words.keys(), lambda goal: [word for word in words if goal in used[word]]
        )

    leaving, stopping = leading_to("goto", "end"), leading_to(*RULES, *_QUESTIONS)
    directives = {}
    for word in words:
        outcomes = outcomes_of(rulebook.forms_of(word))
        directives[word] = OwnDirective(
            [*outcomes, "else"] if outcomes else [], word in leaving, word in stopping
        )
    if ROUND in rulebook.hooks:
        directives["fight"] = OwnDirective(rulebook.fight_outcomes())
    return directives


def _read_body(rule: Rule, system: System, language: str, diagnostics: list[Diagnostic]) -> None:
    words = {**system.directives, **dict.fromkeys(RULE_WORDS, OwnDirective())}
    conventions = Conventions(language.partition("-")[0], None, labels_of(system), words)
    context = Context(rule.span.file, conventions, lambda name: None)
    rule.body = read_body(split_lines(rule.text, rule.span.line + 1), context)
    notes = context.notes
    for span in [*(link.span for link in notes.broken), *(image.span for image in notes.images)]:
        context.error(span, message("rulebook.link"))
    for prose in (node for node in walk(rule.body) if isinstance(node, Prose)):
        prose.says_the_end = False
    if rule.body and isinstance(first := rule.body[0], Prose) and first.html.startswith("<blockquote>"):
        rule.words, rule.body = first, rule.body[1:]
    diagnostics += notes.diagnostics
    rule.damaged = notes.damaged

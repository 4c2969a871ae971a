"""Handing the front matter to the book's rule system, and placing the faults that it finds."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from turnto import systems
from turnto.messages import Message, message, write
from turnto.parsing.diagnostics import Diagnostic
from turnto.parsing.front_matter import COMMON_SECTIONS, ITEM_FIELDS, FrontMatter, KeyPath
from turnto.parsing.ids import slug
from turnto.parsing.semantics.names import unknown_name
from turnto.parsing.source import Span
from turnto.parsing.tree import Manuscript
from turnto.systems.interface import Setup, System

WEAPON = "weapon"
"""An item's field in every system: `@take weapons` takes it."""


@dataclass
class FrontMatterData:
    front: FrontMatter
    words: dict[str, str]
    faults: list[Diagnostic]

    def section(self, name: str) -> object:
        if name != "items":
            return self.front.for_system.get(name)
        return {key: _system_fields(item.extra) for key, item in self.front.items.items()}

    def slug(self, text: str) -> str:
        return slug(text)

    def fault(self, path: KeyPath, code: str, cause: Message, fix: Message | None = None) -> None:
        self.faults.append(Diagnostic(code, self.front.value_span(*path), cause, fix))

    def refuse(self, at: KeyPath | Span, cause: Message, fix: Message | None = None) -> None:
        span = at if isinstance(at, Span) else self.front.value_span(*at)
        self.faults.append(Diagnostic("syntax", span, cause, fix))

    def unknown(self, path: KeyPath, what: Message, name: str, known: Iterable[str]) -> None:
        span = self.front.key_span(*path) if path[-1] == name else self.front.value_span(*path)
        if path[-1] == name and ":" in name:
            meant = name.replace(":", ": ", 1)
            cause = message("names.colon-space", name=name)
            self.faults.append(Diagnostic("syntax", span, cause, write(meant), meant))
        else:
            self.faults.append(unknown_name(span, what, name, known))

    def report_lacking(self, system: System) -> None:
        has = ", ".join(f"`{name}`" for name in sorted({*system.sections, *system.settings} - {"items"}))
        fix = message("names.sections", sections=has) if has else message("names.name-a-system")
        for name in COMMON_SECTIONS:
            if self.front.for_system.get(name) is not None and name not in (*system.sections, "admits"):
                cause = message("names.not-in-system", system=self.front.rules, name=name)
                self.faults.append(Diagnostic("unknown-key", self.front.key_span(name), cause, fix))
        if "items" not in system.sections:
            fields = (*ITEM_FIELDS, WEAPON)
            for key, item in self.front.items.items():
                for name in _system_fields(item.extra):
                    span = self.front.key_span("items", key, name)
                    fault = unknown_name(span, message("kind.item-field"), name, fields)
                    self.faults.append(replace(fault, code="unknown-key"))


def _system_fields(extra: dict[str, object]) -> dict[str, object]:
    return {name: value for name, value in extra.items() if name != WEAPON}


def set_up_system(manuscript: Manuscript, faults: list[Diagnostic]) -> tuple[Setup, dict[str, str]]:
    """The system fitted to the book, and its words."""
    front, system = manuscript.front, manuscript.system
    data = FrontMatterData(front, system.words(front.language) | front.strings, faults)
    setup = system.set_up(data)
    admits = front.for_system.get("admits")
    if isinstance(admits, dict) and admits.get("rolled") is False:
        setup = replace(setup, creation=None)
    if manuscript.system_name:
        data.report_lacking(system)
    elif not systems.is_a_rulebook(front.rules):
        faults.append(unknown_rules(front.value_span("rules"), front.rules))
    return setup, data.words


def unknown_rules(span: Span, name: str) -> Diagnostic:
    return unknown_name(span, message("kind.rule-system"), name, [*systems.names(), *systems.rulebooks()])

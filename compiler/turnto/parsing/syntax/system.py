"""Finds the book's rule system, which says what further keys, directives and labels the book may have."""

import posixpath
import re
from collections.abc import Mapping
from pathlib import Path

from turnto import systems
from turnto.messages import message
from turnto.parsing.diagnostics import Diagnostic
from turnto.parsing.front_matter import COMMON_SECTIONS, SETTINGS, unknown_key
from turnto.parsing.ids import slug
from turnto.parsing.source import Span
from turnto.parsing.syntax.front_matter import find_front_matter
from turnto.parsing.tree import Manuscript

_NAMES_A_RULEBOOK = re.compile(
    r"""^(?:rules|extends)\s*+:\s*+["'“]?([^\n]+?\.md)\b""", re.IGNORECASE | re.MULTILINE
)
_RULE = re.compile(r"^## ?@(?:round$|create$|on |\w[^\n{]*+\{\w)", re.MULTILINE)
_OTHER_HEADING = re.compile(r"^#++\s*+[0-9]|^rules\s*+:", re.MULTILINE)


def without_rulebooks(sources: dict[str, str], diagnostics: list[Diagnostic]) -> dict[str, str]:
    """A rulebook in the book's folder is no part of the story, whether it is named or not."""
    blocks = [find_front_matter(file, text) for file, text in sources.items()]
    named = {
        posixpath.normpath(it).lower()
        for block in blocks
        if block
        for it in _NAMES_A_RULEBOOK.findall(block.text)
    }
    plain = {file for file, text in sources.items() if not _OTHER_HEADING.search(text) and _RULE.search(text)}
    story = {file: text for file, text in sources.items() if file.lower() not in named and file not in plain}
    if plain and not story:
        file = min(plain)
        diagnostics.append(Diagnostic("syntax", Span(file, 1), message("rulebook.no-book", name=file)))
        return {file: ""}
    return story or sources


def choose_system(manuscript: Manuscript, overlay: Mapping[Path, str], diagnostics: list[Diagnostic]) -> None:
    front = manuscript.front
    name = slug(front.rules)
    if systems.is_a_rulebook(front.rules):
        from turnto.parsing.rulebook.system import (
            adopt_rulebook,
        )  # Most books are spared all that it imports.

        adopt_rulebook(manuscript, overlay, diagnostics)
    elif name in systems.built_in() or name in systems.names():
        manuscript.system_name, manuscript.system = name, systems.find(name)
    else:
        manuscript.system_name = None
    if manuscript.system_name:
        system = manuscript.system
        known = list(dict.fromkeys([*SETTINGS, *COMMON_SECTIONS, *system.sections, *system.settings]))
        unknown = [key for key in front.for_system if key not in known]
        diagnostics += [unknown_key(key, front.key_span(key), known) for key in unknown]

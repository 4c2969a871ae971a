"""Where a theme's files are."""

import os
from pathlib import Path

from turnto.messages import Message, message
from turnto.parsing.diagnostics import Diagnostic, nearest
from turnto.parsing.tree import Manuscript

_PACKAGE = Path(__file__).resolve().parent
BUILT_IN = _PACKAGE / "themes" if (_PACKAGE / "themes").is_dir() else _PACKAGE.parents[1] / "themes"
"""In the wheel, or else in the checkout."""
BASE = BUILT_IN / "base"
USUAL = "parchment"


class ThemeError(Exception):
    """Says which file of the theme is at fault, and why."""


def built_in_names() -> list[str]:
    return sorted(style.parent.name for style in BUILT_IN.glob("*/theme.css"))


def built_in(name: str) -> Path | None:
    return BUILT_IN / name.lower() if name.lower() in built_in_names() else None


def suggestion(name: str) -> Message:
    meant = nearest(name, built_in_names())
    return (
        message("common.did-you-mean", meant=meant)
        if meant
        else message("theme.built-in", names=built_in_names())
    )


def inside(folder: Path, name: str) -> Path | None:
    """What `name` really is, links followed, if that lies within the folder."""
    if "\0" in name:
        return None
    path = Path(os.path.realpath(folder / name))
    return path if path.is_relative_to(os.path.realpath(folder)) else None


def named_by(manuscript: Manuscript) -> Path | None:
    """The folder of the theme in the front matter, which may come from a stranger."""
    name = manuscript.front.theme or USUAL
    own = inside(manuscript.root, name)
    return built_in(name) or (own if own and os.path.isdir(own) else None)  # noqa: PTH112, it never raises


def theme_faults(manuscript: Manuscript) -> list[Diagnostic]:
    if named_by(manuscript):
        return []
    name, span = manuscript.front.theme, manuscript.front.value_span("theme")
    if inside(manuscript.root, name) is None:
        return [Diagnostic("missing-file", span, message("theme.outside", name=name[:200]))]
    cause = message("theme.unknown", name=name[:200])
    meant = nearest(name[:200], built_in_names())
    return [Diagnostic("unknown-name", span, cause, suggestion(name[:200]), meant)]

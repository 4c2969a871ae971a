"""Finds the file that `rules:` or `extends:` names."""

import os
from collections.abc import Mapping
from pathlib import Path

from turnto import systems
from turnto.messages import message
from turnto.parsing.diagnostics import BookError, Diagnostic, book_error, nearest
from turnto.parsing.ids import slug
from turnto.parsing.source import Snippet
from turnto.parsing.syntax.files import decoded, read_bytes
from turnto.parsing.tree import Manuscript

MOST_BYTES = 200_000


def read_rulebook_file(name: Snippet, manuscript: Manuscript, overlay: Mapping[Path, str]) -> tuple[str, str]:
    """Its path from the book's folder, and its text. Raises `BookError`."""
    try:
        is_shipped = not name.text.lower().endswith(".md")
        path, file = _shipped(name.text, manuscript) if is_shipped else _find(name, manuscript.root, overlay)
        data = read_bytes(path, overlay, MOST_BYTES + 1)
    except OSError as error:
        raise book_error("missing-file", name.span, message("rulebook.unreadable", name=name.text)) from error
    if len(data) > MOST_BYTES:
        cause = message("rulebook.too-long", name=name.text, kilobytes=MOST_BYTES // 1000)
        raise book_error("limit", name.span, cause, message("rulebook.shorten"))
    faults: list[Diagnostic] = []
    text = decoded(data, file, faults)
    if faults:
        manuscript.sources.setdefault(file, "")
        raise BookError(faults[0])
    return file, text


def _shipped(name: str, manuscript: Manuscript) -> tuple[Path, str]:
    path = systems.rulebook_file(slug(name), manuscript.front.language)
    return path, path.as_posix()


def _find(name: Snippet, root: Path, overlay: Mapping[Path, str]) -> tuple[Path, str]:
    typed = name.text.replace("\\", "/").replace("\0", "")
    for place in [typed] if "/" in typed else [typed, f"../{typed}"]:
        path = Path(os.path.realpath(root / place))
        if not path.is_relative_to(root) and path.parent != root.parent:
            cause = message("rulebook.elsewhere", name=name.text)
            raise book_error("missing-file", name.span, cause, message("rulebook.put-it-here"))
        if path in overlay or path.is_file():
            return path, Path(os.path.relpath(path, root)).as_posix()
    meant = nearest(typed, [file.name for file in root.glob("*.md")])
    fix = message("common.did-you-mean", meant=meant) if meant else message("rulebook.put-it-here")
    raise BookError(
        Diagnostic("missing-file", name.span, message("rulebook.missing", name=name.text), fix, meant)
    )

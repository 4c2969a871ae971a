"""Finds the files of a book's images, and only inside its folder."""

import os
import unicodedata
from pathlib import Path

from turnto.core import limits
from turnto.messages import message
from turnto.parsing.diagnostics import BookError, Diagnostic
from turnto.parsing.source import Snippet
from turnto.parsing.spelling import lookalikes
from turnto.parsing.syntax.links import is_address
from turnto.parsing.tree import Manuscript


def add_images(manuscript: Manuscript, paths: list[Snippet]) -> list[Diagnostic]:
    diagnostics = []
    for path in paths:
        try:
            if path.text not in manuscript.images:
                manuscript.images[path.text] = _find_image(manuscript.root, path)
        except BookError as error:
            diagnostics.append(error.diagnostic)
    return diagnostics


def _find_image(root: Path, path: Snippet) -> Path:
    """Raises BookError for an image that cannot be published."""
    name = path.text
    # macOS stores accents apart from their letters, and people type them joined.
    spellings = (name, unicodedata.normalize("NFC", name), unicodedata.normalize("NFD", name))
    files = [Path(os.path.realpath(root / spelling)) for spelling in spellings]
    file = next(filter(os.path.isfile, files), None)
    if is_address(name) or not (file or files[0]).is_relative_to(root):
        cause = message("layout.image-outside", image=name[:200])
        raise BookError(Diagnostic("missing-file", path.span, cause))
    if file is None:
        raise BookError(_absent(path, files[0].parent))
    if file.suffix.lower() not in limits.IMAGE_SUFFIXES:
        cause, fix = (
            message("layout.not-an-image", image=name),
            message("layout.use-one-of", kinds=limits.IMAGE_SUFFIXES),
        )
        raise BookError(Diagnostic("missing-file", path.span, cause, fix))
    if file.stat().st_size > limits.IMAGE_BYTES:
        cause = message("layout.image-too-large", image=name, megabytes=limits.IMAGE_BYTES // 1_000_000)
        raise BookError(Diagnostic("limit", path.span, cause))
    return file


def _absent(path: Snippet, folder: Path) -> Diagnostic:
    try:
        neighbours = [each.name for each in folder.iterdir() if each.suffix.lower() in limits.IMAGE_SUFFIXES]
    except OSError:
        neighbours = []
    meant = next(iter(lookalikes(path.text.rpartition("/")[2][:200], neighbours[:1000])), None)
    cause = message("layout.no-image", image=path.text[:200])
    if meant:
        cause = message("layout.no-image-but", image=path.text[:200], meant=meant)
    return Diagnostic("missing-file", path.span, cause, message("layout.give-its-path"))

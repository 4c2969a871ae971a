"""Books in other formats, turned into Markdown. Each format has a `read(source)` that gives a Draft."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from turnto.importers.refusal import CannotImport
from turnto.messages import message

if TYPE_CHECKING:
    from turnto.importers.draft import Draft, Imported
    from turnto.importers.source import Source

FORMATS = {"text": "plain", "docx": "word", "twine": "twine", "aon": "aon", "gamebook": "gamebookformat"}

_BY_SUFFIX = {".docx": "docx", ".xml": "aon", ".gamebook": "gamebook"} | dict.fromkeys(
    (".twee", ".tw", ".twee2", ".tw2", ".html", ".htm"), "twine"
)
_OTHER_KINDS = {
    b"%PDF-": message("import.pdf"),
    b"{\\rtf": message("import.rtf"),
    b"\xd0\xcf\x11\xe0": message("import.old-word"),
}


def import_book(
    path: Path,
    format: str | None = None,
    *,
    encoding: str | None = None,
    rules: str | None = None,
    book_name: str = "book",
    sequels: Sequence[Path] = (),
) -> "Imported":
    """`rules` is `auto` or a system's name. Raises CannotImport, with a cause that the author can act on."""
    from turnto.importers.source import Source

    source = Source(path, encoding, book_name, sequels)
    try:
        return _imported(source, format, rules)
    except CannotImport as error:
        if error.line and error.path is None:
            error.path, error.line = source.place_of(error.line)
        raise


def _imported(source: "Source", format: str | None, rules: str | None) -> "Imported":
    from turnto.importers.stock_rules import guess_system, play_rules, play_usual_rules

    with source.path.open("rb") as file:
        opening = file.read(8)
    for signature, advice in _OTHER_KINDS.items():
        if opening.startswith(signature):
            raise CannotImport(advice)
    format = format or _format_of(source, opening)
    if source.sequels and (format in ("docx", "aon") or source.text().lstrip().startswith("<")):
        raise CannotImport(message("import.one-file"))
    draft: Draft = import_module(f"{__name__}.{FORMATS[format]}").read(source)
    draft.close()
    if rules == "auto":
        play_usual_rules(draft, source)
    elif rules:
        play_rules(draft, rules)
    return draft.finish(source, has_unplayed_rules=not rules and bool(guess_system(draft)))


def _format_of(source: "Source", opening: bytes) -> str:
    suffix = source.path.suffix.lower()
    if opening.startswith(b"PK\x03\x04"):
        return "docx"
    if suffix == ".ink":
        raise CannotImport(message("import.ink"))
    return _BY_SUFFIX.get(suffix) or ("twine" if source.text().lstrip().startswith("::") else "text")

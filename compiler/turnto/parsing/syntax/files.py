"""Finds a book's files and turns them into text."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from turnto.core import limits
from turnto.messages import message
from turnto.parsing.diagnostics import Diagnostic
from turnto.parsing.source import Span
from turnto.parsing.syntax.comments import scan
from turnto.parsing.syntax.pointers import composed, destinations, file_names

MAIN_FILE = "book.md"
_NAMES_A_FILE = re.compile(r"\.[Mm][Dd]\b")
_START_FILE = re.compile(r"""^start\s*+:\s*+["']?(.+\.md)\b""", re.IGNORECASE | re.MULTILINE)


def read_sources(
    path: Path, overlay: Mapping[Path, str], diagnostics: list[Diagnostic]
) -> tuple[Path, dict[str, str]]:
    """The book's folder, and the text of its files in reading order. A file that is refused is empty."""
    is_folder = path.is_dir()
    root = (path if is_folder else path.parent).resolve()
    names = _files_of_a_folder(root) if is_folder else [path.name]
    known = {composed(name).lower() for name in names}
    sources = {}
    room = limits.TEXT_BYTES
    for name in names:
        sources[name] = ""
        file = Path(os.path.realpath(root / name))
        if (is_folder or name != path.name) and not (file.is_relative_to(root) and file.is_file()):
            cause = message("layout.symbolic-link", file=name)
            diagnostics.append(Diagnostic("missing-file", Span(name, 1), cause))
            continue
        data = read_bytes(file, overlay, room + 1)
        room -= len(data)
        if room < 0:
            cause = message("layout.too-much-text", megabytes=limits.TEXT_BYTES // 1_000_000)
            diagnostics.append(Diagnostic("limit", Span(name, 1), cause, message("layout.split")))
            break
        sources[name] = decoded(data, name, diagnostics)
        for linked in _files_named(name, sources[name]):
            if _is_another_file(root, linked, known):
                known.add(linked.lower())
                names.append(linked)
    return root, sources


def _files_of_a_folder(root: Path) -> list[str]:
    names = sorted(_markdown_files(root), key=_reading_order)
    return [name for name in names if not is_a_readme(name)] or names


def _markdown_files(root: Path) -> Iterator[str]:
    for folder, subfolders, files in os.walk(root, onerror=_raise):
        subfolders[:] = filter(is_searched, subfolders)
        # A link to a folder is never followed. One that leads outside is listed, so that it is refused aloud.
        links = [name for name in subfolders if _leads_outside(Path(folder, name), root)]
        for name in [*filter(is_markdown, files), *links]:
            yield Path(folder, name).relative_to(root).as_posix()


def _files_named(file: str, text: str) -> Iterator[str]:
    if "/)" not in text and not _NAMES_A_FILE.search(text):
        return
    for typed in [*destinations(scan(file, text, [])), *_START_FILE.findall(text)]:
        if typed.lower().endswith((".md", "/")) and ":" not in typed:
            yield from file_names(typed, file)


def _is_another_file(root: Path, name: str, known: set[str]) -> bool:
    """`known` is in lower case, since some systems find one file whatever the case of its name."""
    is_hidden = any(part.startswith(".") for part in name.split("/"))
    try:
        return not is_hidden and name.lower() not in known and (root / name).is_file()
    except OSError:
        return False


def _raise(error: OSError) -> None:
    raise error


def _leads_outside(folder: Path, root: Path) -> bool:
    return folder.is_symlink() and not folder.resolve().is_relative_to(root)


def is_searched(folder: str) -> bool:
    return not folder.startswith(".") and folder != "build"


def is_markdown(name: str) -> bool:
    # Editors and macOS leave hidden or `~$` twins beside the files that they touch.
    return name.lower().endswith(".md") and not name.startswith((".", "~$"))


def is_a_readme(file: str) -> bool:
    return file.rpartition("/")[2].lower() == "readme.md"


def _reading_order(name: str) -> tuple[bool, list[str | int], str]:
    runs = re.split(r"([0-9]+)", name.lower())
    return name.lower() != MAIN_FILE, [int(run) if odd % 2 else run for odd, run in enumerate(runs)], name


def read_bytes(file: Path, overlay: Mapping[Path, str], size: int) -> bytes:
    if file in overlay:
        return overlay[file].encode(errors="replace")
    with file.open("rb") as stream:
        return stream.read(size)


def decoded(data: bytes, name: str, diagnostics: list[Diagnostic]) -> str:
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = message("layout.not-utf-8", file=name)
    else:
        if "\0" not in text:
            return text
        line = text.count("\n", 0, text.index("\0")) + 1
        cause = message("layout.nul", file=name)
    is_a_document = name.lower().endswith((".doc", ".docx", ".odt", ".pdf"))
    fix = message("layout.import-it") if is_a_document else message("layout.save-as-utf-8")
    diagnostics.append(Diagnostic("syntax", Span(name, line), cause, fix))
    return ""

"""Joins the player's ES modules into one script, with no need of Node.

The modules import only by name, from one another, and never rename; so with the imports dropped they can
share one scope, as long as each follows those that it imports. No text in them spans lines.
"""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

_IMPORT = re.compile(r'^import \{[^}]*\} from "(?P<file>[^"]+)";\n', re.MULTILINE)
_ONLY_FOR_READERS = re.compile(r"/\*\*.*?\*/ ?|^ *//[^\n]*|^export ", re.MULTILINE | re.DOTALL)
# From a backtick or a slash on, it would take a parser to tell code from text, so the line is left alone.
_KEPT_OR_SPARE = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[`/].*)| *([][{}(),;:=<>?&|!]) *""")


def join_modules(entries: Iterable[Path], library: Path) -> str:
    """An import that is not found beside its module is looked for in `library`, by its file name."""
    sources: dict[Path, str] = {}
    seen: set[Path] = set()

    @cache
    def find(folder: Path, name: str) -> Path:
        beside = (folder / name).resolve()
        return beside if beside.is_file() else (library / beside.name).resolve()

    def visit(module: Path) -> None:
        if module in seen:
            return
        seen.add(module)
        source = module.read_text(encoding="utf-8")
        for found in _IMPORT.finditer(source):
            visit(find(module.parent, found["file"]))
        sources[module] = _IMPORT.sub("", source)

    for entry in entries:
        visit(entry.resolve())
    return "".join(map(_squeezed, _ONLY_FOR_READERS.sub("", "".join(sources.values())).split("\n")))


def _squeezed(line: str) -> str:
    line = "".join(filter(None, _KEPT_OR_SPARE.split(line.strip())))
    needs_no_break = not line or (line.endswith(("{", "(", ",", ";")) and "//" not in line)
    return line if needs_no_break else f"{line}\n"

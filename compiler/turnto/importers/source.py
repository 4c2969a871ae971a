"""The files that are imported, and the pictures that come with them."""

import base64
import binascii
import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, unquote_to_bytes

from turnto.core import limits
from turnto.importers.refusal import PIECES, CannotImport, decode, read_bytes, within
from turnto.parsing.ids import slug

_ALL_PICTURES = 10 * limits.IMAGE_BYTES
_DATA_ADDRESS = re.compile(r"\s*data:image/(?P<kind>[a-z]+)(?P<details>[^,]{0,80}),", re.I)


@dataclass
class Source:
    path: Path
    encoding: str | None = None
    book_name: str = "book"
    """The stem of the book's file, after which the files that go with it are named."""
    sequels: Sequence[Path] = ()
    """More text files, read as if they followed the first."""
    files: dict[str, bytes] = field(default_factory=dict)
    """What must be written beside the book, by its path from there."""
    _paths: dict[bytes, str] = field(default_factory=dict)
    _size: int = 0
    _first_lines: list[int] = field(default_factory=list)
    """Of each sequel, in the whole text."""

    def text(self) -> str:
        whole, self._first_lines = self._text_of(self.path), []
        for path in self.sequels:
            whole += "\n"
            self._first_lines.append(1 + whole.count("\n"))
            whole += self._text_of(path)
            within(len(whole), limits.TEXT_BYTES, "bytes")
            within(self._first_lines[-1], PIECES, "lines")
        return whole

    def place_of(self, line: int) -> tuple[Path, int]:
        """The file in which that line of the whole text stands, and its line there."""
        rank = bisect(self._first_lines, line)
        return (self.sequels[rank - 1], line - self._first_lines[rank - 1] + 1) if rank else (self.path, line)

    def _text_of(self, path: Path) -> str:
        try:
            return decode(read_bytes(path), self.encoding)
        except CannotImport as error:
            error.path = path
            raise

    def companion(self, ending: str) -> str:
        return f"{slug(self.book_name) or 'book'}-{ending}"

    @cached_property
    def _folder(self) -> Path:
        return self.path.resolve().parent

    def picture(self, address: str) -> str | None:
        """The book's path for a picture that is embedded, or in the original's folder. No other is read."""
        if embedded := _DATA_ADDRESS.match(address):
            content = unquote_to_bytes(address[embedded.end() :])
            try:
                content = base64.b64decode(content) if "base64" in embedded["details"] else content
            except binascii.Error:
                return None
            return self.keep_picture(f"picture.{embedded['kind']}", content)
        try:
            path = (self._folder / unquote(address).replace("\\", "/")).resolve(strict=True)
            if (
                path.is_relative_to(self._folder)
                and path.suffix.lower() in limits.IMAGE_SUFFIXES
                and path.is_file()
            ):
                with path.open("rb") as file:
                    return self.keep_picture(path.name, file.read(limits.IMAGE_BYTES + 1))
        except (OSError, RuntimeError, ValueError):
            pass  # A name that the system refuses, or a loop of links, is one more picture not found.
        return None

    def keep_picture(self, name: str, content: bytes) -> str | None:
        file = PurePosixPath(name)
        if file.suffix.lower() not in limits.IMAGE_SUFFIXES or not 0 < len(content) <= limits.IMAGE_BYTES:
            return None
        if content not in self._paths:
            self._size += len(content)
            within(self._size, _ALL_PICTURES, "pictures")
            stem = f"{self.companion('pictures')}/{slug(file.stem)[:80] or 'picture'}"
            path = f"{stem}{file.suffix.lower()}"
            if path in self.files:
                path = f"{stem}~{len(self.files)}{file.suffix.lower()}"
            self.files[path], self._paths[content] = content, path
        return self._paths[content]

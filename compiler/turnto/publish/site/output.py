"""The files of a site, and writing them over nothing but an earlier build.

What renders a page is imported only when one is, since `build` leaves that to another process.
"""

import errno
import io
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from turnto.files import write_whole
from turnto.messages import message
from turnto.parsing.book import Book

INDEX = "index.html"
SIGNATURE = '<meta name="generator" content="turnto">'
"""Marks the pages that a later build may overwrite."""
_ARCHIVE_SIGNATURE = b"Built by turnto."
_SHARED_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp")

Files = dict[str, bytes]
"""By their POSIX paths in the site."""


@dataclass(frozen=True)
class Options:
    theme: Path | None = None
    url: str = ""
    """The site's public address, ending in a slash, if it is known."""


def book_files(book: Book, options: Options, draft: bool = False, shelf: str = "") -> Files:
    import hashlib

    from turnto.publish.site.page import Placement, cover_of, render_page

    files: Files = {}
    cover, picture_url = cover_of(book), ""
    # A link's preview needs the cover at an address of its own. Named for its content, it overwrites nothing.
    if options.url and cover and cover.suffix.lower() in _SHARED_PICTURES:
        picture = cover.read_bytes()
        name = f"cover-{hashlib.sha256(picture).hexdigest()[:12]}{cover.suffix.lower()}"
        files[name], picture_url = picture, options.url + name
    placement = Placement(options.url, picture_url, shelf)
    files[INDEX] = render_page(book, options.theme, draft=draft, placement=placement).encode()
    return files


def shelf_files(title: str, books: Sequence[Book], drafts: Sequence[bool], options: Options) -> Files:
    from turnto.publish.site.shelf import render_shelf

    files: Files = {}
    for book, draft in zip(books, drafts, strict=True):
        own = Options(options.theme, options.url and f"{options.url}{quote(book.story.id)}/")
        for name, content in book_files(book, own, draft, f"../{INDEX}").items():
            files[f"{book.story.id}/{name}"] = content
    return {**files, INDEX: render_shelf(title, books, options.theme, options.url).encode()}


def archive(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    import zipfile

    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as zipped:
        zipped.comment = _ARCHIVE_SIGNATURE
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            zipped.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Writes nothing if any of the files would replace one that no build wrote."""
    for name, content in files.items():
        path = folder / name
        if os.path.lexists(path) and not _is_ours(path, content):
            reason = message("cli.not-ours")
            raise FileExistsError(errno.EEXIST, str(reason), str(path))
    for name, content in files.items():
        write_whole(folder / name, content)


def _is_ours(path: Path, content: bytes) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    present = path.read_bytes()
    return present == content or SIGNATURE.encode() in present[:400] or present.endswith(_ARCHIVE_SIGNATURE)

"""Whether a file is one that turnto wrote, in this release or an earlier one, so that it may be replaced.

The first release signed none of these files, so each kind is known by what it has always held.
"""

import io
import struct
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice

_VIEWER_POLICY = b"default-src 'none'; style-src 'unsafe-inline'"
_EPUB_FILES = {"book/package.opf", "book/title.xhtml", "book/contents.xhtml", "book/story-1.xhtml"}
_START_COLOUR = bytes.fromhex("cfe3ff")
_ROWS_TO_THE_KEY = 250


def is_a_map(content: bytes) -> bool:
    if content.startswith(b"\x89PNG"):
        return _is_a_map_picture(content)
    if content.startswith(b"digraph book {"):
        return b'id="place-' in content
    if content.startswith(b"<?xml"):
        return b"<title>book</title>" in content and b'id="place&#45;' in content
    return _is_a_viewer(content) and not is_a_report(content)


def is_a_report(content: bytes) -> bool:
    return _is_a_viewer(content) and b'<p class="lead">' in content


def is_a_printed_book(content: bytes) -> bool:
    if content.startswith(b"%PDF"):
        # Other documents set by typst have a date, which ours leave out so that they can be reproduced.
        is_undated = b"/CreationDate" not in content
        is_typsts = b"/Creator(Typst" in content or b"/Creator (Typst" in content
        return is_undated and is_typsts and b"LibertinusSerif-Bold" in content
    try:
        return set(zipfile.ZipFile(io.BytesIO(content)).namelist()) >= _EPUB_FILES
    except zipfile.BadZipFile:
        return False


def _is_a_viewer(content: bytes) -> bool:
    head = content[:1000]
    return b'<meta name="generator" content="turnto">' in head and _VIEWER_POLICY in head


def _is_a_map_picture(png: bytes) -> bool:
    """It has a white margin, and near its top the start's colour, which the key always shows."""
    try:
        rows = islice(_rows(png), _ROWS_TO_THE_KEY)
        if min(next(rows)) < 128:
            return False
        return any(_START_COLOUR * 2 in row or (_START_COLOUR + b"\xff") * 2 in row for row in rows)
    except (struct.error, zlib.error, LookupError, StopIteration):
        return False


def _rows(png: bytes) -> Iterator[bytearray]:
    """The pixels of an 8-bit RGB or RGBA picture, from the top."""
    width, _, depth, colours = struct.unpack_from(">IIBB", png, 16)
    step = {(8, 2): 3, (8, 6): 4}[depth, colours]
    packed, at = bytearray(), 8
    while at < len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        packed += png[at + 8 : at + 8 + length] if kind == b"IDAT" else b""
        at += length + 12
    size = 1 + min(width, 20_000) * step
    data = zlib.decompressobj().decompress(packed, size * _ROWS_TO_THE_KEY)
    above = bytearray(b"\0" * (step + size))
    for start in range(0, len(data) - size + 1, size):
        method, row = data[start], bytearray(step) + data[start + 1 : start + size]
        for at in range(step, len(row)) if method else ():
            row[at] = (row[at] + _predicted(method, row[at - step], above[at], above[at - step])) % 256
        above = row
        yield row[step:]


def _predicted(method: int, left: int, up: int, corner: int) -> int:
    if method < 4:
        return (0, left, up, (left + up) // 2)[method]
    return min(left, up, corner, key=lambda neighbour: abs(left + up - corner - neighbour))

"""The parts of a long book as one PDF, with its links and its outline."""

import io

from pypdf import PdfReader, PdfWriter
from pypdf.generic import NameObject, TextStringObject

SCHEME = "turnto:"
"""As in `book.typ`: a part links to `turnto:NAME`, since the heading so named may be in another part."""


class JoinedPdf:
    def __init__(self) -> None:
        self._writer = PdfWriter()

    @property
    def page_count(self) -> int:
        return len(self._writer.pages)

    def add(self, pdf: bytes, skipping: int) -> None:
        """Leaves out that many pages at its start."""
        part = PdfReader(io.BytesIO(pdf))
        if not self.page_count:
            self._writer.metadata = part.metadata
            for setting in part.root_object.keys() & {"/Lang", "/ViewerPreferences"}:
                self._writer.root_object[NameObject(setting)] = part.root_object[setting].clone(self._writer)
        self._writer.append(part, pages=(skipping, len(part.pages)))
        self._writer.reset_translation(part)

    def content(self) -> bytes:
        for page in self._writer.pages:
            for annotation in page.annotations or ():
                link = annotation.get_object()
                address = link.get("/A", {}).get("/URI", "")
                if address.startswith(SCHEME):
                    del link["/A"]
                    link[NameObject("/Dest")] = TextStringObject(address.removeprefix(SCHEME))
        self._writer.write(file := io.BytesIO())
        return file.getvalue()

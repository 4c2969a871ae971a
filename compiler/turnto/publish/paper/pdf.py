"""A volume as a PDF, set by typst.

Typst's root is a folder that holds only our source and copies of the pictures.
"""

import re
import tempfile
import unicodedata
from dataclasses import replace
from pathlib import Path

import typst

from turnto.messages import message
from turnto.publish.paper.typst_source import literal, typst_source
from turnto.publish.paper.volume import Picture, Volume

LONGEST_WHOLE = 1500
"""In paragraphs. Typst holds about 250 kB for each, so a longer book is set in parts."""
PART = 600
"""In paragraphs."""

_BEYOND_OUR_FONTS = re.compile("[^\0-\u052f\u1e00-\u206f\u20ac\u2190-\u2193\u2212\u2264\u2265☐]")
_LAST_SURE = "\u017f"
_IN_NO_FONT = "\U000efffd"
_GLYPH = re.compile(rb'href="#([^"]+)"')


class TypesettingError(Exception):
    pass


def to_pdf(volume: Volume, paper: str = "a5") -> bytes:
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        for picture in volume.pictures:
            (root / picture.name).write_bytes(picture.content)
        try:
            if len(volume.passages) > LONGEST_WHOLE:
                return _set_in_parts(volume, paper, root)
            return _compile(typst_source(volume, paper), root)
        except typst.TypstError as error:
            damaged = next((it.source for it in volume.pictures if not _opens(it, root)), None)
            key = "paper.damaged-image" if damaged else "paper.not-typeset"
            raise TypesettingError(message(key, image=damaged, error=error)) from error


def _set_in_parts(volume: Volume, paper: str, root: Path) -> bytes:
    from turnto.publish.paper.joining import JoinedPdf

    joined = JoinedPdf()
    for start in range(0, len(volume.passages), PART):
        passages = volume.passages[start : start + PART]
        part = replace(
            volume,
            front=volume.front if start == 0 else [],
            passages=passages,
            back=volume.back if passages[-1] is volume.passages[-1] else [],
            labels={"story": f"{volume.labels['story']}, {passages[0].number}–{passages[-1].number}"},
        )
        # Each later part repeats the title page, and may need a blank one to begin on the proper side.
        blank_pages = 1 - joined.page_count % 2 if start else 0
        pdf = _compile(typst_source(part, paper, blank_pages), root, is_part=True)
        joined.add(pdf, skipping=1 + blank_pages if start else 0)
        _empty_typsts_cache()
    return joined.content()


def _empty_typsts_cache() -> None:
    """It has no call for this, but forgets what ten compilations in a row have not used."""
    for _ in range(11):
        typst.compile(b"", ignore_system_fonts=True)


def _compile(source: str, root: Path, is_part: bool = False) -> bytes:
    """The computer's fonts serve only for scripts that typst's own lack, so pages break alike anywhere."""
    main = root / "main.typ"
    main.write_text(source, encoding="utf-8")
    own_fonts_suffice = not _BEYOND_OUR_FONTS.search(source)
    return typst.compile(
        str(main),
        root=str(root),
        format="pdf",
        ignore_system_fonts=own_fonts_suffice,
        sys_inputs={"part": "yes"} if is_part else {},
    )


def characters_without_a_font(volume: Volume) -> list[str]:
    """Typst prints a box for these, and says nothing. So each is set alone, and compared with that box."""
    source = typst_source(volume, "a5")
    unusual = [
        it for it in dict.fromkeys(source) if it > _LAST_SURE and unicodedata.category(it)[0] in "LNPS"
    ]
    if not unusual:
        return []
    pages = "#pagebreak()".join(f"#{literal(each)};" for each in (_IN_NO_FONT, *unusual))
    pictures = typst.compile(
        f'#set text(font: "Libertinus Serif")\n{pages}'.encode(),
        format="svg",
        ignore_system_fonts=not _BEYOND_OUR_FONTS.search(source),
    )
    assert isinstance(pictures, list)
    lacking, *drawn = pictures
    box = _GLYPH.findall(lacking)
    return [each for each, page in zip(unusual, drawn, strict=True) if _GLYPH.findall(page) == box]


def _opens(picture: Picture, root: Path) -> bool:
    try:
        _compile(f"#image({literal(picture.name)})", root)
    except typst.TypstError:
        return False
    return True

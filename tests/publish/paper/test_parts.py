"""A very long book's PDF is set in parts, and reads as one."""

import io
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

import turnto
from turnto.publish.paper import pdf
from turnto.publish.paper.compose import compose
from turnto.publish.recognise import is_a_printed_book

STORY = Path(__file__).parents[3] / "stories" / "notice-to-quit"


@pytest.fixture(scope="module")
def editions():
    volume, _ = compose(turnto.load(STORY))
    whole = pdf.to_pdf(volume)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pdf, "LONGEST_WHOLE", 30)
        patch.setattr(pdf, "PART", 7)
        return whole, pdf.to_pdf(volume)


def links(content):
    pages = PdfReader(io.BytesIO(content)).pages
    return [annotation.get_object() for page in pages for annotation in page.annotations or ()]


def test_every_link_leads_where_it_did(editions):
    def targets(content):
        return [it.get("/Dest") or it["/A"].get("/D") or it["/A"]["/URI"] for it in links(content)]

    whole, joined = editions
    assert targets(joined) == targets(whole)
    reader = PdfReader(io.BytesIO(joined))
    for name in set(targets(joined)):
        page = reader.pages[reader.get_destination_page_number(reader.named_destinations[name])]
        assert not re.fullmatch(r"p\d+", name) or name[1:] in page.extract_text().split()


def test_no_page_is_blank_and_each_is_bound_on_its_own_side(editions):
    reader = PdfReader(io.BytesIO(editions[1]))
    assert all(page.extract_text() for page in reader.pages)
    margins = {
        (reader.get_destination_page_number(heading) % 2, round(heading.left))
        for heading in reader.named_destinations.values()
        if heading.left < 100  # The others are centred.
    }
    assert margins == {(0, 51), (1, 43)}


def test_it_keeps_its_title_language_and_outline(editions):
    whole, joined = (PdfReader(io.BytesIO(it)) for it in editions)
    assert (joined.metadata.title, joined.root_object["/Lang"]) == (whole.metadata.title, "en")
    numbers = [it.title for entry in joined.outline if isinstance(entry, list) for it in entry]
    assert numbers == [str(number) for number in range(1, 40)]
    assert is_a_printed_book(editions[1])

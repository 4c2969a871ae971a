import io
import zipfile

import pytest

from tests.support.books import play
from tests.support.manuscripts import clean, faults, first_paragraph, read, sketch_of, typed_at
from tests.support.paper import printed
from turnto.publish.paper.epub import to_epub
from turnto.publish.paper.typst_source import typst_source


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("A[^2].\n\n[^2]: *B*", ["A<footnote><em>B</em></footnote>."]),
        ("A[^n]\n[^N]: B\nlazy\n\n    C\n\nD", ["A<footnote>B\nlazy<br />C</footnote>", "D"]),
        ("[^1]: B\n@give key\nA[^1]", ["@give key", "A<footnote>B</footnote>"]),
        ("[Go[^1]](#2)\n\n[^1]: Or turn to 3.", ["⟨Go→2⟩<footnote>Or ⟨turn to 3→3⟩.</footnote>"]),
    ],
)
def test_a_note_stands_at_its_mark(body, expected):
    assert sketch_of(body) == expected


@pytest.mark.parametrize(
    ("body", "shown"), [("A reeve.[^2]", "A reeve.[^2]"), ("[^2]: A reeve.", "[^2]: A reeve.")]
)
def test_half_a_footnote_is_text_and_no_exit(body, shown):
    assert faults(first_paragraph(body)) == [("broken-link", "[^2]")]
    [prose] = read(first_paragraph(body))[0].sections["1"].body
    assert (prose.html, prose.links) == (f"<p>{shown}</p>", [])


def test_each_paragraph_may_number_its_notes_from_one():
    game = play("## 1\nA[^1] [On](#2)\n\n[^1]: One.\n## 2\nB[^1]\n@end\n[^1]: Two.", ["2"])
    assert "A[1] On\n\n[1] One." in game.transcript
    assert "B[1]\n\n[1] Two." in game.transcript


def test_a_note_is_hidden_with_its_mark():
    assert "Secret" not in play("## 1\n{{ if false }}A[^1]{{ end }}B\n@end\n[^1]: Secret.").transcript


def test_a_fault_in_a_note_has_the_notes_place_after_any_edit():
    for above in ("", "\n\n"):
        book, [error] = read(f"{above}## 1\nA[^1]\n## 2\n@end\n\n\n[^1]: See\n    [this](#nowhere).")
        assert typed_at(book, error.span) == "nowhere"


def test_editing_a_note_rereads_only_its_paragraph():
    before, after = (clean(f"## 1\nOne.\n## 2\nTwo.[^1]\n\n[^1]: {note}") for note in "AB")
    assert after.sections["1"].body is before.sections["1"].body
    assert "<footnote>B<" in after.sections["2"].body[0].html


def test_notes_are_printed():
    volume = printed("A[^1]\n@end\n[^1]: A reeve.").volume
    assert '#footnote[#"A reeve.";]' in typst_source(volume, "a5")
    with zipfile.ZipFile(io.BytesIO(to_epub(volume))) as epub:
        page = epub.read("book/story-1.xhtml").decode()
    assert '<p class="footnote"><sup class="note-mark">1</sup> A reeve.</p>' in page

import pytest

from tests.support.manuscripts import clean, faults, first_paragraph, read, sketch, write
from turnto.core import limits
from turnto.parsing.syntax.manuscript import read_manuscript

BOOK = "---\ntitle: Été\n---\n## 1\n- [Go](#2) @once\n  @give key\n\n## 2\nThe End\n"


def places(diagnostics):
    return [(each.code, str(each.span)) for each in diagnostics]


@pytest.mark.parametrize("saved", ["\ufeff" + BOOK, BOOK.replace("\n", "\r\n"), BOOK.replace("\n", "\r")])
def test_a_bom_and_any_line_ends_give_the_same_book(saved):
    manuscript, expected = clean(saved), clean(BOOK)
    assert manuscript.sources == expected.sources
    assert repr(manuscript.sections) == repr(expected.sections)


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 2), ("utf-16", 1), ("utf-16-le", 2)])
def test_another_encoding_is_one_error_that_says_how_to_save(encoding, line):
    manuscript, [error] = read(BOOK.encode(encoding))
    assert (error.code, error.span.line) == ("syntax", line)
    assert "book.md" in error.message and "UTF-8" in error.fix
    assert manuscript.damaged and not manuscript.sections


@pytest.mark.parametrize("text", ["", "\n\n", "Only words.", "---\ntitle: T\n---\n"])
def test_a_book_without_a_paragraph_says_so(text):
    assert [each.message for each in read(text)[1]] == ["This book has no paragraph."]


def test_an_empty_folder_says_so(tmp_path):
    assert [each.message for each in read_manuscript(tmp_path)[1]] == ["This folder has no `.md` file."]


def test_a_missing_path_raises(tmp_path):
    with pytest.raises(FileNotFoundError):
        read_manuscript(tmp_path / "absent.md")


def test_a_folder_is_read_in_natural_order(tmp_path):
    names = [
        "10.md",
        "2.md",
        "book.md",
        "caves/1.md",
        "README.md",
        ".git/a.md",
        "build/a.md",
        "._2.md",
        "a.txt",
    ]
    write(tmp_path, {name: f"## p{index}\n" for index, name in enumerate(names)})
    assert list(read_manuscript(tmp_path)[0].sources) == ["book.md", "2.md", "10.md", "caves/1.md"]


def test_ids_are_shared_across_files(tmp_path):
    links = "[a](#40) [b](caves.md#40) [c](deep/the%20caves.md)"
    write(tmp_path, {"book.md": f"## 1\n{links}", "deep/the caves.md": "## 40\n[d](../book.md)"})
    manuscript, diagnostics = read_manuscript(tmp_path)
    assert diagnostics == []
    assert [sketch(each.body) for each in manuscript.sections.values()] == [
        ["⟨a→40⟩ ⟨b→40⟩ ⟨c→40⟩"],
        ["⟨d→1⟩"],
    ]


def test_a_duplicate_id_names_both_places(tmp_path):
    [error] = read_manuscript(write(tmp_path, {"a.md": "## 1\n", "b.md": "\n## 1\n"}))[1]
    assert places([error]) == [("duplicate-id", "b.md:2")]
    assert "a.md:1" in error.message and "b.md:2" in error.message


@pytest.mark.parametrize("name", ["index", "player", "l'été 2"])
def test_any_file_name_is_a_title(tmp_path, name):
    manuscript, diagnostics = read_manuscript(write(tmp_path, {f"{name}.md": "## 1\n"}) / f"{name}.md")
    assert (manuscript.title, diagnostics) == (name, [])


def test_links_into_an_unreadable_file_are_not_also_broken(tmp_path):
    (write(tmp_path, {"book.md": "## 1\nTurn to 2."}) / "2.md").write_bytes("## 2\nété".encode("cp1252"))
    assert places(read_manuscript(tmp_path)[1]) == [("syntax", "2.md:2")]


def test_only_the_first_file_has_front_matter(tmp_path):
    write(tmp_path, {"book.md": "## 1\n", "2.md": "---\ntitle: Two\n---\n## 2\n"})
    assert places(read_manuscript(tmp_path)[1]) == [("unknown-key", "2.md:1")]


def test_links_out_of_the_folder_are_refused(tmp_path):
    write(tmp_path, {"book/book.md": "## 1\n![](map.png)", "other/2.md": "## 2\n", "other/map.png": ""})
    for name, target in {"2.md": "other/2.md", "more": "other", "map.png": "other/map.png"}.items():
        (tmp_path / "book" / name).symlink_to(tmp_path / target)
    manuscript, diagnostics = read_manuscript(tmp_path / "book")
    assert places(diagnostics) == [("missing-file", place) for place in ("book.md:2", "2.md:1", "more:1")]
    assert (list(manuscript.sections), manuscript.images) == (["1"], {})


def test_an_unsaved_text_stands_in_for_its_file(tmp_path):
    write(tmp_path, {"book.md": "## 1\n"})
    assert list(read_manuscript(tmp_path, {(tmp_path / "book.md").resolve(): "## 7\r\n"})[0].sections) == [
        "7"
    ]


def test_images_are_found_from_their_file(tmp_path):
    files = {
        "book.md": "---\ncover: art/a b.png\n---\n## 1\n",
        "deep/2.md": '## 2\n![A "b"](..\\art\\a%20b.png)',
    }
    manuscript, diagnostics = read_manuscript(write(tmp_path, {**files, "art/a b.png": ""}))
    assert (manuscript.images, diagnostics) == ({"art/a b.png": (tmp_path / "art/a b.png").resolve()}, [])
    assert sketch(manuscript.sections["2"].body) == ['<img data-image="art/a b.png" alt="A &quot;b&quot;" />']


@pytest.mark.parametrize(
    "path", ["absent.png", "../a.png", "/a.png", "https://example.org/a.png", "book.md", "x" * 300]
)
def test_an_image_must_be_a_picture_in_the_folder(path):
    assert faults(first_paragraph(f"![]({path})")) == [("missing-file", path)]


def test_a_cover_must_be_in_the_folder():
    assert faults(first_paragraph("", "cover: ../a.png")) == [("missing-file", "../a.png")]


def test_an_image_in_another_letter_case_is_suggested(tmp_path):
    diagnostics = read_manuscript(write(tmp_path, {"book.md": "## 1\n![](mapp.png)", "Map.PNG": ""}))[1]
    assert "Map.PNG" in diagnostics[0].message


@pytest.mark.parametrize(("name", "size"), [("map.png", limits.IMAGE_BYTES), ("2.md", limits.TEXT_BYTES)])
def test_a_file_past_its_limit_is_refused(tmp_path, name, size):
    with (write(tmp_path, {"book.md": "## 1\n![](map.png)", "map.png": ""}) / name).open("wb") as file:
        file.truncate(size + 1)
    assert [each.code for each in read_manuscript(tmp_path)[1]] == ["limit"]


@pytest.mark.parametrize(
    "body",
    [
        "".join(f"## p{number}\n" for number in range(limits.PARAGRAPHS)),
        "word " * (limits.BLOCK_CHARACTERS // 5 + 1),
        "- word\n" * (limits.BLOCK_CHARACTERS // 2),
        "@set x = " + "1" * limits.BLOCK_CHARACTERS,
        "@if x\n" * 33 + "@endif\n" * 33,
        "Word.\n\n" * 50_001,
        "### Sub\n" * 60_001,
        ">" * 5000 + " deep",
        "- " * 5000 + "deep",
        "".join(" " * depth + "- deep\n" for depth in range(100)),
    ],
    ids=[
        "paragraphs",
        "block",
        "list",
        "directive",
        "conditions",
        "lines",
        "headings",
        "quotations",
        "markers",
        "indentation",
    ],
)
def test_text_past_a_limit_is_one_error(body):
    assert [code for code, _ in faults(first_paragraph(body))] == ["limit"]


def test_nothing_is_lost_just_inside_the_nesting_limit():
    body = "@if x\n" * limits.NESTING + "Deep.\n" + "@endif\n" * limits.NESTING
    assert "Deep." in repr(clean(first_paragraph(body)).sections["1"])

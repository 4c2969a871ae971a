import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from turnto.cli import main

SOUND = "---\ntitle: The Bell\n---\n## 1\nTurn to 2.\n## 2\n@end\n"
BROKEN = SOUND.replace("to 2", "to 3")
PAGE = Path("build/the-bell/index.html")
LONG_WAY = "".join(f"## {it}\nTurn to {it + 1}.\n" for it in range(1, 9)) + "## 9\n@end"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, "utf-8")


def build(*arguments):
    return CliRunner().invoke(main, ["build", *arguments], catch_exceptions=False)


@pytest.mark.parametrize("name", ["index.md", "player.md", "l'été 2.md"])
def test_a_book_of_any_name_gives_one_file_that_is_always_the_same(name):
    write(name, "\ufeff" + SOUND.replace("\n", "\r\n"))
    write("clean.md", SOUND)
    assert build(name).exit_code == build("clean.md", "-o", "other").exit_code == 0
    assert list(PAGE.parent.iterdir()) == [PAGE]
    assert PAGE.read_bytes() == Path("other/index.html").read_bytes()
    assert PAGE.read_bytes().startswith(b"<!doctype html>")


def test_errors_leave_the_earlier_build_unless_a_draft_is_asked_for():
    write("book.md", SOUND)
    build("book.md")
    earlier = PAGE.read_bytes()
    write("book.md", BROKEN)
    result = build("book.md")
    assert (result.exit_code, PAGE.read_bytes()) == (1, earlier)
    assert "broken-link" in result.stderr
    assert build("book.md", "--force").exit_code == 0
    assert '<p class="notice">This is a draft' in PAGE.read_text("utf-8")


@pytest.mark.parametrize("name", ["index.html", "the-bell.zip"])
def test_a_foreign_file_is_never_overwritten(name):
    write("book.md", SOUND)
    write(f"site/{name}", "Mine")
    result = build("book.md", "-o", "site", "--force", "--zip")
    assert (result.exit_code, "did not write this file" in result.stderr) == (2, True)
    assert [file.read_text() for file in Path("site").iterdir()] == ["Mine"]


def test_a_source_is_never_overwritten():
    write("index.html", SOUND)
    assert build("index.html", "-o", ".").exit_code == build("index.html", "-o", "index.html").exit_code == 2
    assert Path("index.html").read_text() == SOUND


def test_an_id_cannot_lead_out_of_the_build_folder():
    write("book.md", SOUND.replace("title:", "id: ../../out\ntitle:"))
    build("book.md")
    assert Path("build/out/index.html").exists()


def test_the_archive_has_the_page_at_its_top():
    for text in (SOUND, SOUND + "<!-- -->\n## 3\nMore.\n@end"):
        write("book.md", text)
        assert build("book.md", "--zip").exit_code == 0
    with zipfile.ZipFile(PAGE.with_name("the-bell.zip")) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == {"index.html": PAGE.read_bytes()}


def test_with_an_address_the_metadata_has_a_picture():
    write("book.md", SOUND.replace("title:", 'cover: a.png\ndescription: A "bell" & more\ntitle:'))
    write("a.png", "picture")
    build("book.md", "--url", "https://example.org/bell")
    (picture,) = PAGE.parent.glob("*.png")
    html = PAGE.read_text("utf-8")
    assert f'<meta property="og:image" content="https://example.org/bell/{picture.name}">' in html
    assert '<meta name="description" content="A &#34;bell&#34; &amp; more">' in html
    assert html.count("data:image/png") == 1


def test_a_folder_of_books_gives_a_shelf(page):
    write("tales/README.md", "About.")
    write("tales/notes.md", "Ideas.")
    write("tales/one/book.md", SOUND)
    write("tales/two/book.md", SOUND.replace("The Bell", "L’Été"))
    assert build("tales", "--title", "My tales").exit_code == 0
    page.goto(Path("build/index.html").resolve().as_uri())
    page.get_by_role("link", name="L’Été").click()
    page.get_by_role("link", name="All books").click()
    assert page.locator("h1, h2").all_text_contents() == ["My tales", "The Bell", "L’Été"]


def test_a_shelf_leads_with_the_longest_book_and_gives_each_a_cover_and_its_rules(page):
    write("tales/one/book.md", SOUND.replace("The Bell", "Tom & <Jerry>"))
    write("tales/two/book.md", "---\ntitle: Long\nrules: skill-stamina\n---\n" + LONG_WAY)
    assert build("tales").exit_code == 0
    page.add_init_script("localStorage['turnto:settings'] = JSON.stringify({scheme: 'dark', size: 'large'})")
    page.goto(Path("build/index.html").resolve().as_uri())
    assert page.locator("h2").all_text_contents() == ["Long", "Tom & <Jerry>"]
    assert page.locator(".note").first.text_content() == "Skill, Stamina and Luck 9 paragraphs"
    assert page.eval_on_selector_all(".jacket", "all => all.map(it => it.naturalWidth)") == [640, 640]
    look = page.eval_on_selector(
        "html", "it => (({color, fontSize}) => [color, fontSize])(getComputedStyle(it))"
    )
    assert look == ["rgb(234, 223, 200)", "18.4px"]


@pytest.mark.parametrize(
    ("second", "status"), [(BROKEN.replace("Bell", "Book"), 1), (SOUND, 2)], ids=["broken", "twin"]
)
def test_a_shelf_is_built_whole_or_not_at_all(second, status):
    write("tales/one/book.md", SOUND)
    write("tales/two/book.md", second)
    assert build("tales").exit_code == status
    assert not Path("build").exists()


def test_a_shelf_follows_no_link_out():
    write("tales/one/book.md", SOUND)
    write("private/notes.md", "## 1\n@end")
    Path("tales/two").symlink_to("../private")
    result = build("tales")
    assert (result.exit_code, "leads outside" in result.stderr) == (2, True)


def test_a_book_in_subfolders_is_no_shelf():
    write("tale/one/a.md", "## 1\nTurn to 2.")
    write("tale/two/b.md", "## 2\n@end")
    assert build("tale", "-o", "site").exit_code == 0
    assert [file.name for file in Path("site").iterdir()] == ["index.html"]


@pytest.mark.parametrize(("theme", "code"), [("nigt", "unknown-name"), ("..", "missing-file")])
def test_a_theme_that_cannot_be_had_is_an_error_of_the_book(theme, code):
    write("book.md", SOUND.replace("title:", f"theme: {theme}\ntitle:"))
    result = build("book.md")
    assert (result.exit_code, code in result.stderr) == (1, True)


def test_a_wrong_theme_on_the_command_line_gets_a_suggestion():
    write("book.md", SOUND)
    result = build("book.md", "--theme", "nigt")
    assert (result.exit_code, "`night`" in result.stderr) == (2, True)

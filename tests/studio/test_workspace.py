"""The screen in which a book is written. The tests share one page, since Python is slow to start."""

import io
import re
import zipfile
from base64 import b64decode

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from tests.support.browser import strict_page
from tests.support.syntax import AUDIT, AXE
from turnto.cli import main

PATIENCE_MS = 120_000
LAPTOP, TABLET, NARROWEST = ({"width": width, "height": 860} for width in (1440, 820, 320))
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
MOMENT = re.compile(rb"\d{4}-\d\d-\d\dT[\d:]{8}Z")
"""An EPUB must say when it was made."""
CELLAR = """---
title: The Cellar
rules: skill-stamina
heroes:
  ada: {name: Ada, skill: 9, stamina: 16, luck: 9}
monsters:
  rat: {name: Rat, skill: 7, stamina: 6}
---

## 1. The stairs

It is dark 🕯 below.

- [Search 🕯 the step](#2)
- [Go down](#3)

## 2. The step

@give key

A key! Turn to 3.

## 3. The door

The door is locked.

- [Unlock it](#4) @needs has(key)
- [Climb back](#1)

## 4. The rat

@fight rat

@end victory
"""
LOCKED = CELLAR.replace("- [Climb back](#1)\n", "")


class Desk:
    def __init__(self, page):
        self.page = page
        self.player = page.frame_locator("#player")

    @property
    def text(self):
        return self.page.evaluate(
            "document.querySelector('.cm-content').cmTile.root.view.state.doc.toString()"
        )

    def press(self, *actions):
        for action in actions:
            self.page.click(f'[data-action="{action}"]')

    def write(self, text):
        self.page.focus(".cm-content")
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)
        self.proved()

    def proved(self):
        self.page.wait_for_selector("#verdict:not([data-proof=running])", state="attached")

    def type_in(self, paragraph, text):
        self.page.click(f'#outline [data-paragraph="{paragraph}"]')
        self.page.keyboard.type(text)

    def sees(self, selector, text=""):
        self.page.locator(selector, has_text=text or None).first.wait_for()

    def reads(self, text):
        self.player.get_by_text(text).first.wait_for()

    def submit(self):
        self.page.click("dialog .primary")
        self.page.wait_for_selector("dialog", state="detached")

    def download(self, form):
        with self.page.expect_download() as started:
            self.press(f"download-{form}")
        return started.value.path().read_bytes()

    def audit(self, frame=None):
        where = self.page.query_selector(frame).content_frame() if frame else self.page
        if not where.evaluate("'axe' in self"):
            where.evaluate(AXE.read_text("utf-8") + ";0")
        return where.evaluate(AUDIT.replace("preload: false", "preload: false, iframes: false"))


@pytest.fixture(scope="module")
def opened(browser, studio_url):
    options = {"viewport": LAPTOP, "service_workers": "block", "reduced_motion": "reduce"}
    with strict_page(browser, allowed=[studio_url], **options) as page:
        page.set_default_timeout(PATIENCE_MS)
        page.goto(studio_url)
        page.click('[data-action="new"]')
        yield Desk(page)


@pytest.fixture
def desk(opened):
    opened.page.set_viewport_size(LAPTOP)
    opened.page.keyboard.press("Escape")
    opened.page.click('[data-view="play"]')
    opened.write(CELLAR)
    return opened


def test_a_fault_is_underlined_listed_and_mended_by_its_quick_fix(desk):
    expect(desk.page.locator("#verdict")).to_have_text("Proved: no reader can get stuck.")
    desk.write(CELLAR.replace("step](#2)", "step](#22)"))
    desk.page.click('[data-fault="broken-link"] .place')
    assert desk.page.inner_text(".cm-lintRange-error") == "22"
    desk.page.click('[data-fault="broken-link"] [data-action="mend"] >> text=Create')
    desk.sees('[data-paragraph="22"] .badge', "1")
    desk.page.keyboard.press("Control+z")
    desk.sees('[data-fault="broken-link"]')


def test_rules_are_set_off_and_only_prose_is_spelt(desk):
    desk.type_in(2, "")
    assert desk.page.locator(".md-directive", has_text="@give key").evaluate("it => it.spellcheck") is False
    assert desk.page.locator(".cm-line", has_text="A key!").evaluate("it => it.spellcheck") is True


def test_completion_hover_and_rename_come_from_the_compiler(desk):
    desk.type_in(2, "\n\n@take k")
    desk.sees(".cm-tooltip-autocomplete", "key")
    desk.page.keyboard.press("Tab")
    desk.page.keyboard.press("F2")
    desk.page.fill("dialog input", "brass key")
    desk.submit()
    assert desk.text == CELLAR.replace("step\n\n", "step\n\n@take key\n\n").replace(
        "e key", "e brass-key"
    ).replace("(key", "(brass-key")
    desk.type_in(4, "")
    desk.page.locator(".md-directive", has_text="@fight").hover(position={"x": 25, "y": 8})
    desk.sees(".hover", "%")


def test_an_author_writes_a_branch_and_a_fight_without_the_syntax(desk):
    desk.type_in(3, "\n\n- Kick it")
    desk.page.keyboard.press("Control+Enter")
    desk.sees('[data-paragraph="5"][aria-current]')
    desk.page.keyboard.type("An ogre wakes.")
    desk.page.click('[data-form="monster"]')
    desk.page.fill('dialog [name="name"]', "Ogre")
    desk.page.fill('dialog [name="stamina"]', "0")
    desk.page.click("dialog .primary")
    desk.sees("dialog [role=alert]", "stamina")
    desk.page.fill('dialog [name="stamina"]', "12")
    desk.submit()
    desk.page.click('[data-form="fight"]')
    desk.page.select_option('dialog [name="win"] [name="target"]', "4")
    desk.submit()
    assert "- [Kick it](#5)\n" in desk.text
    assert "  ogre:\n    name: Ogre\n    skill: 8\n    stamina: 12\n---" in desk.text
    assert "## 5\n\nAn ogre wakes.\n\n@fight ogre\n- win: Turn to 4." in desk.text
    desk.sees('[data-paragraph="5"][data-kind="fight"]', "from 3")


def test_the_player_follows_an_edit_and_leaves_the_keyboard_alone(desk):
    desk.type_in(3, "")
    desk.press("play-here")
    desk.reads("The door is locked.")
    desk.page.keyboard.press("Escape")
    desk.type_in(3, "\n\nIt is oak")
    desk.reads("It is oak")
    desk.page.keyboard.type(", and old.")
    desk.reads("It is oak, and old.")
    desk.press("panel")
    desk.player.get_by_label("key", exact=True).fill("1")
    desk.page.keyboard.press("Enter")
    desk.press("panel")
    desk.player.locator('[data-option="4"]:enabled').click()
    desk.sees('[data-action="edit-page"]', "4")


def test_a_soft_lock_is_replayed(desk):
    desk.write(LOCKED)
    desk.page.click('[data-fault="soft-lock"] [data-action="replay"]')
    desk.reads("Every way on from here is closed.")
    desk.sees('[data-action="edit-page"]', "3")


def test_the_map_opens_the_text_and_no_frame_has_the_studios_origin(desk):
    desk.page.click('[data-view="map"]')
    desk.page.frame_locator("#map").locator("#place-4").click()
    desk.sees('[data-paragraph="4"][aria-current]')
    assert desk.audit("#map") == []
    for frame in ("#player", "#map"):
        assert desk.page.query_selector(frame).content_frame().evaluate("origin") == "null"


def test_a_playtest_shows_progress_and_can_be_stopped(desk):
    desk.page.click('[data-view="weigh"]')
    desk.page.select_option('[name="runs"]', "200")
    desk.page.select_option('[name="policy"]', "best")
    desk.press("playtest")
    desk.page.frame_locator("#report").get_by_text("of 200 games").first.wait_for()
    desk.page.select_option('[name="runs"]', "20000")
    desk.press("playtest")
    desk.sees("progress[value]")
    desk.page.click('[data-action="stop"] >> visible=true')
    desk.sees(".job", "Stopped.")
    desk.press("odds")
    desk.sees("#odds", "exactly")
    desk.sees("#odds p", "Every possible victory")
    desk.sees("#odds tr", "@fight rat")
    assert desk.audit() == []


def test_tuning_offers_changes_that_can_be_undone(desk):
    too_hard = (
        CELLAR.partition("## 1")[0]
        + "## 1\n\n@save skill -5\n- success: @end victory\n- failure: @end death\n"
    )
    desk.write(too_hard)
    desk.page.click('[data-view="weigh"]')
    desk.page.select_option('[name="victory"]', "70%")
    desk.press("tune")
    desk.sees("#tuning .lead", "within five points of 70%")
    desk.sees("#tuning tr", "@save skill -5")
    assert desk.audit() == []
    desk.write(too_hard.replace("skill -5", "luck -5"))
    desk.press("make-changes")
    desk.page.get_by_text("has changed since tuning began").wait_for()
    desk.write(too_hard)
    desk.press("make-changes")
    desk.sees("#tuning", "The changes are made")
    assert desk.text == too_hard.replace("skill -5", "skill -1")
    desk.page.keyboard.press("Control+z")
    assert desk.text == too_hard


def test_what_is_published_is_the_commands(desk, tmp_path):
    def unzipped(content):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return {name: MOMENT.sub(b"", archive.read(name)) for name in archive.namelist()}

    book, built = tmp_path / "book.md", tmp_path / "built"
    book.write_text(CELLAR, "utf-8")
    for words in (["build", "--zip", "-o", built], ["print", "-o", built / "book.epub"]):
        assert CliRunner().invoke(main, [*map(str, words), str(book)]).exit_code == 0
    assert desk.download("page") == (built / "index.html").read_bytes()
    assert unzipped(desk.download("zip")) == unzipped((built / "the-cellar.zip").read_bytes())
    assert unzipped(desk.download("epub")) == unzipped((built / "book.epub").read_bytes())
    assert list(unzipped(desk.download("markdown")).values()) == [CELLAR.encode()]


def test_a_book_with_errors_is_only_published_as_a_draft(desk):
    desk.write(LOCKED)
    desk.press("download-page")
    desk.sees(".job", "Nothing was made")
    desk.page.get_by_label("as a draft").check()
    assert b"The door is locked" in desk.download("page")


def test_pictures_and_further_files_join_the_book(desk):
    desk.type_in(2, "")
    drop = """(line, bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "A key (old).png", { type: "image/png" }));
      const { x, y } = line.getBoundingClientRect();
      const where = { clientX: x + 5, clientY: y + 5, bubbles: true, cancelable: true };
      line.dispatchEvent(new DragEvent("drop", { dataTransfer, ...where }));
    }"""
    desk.page.locator(".cm-line", has_text="A key!").evaluate(drop, list(b64decode(PIXEL)))
    desk.sees('[data-file="pictures/A-key-old-.png"]')
    desk.page.keyboard.type("A brass key")
    desk.press("play-here")
    desk.player.get_by_alt_text("A brass key").wait_for()

    desk.page.get_by_label("New file").click()
    desk.page.fill("dialog input", "../attic")
    desk.page.click("dialog .primary")
    desk.sees("dialog [role=alert]", "cannot")
    desk.page.fill("dialog input", "attic")
    desk.submit()
    desk.sees('[data-file="attic.md"][aria-current]')
    desk.write("## 40\n\nCobwebs. Turn to 1.\n")
    desk.page.get_by_label("Renumber").click()
    desk.submit()
    assert desk.text == "## 5\n\nCobwebs. Turn to 1.\n"
    desk.page.get_by_label("Search the whole book").fill("cobweb")
    expect(desk.page.locator("#outline li")).to_have_count(1)
    desk.page.get_by_label("Search the whole book").fill("")
    for file in ("attic.md", "pictures/A-key-old-.png"):
        desk.page.get_by_label(f"Rename or remove {file}").click()
        desk.page.get_by_text("Remove the file").click()
    assert "![A brass key](pictures/A-key-old-.png)" in desk.text


def test_every_part_is_reached_by_keyboard(desk):
    desk.write(LOCKED)
    desk.page.get_by_label("Your books").focus()
    reached = []
    while "player" not in reached:
        desk.page.keyboard.press("Tab")
        part = "closest('#outline ol, #files, [role=toolbar], .cm-content, #faults, .tabs, #player, body')"
        reached.append(
            desk.page.evaluate(f"(it => it.id || it.role || it.localName)(document.activeElement.{part})")
        )
        assert len(reached) < 40
    assert list(dict.fromkeys(reached)) == [
        "body",
        "ol",
        "files",
        "toolbar",
        "textbox",
        "faults",
        "nav",
        "player",
    ]
    desk.page.focus('[data-paragraph="1"]')
    desk.page.keyboard.press("ArrowDown")
    desk.page.keyboard.press("Enter")
    desk.sees('[data-paragraph="2"][aria-current]')


@pytest.mark.parametrize(("scheme", "viewport"), [("light", LAPTOP), ("dark", TABLET), ("light", NARROWEST)])
def test_axe_finds_nothing_on_any_screen(desk, scheme, viewport):
    page = desk.page
    desk.write(LOCKED + "\n## 9\n\n@end\n")
    desk.type_in(3, "")
    page.set_viewport_size(viewport)
    page.emulate_media(color_scheme=scheme)
    found = {"text": desk.audit()}
    for opener in (
        '[data-form="choice"]',
        '[data-form="hero"]',
        '[aria-label="Help"]',
        '[aria-label="Find and replace"]',
    ):
        page.click(opener)
        desk.sees("dialog, .cm-search")
        found[opener] = desk.audit()
        page.keyboard.press("Escape")
    for view in ("play", "weigh", "publish"):
        page.click(f'[data-view="{view}"]')
        found[view] = desk.audit()
    assert {screen: faults for screen, faults in found.items() if faults} == {}

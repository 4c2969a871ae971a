"""Two new authors, from the first visit to a published book, in Chromium and in Firefox."""

import io
import subprocess
from contextlib import contextmanager
from pathlib import Path

import docx
import pytest

from tests.support import webdriver
from tests.support.author import Author, hosting
from tests.support.browser import OFFLINE_SCHEMES, chromium_on_path
from tests.support.syntax import DESKTOP, Reader

SOLO = Path(__file__).with_name("fixtures").joinpath("mill.md").read_text("utf-8")
PROVED = "#verdict[data-proof=complete][data-mood=done]"
STUCK = "() => document.querySelector('[data-paragraph=\"1\"]') && document.body.textContent"


class Chromium:
    def __init__(self, browser, profile):
        self.launch, self.profile = browser.browser_type.launch_persistent_context, profile

    @contextmanager
    def start(self, address):
        with self.launch(self.profile, executable_path=chromium_on_path(), viewport=DESKTOP) as context:
            context.set_default_timeout(webdriver.PATIENCE * 1000)
            faults = []
            allowed = (address, *OFFLINE_SCHEMES)
            context.on("request", lambda it: it.url.startswith(allowed) or faults.append(it.url))
            context.on("weberror", lambda report: faults.append(report.error))
            self.page = context.pages[0]
            self.page.goto(address)
            yield Author(self.page)
        assert faults == []

    def in_player(self, function):
        frame = self.page.wait_for_selector("#player").content_frame()
        return frame.wait_for_function(function).json_value()

    def download(self, action):
        with self.page.expect_download() as download:
            Author(self.page).press(action)
        download.value.save_as(file := self.profile / download.value.suggested_filename)
        return file


class Firefox:
    def __init__(self, browser, profile):
        self.profile = profile
        (profile / "downloads").mkdir()

    @contextmanager
    def start(self, address):
        with webdriver.firefox_page(self.profile) as self.page:
            self.page.set_viewport_size(DESKTOP)
            self.page.goto(address)
            yield Author(self.page)

    def in_player(self, function):
        self.page.send("SwitchToFrame", element=self.page.wait_for_selector("#player")[webdriver.ELEMENT])
        found = self.page.wait_for_function(function)
        self.page.send("SwitchToFrame", id=None)
        return found

    def download(self, action):
        Author(self.page).press(action)

        def arrived():
            files = list(self.profile.glob("downloads/*"))
            return len(files) == 1 and files[0].suffix != ".part" and files[0].stat().st_size and files[0]

        return webdriver.eventually(arrived, "the download")


@pytest.fixture(params=[Chromium, Firefox])
def computer(request, browser, tmp_path):
    return request.param(browser, tmp_path)


def test_a_solo_is_written_and_mended_then_published_offline(computer, studio_folder):
    with hosting(studio_folder) as address, computer.start(address) as author:
        author.press("new").replace(SOLO).page.wait_for_selector("#player")
        author.page.click("[data-fault=soft-lock] [data-action=replay]")
        assert "lantern" in computer.in_player(STUCK).lower()
        author.replace(SOLO.replace("@give lantern", "@give lantern, key")).page.wait_for_selector(PROVED)
        author.saved().leave().page.wait_for_selector("#offline:not([hidden])")

    with computer.start(address) as author:
        author.page.click(".books a")
        reader = Reader(author.page, computer.download("download-page").as_uri())
        reader.choose("new", "hero:tam", "2", "4", "1", "3", "5", "7")
        while reader.paragraph == "7":
            reader.choose(reader.options[0])
        assert reader.choose("9").ending == "victory"


def test_a_word_manuscript_becomes_a_pdf(computer, studio_url):
    manuscript = docx.Document()
    manuscript.add_heading("The Kiln", 0)
    for line in (
        *("1", "It is very hot. If you open the kiln, turn to 2. If you go home, turn to 3."),
        *("2", "An ember leaps at you. Lose 2 STAMINA points. Turn to 3."),
        *("3", "The pots are fired. Your adventure ends here."),
    ):
        manuscript.add_paragraph(line)
    manuscript.sections[0].footer.paragraphs[0].text = "Second draft"
    manuscript.save(file := io.BytesIO())
    with computer.start(studio_url) as author:
        author.drop("The Kiln.docx", file.getvalue()).confirm()
        assert "Second draft" in author.page.text_content(".import-notes")
        author.press("close-notes").page.click("[data-view=publish]")
        pdf = computer.download("download-pdf")
    text = subprocess.run(["pdftotext", pdf, "-"], capture_output=True, text=True, check=True).stdout
    assert "The Kiln" in text and "An ember leaps at you." in text

"""The studio in a browser, as an author handles it."""

import io
import threading
import zipfile
from contextlib import contextmanager
from pathlib import Path

from studio.serving import server_for
from tests.support.browser import strict_page

TEXT = ".cm-content"
SAVED = "#keeping[data-state=saved]"
NO_PYTHON = "window.Worker = class extends EventTarget { postMessage() {} terminate() {} }"
"""A worker that never answers, as while Python loads."""
DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""

PASTE = """(words) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", words);
  const event = new Event("paste", { bubbles: true, cancelable: true });
  document.activeElement.dispatchEvent(Object.assign(event, { clipboardData }));
}"""


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


@contextmanager
def hosting(folder, port=0):
    """The address of a studio that stands in a folder of its host."""
    with server_for(folder.parent, port) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        finally:
            server.shutdown()


@contextmanager
def visiting(browser, address, python=False, **options):
    with strict_page(browser, allowed=[address], **options) as page:
        page.context.set_default_timeout(80_000 if python else 30_000)
        if not python:
            page.context.add_init_script(NO_PYTHON)
        page.goto(address)
        yield Author(page)


class Author:
    def __init__(self, page):
        self.page = page

    def press(self, *actions):
        for action in actions:
            self.page.click(f"[data-action={action}]")
        return self

    def confirm(self):
        self.page.click("dialog .primary")

    def drop(self, name, content):
        self.page.wait_for_selector("#screen main")
        self.page.evaluate(DROP, [name, list(content.encode() if isinstance(content, str) else content)])
        return self

    def append(self, words):
        return self._paste("Control+End", words)

    def replace(self, words):
        return self._paste("Control+a", words)

    def _paste(self, chord, words):
        self.page.focus(TEXT)
        self.page.keyboard.press(chord)
        self.page.evaluate(PASTE, words)
        return self

    def saved(self):
        self.page.wait_for_selector(SAVED)
        return self

    def sees(self, words, within=TEXT):
        self.page.locator(within, has_text=words).first.wait_for()
        return self

    def leave(self):
        self.page.click("button[aria-label='Your books']")
        self.page.wait_for_selector(".library")
        return self

    def second_tab(self):
        other = self.page.context.new_page()
        other.goto(self.page.url)
        other.wait_for_selector(TEXT)
        return Author(other)

    def copy(self):
        """The files in a downloaded copy."""
        self.page.click("#keeping")
        with self.page.expect_download() as download:
            self.page.click("dialog [data-action=download-copy]")
        with zipfile.ZipFile(Path(download.value.path())) as archive:
            return {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}

    def history(self):
        """Each version's label and text, the latest first."""
        self.press("history").page.wait_for_selector("dialog")
        versions = []
        for rank, label in enumerate(self.page.locator("dialog option").all_text_contents()):
            self.page.select_option("dialog select", index=rank)
            versions.append((label, self.page.text_content(".version").strip()))
        self.page.keyboard.press("Escape")
        return versions

    def restore(self, rank):
        self.press("history").page.select_option("dialog select", index=rank)
        self.confirm()
        return self

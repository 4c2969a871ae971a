"""What the studio fetches before its first proof, and how soon it answers, beside a cold `turnto check`."""

import gzip
import shutil
import statistics
import sys
import tempfile
import threading
from functools import partial
from http import HTTPStatus
from http.server import ThreadingHTTPServer
from itertools import takewhile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.processes import TURNTO, cost_of
from benchmarks.synthetic import as_markdown, invent
from studio.building import build
from studio.serving import Handler

PARAGRAPHS = 400
ITEMS = 40
EDITS = 7
MOST_MEGABYTES = 12
TARGETS = {"its fault": 0.5, "the verdict": 3.0}
SLOWEST_KEY_MS = 100
ONLY_WHEN_USED = ("typst", "numpy", "graphviz")
PROVED = "#verdict[data-proof=complete]"
STOPWATCH = """(selector) => {
  window.wait = new Promise((done) => addEventListener("beforeinput", ({ timeStamp }) => {
    const look = () =>
      (document.querySelector(selector) ? done(performance.now() - timeStamp) : setTimeout(look, 5));
    setTimeout(look, 20);
  }, { once: true }));
}"""
KEYS = """() => {
  window.keys = [];
  addEventListener("keydown", ({ timeStamp }) =>
    requestAnimationFrame(() => setTimeout(() => keys.push(performance.now() - timeStamp))), true);
}"""


class Host(Handler):
    """Notes what it sends, and holds Python back until it is told."""

    sent: list[Path]
    python_may_load = threading.Event()

    def do_GET(self) -> None:
        if "pyodide" in self.path:
            self.python_may_load.wait()
        super().do_GET()

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        file = Path(self.translate_path(self.path))
        if code == HTTPStatus.OK:
            self.sent.append(file / "index.html" if file.is_dir() else file)


def slowest_key(page: Page) -> float:
    """From a key to the frame that shows it, in milliseconds."""
    page.evaluate("keys.length = 0")
    page.keyboard.type(" and the stair goes on down", delay=150)
    return float(max(page.evaluate("keys")))


def first_visit(page: Page) -> list[str]:
    """Gives the targets that were missed."""
    page.click("[data-action=new]")
    page.wait_for_selector(".cm-content:focus")
    page.keyboard.press("Control+End")
    page.keyboard.type("Typed early.")
    page.wait_for_selector(".cm-content:has-text('Typed early.')")
    print("the author can type while Python is held back")
    page.keyboard.press("Control+z")
    Host.python_may_load.set()
    page.wait_for_selector(PROVED)
    # The service worker sets to work after the first proof.
    fetched = list(takewhile(lambda file: file.name != "service-worker.js", Host.sent))
    megabytes = sum(len(gzip.compress(file.read_bytes(), 6)) for file in fetched) / 1e6
    print(f"fetched before the first proof: {megabytes:.1f} MB gzipped, in {len(fetched)} files")
    page.wait_for_function("navigator.serviceWorker.controller")
    early = [f"{file.name} came early" for file in fetched if file.name.startswith(ONLY_WHEN_USED)]
    return early + [f"at most {MOST_MEGABYTES} MB"] * (megabytes > MOST_MEGABYTES)


def wait_after(page: Page, words: str, until: str) -> float:
    """In seconds, from typing the words until the page holds what the selector names."""
    page.evaluate(STOPWATCH, until)
    page.keyboard.insert_text(words)
    return float(page.evaluate("wait")) / 1000


def long_book(page: Page, file: Path) -> list[str]:
    page.go_back()
    with page.expect_file_chooser() as chooser:
        page.click("[data-action=open-file]")
    chooser.value.set_files(file)
    page.wait_for_selector("[data-fault=soft-lock]")
    page.locator(".cm-line", has_text="stair").first.click()
    page.keyboard.press("End")
    shares: dict[str, list[float]] = {name: [] for name in TARGETS}
    colds = []
    for _ in range(EDITS):
        page.wait_for_timeout(3000)
        colds.append(cost_of(*TURNTO, "check", file, may_fail=True).clock)
        shares["the verdict"].append(wait_after(page, " more", PROVED) / colds[-1])
        page.wait_for_timeout(3000)
        shares["its fault"].append(wait_after(page, " Turn to 9999.", "[data-fault=broken-link]") / colds[-1])
        page.keyboard.press("Control+z")
        page.wait_for_selector(PROVED)
    print(f"a cold check of {PARAGRAPHS} paragraphs: {1000 * statistics.median(colds):.0f} ms")
    missed = []
    for name, target in TARGETS.items():
        share = statistics.median(shares[name])
        print(f"from an edit to {name}: {share:.2f} of that")
        missed += [f"{name} within {target}"] * (share > target)
    page.evaluate(KEYS)
    print(f"the slowest key while Python works: {(key := slowest_key(page)):.0f} ms")
    return missed + [f"a key within {SLOWEST_KEY_MS} ms"] * (key > SLOWEST_KEY_MS)


def measure(site: Path, folder: Path) -> list[str]:
    file = folder / "book.md"
    file.write_text(as_markdown(invent(PARAGRAPHS, ITEMS, plant=True)), encoding="utf-8")
    Host.sent = []
    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=site))
    threading.Thread(target=host.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        launch = playwright.chromium.launch_persistent_context
        with launch(folder / "profile", executable_path=shutil.which("chromium")) as context:
            context.set_default_timeout(120_000)
            page = context.pages[0]
            page.goto(f"http://127.0.0.1:{host.server_port}/")
            return first_visit(page) + long_book(page, file)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        build(site := Path(folder, "studio"))
        if missed := measure(site, Path(folder)):
            sys.exit(f"Missed: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()

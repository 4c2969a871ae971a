"""The service worker, on a copy of the site whose Python is only a small file."""

import shutil
import time

import pytest

from studio.building import write_service_worker
from studio.serving import Handler
from tests.support.author import hosting, visiting
from tests.support.webdriver import firefox_page

REGISTER = "async () => void (await navigator.serviceWorker.register('service-worker.js'))"
FETCH = "async (path) => (await fetch(path)).text()"
BUILD = "document.querySelector('meta[name=build]').content"


def deploy(source, site, build):
    """Each build has a script and a package of its own, and the host keeps no other."""
    shutil.rmtree(site, ignore_errors=True)
    shutil.copytree(source, site, ignore=shutil.ignore_patterns("packages", "pyodide-*"))
    (site / f"package-{build}.txt").write_text(build)
    script, page = next(site.glob("main-*.js")), site / "index.html"
    script.rename(site / f"main-{build}.js")
    text = page.read_text().replace(script.name, f"main-{build}.js")
    page.write_text(text.replace("<title>", f'<meta name="build" content="{build}"><title>'))
    write_service_worker(site)


def update(page):
    """Gives the state in which the new service worker ends."""
    return page.evaluate("""async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (!["activated", "redundant"].includes(installing.state)) {
        await new Promise((on) => (installing.onstatechange = on));
      }
      return installing.state;
    }""")


@pytest.fixture
def site(studio_folder, tmp_path):
    deploy(studio_folder, tmp_path / "studio", "one")
    return tmp_path / "studio"


@pytest.fixture
def author(browser, site):
    with hosting(site) as address, visiting(browser, address) as author:
        author.page.evaluate(REGISTER)
        author.page.wait_for_selector("#offline")
        yield author.drop("book.md", "## 1").saved()


def test_an_update_loses_nothing_and_never_mixes_two_builds(author, studio_folder, site):
    page, other = author.page, author.second_tab()
    deploy(studio_folder, site, "two")
    assert update(page) == "activated"
    shutil.rmtree(site)
    author.append(" Last words.").press("update").page.wait_for_function(f"{BUILD} === 'two'")
    author.sees("Last words.")
    assert page.evaluate(FETCH, "package-two.txt") == "two"
    assert (other.page.evaluate(BUILD), other.page.evaluate(FETCH, "package-one.txt")) == ("one", "one")
    other.page.close()
    page.reload()
    author.leave().page.wait_for_selector("#offline")
    assert len(page.evaluate("caches.keys()")) == 1


def test_a_build_that_arrives_in_part_is_not_used(author, studio_folder, site):
    deploy(studio_folder, site, "two")
    (site / "package-two.txt").write_text("cut sh")
    assert update(author.page) == "redundant"
    author.page.reload()
    assert author.sees("## 1").page.evaluate(BUILD) == "one"


def test_a_slow_download_is_finished_in_firefox(site, monkeypatch):
    """Firefox gives a service worker a minute, which is cut here to eight seconds."""
    send = Handler.do_GET

    def send_slowly(handler):
        time.sleep(12 if handler.path.endswith("package-one.txt") else 0)
        send(handler)

    monkeypatch.setattr(Handler, "do_GET", send_slowly)
    impatient = {"dom.serviceWorkers.idle_timeout": 4000, "dom.serviceWorkers.idle_extended_timeout": 4000}
    with firefox_page(preferences=impatient) as page:
        with hosting(site) as address:
            page.goto(address)
            page.evaluate(REGISTER)
            page.wait_for_selector("#offline:not([hidden])")
        assert page.evaluate(FETCH, "package-one.txt") == "one"

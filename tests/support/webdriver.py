"""Firefox and WebKit for the tests, as Debian ships them. Playwright drives only its own builds of these.

Both obey WebDriver's commands: Firefox over its Marionette socket, which needs no geckodriver, and WebKit
over HTTP. `Page` has the few methods of Playwright's page that `Reader` uses, under the same names.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from base64 import b64decode
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
KEYS = {"Enter": "\ue007", "Escape": "\ue00c", "Tab": "\ue004", "Control": "\ue009", "End": "\ue010"}
PATIENCE = 120
"""In seconds."""
ROUTES = {
    "Navigate": "url",
    "Refresh": "refresh",
    "ExecuteScript": "execute/sync",
    "ElementClick": "element/{id}/click",
    "ElementSendKeys": "element/{id}/value",
    "PerformActions": "actions",
    "SetWindowRect": "window/rect",
    "SwitchToFrame": "frame",
    "TakeScreenshot": "screenshot",
}


class DriverError(Exception):
    pass


class Page:
    def __init__(self, send):
        self.send = send
        """Takes the name of a WebDriver command, and its parameters."""
        self.keyboard = self

    def goto(self, address):
        self.send("Navigate", url="about:blank")
        self.send("Navigate", url=address)
        self._wait_until_loaded()

    def reload(self):
        self.send("Refresh")
        self._wait_until_loaded()

    def _wait_until_loaded(self):
        """WebKit's driver may answer sooner."""
        self.wait_for_function("() => document.readyState === 'complete'")

    def evaluate(self, function, argument=None):
        """The function may be `async`."""
        return self.send("ExecuteScript", script=f"return ({function})(arguments[0])", args=[argument])

    def wait_for_function(self, function, argument=None):
        return eventually(lambda: self.evaluate(function, argument), f"{function} of {argument}")

    def wait_for_selector(self, selector):
        return self.wait_for_function("(selector) => document.querySelector(selector)", selector)

    def eval_on_selector(self, selector, function):
        return self.evaluate(function, self.wait_for_selector(selector))

    def eval_on_selector_all(self, selector, function):
        return self.evaluate(
            f"(selector) => ({function})([...document.querySelectorAll(selector)])", selector
        )

    def get_attribute(self, selector, name):
        return self.eval_on_selector(selector, f"(it) => it.getAttribute({name!r})")

    def text_content(self, selector):
        return self.eval_on_selector(selector, "(it) => it.textContent")

    def click(self, selector):
        node = self.wait_for_selector(selector)
        self.evaluate("(it) => it.scrollIntoView({ block: 'center' })", node)
        self.send("ElementClick", id=node[ELEMENT])

    def fill(self, selector, text):
        self.eval_on_selector(selector, "(it) => it.value = ''")
        self.send("ElementSendKeys", id=self.wait_for_selector(selector)[ELEMENT], text=text)

    def focus(self, selector):
        self.eval_on_selector(selector, "(it) => it.focus()")

    def press(self, chord):
        keys = [KEYS.get(key, key) for key in chord.split("+")]
        strokes = [{"type": stroke, "value": key} for stroke in ("keyDown", "keyUp") for key in keys]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": strokes}])

    def set_viewport_size(self, size):
        """Firefox's window is never narrower than 500 px."""
        across, down = self.evaluate("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.send("SetWindowRect", width=size["width"] + across, height=size["height"] + down)

    def screenshot(self, path):
        Path(path).write_bytes(b64decode(self.send("TakeScreenshot", full=False)))


@contextmanager
def firefox_page(kept_profile=None, preferences=()):
    """Downloads go to the profile's `downloads`. A kept profile is closed as its user would close it."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as spare:
        profile = kept_profile or spare
        settings = {
            "marionette.port": 0,
            "browser.download.folderList": 2,
            "browser.download.dir": str(Path(profile, "downloads")),
            "browser.download.alwaysOpenPanel": False,
            "pdfjs.disabled": True,
            **dict(preferences),
        }
        lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in settings.items()]
        Path(profile, "user.js").write_text("\n".join(lines))
        announced = Path(profile, "MarionetteActivePort")
        announced.unlink(missing_ok=True)
        program = shutil.which("firefox-esr") or "firefox"
        with _running(program, "--headless", "--marionette", "--no-remote", "--profile", profile) as firefox:
            port = eventually(lambda: announced.exists() and announced.read_text(), "Firefox")
            with socket.create_connection(("127.0.0.1", int(port))) as link, link.makefile("rb") as replies:

                def receive():
                    length = b"".join(iter(lambda: replies.read(1) or b":", b":"))
                    return json.loads(replies.read(int(length)))

                def send(command, family="WebDriver", **parameters):
                    request = json.dumps([0, 0, f"{family}:{command}", parameters])
                    link.sendall(f"{len(request)}:{request}".encode())
                    _, _, error, result = receive()
                    if error:
                        raise DriverError(error["message"])
                    return (result or {}).get("value")

                receive()
                send("NewSession")
                yield Page(send)
                if kept_profile:
                    send("Quit", family="Marionette")
                    firefox.wait(PATIENCE)


@contextmanager
def webkit_page():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def call(method, path, parameters=None):
        link = HTTPConnection("127.0.0.1", port)
        link.request(method, path, json.dumps(parameters) if method == "POST" else None)
        with link.getresponse() as response:
            value = json.load(response)["value"]
        link.close()
        if response.status != 200:
            raise DriverError(value)
        return value

    def is_listening():
        with socket.socket() as attempt:
            return attempt.connect_ex(("127.0.0.1", port)) == 0

    def send(command, **parameters):
        method = "GET" if command == "TakeScreenshot" else "POST"
        return call(method, f"/session/{session}/{ROUTES[command].format(**parameters)}", parameters)

    with _running("xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"):
        eventually(is_listening, "WebKit")
        session = call("POST", "/session", {"capabilities": {}})["sessionId"]
        yield Page(send)


@contextmanager
def _running(*command):
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdout=quiet, stderr=quiet, start_new_session=True) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def eventually(look, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        if time.monotonic() > deadline:
            raise DriverError(f"Waited in vain for {what}.")
        time.sleep(0.05)
    return found


@pytest.fixture(scope="module", params=[firefox_page, webkit_page], ids=["firefox", "webkit"])
def other_page(request):
    """One page for the module's tests, in each engine. Its storage lasts from one test to the next."""
    with request.param() as page:
        yield page

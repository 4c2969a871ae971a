"""Progress in a terminal, and Ctrl-C."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from turnto.messages import message
from turnto.progress import display, stage

TURNTO = "from turnto.cli import main; main()"
ENDLESS_LAYOUT = "from turnto.publish.map import drawing; drawing.PYGRAPHVIZ = 'while True: pass'; "
ENDLESS_TYPESETTING = """
import hashlib, typst
typst.compile = lambda *_, **__: hashlib.pbkdf2_hmac("sha1", b"", b"", 2**31 - 1)
"""


def test_only_the_outer_stage_is_shown():
    shown = []

    @contextmanager
    def note(doing, total):
        yield lambda done: shown.append((str(doing), done, total))

    before = display.set(note)
    with stage(message("playtest.playing"), 4) as advance, stage(message("progress.reading"), 9) as inner:
        inner(1)
        advance(2)
    display.reset(before)
    assert shown == [("Playing", 2, 4)]


@pytest.mark.skipif(os.name != "posix", reason="It needs a pseudo-terminal.")
@pytest.mark.parametrize(
    ("prelude", "line", "sign"),
    [
        ("", "playtest book.md --runs 1000000000 --jobs 2 --report out.html", "Playing ░"),
        (ENDLESS_LAYOUT, "map book.md -o out.svg", "Drawing the map… "),
        (ENDLESS_TYPESETTING, "print book.md -o out.pdf", "Laying out the pages… "),
    ],
    ids=["playtest", "map", "print"],
)
def test_endless_work_shows_progress_and_ctrl_c_leaves_nothing(tmp_path, prelude, line, sign):
    (tmp_path / "book.md").write_text("## 1\n@end victory\n")
    screen, terminal = os.openpty()
    command = subprocess.Popen(
        [sys.executable, "-c", prelude + TURNTO, *line.split(), "--language=en"],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stderr=terminal,
        start_new_session=True,
    )
    os.close(terminal)
    try:
        seen = b""
        while seen.count(sign.encode()) < 8:
            seen += os.read(screen, 4096)
        os.killpg(command.pid, signal.SIGINT)
        assert command.wait(20) == 1
        with suppress(OSError):
            while more := os.read(screen, 4096):
                seen += more
        with pytest.raises(ProcessLookupError):
            os.killpg(command.pid, 0)
    finally:
        os.close(screen)
        with suppress(ProcessLookupError):
            os.killpg(command.pid, signal.SIGKILL)
    assert seen.split()[-1] == b"Aborted!"
    assert b"Traceback" not in seen
    assert [path.name for path in tmp_path.iterdir()] == ["book.md"]

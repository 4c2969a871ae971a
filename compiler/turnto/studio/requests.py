"""The studio's requests. `writing.rename` is the function `rename` of the module `writing`, beside this one.

Parameters and results are plain data. A module is imported at its first request.
"""

import gc
import io
import os
import shutil
from contextlib import AbstractContextManager, nullcontext, redirect_stderr, redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import Any

from turnto.messages import Message, language
from turnto.progress import Advance, display
from turnto.studio.packages import NotFetched

BOOK = Path("/book")
OUTPUT = Path("/output")
OBJECTS_BETWEEN_COLLECTIONS = 100_000
"""Each edit makes tens of thousands that live on, among which it is wasted time to look for garbage."""


class RefusalError(Exception):
    """Says why, to the author."""


def answer(method: str, parameters: dict[str, Any]) -> dict[str, object]:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    module, _, name = method.rpartition(".")
    shown = display.set(_progress_bar)
    try:
        return {"result": getattr(import_module(f"turnto.studio.{module or 'requests'}"), name)(**parameters)}
    except NotFetched as missing:
        return {"needs": str(missing)}
    except RefusalError as refusal:
        return {"refusal": str(refusal)}
    finally:
        display.reset(shown)


def _progress_bar(doing: Message, total: float) -> AbstractContextManager[Advance]:
    return nullcontext(lambda done: import_module("studio_page").progress(done, total))


def command(words: list[str]) -> dict[str, Any]:
    """Runs a `turnto` command, so that what the studio publishes is the same as the command's."""
    from turnto.cli import main

    os.environ["LANGUAGE"] = language()
    shutil.rmtree(OUTPUT, ignore_errors=True)
    printed, said, status = io.StringIO(), io.StringIO(), None
    try:
        with redirect_stdout(printed), redirect_stderr(said):
            main(words)
    except SystemExit as leaving:
        status = leaving.code
    written = (file for file in OUTPUT.rglob("*") if file.is_file())
    files = {file.relative_to(OUTPUT).as_posix(): file.read_bytes() for file in written}
    return {
        "printed": printed.getvalue(),
        "said": said.getvalue() + printed.getvalue(),
        "files": files,
        "status": status or 0,
    }

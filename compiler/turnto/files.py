"""Writing files all at once or not at all."""

import errno
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from turnto.messages import message


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step, so that Ctrl-C or a full disk leaves the earlier file as it was."""
    with _draft(path, content) as draft:
        draft.replace(path)


def rewrite_together(texts: Mapping[Path, str]) -> None:
    """Files that exist keep their permissions. If one cannot be replaced, the others are put back."""
    with ExitStack() as drafts, ExitStack() as undoing:
        for path, text in texts.items():
            if not os.access(path, os.W_OK):
                raise OSError(errno.EACCES, os.strerror(errno.EACCES), str(path))
            earlier = drafts.enter_context(_draft(path, path.read_bytes(), "old"))
            later = drafts.enter_context(_draft(path, text))
            for draft in (earlier, later):
                draft.chmod(path.stat().st_mode)
            undoing.callback(earlier.replace, path)
            later.replace(path)
        undoing.pop_all()


@contextmanager
def _draft(path: Path, content: str | bytes, ending: str = "tmp") -> Iterator[Path]:
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, str(message("cli.special-file")), str(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.{ending}")
    try:
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
        yield draft
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)

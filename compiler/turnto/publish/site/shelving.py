"""Whether a folder is one book, or a shelf of several."""

import errno
from pathlib import Path

from turnto.messages import message
from turnto.theme_folders import inside


def shelved_in(folder: Path) -> list[Path]:
    """The books in a folder's subfolders; none if the folder is one book."""
    if not folder.is_dir() or (folder / "book.md").is_file():
        return []
    subfolders = [path for path in sorted(folder.iterdir()) if not path.name.startswith(".")]
    books = [path for path in subfolders if path.name != "build" and path.is_dir() and _has_text(path)]
    # Without a `book.md` they are the parts of one book. Markdown beside two of them is only notes.
    if sum((path / "book.md").is_file() for path in books) < (2 if _has_text(folder) else 1):
        return []
    for path in books:
        if inside(folder, path.name) is None:
            raise OSError(errno.EXDEV, str(message("cli.outside-shelf")), str(path))
    return books


def _has_text(folder: Path) -> bool:
    names = [path.name.lower() for path in folder.iterdir()]
    return any(name.endswith(".md") and name != "readme.md" and not name.startswith(".") for name in names)

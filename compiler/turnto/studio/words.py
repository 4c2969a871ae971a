"""What the studio's page must know by itself, since it speaks and takes typing before Python has loaded."""

from turnto.cli.print import PAPERS
from turnto.core import limits
from turnto.messages import templates


def page_words() -> dict[str, dict[str, str]]:
    return {
        "studio": templates("studio"),
        "library": templates("library"),
        "preview": templates("preview"),
        "map": templates("map"),
    }


def page_facts() -> dict[str, list[str]]:
    return {"pictureSuffixes": list(limits.IMAGE_SUFFIXES), "papers": list(PAPERS)}

"""A hero's ranks. There is one more for each discipline, so only a hero from earlier books rises."""

import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from turnto.analysis.stock_phrases.sentences import fold
from turnto.importers.aon.markup import words_of
from turnto.importers.draft import Names, item_from

_TITLE = re.compile(r"[A-Z][A-Za-z -]{1,40}")
_IS_FIRST = re.compile(r"\b[Yy]ou begin\b")


@dataclass(frozen=True)
class Ranks:
    titles: dict[str, str] = field(default_factory=dict)
    """By id, from that of a new hero upwards. Each is a trait, which a hero keeps on rising further."""

    def conditions(self) -> dict[str, str]:
        """An exit may call a "Kai Bard or Singer" a "Bard", or a "Kai Singer"."""
        names = [(name, id) for id, title in self.titles.items() for name in fold(title).split(" or ")]
        others = [(kai + name.removeprefix("kai "), id) for name, id in names for kai in ("", "kai ")]
        return {name: f"knows({id})" for name, id in [*others, *names]}

    def gained(self, count: str, fewest: int) -> list[str]:
        """The directives that give the ranks of a hero with `count` disciplines."""
        first, *higher = self.titles
        rises = (
            (f"@if {count} >= {least}", f"@give {id}", "@endif")
            for least, id in enumerate(higher, fewest + 1)
        )
        return [f"@give {first}", *(line for lines in rises for line in lines)]


def ranks_in(levels: Element | None, most: int, ids: Names) -> Ranks:
    """The list of levels must say at which one a new hero begins."""
    lines = [words_of(it) for it in ([] if levels is None else levels.iterfind("data/ol/li"))]
    first = next((index for index, line in enumerate(lines) if _IS_FIRST.search(line)), len(lines))
    titles = [found[0].strip() for line in lines[first : first + most] if (found := _TITLE.match(line))]
    is_read = len(titles) == len(lines[first : first + most])
    return Ranks({ids.claim(item_from(title)): title for title in titles if is_read})

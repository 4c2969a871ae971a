"""A hero's ranks. There is one more for each discipline, so only a hero from earlier books rises."""

import re
from dataclasses import dataclass, field

from turnto.analysis.stock_phrases.sentences import fold

_FORMS = ("{}", "kai {}", "{} kai")


@dataclass(frozen=True)
class Ranks:
    titles: dict[str, str] = field(default_factory=dict)
    """By id, from that of a new hero upwards. Each is a trait, which a hero keeps on rising further."""

    def conditions(self) -> dict[str, str]:
        """An exit may call a "Kai Bard or Singer" a "Bard", or a "Kai Singer"."""
        names = [(name, id) for id, title in self.titles.items() for name in re.split(" o[ru] ", fold(title))]
        others = [(form.format(name.removeprefix("kai ")), id) for name, id in names for form in _FORMS]
        return {name: f"knows({id})" for name, id in [*others, *names]}

    def gained(self, count: str, fewest: int) -> list[str]:
        """The directives that give the ranks of a hero with `count` disciplines."""
        first, *higher = self.titles
        rises = (
            (f"@if {count} >= {least}", f"@give {id}", "@endif")
            for least, id in enumerate(higher, fewest + 1)
        )
        return [f"@give {first}", *(line for lines in rises for line in lines)]

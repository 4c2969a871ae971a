"""What lies before and after a paragraph, by its links alone."""

from collections import defaultdict
from collections.abc import Mapping
from functools import reduce
from operator import or_

from turnto.analysis.stock_phrases.sentences import Sentence
from turnto.graphs import components


class Routes:
    """A mark is a number whose bits stand for things, so that one pass follows them all."""

    def __init__(self, paragraphs: Mapping[str, list[Sentence]]) -> None:
        self.exits = {id: [exit for it in each for exit in it.exits] for id, each in paragraphs.items()}
        self.entries: dict[str, list[str]] = defaultdict(list)
        for id, exits in self.exits.items():
            for exit in exits:
                self.entries[exit].append(id)

    def behind(self, marks: Mapping[str, int]) -> dict[str, int]:
        """For each paragraph that links lead to from a marked one, all the marks on the way."""
        return _spread(marks, self.exits)

    def ahead(self, marks: Mapping[str, int]) -> dict[str, int]:
        """For each paragraph that leads to a marked one, all the marks that it leads to."""
        return _spread(marks, self.entries)


def _spread(marks: Mapping[str, int], links: Mapping[str, list[str]]) -> dict[str, int]:
    passed = dict(marks)
    for loop in reversed(components(marks, lambda id: links.get(id, ()))):
        bits = reduce(or_, (passed.get(id, 0) for id in loop))
        targets = [target for id in loop for target in links.get(id, ())]
        for id in [*loop, *targets]:
            passed[id] = passed.get(id, 0) | bits
    return passed

"""What lies before and after a paragraph, by its links alone."""

from collections import defaultdict, deque
from collections.abc import Mapping

from turnto.analysis.stock_phrases.sentences import Sentence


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
    waiting, is_waiting = deque(marks), set(marks)
    while waiting:
        id = waiting.popleft()
        is_waiting.remove(id)
        for target in links.get(id, ()):
            bits = passed.get(target, 0) | passed[id]
            if passed.get(target) != bits:
                passed[target] = bits
                if target not in is_waiting:
                    waiting.append(target)
                    is_waiting.add(target)
    return passed

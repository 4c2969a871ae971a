"""The scores that only this book has, such as FEAR. Its losses and gains give them away."""

from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches

from turnto.analysis.stock_phrases.findings import Vocabulary
from turnto.analysis.stock_phrases.sentences import Sentence, fold, usual_spellings
from turnto.importers.draft import Setting, variable_from, variable_names
from turnto.importers.starting_scores import StartingScores

_FEWEST_CHANGES = 3
_MOST_SCORES = 4
_HIGHEST_START = 99


class OwnScores:
    def __init__(self, sentences: Iterable[Sentence], starts: StartingScores, words: Vocabulary) -> None:
        self._words, names = words, variable_names()
        written = Counter(name for it in sentences for name in self._changed_in(it))
        labels = usual_spellings(written)
        counts = Counter(map(fold, written.elements())).most_common(_MOST_SCORES)
        self._labels = {
            names.claim(variable_from(name)): labels[name]
            for name, count in counts
            if count >= _FEWEST_CHANGES
        }
        self._throws = {id: starts.throw(fold(label)) for id, label in self._labels.items()}

    def _changed_in(self, sentence: Sentence) -> list[str]:
        phrases, text = self._words.phrases, sentence.folded
        if "point" not in text or not self._words.spelling.health:
            return []
        names = (sentence.text[slice(*it.span("own_name"))] for it in phrases.each("own_amount", text))
        return [
            it for it in names if it[0].isupper() and self._is_new(fold(it)) and phrases.find("change", text)
        ]

    def _is_new(self, name: str) -> bool:
        """Not one of the system's, even as a scan has spoilt it."""
        return not (self._words.score(name) or get_close_matches(name, self._words.spelling.scores, 1, 0.8))

    def vocabulary(self) -> Vocabulary:
        return self._words.with_scores(self._labels)

    def variables(self) -> dict[str, Setting]:
        values = {id: throw if "d" in throw else 0 for id, throw in self._throws.items()}
        return {id: {"value": values[id], "label": label} for id, label in self._labels.items()}

    def opening(self) -> list[str]:
        """The reader is asked for a score that the preface rolls in a way of its own."""
        question = self._words.phrases.names["starting_score"]
        return [
            f'@ask "{question.format(name=label)}" into {id} from 0 to {_HIGHEST_START}'
            for id, label in self._labels.items()
            if not self._throws[id]
        ]

"""A language's stock phrases, read from the TOML files in its folder.

Each name lists its wordings, as small regular expressions over folded text (see `sentences`). In one,
`{name}` stands for any wording of another name, and `<name>` does too but keeps the words that matched.
A table under `[meanings]` is also a name, and says what each of its wordings means.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "fr")

_LONG = 300
_REFERENCE = re.compile(r"\{([a-z_]+)\}|<([a-z_]+)>")
_PLAIN_GROUP = re.compile(r"(\\.|\[(?:\\.|[^]\\])++\]|\((?=\?))|\(")
"""An opening bracket, or else what may hold one that opens no such group."""


class Phrases:
    def __init__(self, language: str) -> None:
        files = (Path(__file__).with_name(language) / name for name in ("items.toml", "rules.toml"))
        data = tomllib.loads("\n".join(file.read_text(encoding="utf-8") for file in files))
        self._meanings: dict[str, dict[str, list[str]]] = data.pop("meanings")
        self.names: dict[str, str] = data.pop("names")
        """What to call a foe or a meal that the text does not name."""
        self.notices: dict[str, str] = data.pop("notices")
        """What a reader is told above an offer that the screen cannot police."""
        self.alike: dict[str, str] = data.pop("alike")
        """Words that may stand for one another in an item's name."""
        self.fillers = frozenset(data.pop("fillers"))
        """Words that tell no item from another."""
        self.joints: list[str] = data.pop("joints")
        """Words that end an item's name."""
        self._wordings: dict[str, list[str]] = data | {
            name: [wording for wordings in table.values() for wording in wordings]
            for name, table in self._meanings.items()
        }
        self._spellings: dict[str, str] = {}
        self._compiled: dict[str, list[re.Pattern[str]]] = {}
        self._tables: dict[str, dict[str, re.Pattern[str]]] = {}

    def find(self, name: str, text: str) -> re.Match[str] | None:
        """The first of the name's wordings that stands anywhere in the text."""
        for pattern in self._patterns(name):
            if found := pattern.search(text):
                return found
        return None

    def opens(self, name: str, text: str) -> re.Match[str] | None:
        return next(filter(None, (pattern.match(text) for pattern in self._patterns(name))), None)

    def each(self, name: str, text: str) -> Iterator[re.Match[str]]:
        for pattern in self._patterns(name):
            yield from pattern.finditer(text)

    def without(self, name: str, text: str) -> str:
        for pattern in self._patterns(name):
            text = pattern.sub("", text)
        return text.lstrip(" ,")

    def clause(self, text: str) -> str:
        """The condition that opens a sentence, without what follows from it."""
        found = self.opens("clause", text)
        return found[0] if found else text

    def meaning(self, table: str, words: str) -> str:
        """Figures, and words that the table does not hold, mean themselves."""
        if table not in self._tables:
            self._tables[table] = {
                meaning: re.compile(self._either(wordings))
                for meaning, wordings in self._meanings[table].items()
            }
        found = (meaning for meaning, pattern in self._tables[table].items() if pattern.fullmatch(words))
        return str(int(words)) if words.isdecimal() else next(found, words)

    def _patterns(self, name: str) -> list[re.Pattern[str]]:
        if name not in self._compiled:
            # Compiling is much of an import's work, so a long name that is a whole wording is shared.
            shared = [it for it in self._wordings[name] if self._is_a_long_name(it)]
            own = [it for it in self._wordings[name] if it not in shared]
            # A pattern cannot keep two groups of one name, so wordings that keep any are compiled apart.
            groups = [[it] for it in own] if re.search("<[a-z]", "".join(own)) else [own] * bool(own)
            self._compiled[name] = [
                *(re.compile(rf"(?<!\w){self._either(it)}(?!(?<=\w)\w)") for it in groups),
                *(pattern for it in shared for pattern in self._patterns(it[1:-1])),
            ]
        return self._compiled[name]

    def _is_a_long_name(self, wording: str) -> bool:
        reference = _REFERENCE.fullmatch(wording)
        return bool(reference and reference[1] and len(self._spelt_out(reference[1])) > _LONG)

    def _either(self, wordings: list[str], is_inner: bool = False) -> str:
        def pattern(reference: re.Match[str]) -> str:
            inner = self._spelt_out(reference[1] or reference[2])
            return f"(?P<{reference[2]}>{inner})" if reference[2] and not is_inner else inner

        # Groups that keep nothing are quicker both to compile and to match.
        either = _PLAIN_GROUP.sub(lambda it: it[1] or "(?:", "|".join(wordings))
        return f"(?:{_REFERENCE.sub(pattern, either)})"

    def _spelt_out(self, name: str) -> str:
        if name not in self._spellings:
            self._spellings[name] = self._either(self._wordings[name], is_inner=True)
        return self._spellings[name]


@cache
def phrases_for(language: str) -> Phrases | None:
    tag = (language or "en").lower().partition("-")[0]
    return Phrases(tag) if tag in LANGUAGES else None

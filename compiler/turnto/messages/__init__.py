"""What turnto says to authors: a key and facts, worded from the catalogue of a language.

The key `proof.trap` is `trap` in `en/proof.toml` and `fr/proof.toml`. A template is a Python format string:

    {name}                      a fact, which may be another message
    {count:,}  {share:.1%}      a number, written as the language writes it
    {count:exit|exits}          the form that agrees with a number, or with the length of a list
    {names:and}  {names:or}     a list, as in "1, 2 and 3"; with neither, commas; `{names:;}` has semicolons

In French, the plain spaces typed before `: ; ! ? »` and after `«` become no-break spaces, except in `code`.
A package of rules brings catalogues of its own: see `messages_in`.
What readers are told is in the book's language, and is a `core.events.Phrase`.
"""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

LANGUAGES = ("en", "fr")
FOLDER = Path(__file__).parent
LISTED = 6

_language = "en"


@dataclass(frozen=True)
class Message:
    key: str
    facts: Mapping[str, object] = field(default_factory=dict, hash=False)
    folder: Path = field(default=FOLDER, repr=False)

    @property
    def exists(self) -> bool:
        area, _, name = self.key.partition(".")
        return name in catalogue("en", area, self.folder)

    @property
    def fix(self) -> "Message | None":
        """The catalogue's `KEY-fix`, with the same facts."""
        fix = Message(f"{self.key}-fix", self.facts, self.folder)
        return fix if fix.exists else None

    def __str__(self) -> str:
        return _Wording().vformat(_template(self.key, self.folder), (), self.facts)


def message(key: str, /, **facts: object) -> Message:
    return Message(key, facts)


def write(text: object) -> Message:
    """The commonest fix, which shows what to write instead."""
    return message("common.write", text=text)


def messages_in(folder: Path) -> Callable[..., Message]:
    """A `message` for the catalogues of another package: `en/AREA.toml`, and any other language it has."""
    return lambda key, /, **facts: Message(key, facts, folder)


def shortlist(words: Iterable[str | Message]) -> list[str | Message]:
    """The words without repeats, and cut short if many, as in "1, 2 and 9 more"."""
    distinct = list({str(word): word for word in words}.values())
    if len(distinct) > LISTED + 1:
        distinct[LISTED:] = [message("common.more", count=len(distinct) - LISTED)]
    return distinct


def translated(term: str) -> str:
    """For what comes in English: a name such as `victory`, or an error from click or the system."""
    return catalogue(_language, "terms", FOLDER).get(term, term)


def templates(area: str) -> dict[str, str]:
    """An area's templates as they are, for a page's script to fill in."""
    return catalogue(_language, area, FOLDER)


def number(value: float, format_spec: str = ",") -> str:
    signs = {",": "common.thousands", ".": "common.decimal-point", "%": "common.percent"}
    return "".join(_template(signs[sign]) if sign in signs else sign for sign in format(value, format_spec))


def language() -> str:
    return _language


def spoken(tag: str) -> str | None:
    """The language of a tag such as `fr-CA` or `fr_FR.UTF-8`, if turnto speaks it."""
    code = re.split("[-_.@]", tag.lower())[0]
    return code if code in LANGUAGES else None


def speak(language: str) -> None:
    """Word messages in this language from now on, in every thread."""
    global _language
    if language not in LANGUAGES:
        raise ValueError(f"turnto speaks {' and '.join(LANGUAGES)}, not {language!r}")
    _language = language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Word messages in this language until the block ends. At first they are in English."""
    earlier = _language
    speak(language)
    try:
        yield
    finally:
        speak(earlier)


@cache
def catalogue(language: str, area: str, folder: Path) -> dict[str, str]:
    file = folder / language / f"{area}.toml"
    entries = tomllib.loads(file.read_text(encoding="utf-8")) if file.exists() else {}
    return {name: _spaced(text) for name, text in entries.items()} if language == "fr" else entries


def _spaced(french: str) -> str:
    return re.sub(r"(`[^`]*`)| (?=[:;!?»])|(?<=«) ", lambda found: found[1] or "\u00a0", french)


def _template(key: str, folder: Path = FOLDER) -> str:
    area, _, name = key.partition(".")
    return catalogue(_language, area, folder).get(name) or catalogue("en", area, folder)[name]


class _Wording(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            singular, plural = format_spec.split("|")
            count = len(value) if isinstance(value, Sized) else abs(value)
            return singular if count == 1 or (count == 0 and _language == "fr") else plural
        if isinstance(value, list | tuple):
            words = [str(each) for each in value]
            if format_spec == ";":
                return _template("common.semicolon").join(words)
            if format_spec and len(words) > 1:
                return str(Message(f"common.{format_spec}", {"others": words[:-1], "last": words[-1]}))
            return ", ".join(words)
        if isinstance(value, int | float):
            return number(value, format_spec)
        return str(value)

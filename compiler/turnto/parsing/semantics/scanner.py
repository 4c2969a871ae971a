"""Reading a line from left to right, as people type it."""

import re
import unicodedata
from functools import cache
from typing import NoReturn

from turnto.messages import Message, message
from turnto.parsing.diagnostics import book_error
from turnto.parsing.source import Snippet

# Letters of any script, with their combining marks: all but spaces, punctuation and signs.
LETTER = r"[^\s\x00-/:-@\[-^`{-\x7f«»“”‘’„‚–—−×÷≤≥≠…§\u200b]"
NAME = re.compile(rf"(?!\d){LETTER}+")
ID = re.compile(rf"{LETTER}+(?:[-'’%]+{LETTER}+)*")
QUOTED = re.compile(r"[\"“”„]([^\"“”]*)[\"“”]|«([^»]*)»|['‘’]([^'‘’]*)['‘’]")
_SPACE = re.compile(r"[\s\u200b]*")
_ANYTHING = re.compile(r"\S+")
_SLIPS = {
    r",[0-9]": message("expressions.comma"),
    r"x ?[0-9]": message("expressions.times"),
    r"(?:et|ou)\b": message("expressions.english-words"),
    r"(?:[:,)!]|then|alors)$": message("common.remove"),
}
"""How what is left over may begin, and what to do about it."""


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower()


@cache
def _pattern(phrase: str) -> re.Pattern[str]:
    """It must end with a word, though a signed number may follow closely."""
    spelt = r"[\s-]+".join(map(re.escape, phrase.split()))
    return re.compile(rf"(?i:{spelt})(?!{LETTER}|-(?!\d){LETTER})")


class Scanner:
    def __init__(self, snippet: Snippet) -> None:
        self.snippet = snippet
        self.text = snippet.text
        self.position = 0
        self.last = snippet
        """What was last read."""
        self._skip_space()

    def at_end(self) -> bool:
        return self.position >= len(self.text)

    def is_finished(self) -> bool:
        """Nothing is left but perhaps a full stop."""
        return self.text[self.position :].strip() in ("", ".")

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.position)
        if found:
            self._pass(found.end())
        return found

    def sign(self, *signs: str) -> str | None:
        if not self.text.startswith(signs, self.position):
            return None
        sign = next(sign for sign in signs if self.text.startswith(sign, self.position))
        self._pass(self.position + len(sign))
        return sign

    def accept(self, *phrases: str) -> str | None:
        initial = self.text[self.position : self.position + 1].lower()
        for phrase in sorted(phrases, key=len, reverse=True) if initial else ():
            if phrase[0].lower() == initial and self.match(_pattern(phrase)):
                return phrase
        return None

    def expect(self, token: str, what: Message, fix: Message | None = None) -> None:
        """Pass a word or a sign that must come next."""
        if not (self.accept(token) if token.isalpha() else self.sign(token)):
            self.missing(what, fix)

    def quoted(self) -> str | None:
        found = self.match(QUOTED)
        if found is None:
            return None
        return unicodedata.normalize("NFC", found[2].strip() if found[2] else found[1] or found[3] or "")

    def identifier(self, what: Message) -> str:
        """An id, which may hold hyphens, or any words in quotes."""
        if found := self.match(ID):
            return found[0]
        return self.quoted() or self.missing(what)

    def rest(self) -> Snippet:
        self._pass(len(self.text.rstrip()))
        return self.last

    def finish(self, fix: Message | None = None) -> None:
        if not self.is_finished():
            left = self.rest().text
            fixes = (advice for slip, advice in _SLIPS.items() if re.match(slip, left, re.IGNORECASE))
            self.fail(message("expressions.unexpected", left=left), next(fixes, fix))

    def missing(self, what: Message, fix: Message | None = None) -> NoReturn:
        if found := self.match(_ANYTHING):
            self.fail(message("expressions.misplaced", found=found[0], what=what), fix)
        self.fail(message("expressions.stops-short", what=what), fix)

    def fail(
        self, cause: Message, fix: Message | None = None, code: str = "syntax", at: Snippet | None = None
    ) -> NoReturn:
        """Blame what was last read, unless told `at` what."""
        raise book_error(code, (at or self.last).span, cause, fix)

    def since(self, start: int) -> Snippet:
        return self.snippet.part(start, start + len(self.text[start : self.position].rstrip()))

    def _pass(self, end: int) -> None:
        self.last = self.snippet.part(self.position, end)
        self.position = end
        self._skip_space()

    def _skip_space(self) -> None:
        space = _SPACE.match(self.text, self.position)
        assert space is not None
        self.position = space.end()

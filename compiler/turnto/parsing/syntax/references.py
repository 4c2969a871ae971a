"""Typed references: "turn to 12", "rendez-vous au 12"."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

# In these patterns a space stands for any gap between words, line breaks and emphasis included.
_GAP = r"[\s\0*_]++"
_ENGLISH_VERBS = (
    *(f"{it}(?:ing)?" for it in ("turn", "return", "go", "proceed")),
    *("continu(?:e|ing)", "skip", "jump", "head", "move", "flip"),
)
_ENGLISH_ADVERB = (
    "back|on|now|then|ahead|forward|over|straight|instead|again|first|at once|right away|[a-z]{2,20}ly"
)
_ENGLISH = (
    f"(?:{'|'.join(_ENGLISH_VERBS)})(?: (?:{_ENGLISH_ADVERB})){{0,2}} to|continue (?:at|with|from)|goto"
)
_FRENCH_VERBS = (
    *(rf"{it}[-‐‑–\s]{{1,4}}vous" for it in ("rendez", "reportez", "dirigez")),
    *(f"{it} rend(?:re|ant|rez)" for it in ("vous", "te")),
    *(f"{it}(?:ez|er|e|ant)" for it in ("retourn", "pass", "continu", "fil")),
    *(r"rends[-‐‑–\s]{1,4}toi", "all(?:ez|er|ant)", "vas?", "rev(?:enez|iens|enir)", "poursuivez"),
)
_FRENCH_ADVERB = (
    "alors|donc|ensuite|maintenant|vite|plutôt|enfin|aussitôt|d['’]abord|tout de suite|(?:à|de) nouveau"
    r"|sans (?:attendre|tarder)|à présent|dans ce cas|pour cela|[^\W\d_]{2,20}ment"
)
_FRENCH_PREPOSITION = "au|en|(?:à la|vers le|vers la)(?= (?:section|page|paragraphe))"
_FRENCH = f"(?:{'|'.join(_FRENCH_VERBS)})(?: (?:{_FRENCH_ADVERB})){{0,2}} (?:{_FRENCH_PREPOSITION})"
_INITIALS = "".join(sorted({verb[0] for verb in (*_ENGLISH_VERBS, *_FRENCH_VERBS)}))
"""A search that tries these first is much quicker."""
_NOUN = r"(?:the )?(?:paragraphe?|para\.?|section|page|entry|passage|chapitre|number|numéro|n[o°º]\.?)"
_NUMBER = r"(?P<opening>[*_]*+)[\[(]?(?:[§#][\s\0]*+)?[*_]*+(?P<number>[0-9]{1,18}+)"
_NO_MORE_DIGITS = r"(?![^\W_]|[.,:/][0-9]|\s?%)"
_NEXT_WORD = re.compile(r"[*_]*+[\s\0]++([^\W\d_]++)(?:\s++(\w++))?")
_DIGIT = re.compile("[0-9]")
_MARKUP = re.compile(
    r"<br\s*+/?>|(?P<tag></?(?:[biu]|em|strong|small|su[bp]|center)\s*+/?>)|\\(?=[#\n])"
    r"|&(?:nbsp|e[mn]sp|thinsp|#(?:32|160|8239|x20|xa0|x202f));",
    re.IGNORECASE,
)

# Conjunctions, prepositions and adverbs. "Of" and "de" are left out: "go to 3 of the inns" counts inns.
_LINKING_WORDS = frozenset(
    re.findall(
        r"\w+",
        """and or but nor so yet then if unless when whenever while whilst where whereupon whether because as
        since once until till though although otherwise else after before for to with without in into on onto
        at by from upon via through under over about against along among around behind beyond despite during
        except near towards toward within instead now again next first anyway regardless right straight
        afterwards later soon only too also here there below above back forthwith however therefore thus not
        just still fast provided even
        et ou mais donc or ni car puis si s sinon quand lorsque lorsqu puisque puisqu parce comme que qu où
        pour afin sans avec après avant dans en par sur sous vers chez dès à au aux selon sauf malgré pendant
        tandis depuis alors ensuite maintenant aussitôt vite enfin encore aussi plutôt tout toutefois
        cependant ici là bien""",
    )
)
_ADJECTIVES = ("friendly", "lonely", "lovely", "likely", "ugly", "deadly", "holy", "ghostly", "elderly")
_LINKING_PAIRS = frozenset({("de", "suite"), ("de", "nouveau"), ("d", "abord"), ("une", "fois")})


class Reference(NamedTuple):
    start: int
    end: int
    """The words that become the link: the whole phrase, or the number alone if emphasis cuts across it."""
    number_start: int
    number_end: int


class ReferenceFinder(NamedTuple):
    phrases: tuple[str, ...] = ()
    """The author's own, beside the English and French ones."""
    knows_the_language: bool = True
    """Without the language's conjunctions, the word after a number cannot tell a count from a reference."""

    def find(self, text: str) -> Iterator[Reference]:
        if not _DIGIT.search(text):
            return
        for match in _pattern(self.phrases).finditer(text):
            if (self.knows_the_language or not match["own"]) and _counts_something(text, match.end()):
                continue
            closing = match["opening"][::-1]
            inside = text[match.start() : match.start("opening")] + text[match.end("opening") : match.end()]
            if set(inside).isdisjoint("*_[(") and text.startswith(closing, match.end()):
                yield Reference(match.start(), match.end() + len(closing), *match.span("number"))
            else:
                yield Reference(*match.span("number"), *match.span("number"))


def references_in(markdown: str, phrasebook: ReferenceFinder | None) -> list[Reference]:
    """In text as it was typed, where a tag is like emphasis, and a space or a `#` may be spelt out."""

    def masked(markup: re.Match[str]) -> str:
        return ("*" if markup["tag"] else " ") * len(markup[0])

    return list(phrasebook.find(_MARKUP.sub(masked, markdown))) if phrasebook else []


@cache
def _pattern(phrases: tuple[str, ...]) -> re.Pattern[str]:
    own = "|".join(" ".join(map(re.escape, phrase.split())) for phrase in phrases) or "(?!)"
    verb = f"(?:(?P<own>{own})|{_ENGLISH}|{_FRENCH})".replace(" ", _GAP)
    noun = _NOUN.replace(" ", _GAP)
    initial = "" if phrases else f"(?=[{_INITIALS}])"
    phrase = rf"{initial}(?<![^\W_]){verb}(?:{_GAP}{noun}){{0,2}}(?:[*_]*+:?[\s\0]++)?"
    return re.compile(phrase + _NUMBER + _NO_MORE_DIGITS, re.IGNORECASE)


def _counts_something(text: str, after_number: int) -> bool:
    following = _NEXT_WORD.match(text, after_number)
    if not following or not following[1][0].islower():
        return False
    word = following[1]
    is_an_adverb = word.endswith(("ly", "ment")) and word not in _ADJECTIVES
    return not (is_an_adverb or word in _LINKING_WORDS or following.groups() in _LINKING_PAIRS)

"""The format's typed references, the looser kinds that need a link to work, and those that cannot be read."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from turnto.analysis.stock_phrases.misreadings import as_digits
from turnto.parsing.syntax.references import ReferenceFinder

_LONGEST_PHRASE = 90
_LONGEST_TAIL = 30
"""Of the words after a number, which tell a reference from a count."""
_NUMBER = re.compile("[0-9][0-9]*")  # Quicker to search for than "[0-9]+".
_PHRASES = ReferenceFinder()
_LETTER = re.compile(r"(?<=[0-9])[A-Z]\b")
_LOOSER = (
    r"(?:r ?e ?n-?\s?d ?(?:e ?z|s) ?-\s?(?:v ?o ?u ?sà?|toi)|vous rend(?:ez|rez|re|ant))\b"
    r"[^.!?;:0-9()]{0,50}\sau(?: paragraphe)?",
    r"retourn(?:ez|erez) au",
    r"(?:escape|flee)\b(?:(?!stamina)[^.0-9]){0,60} to(?= [0-9]+ ?[.)])",
    r"(?:tum|turn)(?: [tlr]o|(?= [0-9]+ ?[.)]))",
    r"(?:(?<=[,;] )|(?<=\())see(?= [0-9]+(?:[.;)]| if\b))",
    r"(?!over|up|down|sa|noc)[a-z]{3,12}turn to",
    r"rendez-\s?vous(?: alors)?(?: ?au|(?= [0-9]++(?! au)))",
    r"(?<!donne )(?<!donné )(?<!avez )(?<!\bun )(?<!\b[lc]e )rendez-\s?vous(?: alors)? [àa]"
    r"(?=\s*+[0-9]++\s?(?:[.,;!?)]|$|(?:si|pour|ou au|ou à)\b))",
    r"(?:vai?|anda(?:te|re|ndo)|(?:ri)?torna(?:te|re)?|passa(?:te)?|prosegui(?:te)?|continua|recati)"
    r"(?: (?:subito|ora|allora|invece|quindi|poi))? "
    r"(?:al(?: paragrafo| numero)?|all['’]|a(?:lla)? (?:pagina|sezione))",
    r"(?:pas[ae]r?|ve(?:te)?|vaya|ir|vuelve|regresa|dirígete|continúa|sigue|avanza)(?: (?:ahora|entonces))? "
    r"(?:(?:al|en el|por el)(?: párrafo| número| apartado)?|(?:a|en) la(?: sección| página)?)",
    r"(?:weiter (?:bei|mit|zu|auf)|(?:gehe?|blättere|springe?|zurück)(?: \w+){0,2} zu|lies(?: \w+){0,2} bei)"
    r"(?: Abschnitt| Nummer| Seite| Station)?",
)
"""French with words in between, a scan's "turn to" and "rendez-vous au", ", see 12", "rendez-vous à" where
it sets no hour, then Italian, Spanish and German."""
_LOOSE = re.compile(rf"\b(?:{'|'.join(_LOOSER)})\s*+([0-9]{{1,5}})(?!\w|[.,][0-9])", re.I)
_MISREAD = re.compile(r"\b(?i:turn to|go to|rendez-\s?vous au) (?=\w{0,2}[0-9])([0-9lIoOg]{2,3})(?![\w'’])")
_BARE = re.compile(
    r"(?=[0-9])(?:(?<=[a-z] \()[0-9]{1,4}(?=\))"
    r"|(?:(?<=[,;] au )|(?<=\bou au )|(?<=\b(?:bien|soit) au )|(?<=\bor to )|(?<=\band to )"
    r"|(?<=jusqu['’]au ))"
    r"[0-9]{1,4}(?= ?[.;?!)]|,(?![0-9])|$| (?:if|si|pour|selon|ou (?:bien )?au)\b)"
    r"|(?<=, or )[0-9]{1,4}(?= if\b))"
)
_OR_ANOTHER = re.compile(r" ou à ([0-9]{1,4})(?= ?[.;?!)]|,(?![0-9])|$| (?:si|pour|selon|ou)\b)")
_BRACKETED = re.compile(r"\[([0-9]{1,5})\]")
_LABELLED = re.compile(r"[\w.!?)]\s+[–—-]\s+([0-9]{1,4})\.?\Z")
_AFTER_A_PAUSE = re.compile(
    r"(?:\A|(?<=[,.–—-] )(?<![Nn]o\. )|(?<= )(?=0[0-9]))([0-9]{1,4})(?=[,.)](?![0-9])|\Z| [A-Z][a-z ])"
)
_NOUNS = ("paragraph", "section", "reference", "entry", "page", "number", "numéro")
_PUZZLE = re.compile(
    r"\b(?:turn(?:ing)?|go|return) to (?:that|this|the (?:new|same|resulting|corresponding|matching)) "
    r"(?:paragraph|section|reference|number|entry|page)\b"
    r"|\b(?:(?:re)?turn(?:ing)?|go)(?: back)? to the "
    r"(?:paragraph|section|reference|entry|page|number)\b(?!\W{0,3}\d)"
    r"|\b(?:rendez-\s?vous|rendre|rendant|allez|retournez) "
    r"(?:alors |maintenant |ensuite |donc |à présent )?(?:au|à ce) "
    r"(?:dernier )?(?:paragraphe|numéro)\b(?!\W{0,3}\d)",
    re.I,
)
_WAY_BACK = re.compile(
    r"\b(?:(?:re)?turn|go)(?: back)? to the (?:paragraph|section|reference|entry|page|number) "
    r"(?:(?:that|which|from which|where|whose number) )?"
    r"you(?: have| had|['’]ve)?(?: just)? (?:noted|came|come|left|were)\b"
    r"|\b(?:retournez|revenez|rendez-\s?vous) (?:\w+ )?au (?:dernier )?(?:paragraphe|numéro) "
    r"(?:d['’]où vous|où vous étiez|dont vous avez noté|que vous (?:venez de quitter|avez quitté|avez noté))",
    re.I,
)
_GARBLED = re.compile(
    r"\b(?:turn to|go to|rendez-\s?vous(?: au)?)(?:\W{0,3}\Z|\s\S{0,8}[0-9]|\s[lIO]{1,3}\b)"
    r"|\bau [0-9]{2,3} ?(?:[.!)]|\Z)",
    re.I,
)


class Mention(NamedTuple):
    start: int
    end: int
    """Of the number."""
    phrase_start: int | None
    """None if the book's reader would not find it as it stands."""


def label_id(label: str) -> str:
    return (label.lstrip("0") or "0").lower()


def mentions(text: str) -> list[Mention]:
    """Only the words just before each number are searched, which is a small part of a book."""
    found, passed = [], 0
    for number in _NUMBER.finditer(text):
        earliest = max(number.start() - _LONGEST_PHRASE, passed)
        skipped = max(text.rfind(" ", passed, earliest) + 1, passed)
        if mention := _mention(text[skipped : number.end() + _LONGEST_TAIL], number.start() - skipped):
            start, end, phrase = mention
            found.append(
                Mention(skipped + start, skipped + end, None if phrase is None else skipped + phrase)
            )
        passed = number.end()
    return found


@lru_cache(maxsize=4096)
def _mention(text: str, place: int) -> Mention | None:
    """That of the first number in the text, at this place. Both headings and links ask for it."""
    if (typed := next(_PHRASES.find(text), None)) and typed.number_start == place:
        is_plain = typed.start < place and set(text[typed.start : typed.end]).isdisjoint("*_")
        return Mention(place, typed.number_end, typed.start if is_plain else None)
    # "Go to 12B", and "rendez-vous, dans ce cas, au 12".
    loosened = _LETTER.sub(")", text).replace(", ", "  ")
    if loosened != text and (typed := next(_PHRASES.find(loosened), None)) and typed.number_start == place:
        return Mention(place, typed.number_end + bool(_LETTER.match(text, typed.number_end)), None)
    loose = _LOOSE.search(text)
    return Mention(*loose.span(1), None) if loose and loose.start(1) == place else None


def house_style(lines: list[str], ids: set[str]) -> re.Pattern[str] | None:
    """What finds the references of a book that gives them as `[12]`, or as "North - 12"."""
    bracketed = sum(bool(_BRACKETED.search(it)) for it in lines)
    if bracketed and bracketed > sum(bool(mentions(it)) for it in lines):  # Elsewhere they mark footnotes.
        return _BRACKETED
    labelled = {label_id(found[1]) for it in lines if (found := _LABELLED.search(it[-20:]))}
    return _AFTER_A_PAUSE if len(labelled & ids) > max(len(ids) / 4, 0.8 * len(labelled)) else None


def guesses(text: str, is_exit: bool) -> Iterator[tuple[int, int, str]]:
    """The place and the number of "turn to 1o5", and, beside an exit or in a question, of "go west (56)"."""
    if (digit := _NUMBER.search(text)) is None:
        return
    start = max(digit.start() - _LONGEST_PHRASE, 0)
    for misread in _MISREAD.finditer(text, start):
        if not misread[1].isdigit():
            yield *misread.span(1), label_id(as_digits(misread[1]))
    for bare in _BARE.finditer(text, start) if is_exit or text.endswith(")?") else ():
        yield *bare.span(), label_id(bare[0])
    for other in _OR_ANOTHER.finditer(text, start) if is_exit else ():
        if ends_with_reference(text[: other.start()]):  # Unlike "égal à 0 ou à 1".
            yield *other.span(1), label_id(other[1])


def is_puzzle(text: str) -> bool:
    """Whether the text sends the reader to a number that it does not give."""
    return _names_a_paragraph(text) and _PUZZLE.search(text) is not None


def is_way_back(text: str) -> bool:
    return _names_a_paragraph(text) and _WAY_BACK.search(text) is not None


def _names_a_paragraph(text: str) -> bool:
    """A test that is many times quicker than the patterns."""
    lowered = text.lower()
    return any(noun in lowered for noun in _NOUNS)


def is_garbled(text: str) -> bool:
    """Whether text with no reference that can be read seems to have held one."""
    return _GARBLED.search(text) is not None


def awaits_number(text: str) -> bool:
    return not text[-1:].isdigit() and ends_with_reference(f"{text[-80:]} 1")


def ends_with_reference(text: str) -> bool:
    tail = text[-90:].rstrip(' \xa0.!?)]»”"')
    return any(char.isdigit() for char in tail[-2:]) and any(each.end == len(tail) for each in mentions(tail))

"""A foe's figures, on a line of their own, in a sentence or in a table. They look alike in every language."""

import re

_LONGEST_TAIL = 12
_GAP = r"(?:[\s:=,;/|().!–—-]|\b(?:and|et|of|de|an?|une)\b){0,40}"
_SKILL = r"(?:(?:CLOSE )?COMBAT SKILL|SKILL|HABIL[EI]T[EÉ]|\b(?-i:SK|HAB|Hab|H(?=\s?:?\s?\d))(?![^\W\d]))"
_STAMINA = r"(?:STAMINA|ENDUR[AE]NCE|\b(?-i:ST|END|End|E(?=\s?:?\s?\d))(?![^\W\d]))"
_SKILL_STAMINA = re.compile(
    rf"{_SKILL}{_GAP}(?P<skill>\d{{1,3}}){_GAP}{_STAMINA}{_GAP}(?P<stamina>\d{{1,3}})(?!\d)"
    rf"(?! (?:LUCK|CHANCE)(?![\s:]*\d))(?:{_GAP}(?:DAMAGE|D[EÉ]G[AÂ]TS){_GAP}(?P<damage>\d\d?)(?![\dd+]))?",
    re.I,
)
_STAMINA_SKILL = re.compile(
    rf"{_STAMINA}{_GAP}(?P<stamina>\d\d?){_GAP}{_SKILL}{_GAP}(?P<skill>\d\d?)\Z", re.I
)
_SKILL_ALONE = re.compile(rf"{_SKILL}[\s:]{{1,4}}\d\d?\Z", re.I)
_STAMINA_ALONE = re.compile(rf"{_STAMINA}[\s:]{{1,4}}\d", re.I)
_MONSTER_RATING = re.compile(r"\b(?:MR|(?i:monster rating))(?: of| de)?[\s:=]{0,4}(?P<rating>\d{1,4})\b")
_FIGURE_NAMES = ("stamina", "endur", "mr", "monster rating")
_SHORT_NAMES = (re.compile(r"sk\b(?<!\wsk)"), re.compile(r"[0-9][ ,;/-]+e(?:nd)?\W*[0-9]"))
_TABLE_HEAD = re.compile(rf"{_SKILL}\s?:?\s+{_STAMINA}(?:\s?:(?!\s?\d))?\s*", re.I)
_ORDINAL = r"(?:\d(?:e|er|ère|re|ème|st|nd|rd|th) )?"
_TABLE_ROW = re.compile(
    rf"(?P<name>{_ORDINAL}\D{{2,60}}?(?: \d)?)\.*\s+(?P<skill>\d{{1,3}}),?\s+(?P<stamina>\d{{1,3}})\b\s*"
)
_BARE_ROW = re.compile(r"(?:(?P<name>\d)\s+)?(?P<skill>\d\d?)\s+(?P<stamina>\d\d?)")
_FIGURE = re.compile(rf"\b(?:{_SKILL}|{_STAMINA}|LUCK|CHANCE)[\s:]{{1,4}}\d|\b\d\d? \d\d?\b", re.I)
_ASIDE = re.compile(r"\([^()]*\)")
_VERB = re.compile(r"\b(?:ha(?:s|ve)|is|are|(?<!\()with|you|vous|est|sont)\b", re.I)
_NAME = re.compile(_ORDINAL + r"(?:\d\d? )?[^\W\d_](?:[^.!?,;:\"“”«»@{}\\<]|(?<=\bNo)\.){0,59}")
_NAME_PART = re.compile(r"(?:DE |DU |OF )?[A-ZÀ-Þ][^\W\d]{2,15}(?: [A-ZÀ-Þ]{2,15}){0,2}")
_CAPITALS = re.compile(r"\b(?!(?:STR|CON|DEX|SPD|WIZ|CHR)\b)[A-ZÀ-Þ]{3}(?:[A-ZÀ-Þ'’ -]{0,36}[A-ZÀ-Þ])?\b")
_SUBJECT = re.compile(
    r"\b(?:the|an?|le|la|une?) ((?:[\w-]+ ){0,2}?[\w-]+)(?: \(|,? (?:has|have|with|a une?) )", re.I
)

Foe = dict[str, str]
"""Its `name`, which may be empty, and either `skill`, `stamina` and any `damage`, or `rating`."""


def is_stat_line(text: str) -> bool:
    """Whether the line is a foe's figures rather than a part of a sentence."""
    if len(text) > 120:
        return False
    if not text[-1:].isdigit():
        return bool(_TABLE_HEAD.fullmatch(text))
    return _may_have_figures(text) and any(it.end() == len(text) for it in _figures(text)[:1])


def is_in_prose(text: str) -> bool:
    """Whether a foe's figures stand in the middle of a sentence."""
    tail = len(text) - max(map(text.rfind, "0123456789"))
    return tail > _LONGEST_TAIL or (tail > 1 and _VERB.search(text) is not None)


def is_table_row(text: str) -> bool:
    return _TABLE_ROW.fullmatch(text) is not None


def unread_figures(text: str, foes: list[Foe]) -> int:
    """How many figures these foes do not account for, as when a scan has spoilt another's line."""
    is_labelled = _SKILL_STAMINA.search(text) or _STAMINA_SKILL.search(text) or _STAMINA_ALONE.match(text)
    return len(_FIGURE.findall(text if foes else _ASIDE.sub("", text))) - len(foes) * (
        2 if is_labelled else 1
    )


class FoeReader:
    """Reads a paragraph line by line, since a foe's name or a table's head may stand on the line above."""

    def __init__(self) -> None:
        self._above = "", ""
        self._in_table = False
        self._name_above = ""
        """The start of a row's name, where a narrow column has wrapped it."""
        self._ranked: Foe | None = None
        """The last row, if it opens with a word such as "First". Capitals below it end its name."""
        self._caption = ""
        """The name in a table's head, for rows that have none."""

    def foes(self, line: str) -> list[Foe]:
        farther, above = self._above
        self._above = above, line
        if not (self._in_table or _may_have_figures(line)):
            return []
        if _STAMINA_ALONE.match(line) and _SKILL_ALONE.search(above):
            line, above = f"{above[-200:]} {line}", farther
        if len(line) < 10 and _TABLE_HEAD.fullmatch(f"{above} {line}"):
            line = f"{above} {line}"
        if self._in_table and _NAME_PART.fullmatch(line):
            if self._ranked and line.isupper() and len(line) > 3:
                self._ranked["name"] += f" {line.lower()}"
            else:
                self._name_above = f"{self._name_above[-40:]}{line} "
            self._ranked = None
            return []
        line, self._name_above = self._name_above + line, ""
        if self._in_table and self._caption and (bare := _BARE_ROW.fullmatch(line)):
            return [bare.groupdict() | {"name": f"{self._caption} {bare['name'] or ''}".strip()}]
        head = _TABLE_HEAD.search(line)
        self._caption = _name(line[: head.start()], "") if head else ""
        if head or self._in_table:
            rows, position = [], head.end() if head else 0
            while row := _TABLE_ROW.match(line, position):
                rows.append(row.groupdict() | {"name": _name(row["name"], "")})
                self._ranked, position = rows[-1] if row["name"][1].islower() else None, row.end()
            self._in_table = bool(rows) or (head is not None and head.end() == len(line))
            if rows:
                return rows
        foes, position = [], 0
        for figures in _figures(line):
            before = line[max(figures.start() - 80, position) : figures.start()]
            foes.append(figures.groupdict("") | {"name": _name(before, above[-200:])})
            position = figures.end()
        return foes


def _may_have_figures(line: str) -> bool:
    """A test that is many times quicker than the patterns."""
    lowered = line.lower()
    return any(it in lowered for it in _FIGURE_NAMES) or any(it.search(lowered) for it in _SHORT_NAMES)


def _figures(line: str) -> list[re.Match[str]]:
    found = ([*pattern.finditer(line)] for pattern in (_SKILL_STAMINA, _STAMINA_SKILL, _MONSTER_RATING))
    return next(filter(None, found), [])


def _name(before: str, above: str) -> str:
    if above.isupper() and before.isupper() and _NAME.fullmatch(above) and not _may_have_figures(above):
        before = f"{above} {before}"  # A long name is set on two lines.
    elif above.isupper() and before.count(")") > before.count("("):
        before = above  # This line opens with an aside.
    subjects = [] if before.rstrip().endswith(":") else _SUBJECT.findall(before)
    candidates = [*subjects[-1:], before, *_CAPITALS.findall(before)[-1:]]
    candidates += [_ASIDE.sub("", before), above, *_CAPITALS.findall(above)[-1:]]
    for candidate in candidates:
        name = " ".join(candidate.split()).strip(":,(–—- ")
        if _NAME.fullmatch(name) and not _VERB.search(name):
            return name.capitalize() if name.islower() or name.split(maxsplit=1)[-1].isupper() else name
    return ""

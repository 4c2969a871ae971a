"""A paragraph's blocks, cut into sentences.

Phrases are matched against folded text: in lower case, without accents or Markdown, and with `@` in place
of each exit's number, so that "turn to 3" is never taken for a roll of 3.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from turnto.analysis.stock_phrases.blocks import Block
from turnto.analysis.stock_phrases.misreadings import mended
from turnto.parsing.syntax.references import ReferenceFinder

MARKER = re.compile(r"(?:[-+*•–]|[0-9]{1,9}[.)])\s+")

_LONGEST = 1000
"""A longer sentence is no stock phrase, and is not searched."""
_CONDITION = (
    r"(?:[IiLl1]f(?:it|you|the)?|[Ee]nfin,?\ssi|[Ss]i|[Ss]['’]\s?ils?|[Oo]therwise|[Ss]inon"
    r"|dans\sle\scas\scontraire|[Aa]utrement(?!\sdit)|[Ee]n\scas\sde?)\b"
)
_AND = r"(?:(?:but|mais|or|ou|and|et),?\s)"
_BEFORE_A_CONDITION = (
    rf"(?:(?:,\s*+|(?:\s[-–—]|(?=\s{_AND}))\s++)(?={_AND}?{_CONDITION})|\s*+(?=(?:If|Should|S[Ii]|Sinon)\b))"
)
_ANOTHER_EXIT = r"(?:(?!\bor\b)[^.,;]){0,40}?\s(?:turn|go)\sto\s[0-9]++(?!\sif\b)"
_TOTALS = r"[0-9]{1,2}\b(?:\s?(?:ou|à|et|,|-)\s?[0-9]{1,2}\b){0,5}(?!\]|\s?[.?!)]|\s(?:si|pour)\b)"
_TARGET = r"\[?[0-9]++(?:\]\(\#\w++\))?"
_EXIT_THEN_CONDITION = (
    r"(?:(?:and|[-–—])\s(?:turn|go)\sto|turning\sto|or\s(?:turn\s)?to|(?:et|ou)\s(?:rendez-vous\s)?au)"
    rf"\s{_TARGET}\s(?:if\syou\s(?:roll|pass|succeed|fail|are\s(?:[Uu]n)?[Ll]ucky)"
    r"|si\svous\s(?:faites|obtenez|tirez|êtes\s\w*hanceux))"
)
# Each opens with a set of characters, which makes the search several times quicker.
_BREAKS = (
    re.compile(r" (?=[IL1]f you |Si vous )"),
    re.compile(
        rf"""[.!?…:;,0-9] (?<!\bi\.e\.) (?<!\be\.g\.) (?<!\bNo\.) (?<!\bvs\.)
        (?!(?:(?<=ENDURANCE\s!)|(?<=ENDURANCE!)|(?<=HABILET[EÉ][.!])|(?<=\.{{4}}))\s[0-9])
        (?: (?<=[.!?…]) [*_"'”’»)]*+\s++ (?![a-zà-ÿ»”)]|\([a-z]|(?:STAMINA|ENDURANCE)\W{{1,3}}[0-9])
          | (?<=[.!?0-9]) (?=[A-ZÀÉ][a-zà-ÿ]|S['’]il|(?<![0-9])[A-ZÉ]{{3}})
          | (?<=[.:;]) \s++ (?=(?:but\s|mais\s)?{_CONDITION})
          | (?<=[,;]) \s++ (?=(?:but|mais|(?:en\srevanche|par\scontre),?)\s{_CONDITION})
          | (?<=[,;]) \s++ (?=(?:et\ssi\svous\sobtenez|and\sif\syou\sroll)\s)
          | (?<=;) \s*+ (?=(?:on|avec|sur|au|de|entre)\s(?:an?\s|un\s)?{_TOTALS}|{_TOTALS}\s?:)
          | (?<=;) \s++ (?=un\s(?:nombre|chiffre)\s|pour\sun\s(?:résultat|total)\s)
          | (?<=:) \s++ (?=1\s?\.\s)
          | (?<=[:.]) \s++ (?=(?:de|entre)\s[0-9]\s(?:à|et)\s)
          | (?:(?<=obtenez:)|(?<=obtenez\s:)|(?<=faites:)|(?<=faites\s:)) \s++ (?=[0-9])
          | (?<=[0-9]) \s++ (?=(?:(?:[Dd]e\s)?{_TOTALS}[\s:,]++|[1-6]\s?\.\s)[Rr]endez)
          | (?<=[0-9]) [)\]]*+ (?:{_BEFORE_A_CONDITION}|\s?;\s++(?=[0-9]))
          | (?<=(?:ous\sau|urn\sto)\s[0-9]) [0-9]{{0,2}}\)?\s++ (?=[A-ZÀÉ])
          | (?<=[0-9]) \s++ (?=if\s(?:it\sis\s|{_ANOTHER_EXIT}))
          | (?<=[0-9]) [,;]\s++ (?=on\s(?:an?\s(?:[0-9]|fail|roll)|any\s)|from\s[0-9]|{_TOTALS}\s(?:go|turn)\s
                                  |{_EXIT_THEN_CONDITION}|or\syou\smay\s[Ee]scape|[Uu]nlucky\b)
          | (?<=\b[0-9]) [0-9]?\s[0-9]{{1,2}}\s++ (?=[A-ZÀÉ]|si\s) )""",
        re.X,
    ),
    re.compile(
        rf"""(?:Luck|luck|LUCK|Skill|skill|Chance|chance|Habilet[eé]|habilet[eé]
               |Table|Hasard|dic?e|dés?|[dD]6|[A-Z][A-Z]\)) [*_]*+
            (?:{_BEFORE_A_CONDITION}|\s(?=if\syou\s(?:pass|succeed|fail|are\s(?:un)?lucky)\b)|;\s(?=[Ll]ucky\b)
              |\s(?=\((?:if|si)\s[^()]{{0,30}}(?:ucky|hanceux))|:\s++(?=on\s)|,?\s(?={_EXIT_THEN_CONDITION})
              |(?:(?<=die)|(?<=dice)|(?<=dé)|(?<=dés)|(?<=6))\s?[:,]\s++(?={_TOTALS}))
        | (?:[Cc]hanceux|[Ll]ucky) ,?\s++ (?=(?:ou|et|or|and)\s(?:rendez-vous\s|turn\s)?(?:au|to)\s\[?[0-9])
        | to\s[0-9]++\sif\s[^.;0-9]{{1,60}}?\s (?=(?:or|and)\s(?:turn\s)?(?:to\s)?{_TARGET}\sif\s)
        | (?:STAMINA|ENDURANCE|endurance) [\s:]{{1,4}}[0-9]{{1,2}}\s++ (?!SKILL\s[0-9]++\Z|D[ÉAé][GMg])
          (?=[A-ZÀÉ]|si\s|if\s)""",
        re.X,
    ),
)
_STRAY_SPACE = re.compile(
    r" (?:(?=[.,]|- ?vous)|(?<=\b[dln] )(?=['’])|(?<=\b[dlns]['’] )|(?<=\b[dln] ['’] )|(?<=- )(?=vous))",
    re.I,
)
"""What a PDF leaves in "d ' ENDURANCE ." and "rendez- vous"."""
_LINK = re.compile(r"(?<![\\!])\[((?:\\.|[^\[\]\\])*+)\]\(#([^()\s]*+)\)")
_ANY_MARKUP = re.compile(r"[\\*_<[]")
_MARKUP = re.compile(r"\\(.)|[*_]++|</?[a-z]{1,6}>|<!--.*?(?:-->|\Z)")
_STARS = re.compile(r"(?<!\\)\*++")
_FOLDED = {code: unicodedata.normalize("NFD", chr(code))[0].lower() for code in range(0x20, 0x180)}
_FOLDED |= dict.fromkeys(map(ord, "’‘`"), "'") | dict.fromkeys(map(ord, "–—−‑"), "-")
_FOLDED |= dict.fromkeys(map(ord, "\xa0\u202f"), " ")


@dataclass(eq=False, slots=True)
class Sentence:
    block: Block
    markdown: str
    """With the spaces after it. Empty for a block that holds no prose, such as a comment."""
    text: str = ""
    folded: str = ""
    """As long as `text`, letter for letter."""
    exits: tuple[str, ...] = ()
    certain: bool = False
    """Every reader who comes to its paragraph, or to its outcome, reads it."""


def fold(text: str) -> str:
    return text.lower().replace("`", "'") if text.isascii() else text.translate(_FOLDED)


def usual_spellings(written: Counter[str]) -> dict[str, str]:
    """For each folded name, the way in which it is most often written."""
    return {fold(name): name for name, _ in reversed(written.most_common())}


def has_figure(text: str) -> bool:
    return any(char.isdigit() for char in text)


def sentences_of(blocks: Sequence[Block], references: ReferenceFinder | None) -> list[Sentence]:
    """`references` is None for a book in which only links are exits."""
    return [sentence for block in blocks for sentence in _cut(block, references)]


def _cut(block: Block, references: ReferenceFinder | None) -> Iterator[Sentence]:
    markdown = block.markdown
    if block.kind in ("directive", "comment") or markdown.startswith(("#", "|", "![", "†")):
        yield Sentence(block, "")
        return
    marker = MARKER.match(markdown) if block.kind == "item" else None
    start = seen = marker.end() if marker else markdown.find(":") + 1 if block.kind == "outcome" else 0
    stars = brackets = 0
    has_markup = "*" in markdown or "[" in markdown
    for end in sorted({gap.end() for pattern in _BREAKS for gap in pattern.finditer(markdown, start)}):
        passed, seen = markdown[seen:end], end
        if has_markup:
            stars += len(_STARS.findall(passed))
            brackets += passed.count("[") - passed.count("\\[") - passed.count("](")
        if stars % 2 == 0 and brackets <= 0 and seen < len(markdown):
            yield _sentence(block, markdown[start:seen], references)
            start = seen
    yield _sentence(block, markdown[start:], references)


def _sentence(block: Block, markdown: str, references: ReferenceFinder | None) -> Sentence:
    exits: list[str] = []

    def linked(link: re.Match[str]) -> str:
        exits.append(link[2])
        return f"{link[1].rstrip('0123456789 ')} @"

    text = markdown
    if _ANY_MARKUP.search(text):
        text = _MARKUP.sub(lambda mark: mark[1] or "", _LINK.sub(linked, text.replace("\\@", "")))
    pieces, position = [], 0
    for _, _, start, end in references.find(text) if references else ():
        exits.append(text[start:end].lstrip("0"))
        pieces.append(text[position:start])
        position = end
    text = " ".join("@".join([*pieces, text[position:]]).split())
    text = _STRAY_SPACE.sub("", text).lstrip('(" ') if len(text) <= _LONGEST else "…"
    text = mended(text)
    return Sentence(block, markdown, text, fold(text), tuple(exits))

"""What a Project Aon book says of its rules: its figures, disciplines, equipment and combat table."""

import re
from itertools import pairwise
from xml.etree.ElementTree import Element

from turnto.importers.aon.markup import words_of
from turnto.importers.aon.tables import grid
from turnto.importers.draft import Names, Rulebook, Setting, item_from
from turnto.importers.picks.combat_table import PICKED_NUMBERS, as_markdown
from turnto.importers.picks.ranks import Ranks
from turnto.importers.picks.rulebook import PickRules, rulebook_for

_ADDED = r"[Aa]dd (?P<added>[0-9]{1,2}) to (?:the|this) number"
_STARTING_SCORES = (
    rf"{_ADDED}[^.]{{0,80}}? SCORE",
    rf"SCORE[^.]{{0,80}}?{_ADDED}",
    r"\b(?:start|begin) [^.]{0,40}?total of (?P<fixed>[0-9]{1,2}) SCORE",
)
_HOW_MANY = re.compile(
    r"\b(?:learnt|learned|mastered|choose|chosen|pick|select)\b[^.]{0,20}?\b(two|three|four|five|six)\b"
    r"(?=\.|[^.]{0,40}?\b(?i:disciplines|skills|powers|magicks)\b)"
    r"(?: \w+ Magicks and (two|three|four|five|six)\b)?"
)
_SEQUEL = re.compile(r"\bcompleted [^.]{0,30}\b(?:previous|Book [0-9])")
_HOW_MANY_ITEMS = re.compile(r"\b(?:take|select|choose|pick)\b[^.]{0,20}?\b(two|three|four|five|six)\b")
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_LISTED_ITEM = re.compile(rf"(?:([1-9]|{'|'.join(_COUNTS).title()}) )?([A-Z][A-Za-z -]{{1,40}}?) \(")
_CONTENTS = re.compile(rf"(?m)^([A-Z][a-z]+) \([^()]*\) This contains ({'|'.join(_COUNTS)}) ([A-Z][a-z]+)s\b")
_RESTORES = re.compile(r"\brestores? ([0-9]{1,2}) ENDURANCE\b")
_GLOSS = re.compile(r"(?<=[A-Z]) \([^()]*\)(?= [A-Z])")
"""Of the initials in a name, as in "HE (High Explosive) Grenade"."""
_PLURAL = re.compile(r"s(?= of |$)")
_RATIO = re.compile(r"([≤≥] ?)?(-?[0-9]{1,2})(?: ?/ ?(-?[0-9]{1,2})| or (lower|less|higher|greater|more))?")
_NO_FORAGING = re.compile(r"\bunable to use the [\w ]{0,30}Hunt\w+ to obtain a Meal")
_LOSS = re.compile(r"(?:[0-9]{1,2}|K)\b")
_LOSSES = re.compile(f"{_LOSS.pattern}/{_LOSS.pattern}")
_MOST_DISCIPLINES = 50
_TITLE = re.compile(r"[A-Z][A-Za-z -]{1,40}")
_IS_FIRST = re.compile(r"\b[Yy]ou begin\b")


def rulebook_of(root: Element) -> Rulebook | None:
    """None if the book has no combat table, or scores of another kind."""
    sections = {section.get("id"): section for section in root.iter("section")}
    rules = sections.get("gamerulz")
    table = _combat_table(sections.get("crtable"))
    text = words_of(None if rules is None else rules.find("data"))
    skill, endurance = (_starting_score(it, text) for it in ("COMBAT SKILL", "ENDURANCE"))
    if not (table and skill and endurance):
        return None
    listed = sections.get("discplnz", sections.get("powers"))
    ids = Names(reserved=frozenset({"meal"}))
    disciplines = _disciplines(listed, ids)
    said = _HOW_MANY.search(words_of(listed))
    gear = sections.get("equipmnt")
    kit = (it for id in ("equipmnt", "weapons") if id in sections for it in sections[id].iter())
    found = PickRules(
        table,
        skill,
        endurance,
        disciplines,
        sum(_COUNTS[it] for it in said.groups() if it) if said else 0,
        is_sequel=bool(_SEQUEL.search(words_of(rules))),
        outfit=[_GLOSS.sub("", words_of(it)) for it in kit if it.tag in ("p", "li", "td")],
        can_forage=not _NO_FORAGING.search(words_of(gear)),
    )
    found.ranks = _ranks(sections.get("levels") if disciplines else None, found.most - found.count + 1, ids)
    found.equipment, found.offer = _equipment(gear)
    found.remedies = _remedies(gear, found.equipment)
    return rulebook_for(found, "en")


def _ranks(levels: Element | None, most: int, ids: Names) -> Ranks:
    """The list of levels must say at which one a new hero begins."""
    lines = [words_of(it) for it in ([] if levels is None else levels.iterfind("data/ol/li"))]
    first = next((index for index, line in enumerate(lines) if _IS_FIRST.search(line)), len(lines))
    titles = [found[0].strip() for line in lines[first : first + most] if (found := _TITLE.match(line))]
    is_read = len(titles) == len(lines[first : first + most])
    return Ranks({ids.claim(item_from(title)): title for title in titles if is_read})


def _starting_score(score: str, rules: str) -> str | int | None:
    found = next(
        filter(None, (re.search(it.replace("SCORE", score), rules) for it in _STARTING_SCORES)), None
    )
    return found and (f"1d(0..9) + {found['added']}" if found.lastgroup == "added" else int(found["fixed"]))


def _equipment(section: Element | None) -> tuple[dict[str, str], str]:
    """The items that a new hero chooses among, by id, and the lines that offer them."""
    blocks = [] if section is None else section.findall("data/*")
    for above, block in pairwise(blocks):
        said = _HOW_MANY_ITEMS.search(words_of(above))
        listed = [found for it in block.iterfind("li") if (found := _LISTED_ITEM.match(words_of(it)))]
        if said and listed:
            names = {_PLURAL.sub("", it[2], count=1) if it[1] else it[2]: it[1] for it in listed}
            offer = f"@offer {', '.join(map(item_from, names))} max {_COUNTS[said[1]]}\n"
            # "3 Meals" is one choice, so the rest come with the first.
            counts = {name: _COUNTS.get(it.lower()) or int(it) for name, it in names.items() if it}
            extras = [(name, count - 1, name) for name, count in counts.items() if count > 1]
            boxed = _CONTENTS.findall("\n".join(map(words_of, block.iterfind("li"))))
            extras += [(box, _COUNTS[count], name) for box, count, name in boxed]
            for taken, count, name in extras:
                offer += f"@if has({item_from(taken)})\n@give {item_from(name)} x{count}\n@endif\n"
            return {item_from(name): name for name in [*names, *(it[2] for it in extras)]}, offer
    return {}, ""


def _remedies(section: Element | None, equipment: dict[str, str]) -> dict[str, Setting]:
    """The items of the list that say how much they restore."""
    lines = [] if section is None else [words_of(it) for it in section.iterfind("data/*/li")]
    return {
        id: {"name": name, "use": f"@heal {heals[1]}"}
        for line in lines
        for id, name in equipment.items()
        if line.startswith(f"{name} (") and (heals := _RESTORES.search(line))
    }


def _disciplines(listed: Element | None, ids: Names) -> dict[str, str]:
    """The name of each, by its id."""
    sections = () if listed is None else listed.iterfind(".//section")
    titles = [words_of(it.find("meta/title")) for it in sections if it.find("data/section") is None]
    names = [title.partition("(")[0].strip() for title in titles if title and "Disciplines" not in title]
    return {ids.claim(item_from(name)): name for name in names[:_MOST_DISCIPLINES] if name}


def _combat_table(section: Element | None) -> str | None:
    """As Markdown. It may come in two halves, and with a row for each side's losses."""
    columns: dict[str, list[str]] = {}
    for table in () if section is None else section.iter("table"):
        columns = columns | {ratio: it for ratio, it in _columns(table).items() if ratio not in columns}
    return as_markdown(columns) if columns else None


def _columns(table: Element) -> dict[str, list[str]]:
    """For each ratio, the paired losses of every pick."""
    rows = [[words_of(cell).replace("−", "-").upper() for cell in row] for row in grid(table) if row]
    for above, row in pairwise(rows):
        row[0] = row[0] or above[0]  # A pick may span two rows.
    picks = [row for row in rows if row[0] in PICKED_NUMBERS]
    width = max((sum(bool(_LOSS.match(it)) for it in row[1:]) for row in picks), default=0)
    heads = (row[-width:] for row in rows if row not in picks and len(row) > width > 0)
    ratios = next((it for it in heads if all(_RATIO.fullmatch(ratio.lower()) for ratio in it)), [])
    columns = {
        _range(ratio): [
            "/".join(it[place] for it in picks if it[0] == pick and len(it) > width)
            for pick in PICKED_NUMBERS
        ]
        for place, ratio in enumerate(ratios, -width)
    }
    return columns if all(_LOSSES.fullmatch(it) for each in columns.values() for it in each) else {}


def _range(heading: str) -> str:
    ratio = _RATIO.fullmatch(heading.lower())
    assert ratio is not None
    sign, first, second, words = ratio.groups("")
    if beyond := sign.strip() or words:
        return f"{first} or {'less' if beyond in ('≤', 'lower', 'less') else 'more'}"
    return " to ".join(map(str, sorted({int(first), int(second or first)})))

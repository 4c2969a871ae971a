"""A rulebook for a Project Aon book. Its figures, disciplines and combat table are read from that book."""

import re
from itertools import pairwise
from xml.etree.ElementTree import Element

from turnto.analysis.stock_phrases.sentences import fold
from turnto.importers.aon.markup import words_of
from turnto.importers.aon.ranks import ranks_in
from turnto.importers.aon.tables import grid
from turnto.importers.draft import Names, Rulebook, Setting, front_matter, item_from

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
_USUAL_COUNT = 5
_SEQUEL = re.compile(r"\bcompleted [^.]{0,30}\b(?:previous|Book [0-9])")
_HOW_MANY_ITEMS = re.compile(r"\b(?:take|select|choose|pick)\b[^.]{0,20}?\b(two|three|four|five|six)\b")
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_LISTED_ITEM = re.compile(r"(?:([1-9]) )?([A-Z][A-Za-z -]{1,40}?) \(")
_CONTENTS = re.compile(rf"(?m)^([A-Z][a-z]+) \([^()]*\) This contains ({'|'.join(_COUNTS)}) ([A-Z][a-z]+)s\b")
_RESTORES = re.compile(r"\brestores ([0-9]{1,2}) ENDURANCE\b")
_GLOSS = re.compile(r"(?<=[A-Z]) \([^()]*\)(?= [A-Z])")
"""Of the initials in a name, as in "HE (High Explosive) Grenade"."""
_PLURAL = re.compile(r"s(?= of |$)")
_RATIO = re.compile(r"([≤≥] ?)?(-?[0-9]{1,2})(?: ?/ ?(-?[0-9]{1,2})| or (lower|less|higher|greater|more))?")
_PICKS = list("0123456789")
_NO_FORAGING = re.compile(r"\bunable to use the [\w ]{0,30}Hunt\w+ to obtain a Meal")
_LOSS = re.compile(r"(?:[0-9]{1,2}|K)\b")
_LOSSES = re.compile(f"{_LOSS.pattern}/{_LOSS.pattern}")
_MOST_DISCIPLINES = 50

_MIND_ATTACKS = {"mindblast": 2, "psi-surge": 2, "kai-surge": 4}
"""What each adds to Combat Skill, when used at no cost."""
_FORAGING = ("hunting", "huntmastery", "grand-huntmastery")
_MENDING = ("healing", "curing", "deliverance")

_RULES = """
Each pick is a number from 0 to 9. In a round, your Combat Skill less your foe's gives the column
of the table, and a pick gives the row. The cell says what the foe loses, then what you lose.
In a fight `with harm 2` you lose twice as much, and `with harm 0` nothing.

## @meal

> Eat a meal, or lose 3 Endurance.

{forages} has(meal)
@take meal
@else
@damage 3
@endif

## @round

@let ratio = combat_skill + fight.skill - foe.combat_skill
{mind_attack}@throw pick = 1d(0..9)
@damage lookup(combat, pick, ratio, 1) to foe
@damage lookup(combat, pick, ratio, 2) * fight.harm

## @on flee

> Fight one last round, in which only you can be hurt.

@let ratio = combat_skill + fight.skill - foe.combat_skill
{mind_attack}@throw pick = 1d(0..9)
@damage lookup(combat, pick, ratio, 2) * fight.harm
"""
_FORAGES = "@if knows({id})\nYou find food on the way.\n@elif"
_MIND_ATTACK = "@if knows({id}) and not fight.immune\n@set ratio += {bonus}\n@endif\n"
_PAST = """@choose "Who is your hero?"
- A new hero
- A hero from earlier books

  {question}
"""
_PAST_QUESTION = '@ask "How many disciplines has your hero learnt?" into learnt from {count} to {most}'
_PAST_SCORES = "Set your scores by hand to those that your hero had."
_CREATE = "\n## @create\n\n> Roll your scores, and choose what your hero knows and carries.\n"
_MENDS = """
## @on fight start

@set fought

## @on arrival

@if knows({id}) and not fought
@heal 1
@endif
@set fought = false
"""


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
    count = min(sum(_COUNTS[it] for it in said.groups() if it) if said else _USUAL_COUNT, len(disciplines))
    is_sequel = bool(_SEQUEL.search(words_of(rules)))
    most = len(disciplines) if is_sequel else count
    ranks = ranks_in(sections.get("levels") if disciplines else None, most - count + 1, ids)
    groups: dict[str, Setting] = {"disciplines": dict(disciplines), "ranks": dict(ranks.titles)}
    gear = sections.get("equipmnt")
    equipment, offer = _equipment(gear)
    front: dict[str, Setting] = {
        "title": "Picks and disciplines",
        "scores": {
            "combat_skill": {"value": skill, "label": "Combat Skill"},
            "endurance": {"value": endurance, "label": "Endurance", "max": "start"},
        },
        "health": "endurance",
        "traits": {name: traits for name, traits in groups.items() if traits},
        "foes": {"combat_skill": {"label": "Combat Skill"}},
        "modifiers": {"skill": 0, "harm": 1, "immune": False},
        "items": {"meal": "Meal", **equipment, **_remedies(gear, equipment)},
    }
    attacks = [
        _MIND_ATTACK.format(id=id, bonus=bonus) for id, bonus in _MIND_ATTACKS.items() if id in disciplines
    ]
    foraging = [] if _NO_FORAGING.search(words_of(gear)) else [it for it in _FORAGING if it in disciplines]
    forages = "".join(_FORAGES.format(id=id) for id in foraging[:1]) or "@if"
    parts = [front_matter(front), _RULES.format(forages=forages, mind_attack="".join(attacks[:1]))]
    parts += [_MENDS.format(id=id) for id in _MENDING if id in disciplines][:1]
    pick = f"@pick {'learnt' if is_sequel else count} from disciplines"
    question = past = ""
    if is_sequel:
        question = _PAST_QUESTION.format(count=count, most=most) if disciplines else _PAST_SCORES
        past = _PAST.format(question=question)
    if disciplines:
        learnt = f"@let learnt = {count}\n" if is_sequel else ""
        gained = ranks.gained("learnt", count) if ranks.titles else []
        parts.append("\n".join([_CREATE, f"{learnt}{past}{pick}", *gained, offer]))
    elif past:
        parts.append(f"{_CREATE}\n{past}")
    parts.append(f"\n## Table: combat\n\n{table}\n\nK = 999, an outright kill.\n")
    conditions = {fold(name): f"knows({id})" for id, name in disciplines.items()}
    offered = {fold(name): id for id, name in equipment.items() if disciplines}
    guess = "" if said or not disciplines else f"@let learnt = {count}" if is_sequel else pick
    kit = (it for id in ("equipmnt", "weapons") if id in sections for it in sections[id].iter())
    outfit = [_GLOSS.sub("", words_of(it)) for it in kit if it.tag in ("p", "li", "td")]
    return Rulebook("".join(parts), ranks.conditions() | conditions, offered, outfit, question, guess)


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
            extras = [(name, int(count) - 1, name) for name, count in names.items() if int(count or 1) > 1]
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
    rows = [["pick", *columns], ["---"] * (len(columns) + 1), *zip(_PICKS, *columns.values(), strict=True)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows) if columns else None


def _columns(table: Element) -> dict[str, list[str]]:
    """For each ratio, the paired losses of every pick."""
    rows = [[words_of(cell).replace("−", "-").upper() for cell in row] for row in grid(table) if row]
    for above, row in pairwise(rows):
        row[0] = row[0] or above[0]  # A pick may span two rows.
    picks = [row for row in rows if row[0] in _PICKS]
    width = max((sum(bool(_LOSS.match(it)) for it in row[1:]) for row in picks), default=0)
    heads = (row[-width:] for row in rows if row not in picks and len(row) > width > 0)
    ratios = next((it for it in heads if all(_RATIO.fullmatch(ratio.lower()) for ratio in it)), [])
    columns = {
        _range(ratio): [
            "/".join(it[place] for it in picks if it[0] == pick and len(it) > width) for pick in _PICKS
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

"""The rulebook of such a book, worded in the book's language."""

from dataclasses import dataclass, field

from turnto.analysis.stock_phrases.findings import USUAL_HUNGER
from turnto.analysis.stock_phrases.sentences import fold
from turnto.importers.draft import Rulebook, Setting, front_matter
from turnto.importers.picks.ranks import Ranks
from turnto.messages import message, speaking, spoken

_USUAL_COUNT = 5
_MIND_ATTACKS = {"mindblast": 2, "psi-surge": 2, "kai-surge": 4}
_MIND_ATTACKS |= {"puissance-psychique": 2, "foudroiement-psychique": 2}
"""What each adds to Combat Skill, when used at no cost."""
_FORAGING = ("hunting", "huntmastery", "grand-huntmastery", "art-de-la-chasse", "chasse")
_MENDING = ("healing", "curing", "deliverance", "science-medicale", "guerison")

_RULES = """
{summary}

## @meal

> {meal}

{forages} has(meal)
@take meal
@else
@damage {hunger}
@endif

## @round

@let ratio = combat_skill + fight.skill - foe.combat_skill
{mind_attack}@throw pick = 1d(0..9)
@damage lookup(combat, pick, ratio, 1) * fight.blows to foe
@damage lookup(combat, pick, ratio, 2) * fight.harm

## @on flee

> {flight}

@let ratio = combat_skill + fight.skill - foe.combat_skill
{mind_attack}@throw pick = 1d(0..9)
@damage lookup(combat, pick, ratio, 2) * fight.harm
"""
_MIND_ATTACK = "@if knows({id}) and not fight.immune\n@set ratio += {bonus}\n@endif\n"
_MENDS = """
## @on fight start

@set fought

## @on arrival

@if knows({id}) and not fought
@heal 1
@endif
@set fought = false
"""


@dataclass
class PickRules:
    """What the book says of its rules."""

    table: str
    """In Markdown."""
    skill: str | int
    endurance: str | int
    disciplines: dict[str, str]
    """The name of each, by its id."""
    said_count: int
    """How many a new hero picks, or 0 if that could not be read."""
    is_sequel: bool
    outfit: list[str]
    can_forage: bool = True
    ranks: Ranks = field(default_factory=Ranks)
    other_names: dict[str, str] = field(default_factory=dict)
    """From another folded name of a discipline to its id."""
    equipment: dict[str, str] = field(default_factory=dict)
    """The name of each item that a new hero chooses among, by its id."""
    remedies: dict[str, Setting] = field(default_factory=dict)
    offer: str = ""
    """The lines that offer the equipment."""

    @property
    def count(self) -> int:
        return min(self.said_count or _USUAL_COUNT, len(self.disciplines))

    @property
    def most(self) -> int:
        """How many disciplines a hero from earlier books may have."""
        return len(self.disciplines) if self.is_sequel else self.count


def rulebook_for(rules: PickRules, language: str) -> Rulebook:
    with speaking(spoken(language) or "en"):
        question = _past_question(rules)
        parts = [_front_matter(rules), *_play(rules), _creation(rules, question)]
        parts.append(f"\n## Table: combat\n\n{rules.table}\n\nK = 999, {_words('kill')}\n")
    names = {fold(name): id for id, name in rules.disciplines.items()}
    conditions = {name: f"knows({id})" for name, id in (rules.other_names | names).items()}
    offered = {fold(name): id for id, name in rules.equipment.items() if rules.disciplines}
    count_line = f"@let learnt = {rules.count}" if rules.is_sequel else _pick(rules)
    guesses = [count_line] if rules.disciplines and not rules.said_count else []
    return Rulebook(
        "".join(parts), rules.ranks.conditions() | conditions, offered, rules.outfit, question, guesses
    )


def _words(key: str) -> str:
    return str(message(f"picks.{key}"))


def _front_matter(rules: PickRules) -> str:
    groups: dict[str, Setting] = {"disciplines": dict(rules.disciplines), "ranks": dict(rules.ranks.titles)}
    front: dict[str, Setting] = {
        "title": _words("title"),
        "scores": {
            "combat_skill": {"value": rules.skill, "label": _words("skill")},
            "endurance": {"value": rules.endurance, "label": "Endurance", "max": "start"},
        },
        "health": "endurance",
        "traits": {name: traits for name, traits in groups.items() if traits},
        "foes": {"combat_skill": {"label": _words("skill")}},
        "modifiers": {"skill": 0, "harm": 1, "blows": 1, "immune": False},
        "items": {"meal": _words("meal"), **rules.equipment, **rules.remedies},
    }
    return front_matter(front)


def _play(rules: PickRules) -> list[str]:
    known = rules.disciplines
    attacks = (_MIND_ATTACK.format(id=id, bonus=bonus) for id, bonus in _MIND_ATTACKS.items() if id in known)
    foraging = (f"@if knows({id})\n{_words('forages')}\n@elif" for id in _FORAGING if id in known)
    play = _RULES.format(
        summary=_words("summary"),
        meal=str(message("picks.eat", loss=USUAL_HUNGER)),
        hunger=USUAL_HUNGER,
        flight=_words("flight"),
        forages=next(foraging, "@if") if rules.can_forage else "@if",
        mind_attack=next(attacks, ""),
    )
    return [play, *[_MENDS.format(id=id) for id in _MENDING if id in known][:1]]


def _past_question(rules: PickRules) -> str:
    if not rules.is_sequel:
        return ""
    question = f'@ask "{_words("how-many")}" into learnt from {rules.count} to {rules.most}'
    return question if rules.disciplines else _words("past-scores")


def _creation(rules: PickRules, question: str) -> str:
    heading = f"\n## @create\n\n> {_words('create')}\n"
    ways = f'@choose "{_words("who")}"\n- {_words("new-hero")}\n- {_words("past-hero")}\n'
    past = f"{ways}\n  {question}\n" if question else ""
    if not rules.disciplines:
        return f"{heading}\n{past}" if past else ""
    learnt = f"@let learnt = {rules.count}\n" if rules.is_sequel else ""
    gained = rules.ranks.gained("learnt", rules.count) if rules.ranks.titles else []
    return "\n".join([heading, f"{learnt}{past}{_pick(rules)}", *gained, rules.offer])


def _pick(rules: PickRules) -> str:
    return f"@pick {'learnt' if rules.is_sequel else rules.count} from disciplines"

"""How the preface has the reader roll each score, and where that differs from the system's way."""

from collections import defaultdict
from itertools import zip_longest

from turnto.analysis.stock_phrases.findings import Vocabulary
from turnto.analysis.stock_phrases.sentences import fold
from turnto.core.slots import MAX
from turnto.importers.body import Body
from turnto.messages import message
from turnto.systems.skill_stamina.scores import ROLLS

_BEFORE, _AFTER = 70, 220
"""How many characters around a throw may name its score."""
_FIGHT_DICE = "2d6"


class StartingScores:
    def __init__(self, preface: str, words: Vocabulary) -> None:
        self._throws: dict[str, set[str]] = defaultdict(set)
        """By folded name. An empty throw is one that could not be read."""
        self._wordings: dict[str, str] = {}
        self._fight_dice: dict[str, str] = {}
        """The words that call for each throw of an Attack Strength."""
        phrases, folded = words.phrases, fold(preface)
        calls = sorted(phrases.each("roll", folded), key=lambda call: call.start())
        for call, following in zip_longest(calls, calls[1:]):
            before = folded[max(call.start() - _BEFORE, 0) : call.start()]
            after = folded[call.end() : following and following.start()][:_AFTER]
            dice, wording = phrases.meaning("dice", call["dice"]), preface[call.start() :][:_BEFORE]
            if phrases.opens("adds_skill", after):
                self._fight_dice.setdefault(dice, wording)
            elif named := phrases.find("for_the_score", f"{before}^") or phrases.find("in_the_box", after):
                is_plain = not phrases.find("condition", before.rpartition(".")[2] + after.partition(".")[0])
                for name in words.scores_in(named[0]) or [named["score_name"].split()[0]]:
                    self._throws[name].add(_throw(dice, after, words) if is_plain else "")
                    self._wordings.setdefault(name, wording)
        for rising in phrases.each("starts_at_zero", folded):  # What is rolled for it is then its limit.
            self._throws[rising["score_name"].split()[0]] = {"0"}

    def throw(self, name: str) -> str:
        """Empty unless the preface gives one way to roll that score."""
        throws = self._throws.get(name, set())
        return next(iter(throws)) if len(throws) == 1 else ""

    def corrections(self) -> list[str]:
        """What turns a hero of `skill-stamina` into the book's."""
        usual = {score: f"{dice}d6 + {added}" for score, (dice, added) in ROLLS.items()}
        return [f"@set {it}{MAX} = {self.throw(it)}" for it in usual if self.throw(it) not in ("", usual[it])]

    def note_the_rest(self, introduction: Body) -> None:
        """The ways in which the book still differs from `skill-stamina`."""
        for score in (it for it in ROLLS if it in self._throws and not self.throw(it)):
            introduction.note(message("import.starting-score", score=score), self._wordings[score])
        if self._fight_dice and _FIGHT_DICE not in self._fight_dice:
            introduction.note(message("import.fight-dice"), next(iter(self._fight_dice.values())))
        introduction.end_line()


def _throw(dice: str, after: str, words: Vocabulary) -> str:
    added = words.phrases.opens("starting_addend", after)
    if added is None or (added["halved"] and dice != "1d6"):
        return ""
    return f"{'1d3' if added['halved'] else dice} + {words.number(added['number'])}"

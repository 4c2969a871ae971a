"""The ways in which a rule can come out, from what its system foresees and what the author adds to it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from turnto.algebra import places_in
from turnto.analysis.proof.model.cfg import RangeAssignment
from turnto.analysis.proof.model.hero_abstraction import HeroAbstraction, anything
from turnto.analysis.proof.model.progress import may_heal
from turnto.analysis.proof.model.terms import FALSE, TRUE, Vocabulary, all_of, any_of, negation
from turnto.core import limits, slots
from turnto.core.effects import Damage, Heal, Revive, Strike
from turnto.core.encounter import LOSE, WIN
from turnto.core.expressions import Expr, Slot, Stat
from turnto.core.instructions import Apply, Branch, Call, Instruction, Jump, Play, Tell, Text
from turnto.core.rules import DEAD, ROUND
from turnto.core.table import STANDING
from turnto.systems.forecast import Ends, Forecast, RuleForecast

RULE_SLOTS = {
    slots.ROLL: (-limits.NUMBER, limits.NUMBER),
    slots.MISSED_BY: (0, limits.NUMBER),
    slots.MADE_BY: (0, limits.NUMBER),
    slots.FOE: (-limits.NUMBER, limits.NUMBER),
    slots.WOUNDED: (0, limits.FOES),
    slots.HIT: (0, limits.FOES),
    slots.DOUBLES: (0, 1),
    slots.SIXES: (0, limits.NUMBER),
    slots.WEAKEST: (0, limits.FOES),
    slots.WEAKEST_HEALTH: (0, limits.NUMBER),
}


class Outcome(NamedTuple):
    """The conditions are those of an `Edge`."""

    name: str
    guard: Expr = TRUE
    sure: Expr = FALSE
    forced: Expr = FALSE


class RuleModel:
    def __init__(self, vocabulary: Vocabulary, heroes: HeroAbstraction, items_in_fights: bool) -> None:
        self._vocabulary = vocabulary
        self._heroes = heroes
        self._items_in_fights = items_in_fights
        self._conscious = vocabulary.condition(Stat(STANDING)) if heroes.outlives_death else TRUE

    def outcomes(self, code: Sequence[Instruction], address: int, forecast: RuleForecast) -> list[Outcome]:
        play = code[address]
        assert isinstance(play, Play)
        outcomes = [self._outcome(name, forecast.outcomes.get(name, Forecast())) for name in play.outcomes]
        if not play.fight:
            return outcomes
        results = [outcome for outcome in outcomes if outcome.name != ROUND]
        events = [code[each] for each in between_rounds(code, address)]
        if forecast.ends is Ends.UNKNOWN or not all(
            isinstance(it, Text | Tell | Branch | Jump) for it in events
        ):
            return list(self._round_by_round(results, events, forecast))
        # Nothing happens between rounds, so the fight is one step, unless an item is used midway.
        return results + [Outcome(ROUND)] * self._items_in_fights

    def puts(self, play: Play, outcome: str, forecast: RuleForecast, stepwise: bool) -> list[RangeAssignment]:
        ranges = RULE_SLOTS | ({slots.ROUNDS: (0, limits.NUMBER)} if play.fight and not stepwise else {})
        puts = [anything(name, *bounds) for name, bounds in ranges.items() if name in self._vocabulary.slots]
        return puts + self._heroes.change(play.changes, () if outcome == DEAD else forecast.changes)

    def _outcome(self, name: str, forecast: Forecast) -> Outcome:
        guard, sure, forced = map(
            self._vocabulary.condition, (forecast.possible, forecast.sure, forecast.forced)
        )
        if self._heroes.several or self._heroes.outlives_death:
            # What holds of the first hero standing need not hold of the others.
            guard, sure, forced = TRUE, all_of([guard, sure]), FALSE if forced == FALSE else TRUE
        is_certain = sure == guard and not self._heroes.outlives_death
        return Outcome(name, guard, TRUE if is_certain else all_of([sure, self._conscious]), forced)

    def _round_by_round(
        self, results: list[Outcome], events: Sequence[Instruction], forecast: RuleForecast
    ) -> Iterator[Outcome]:
        """The reader can force a round that brings the end nearer, or the end itself."""
        winning = next((it.sure for it in results if it.name == WIN), FALSE)
        if not events:
            yield from (outcome._replace(forced=FALSE) for outcome in results)
            yield Outcome(ROUND)
            return
        # A foe's figures are read as the fight begins, and an event may change what they were read from.
        read = places_in(forecast.outcomes.get(WIN, Forecast()).sure)
        if any(isinstance(part, Slot) for part in read) or any(map(_may_mend_foe, events)):
            winning = FALSE
        healed = any(isinstance(step, Call) or may_heal(step, self._heroes.health) for step in events)
        mended = healed or any(map(_may_mend_foe, events))
        ends = forecast.ends is Ends.ALWAYS or (forecast.ends is Ends.UNLESS_HEALED and not mended)
        going = TRUE if ends else any_of([winning, FALSE if healed else self._deadly(forecast)])
        for outcome in results:
            forced = all_of([outcome.forced, going, TRUE if outcome.name == WIN else negation(winning)])
            yield outcome._replace(sure=FALSE if outcome.name in (WIN, LOSE) else outcome.sure, forced=forced)
        yield Outcome(ROUND, forced=going)

    def _deadly(self, forecast: RuleForecast) -> Expr:
        read = places_in(forecast.deadly)
        of_one_hero = self._heroes.several and any(isinstance(part, Stat) for part in read)
        if of_one_hero or any(isinstance(part, Slot) for part in read):
            return FALSE
        return self._vocabulary.condition(forecast.deadly)


def between_rounds(code: Sequence[Instruction], address: int) -> range:
    """The addresses of the events of the fight at that address."""
    play = code[address]
    assert isinstance(play, Play)
    return range(play.outcomes[ROUND] + 1, code.index(Jump(address), play.outcomes[ROUND]))


def _may_mend_foe(step: Instruction) -> bool:
    return isinstance(step, Call) or (
        isinstance(step, Apply) and not isinstance(step.effect, Damage | Strike | Heal | Revive)
    )

"""What the proof may count on in these rules."""

from turnto.core.encounter import FLEE, UNARMED, WIN
from turnto.core.expressions import Binary, Constant, Expr, Stat
from turnto.core.rules import Rule
from turnto.systems import forecast
from turnto.systems.forecast import NEVER, ZERO, Ends, Forecast, RuleForecast, at_least, becomes, below, plus
from turnto.systems.skill_stamina.fight import UNARMED_PENALTY, FightRule
from turnto.systems.skill_stamina.saves import FORMULA, Save
from turnto.systems.skill_stamina.scores import LUCK, ROLLS, SKILL, STAMINA

WORST, BEST = 2, 12
"""The totals of two dice."""


def foresee(rule: Rule) -> RuleForecast:
    if isinstance(rule, Save):
        return RuleForecast() if rule.by else _test(rule.score, rule.modifier)
    if isinstance(rule, FightRule):
        flight = Forecast(rule.encounter.flee or NEVER, forced=NEVER)
        changes = [forecast.falls(STAMINA, 1), forecast.falls(LUCK)]
        ours, theirs = _skills(rule)
        # The best throw against the worst: every round can be won without a wound, or lost.
        outclasses = forecast.every(*(below(skill, plus(ours, BEST - WORST)) for skill in theirs))
        deadly = forecast.every(*(below(ours, plus(skill, BEST - WORST)) for skill in theirs))
        return RuleForecast({WIN: Forecast(outclasses), FLEE: flight}, changes, Ends.UNLESS_HEALED, deadly)
    starts = [
        forecast.between(forecast.maximum(score).name, dice + bonus, 6 * dice + bonus)
        for score, (dice, bonus) in ROLLS.items()
    ]
    return RuleForecast(changes=[*starts, *(becomes(score, forecast.maximum(score)) for score in ROLLS)])


def _test(score: str, modifier: Expr) -> RuleForecast:
    target = modifier if score == FORMULA else forecast.modified(Stat(score), modifier)
    outcomes = {"success": at_least(target, WORST), "failure": below(target, BEST)}
    spent = [becomes(LUCK, Binary("max", plus(Stat(LUCK), -1), ZERO))] if score == LUCK else []
    return RuleForecast({name: forecast.exactly(when) for name, when in outcomes.items()}, spent)


def _skills(rule: FightRule) -> tuple[Expr, list[Expr]]:
    """What the hero adds to the dice, and what each foe does."""
    encounter = rule.encounter
    penalty = UNARMED_PENALTY * (UNARMED in encounter.flags)
    ours = plus(plus(Stat(SKILL), encounter.numbers.get("attack", ZERO)), -penalty)
    skills = [
        group.stats.get(SKILL) or Constant(rule.monsters.get(group.monster, {}).get(SKILL, 0))
        for group in encounter.foes
    ]
    return ours, skills


FORESIGHT = forecast.Foresight(foresee, sheet=())

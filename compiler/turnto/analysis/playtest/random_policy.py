"""The `random` policy."""

from collections.abc import Callable, Hashable
from math import floor
from random import Random

from turnto.analysis.playtest.default_policy import DefaultPolicy
from turnto.analysis.playtest.pages import Page, answers_among
from turnto.core.requests import Ask
from turnto.core.run import Run

FAILING = 1
"""The tier of health at which anyone would drink a potion in mid-fight."""


class RandomPolicy:
    """Picks evenly among the open exits and the rule on offer, then plays that rule sensibly."""

    def __init__(self, defaults: DefaultPolicy) -> None:
        self._defaults = defaults

    def begin(self, rng: Random) -> Callable[[Run, Ask], str]:
        defaults, cures = self._defaults, self._defaults.cures
        peaks: dict[Hashable, int] = {}
        draw = rng.random

        def answer(run: Run, ask: Ask) -> str:
            if type(ask) is Page and (plain := ask.plain_exits):
                return plain[floor(draw() * len(plain))]
            options = ask.options
            # Exits come first, so here there is nothing else; a closed one is drawn again.
            while not ask.typed and options[-1].exit:
                option = options[floor(draw() * len(options))]
                if option.enabled:
                    return option.key
            if type(ask) is Page:
                exits, own, uses = ask.answers
            elif len(options) == 1 and options[0].key == ask.default:
                draw()  # As below, so that a seed keeps its game.
                return ask.default
            else:
                exits, own, uses = answers_among(options)
            has_rule = 1 if own or ask.typed else 0
            pick = floor(draw() * (len(exits) + has_rule))
            if pick < len(exits):
                return exits[pick]
            if not has_rule:
                return rng.choice(uses)
            for key in uses:
                if key in cures and defaults.health(run.table, peaks).get(cures[key]) == FAILING:
                    return key
            return defaults.play_rule(run, ask, own, rng)

        return answer

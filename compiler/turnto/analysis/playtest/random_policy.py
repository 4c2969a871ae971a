"""The `random` policy."""

from collections.abc import Callable, Hashable
from math import floor
from random import Random

from turnto.analysis.playtest.default_policy import DefaultPolicy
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
            options = ask.options
            # Exits come first, so this is the usual page, with nothing else; a closed one is drawn again.
            while not ask.typed and options[-1].exit:
                option = options[floor(draw() * len(options))]
                if option.enabled:
                    return option.key
            if len(options) == 1 and options[0].key == ask.default:
                draw()  # As below, so that a seed keeps its game.
                return ask.default
            exits, own, uses = [], [], []
            for option in options:
                if option.kind == "use":
                    uses.append(option.key)
                elif option.enabled and option.exit:
                    exits.append(option.key)
                elif option.enabled:
                    own.append(option)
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

"""What the `best` reader learns in training: an actor and a critic, both linear in plain features.

The reader sees only part of a situation. Learning each move's worth would then favour loops, which always
seem to lead somewhere good. Following the gradient of the chance of victory has no such flaw.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from math import exp, sqrt

from turnto.analysis.odds.strategy import Strategy

Features = Sequence[Hashable]
"""The first `LEADING` are the main ones. The rest, such as the pack, share one step between them."""

LEADING = 3
CAUTION = 0.5
"""Where each sum of squares starts. With less, the luck of the first few games settles a choice."""
NEGLIGIBLE = 0.002
"""A gradient that is not worth following."""
ACTOR_RATE = 0.2
CRITIC_RATE = 0.25
REGULARISATION = 0.007
"""Pulls back towards the priors, so that a run of luck cannot rule a move out."""
GAE_LAMBDA = 0.98
"""How far a move is judged by all that followed, rather than by the critic's view of the next situation."""


@dataclass(slots=True)
class Weights:
    """Learnt by AdaGrad, so that a feature seldom met moves as readily as a common one."""

    _weights: dict[Hashable, float] = field(default_factory=dict)
    _squares: dict[Hashable, float] = field(default_factory=dict)

    def of(self, features: Features) -> float:
        return sum(map(self._weights.get, features, repeat(0.0)))

    def update(self, features: Features, gradient: float, rate: float) -> None:
        if abs(gradient) < NEGLIGIBLE:
            return
        weights, squares, square = self._weights, self._squares, gradient * gradient
        shared = rate / sqrt(len(features) - LEADING + 1)
        for group, step in (features[:LEADING], rate * gradient), (features[LEADING:], shared * gradient):
            for feature in group:
                total = squares[feature] = squares.get(feature, CAUTION) + square
                weights[feature] = weights.get(feature, 0.0) + step / sqrt(total)


Move = tuple[Weights, Features, float]
"""The last is the part of its logit that came from training."""


@dataclass(slots=True)
class Decision:
    situation: Features
    moves: Sequence[Move]
    chances: Sequence[float]
    taken: int


@dataclass
class ActorCritic:
    strategy: Strategy = field(default_factory=Strategy)
    """Perfect play, for a book that is small enough."""
    actor: dict[str, Weights] = field(default_factory=lambda: defaultdict(Weights))
    """By move."""
    _critic: Weights = field(default_factory=Weights)

    def learn(self, decisions: Sequence[Decision], outcome: float) -> None:
        """Work back from the ending, by generalised advantage estimation."""
        values = [_logistic(self._critic.of(decision.situation)) for decision in decisions]
        for decision, value in zip(reversed(decisions), reversed(values), strict=True):
            advantage = outcome - value
            self._critic.update(decision.situation, advantage, CRITIC_RATE)
            moves = list(zip(decision.moves, decision.chances, strict=True))
            usual = sum([chance * learnt for (_, _, learnt), chance in moves])
            for rank, ((weights, features, learnt), chance) in enumerate(moves):
                gradient = advantage * ((rank == decision.taken) - chance)
                weights.update(features, gradient - REGULARISATION * chance * (learnt - usual), ACTOR_RATE)
            outcome = value + GAE_LAMBDA * advantage


def _logistic(score: float) -> float:
    return 1 / (1 + exp(-max(score, -30)))

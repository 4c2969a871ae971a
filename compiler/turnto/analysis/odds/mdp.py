"""Solving a Markov decision process (MDP): the best chance of reaching a goal, loops included."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from turnto.analysis.budget import OverBudgetError
from turnto.graphs import components
from turnto.messages import message

Values = NDArray[np.float64]
Action = tuple[NDArray[np.intp], Values]
"""The nodes that it may lead to, each once, and their chances."""

LARGEST_LOOP = 1500
ROUNDING = 1e-13


class MarkovDecisionProcess:
    """A node with no action is an end, worth what `values` is told, or else nothing."""

    def __init__(self, actions: Sequence[Sequence[Action]]) -> None:
        self.policy: dict[int, Action] = {}
        """What gave the latest values. It never stays in a loop that it could leave."""
        self._actions = actions
        loops = components([0], lambda node: (to for targets, _ in actions[node] for to in targets.tolist()))
        self._loops = [loop for loop in loops if actions[loop[0]]]
        largest = max(map(len, self._loops), default=0)
        if largest > LARGEST_LOOP:
            raise OverBudgetError(message("odds.large-loop", largest=largest))

    def values(self, worth: Mapping[int, float]) -> Values:
        values = np.zeros(len(self._actions))
        values[list(worth)] = list(worth.values())
        for loop in self._loops:
            if len(loop) == 1:
                (node,) = loop
                worths = [_repeated(node, action, values) for action in self._actions[node]]
                values[node] = best = max(worths)
                self.policy[node] = self._actions[node][worths.index(best)]
            else:
                self._solve_loop(loop, values)
        return values

    def _solve_loop(self, loop: list[int], values: Values) -> None:
        """Policy iteration. From a policy that leaves the loop, strict gains never give one that stays."""
        policy = self._ways_out(loop)
        rows = {node: row for row, node in enumerate(loop)}
        improved = bool(policy)
        while improved:
            values[loop] = 0
            system, gains = np.identity(len(loop)), np.zeros(len(loop))
            for node, (targets, chances) in policy.items():
                gains[rows[node]] = chances @ values[targets]
                for target, chance in zip(targets.tolist(), chances.tolist(), strict=True):
                    if target in rows:
                        system[rows[node], rows[target]] -= chance
            values[loop] = np.linalg.solve(system, gains)
            improved = False
            for node in loop:
                best = max(self._actions[node], key=lambda action: _worth(action, values))
                if _worth(best, values) > _worth(policy[node], values) * (1 + 1000 * ROUNDING) + ROUNDING:
                    policy[node], improved = best, True
        self.policy.update(policy)

    def _ways_out(self, loop: list[int]) -> dict[int, Action]:
        """For each node, an action that may bring it nearer to leaving. Empty if none leaves."""
        outside = -1
        leading_to: dict[int, list[tuple[int, Action]]] = {node: [] for node in [outside, *loop]}
        for node in loop:
            for action in self._actions[node]:
                for target in action[0].tolist():
                    leading_to[target if target in leading_to else outside].append((node, action))
        policy: dict[int, Action] = {}
        reached = [outside]
        for target in reached:
            for node, action in leading_to[target]:
                if node not in policy:
                    policy[node] = action
                    reached.append(node)
        return policy


def _worth(action: Action, values: Values) -> float:
    return float(action[1] @ values[action[0]])


def _repeated(node: int, action: Action, values: Values) -> float:
    """The worth of taking the action until it leads elsewhere. The node's own value is still zero."""
    leaving = float(action[1] @ (action[0] != node))
    return _worth(action, values) / leaving if leaving else 0.0

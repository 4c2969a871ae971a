"""The `best` reader, taught to do without something.

Merely barred, it would keep habits that only pay with the thing, and lose far more than it need.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from turnto.analysis.budget import OverBudgetError
from turnto.analysis.explain.decisions import VICTORY, Barred, Decision
from turnto.analysis.odds.moves import every_move
from turnto.analysis.odds.strategy import Strategy
from turnto.analysis.playtest.actor_critic import ActorCritic
from turnto.analysis.playtest.games import Policy, game_seed
from turnto.analysis.playtest.learned_policy import LearnedPolicy
from turnto.core.requests import Ask
from turnto.core.table import Table

SOLVING_BUDGET = 40_000
COMPARISON_GAMES, COMPARISON_EVENTS = 100, 5000
"""The most that is played to compare one way of doing without with the others."""


class Adapter:
    def __init__(self, reader: LearnedPolicy, hero: str, practices: int) -> None:
        self.practices_left = practices
        """Each takes as long as the reader's first did."""
        self._trainer, self._model, self._hero = reader.trainer, reader.model, hero

    def adapted(self, barred: Barred, approaches: Sequence[Decision], usual: float) -> tuple[Barred, bool]:
        """The best reader found under the same bar, and whether it is perfect.

        Practice is slow to give up a detour that no longer pays, so shunning each of the exits that are
        `approaches` to the thing is tried too. Whoever wins the `usual` share needs no practice.
        """
        trainer, strategy = self._trainer, Strategy()
        with suppress(OverBudgetError):
            if self._model.strategy.moves:
                strategy = self._solved(barred)
                if not (trainer.advancing and trainer.book.setup.bookkeeping):
                    return replace(barred, reader=LearnedPolicy(trainer, ActorCritic(strategy))), True
        shunning = [replace(barred, never=(*barred.never, way)) for way in approaches]
        shares = {it: self._share(it) for it in [barred, *shunning]}
        leader = max(shares, key=shares.__getitem__)
        if shares[leader] < usual:
            practised = self._practised(barred, strategy)
            shares[practised] = self._share(practised)
            if leader in shunning and shares[leader] > shares[practised]:
                practised = self._practised(leader, Strategy())
                shares[practised] = self._share(practised)
        return max(shares, key=shares.__getitem__), False

    def _solved(self, barred: Barred) -> Strategy:
        from turnto.analysis.odds.exact import Exploration  # It needs numpy, which is slow to load.

        def moves(table: Table, ask: Ask) -> list[str]:
            return every_move(self._trainer.book, self._hero, table, barred.narrowed(table, ask))

        return Exploration(self._trainer.book, moves, SOLVING_BUDGET).strategy(VICTORY)

    def _practised(self, barred: Barred, strategy: Strategy) -> Barred:
        """From the start: a reader who has learnt with the thing is slower to unlearn than to learn."""

        def kept(reader: Policy) -> Barred:
            return replace(barred, reader=reader)

        self.practices_left -= 1
        model = self._trainer.practise(ActorCritic(strategy), self._hero, kept)
        return kept(LearnedPolicy(self._trainer, model))

    def _share(self, reader: Barred) -> float:
        """On games of its own, or the luck that chose a reader would flatter it later."""
        games = wins = events = 0
        while games < COMPARISON_GAMES and events < COMPARISON_EVENTS:
            game = self._trainer.runner.play(reader, self._hero, game_seed(0, f"comparison {games}"))
            games, wins, events = games + 1, wins + (game.ending == VICTORY), events + game.events
        return wins / games

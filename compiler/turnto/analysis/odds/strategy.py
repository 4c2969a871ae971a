"""Perfect play, as a table to look moves up in."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from turnto.analysis.liveness import LiveSlots
from turnto.analysis.states import Freezer
from turnto.core.requests import Ask
from turnto.core.state import State


@dataclass
class Strategy:
    moves: dict[Hashable, str] = field(default_factory=dict)
    _freezer: Freezer = field(default_factory=Freezer)

    def note(self, liveness: LiveSlots, state: State, ask: Ask, key: str) -> None:
        self.moves[self.situation(liveness, state, ask)] = key

    def move(self, liveness: LiveSlots, state: State, ask: Ask) -> str | None:
        """None where the odds never went, as when the hero has advanced."""
        return self.moves.get(self.situation(liveness, state, ask)) if self.moves else None

    def situation(self, liveness: LiveSlots, state: State, ask: Ask) -> Hashable:
        heroes = [liveness.essentials(hero) for hero in state.party + state.absent]
        return (
            *map(self._freezer.frame, [*state.callers, state.frame]),
            *map(self._freezer.hero, heroes),
            tuple(liveness.live_values(state, asking=True).items()),
            ask.default,
        )

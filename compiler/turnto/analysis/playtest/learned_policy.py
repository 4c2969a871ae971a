"""The `best` policy: perfect where the book can be solved, and elsewhere trained by playing it."""

from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from math import exp
from random import Random

from turnto.analysis.budget import OverBudgetError
from turnto.analysis.liveness import LiveSlots
from turnto.analysis.odds.exact import Exploration
from turnto.analysis.odds.moves import every_move
from turnto.analysis.playtest.actor_critic import ActorCritic, Decision, Features
from turnto.analysis.playtest.games import ROLLED, GameRunner, game_seed
from turnto.analysis.playtest.priors import Priors
from turnto.analysis.proof.winnability import Winnability
from turnto.core.requests import Ask
from turnto.core.run import Run
from turnto.parsing.book import Book

SOLVING_BUDGET = 6000
TRAINING_GAMES = 600
TRAINING_EVENTS = 150_000
WINNING_STREAK = 60
"""Training ends at whichever of these comes first, so that it costs about the same in any book."""
SHAPING_REWARD = 0.6
"""The most that a lost game is worth. Without it a hard book, never won by luck, would teach nothing."""
SHAPING_VICTORIES = 50
"""After this many victories, nothing else is worth anything."""
INVERSE_TEMPERATURE = 4.0
"""In a playtest, differences between logits count this many times more than in training."""
STALL_PENALTY = 0.7
"""What a move's logit loses each time that it is made again with nothing changed."""
REVISIT_PENALTY = 0.3
"""What an exit loses each time that it is taken again at all."""
SHEET_ACTIONS = 12
"""The most that are taken in a row."""


class PolicyTrainer:
    def __init__(self, book: Book, runner: GameRunner, winnability: Winnability, advancing: bool) -> None:
        self.book = book
        self.runner = runner
        self.advancing = advancing
        self.liveness = LiveSlots(book)
        self.priors = Priors(book.story, runner.defaults, winnability)

    def train(self, hero: str, solving: bool = True) -> ActorCritic:
        """Always the same games, whatever the seed of the playtest."""
        model, goal = ActorCritic(), self.priors.goal
        if solving and hero != ROLLED:
            with suppress(OverBudgetError):
                exploration = Exploration(self.book, partial(every_move, self.book, hero), SOLVING_BUDGET)
                model.strategy = exploration.strategy(goal)
                if not self.book.setup.bookkeeping:  # A hero who advances leaves what was solved.
                    return model
        games = wins = events = streak = 0
        while games < TRAINING_GAMES and events < TRAINING_EVENTS and streak < WINNING_STREAK:
            policy = LearnedPolicy(self, model, inverse_temperature=1)
            played = self.runner.play(policy, hero, game_seed(0, f"practice {games}"))
            won = played.ending == goal
            shaping = (
                SHAPING_REWARD * max(0, 1 - wins / SHAPING_VICTORIES) * self.priors.progress(played.path)
            )
            model.learn(policy.decisions, 1 if won else shaping)
            wins += won
            streak = streak + 1 if won or not policy.decisions else 0
            games, events = games + 1, events + played.events
        return model


class LearnedPolicy:
    """Plays by a trained model, and remembers its decisions in the game under way."""

    def __init__(
        self, trainer: PolicyTrainer, model: ActorCritic, inverse_temperature: float = INVERSE_TEMPERATURE
    ) -> None:
        self._trainer, self._model, self._inverse_temperature = trainer, model, inverse_temperature

    def begin(self, rng: Random) -> Callable[[Run, Ask], str]:
        self.decisions: list[Decision] = []
        self._rng = rng
        self._peaks: dict[Hashable, int] = {}
        self._made: Counter[Hashable] = Counter()
        self._sheet_actions = self._refusals = 0
        self._first_met: dict[Hashable, int] = {}
        return self._answer

    def _answer(self, run: Run, ask: Ask) -> str:
        trainer = self._trainer
        action = self._sheet_action(run) if ask.at_ease else None
        self._sheet_actions = self._sheet_actions + 1 if action else 0
        if action:
            return action
        perfect = self._model.strategy.move(trainer.liveness, run.table.state, ask)
        if perfect is not None and self._can_follow(run, ask, perfect):
            return perfect
        health = trainer.runner.defaults.health(run.table, self._peaks)
        moves = trainer.priors.moves(run, ask, health, self._rng)
        return next(iter(moves)) if len(moves) == 1 else self._weigh(run, ask, health, moves)

    def _can_follow(self, run: Run, ask: Ask, perfect: str) -> bool:
        """Kept from a move, perfect play would come back for it for ever: to a shop, say, for one item."""
        if not run.resolve(perfect):
            self._refusals += 1
            return False
        if not (self._refusals and any(option.exit for option in ask.options)):
            return True
        here = self._model.strategy.situation(self._trainer.liveness, run.table.state, ask)
        return self._first_met.setdefault(here, self._refusals) == self._refusals

    def _sheet_action(self, run: Run) -> str | None:
        prepare, party = self._trainer.book.setup.prepare, run.table.state.party
        if prepare is None or not party or self._sheet_actions >= SHEET_ACTIONS:
            return None
        for hero in [] if self._trainer.advancing else party:
            hero.numbers = self._trainer.liveness.essentials(hero).numbers
        key = prepare(run.table)
        return run.resolve(key) if key else None

    def _weigh(self, run: Run, ask: Ask, health: dict[str, int], priors: dict[str, float]) -> str:
        state = run.table.state
        place = f"{state.frame.routine}/{state.frame.address}"
        holdings = list(self._trainer.liveness.live_values(state, asking=True).items())
        numbers = [tuple(hero.numbers.values()) for hero in state.party]
        in_a_rule = run.scene() is not None and not ask.at_ease
        standing = (*holdings, *numbers)
        exits = {option.key: option.exit for option in ask.options}
        names = [exits.get(key) or f"{place}/{key}" for key in priors]
        moves: list[Features] = []
        logits, learnt = [], []
        for name, (key, prior) in zip(names, priors.items(), strict=True):
            again = 0 if in_a_rule else self._made[name]
            moves.append(
                [
                    name,
                    (name, again > 0),
                    (name, *health.values(), None),
                    *[(name, held) for held in holdings],
                ]
            )
            penalty = 0 if in_a_rule else STALL_PENALTY * self._made[name, standing]
            penalty += REVISIT_PENALTY * again if exits.get(key) else 0
            learnt.append(self._model.actor.of(moves[-1]))
            logits.append(prior + learnt[-1] - penalty)
        chances = _softmax(logits, self._inverse_temperature)
        (taken,) = self._rng.choices(range(len(moves)), chances)
        self._made.update([names[taken], (names[taken], standing)])
        self.decisions.append(
            Decision(["", place, tuple(health.values()), *holdings], moves, chances, learnt, taken)
        )
        return list(priors)[taken]


def _softmax(logits: list[float], inverse_temperature: float) -> list[float]:
    top = max(logits)
    weights = [exp((actor - top) * inverse_temperature) for actor in logits]
    total = sum(weights)
    return [weight / total for weight in weights]

"""The moves that the `best` policy considers, with their logits before training: 0 is an ordinary exit."""

from math import inf
from random import Random
from typing import NamedTuple

from turnto.analysis.liveness import PACK, names_read
from turnto.analysis.playtest.default_policy import (
    UNHURT,
    WRONG_ANSWER,
    DefaultPolicy,
    typed_answers,
)
from turnto.analysis.playtest.pages import Page, answers_among
from turnto.analysis.proof.winnability import Winnability
from turnto.core import slots
from turnto.core.encounter import FLEE
from turnto.core.expressions import Binary, Slot
from turnto.core.instructions import Assign, End, Instruction, Menu, Play, Return, Text
from turnto.core.prompts import USE
from turnto.core.requests import Ask, Option
from turnto.core.run import Run
from turnto.core.slots import BUY, DROP, SELL, TAKE
from turnto.core.story import OPENING, Exit, Story
from turnto.graphs import distances
from turnto.parsing.dataflow import distances_to, flows_of
from turnto.systems.rulebook.fight import FightScene

VERY_LIKELY, LIKELY, UNLIKELY, VERY_UNLIKELY = 3.0, 1.0, -2.0, -5.0
CURE_PRIORS = {1: 6.0, 2: 3.5, 3: LIKELY, 4: 2 * UNLIKELY}
"""For a cure, by tier of health."""
WEAPON_PRIORS = {1: 5.0, 2: 4.0, 3: 2.0}
"""For an item that hurts a foe, by tier of health: it is kept for a fight that goes badly."""
FIND = 0.8
"""For an exit to where an item is given, and for buying a cure or an item that the book asks for."""
LUXURY = -0.3
"""For buying anything else. A reader who always empties the purse never learns what else gold is for."""
HOPELESS = -10.0
"""Not out of the question, or the reader could pace for ever before a door that the proof rules out."""
NEARER = 0.3
BACKTRACKING = -2.0
SIGHT = 2


class _Way(NamedTuple):
    exit: str
    prior: float
    visited: str
    """The slot for its target's visit."""
    backtracking: float


class Priors:
    def __init__(self, story: Story, defaults: DefaultPolicy, winnability: Winnability) -> None:
        self._story, self._defaults, self._winnability = story, defaults, winnability
        self.goal = "victory" if any(End("victory") in code for code in story.code.values()) else "end"
        self._distances = distances_to(story, lambda step: step == End(self.goal))
        self._returning = distances_to(story, lambda step: isinstance(step, Return))
        flows = {routine: flows_of(story, routine) for routine in story.code}
        self._links = {it: [to for flow in flows[it] for to in flow.routines if to in flows] for it in flows}
        self._tested = {it: names_read([flow.conditions for flow in flows[it]]) - {PACK} for it in flows}
        self._reachable = max(1, len(story.titles.keys() & distances([OPENING], self._links.__getitem__)))
        self._clues: dict[str, list[str]] = {}
        self._among: dict[tuple[str, ...], list[_Way]] = {}
        """For exits that are open together."""
        self._asked_for = {
            name for it in flows if not _is_a_shop(story.code[it]) for name in self._tested[it]
        }
        self.landmarks = {it: self._landmark(it) for it in story.code}

    def _landmark(self, routine: str) -> str:
        """Two ways past the same obstacle share one, so that the same dice tell which is better."""
        rules = {bool(step.fight) for step in self._story.code[routine] if isinstance(step, Play)}
        return f"{self._distances.get(routine)} {sorted(rules)}"

    def clues(self, routine: str) -> list[str]:
        """The slots that are tested there, or within `SIGHT` links."""
        if routine not in self._clues:
            near = [routine]
            for _ in range(SIGHT):
                near = [*{*near, *(target for each in near for target in self._links[each])}]
            self._clues[routine] = sorted({name for each in near for name in self._tested[each]})
        return self._clues[routine]

    def progress(self, path: list[str]) -> float:
        """From 0 to 1: mostly how much of the book a game saw, and partly how near the goal it came."""
        whole = self._distances.get(self._story.start, 0) + 1
        nearness = 1 - min([whole, *(self._distances.get(paragraph, whole) for paragraph in path)]) / whole
        return (nearness + 3 * len(set(path)) / self._reachable) / 4

    def moves(self, run: Run, ask: Ask, health: dict[str, int], rng: Random) -> dict[str, float]:
        _, own, uses = ask.answers if type(ask) is Page else answers_among(ask.options)
        moves = self._exits(run, ask) if ask.at_ease else {}
        if own or ask.typed:
            moves |= self._own(run, ask, own, rng)
        for key in uses:
            if key in self._defaults.weapons:
                moves[key] = WEAPON_PRIORS.get(min(health.values(), default=UNHURT), LIKELY)
            elif key not in self._defaults.cures:
                moves[key] = -LIKELY
            elif (tier := health.get(self._defaults.cures[key], UNHURT)) < UNHURT:
                moves[key] = CURE_PRIORS[tier]
        return moves or dict.fromkeys(uses, 0.0)

    def _exit_prior(self, way: Exit) -> float:
        """Readers know that an exit which had to be earned is a good one, and that fights are dear."""
        if way.target not in self._distances and way.target not in self._returning:
            return VERY_UNLIKELY
        code = self._story.code.get(way.target, [])
        fights = any(isinstance(step, Play) and step.fight for step in code)
        earned = any(
            name.startswith(slots.ITEM) or name in self._story.variables for name in names_read(way.condition)
        )
        finds = any(map(_gives_an_item, code)) and not _is_a_shop(code)
        return LIKELY * earned + UNLIKELY * fights + FIND * finds

    def _exits(self, run: Run, ask: Ask) -> dict[str, float]:
        exits = {option.exit: option.key for option in ask.options if option.exit and option.enabled}
        if not exits:
            return {}
        state, ids = run.table.state, tuple(exits)
        if ids not in self._among:
            self._among[ids] = self._priors_among(ids)
        hopeless = self._winnability.hopeless(state, ids)
        moves = {}
        for exit_id, prior, visited, backtracking in self._among[ids]:
            moves[exits[exit_id]] = prior + backtracking if state.slots.get(visited) else prior
        for exit_id in hopeless:
            moves[exits[exit_id]] += HOPELESS
        return moves

    def _priors_among(self, exit_ids: tuple[str, ...]) -> list[_Way]:
        """In an order of our own, so that practice goes the same way when the author reorders them."""
        ways = {exit_id: self._story.exits[exit_id] for exit_id in exit_ids}
        far = {exit_id: self._distances.get(way.target, inf) for exit_id, way in ways.items()}
        nearest = min(far.values())
        return [
            _Way(
                it,
                self._exit_prior(ways[it]) + NEARER * (far[it] == nearest),
                slots.visited(ways[it].target),
                BACKTRACKING if ways[it].address is None else BACKTRACKING / 2,  # It does something too.
            )
            for it in sorted(ways, key=lambda it: (far[it], self._outline(ways[it].target)))
        ]

    def _outline(self, routine: str) -> tuple[list[str], list[str]]:
        """What it does, whatever its name and its words."""
        steps = [step for step in self._story.code.get(routine, []) if not isinstance(step, Text)]
        rules = [repr(step.rule) for step in steps if isinstance(step, Play)]
        return sorted(type(step).__name__ for step in steps), rules

    def _own(self, run: Run, ask: Ask, own: list[Option], rng: Random) -> dict[str, float]:
        if ask.typed:
            return {
                key: VERY_UNLIKELY if key == WRONG_ANSWER else LIKELY for key in typed_answers(run.table, ask)
            }
        keys = [option.key for option in own if option.kind != "sheet"]
        if not keys or run.scene() is None:
            return {key: self._trade_prior(run, key) for key in keys}
        usual = self._defaults.play_rule(run, ask, own, rng)
        if ask.default == "none":  # A choice of spell is a choice of way, not of tactics.
            return dict.fromkeys(keys, -LIKELY) | {usual: 0.0}
        if isinstance(scene := run.scene(), FightScene) and scene.jobs:  # A rulebook's `@choose`.
            return {key: VERY_LIKELY * bool(ask.stakes) if key == usual else 0.0 for key in keys}
        rival = ask.default if usual == FLEE else FLEE
        moves = {usual: 0.0 if ask.at_ease else VERY_LIKELY}
        if rival in keys and rival != usual:
            moves[rival] = moves[usual] + (-LIKELY if usual == FLEE else UNLIKELY * 2)
        return moves

    def _trade_prior(self, run: Run, key: str) -> float:
        if key.startswith(TAKE):
            return VERY_LIKELY
        if self._defaults.wants(run.table, key):
            item = key.removeprefix(BUY)
            is_needed = USE + item in self._defaults.cures or slots.item(item) in self._asked_for
            return FIND if is_needed else LUXURY
        if key.startswith(BUY) and USE + key.removeprefix(BUY) not in self._defaults.cures:
            return VERY_UNLIKELY
        return UNLIKELY if key.startswith((BUY, SELL, DROP)) else 0.0


def _gives_an_item(step: Instruction) -> bool:
    match step:
        case Assign(Slot(name), Binary("+")):
            return name.startswith(slots.ITEM)
    return False


def _is_a_shop(code: list[Instruction]) -> bool:
    return any(pick.key.startswith(BUY) for step in code if isinstance(step, Menu) for pick in step.picks)

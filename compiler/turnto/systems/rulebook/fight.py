"""A fight by a rulebook: its `@round`, lowered to instructions, is run against each foe.

While that code runs, the foe's fields and the fight's modifiers stand in slots. Between rounds none of the
code's slots is left, so that equal fights are equal states.
"""

from dataclasses import dataclass, field
from typing import cast

from turnto.core import machine, prompts, slots
from turnto.core.encounter import (
    ATTACK,
    DOUBLES,
    FLEE,
    LOSE,
    SPITE,
    UNWORDED_ATTACK,
    WIN,
    Encounter,
    end_round,
    muster,
)
from turnto.core.events import Phrase, Value
from turnto.core.instructions import AskNumber, End, Menu, Throw
from turnto.core.requests import Ask, Option, Step
from turnto.core.rules import AGAIN, FoeState
from turnto.core.state import Frame
from turnto.core.table import Table, trial_copy
from turnto.core.throws import make_throw
from turnto.core.views import Stage
from turnto.systems.rulebook.program import FIGHT, FOE, FOE_NAME, GONE, NUMBER, TARGET, VARIANT, Program
from turnto.systems.rulebook.staging import stage_of

TOGETHER = "together"
LAST_ROUND = 1000
"""Whatever the author's sums, a fight ends."""
ROUND = "round"
FIGHT_START = "fight start"
FOE_FALLS = "foe falls"


@dataclass(frozen=True)
class FightRule:
    program: Program = field(compare=False)
    encounter: Encounter
    results: dict[str, str]
    """From each `End` of the program to the outcome that it has in this fight; empty if it has none."""

    def begin(self, table: Table) -> "FightScene":
        program = self.program
        foes: list[dict[str, Value]] = []
        for recruit in muster(table, self.encounter.foes):
            foe = program.foe | program.monsters.get(recruit.monster, {}) | {FOE_NAME: recruit.name}
            for name, figure in recruit.stats.items():
                foe[FOE + name] = figure != 0 if isinstance(foe[FOE + name], bool) else figure
                if FOE + name + VARIANT in foe:
                    foe[FOE + name + VARIANT] = 0
            foe[FOE + program.health + slots.MAX] = foe[FOE + program.health]
            foes.append(foe | {GONE: False, NUMBER: len(foes) + 1})
        flags: dict[str, Value] = {FIGHT + flag: True for flag in self.encounter.flags}
        return FightScene(self, foes, {slot: flags.get(slot, it) for slot, it in program.modifiers.items()})


@dataclass(slots=True)
class Job:
    """Code that has yet to run against one foe."""

    kind: str
    """Empty once it is under way."""
    address: int
    foe: int


@dataclass(slots=True)
class FightScene:
    rule: FightRule = field(compare=False)
    foes: list[dict[str, Value]]
    modifiers: dict[str, Value]
    target: int = 0
    jobs: list[Job] = field(default_factory=list)
    """Between steps, the first of them stands at a question."""
    begun: bool = False
    in_round: bool = False
    result: str = ""

    def ask(self, table: Table) -> Ask | None:
        if self.jobs:
            question = self.rule.program.code[self.jobs[0].address]
            if isinstance(question, Menu):
                return _with_stakes(table, self.rule.program, question)
            return prompts.number_question(table, cast(AskNumber, question))
        engaged = self.engaged()
        if self._outcome(table, engaged) or self._newly_fallen():
            return None
        if table.quiet and len(engaged) == 1 and self.rule.encounter.flee is None:
            return UNWORDED_ATTACK
        aim = self._aim(engaged)
        options = [
            Option(
                ATTACK if rank == aim else f"{ATTACK}:{rank + 1}",
                Phrase("rulebook.attack", {"foe": self.foes[rank][FOE_NAME]}),
            )
            for rank in engaged
        ]
        if self.rule.encounter.may_flee(table):
            options.append(Option(FLEE, Phrase("rulebook.flee")))
        return Ask(options, ATTACK)

    def step(self, table: Table, key: str) -> Step[str]:
        if self.jobs:
            self._answer(table, key)
        elif key:
            self._begin(table, key)
        self._queue_fallen()
        while self.jobs:
            asking = yield from self._run(table, self.jobs.pop(0))
            if asking:
                return AGAIN
            self._queue_fallen()
        outcome, in_round = self._outcome(table, self.engaged()), self.in_round
        self.in_round = False
        if outcome or not in_round:
            return outcome or AGAIN
        if int(table.slot(slots.ROUNDS)) + 1 >= LAST_ROUND:
            table.tell("rulebook.exhausted", {"rounds": LAST_ROUND}, tone="bad")
            return LOSE
        striker, struck = int(table.slot(slots.WOUNDED)), int(table.slot(slots.HIT))
        doubles, sixes = self._take_reading(FIGHT + DOUBLES), self._take_reading(FIGHT + SPITE)
        return end_round(table, self.foe_states(), striker, struck, bool(doubles), int(sixes))

    def foe_states(self) -> list[FoeState]:
        slot, states = FOE + self.rule.program.health, []
        for foe in self.foes:
            health = int(foe[slot])
            states.append(FoeState(foe[FOE_NAME], max(0, health), int(foe[slot + slots.MAX]), health > 0))
        return states

    def strike(self, table: Table, foe: int, amount: int) -> None:
        lost = min(amount, self._health(foe))
        left = self._health(foe) - lost
        self._store_health(table, foe, left)
        key = "rulebook.foe-wounded" if left else "rulebook.foe-falls"
        table.tell(key, {"name": self.foes[foe][FOE_NAME], "amount": lost, "left": left}, tone="good")

    def set_health(self, table: Table, foe: int, health: int) -> None:
        self._store_health(table, foe, health)
        self.foes[foe][GONE] = health == 0

    def stage(self, table: Table) -> Stage:
        return stage_of(table, self.rule.program, self.foes, _round(table))

    def engaged(self) -> list[int]:
        if len(self.foes) == 1:
            return [0] if int(self.foes[0][FOE + self.rule.program.health]) > 0 else []
        standing = [rank for rank in range(len(self.foes)) if self._health(rank) > 0]
        return standing if TOGETHER in self.rule.encounter.flags else standing[:1]

    def _store_health(self, table: Table, foe: int, health: int) -> None:
        slot = FOE + self.rule.program.health
        self.foes[foe][slot] = health
        if self.jobs and self.jobs[0].foe == foe:
            table.state.slots[slot] = health

    def _take_reading(self, slot: str) -> Value:
        """What the round has left in that modifier, which the next round finds as new."""
        if slot not in self.modifiers:
            return 0
        reading, self.modifiers[slot] = self.modifiers[slot], self.rule.program.modifiers[slot]
        return reading

    def _begin(self, table: Table, key: str) -> None:
        encounter, engaged = self.rule.encounter, self.engaged()
        self.target = int(key.partition(":")[2]) - 1 if ":" in key else self._aim(engaged)
        for name in encounter.numbers:
            counts = table.holds(encounter.lasting.get(name))
            default = self.rule.program.modifiers[FIGHT + name]
            self.modifiers[FIGHT + name] = encounter.number(table, name) if counts else default
        table.state.slots[slots.WOUNDED] = False
        table.state.slots[slots.HIT] = False
        if not self.begun:
            self.begun = True
            self._queue(FIGHT_START, self.target)
        if key == FLEE:
            self.result = FLEE
            self._queue(FLEE, self.target)
            return
        self.in_round = True
        self._queue(ROUND, self.target)
        for rank in engaged:
            if rank != self.target:
                self._queue(ROUND, rank)

    def _queue(self, kind: str, foe: int) -> None:
        if kind in self.rule.program.entries:
            self.jobs.append(Job(kind, self.rule.program.entries[kind], foe))

    def _newly_fallen(self) -> list[int]:
        if FOE_FALLS not in self.rule.program.entries:
            return []
        return [rank for rank, foe in enumerate(self.foes) if not foe[GONE] and self._health(rank) <= 0]

    def _queue_fallen(self) -> None:
        if self.jobs or FOE_FALLS not in self.rule.program.entries:
            return
        for rank in self._newly_fallen():
            self.foes[rank][GONE] = True
            self._queue(FOE_FALLS, rank)

    def _answer(self, table: Table, key: str) -> None:
        job = self.jobs[0]
        question = self.rule.program.code[job.address]
        if isinstance(question, Menu):
            address = _address_of(question, key)
        else:
            prompts.take_number(table, cast(AskNumber, question), key)
            address = job.address + 1
        self.jobs[0] = Job("", address, job.foe)

    def _run(self, table: Table, job: Job) -> Step[bool]:
        """Gives True if it stops at a question."""
        if job.kind and (not table.any_standing() or (job.kind != FOE_FALLS and self._health(job.foe) <= 0)):
            return False
        if job.kind == ROUND and job.foe == self.target and not table.quiet:
            table.tell("rulebook.round", _round(table).facts, tone="heading")
        program, foe, held = self.rule.program, self.foes[job.foe], table.state.slots
        held.update(foe)
        held.update(self.modifiers)
        held[TARGET] = job.foe == self.target
        frame, run_straight = Frame("", "", job.address, [], {}), table.run_compiled or machine.run_straight
        stop = run_straight(table, frame, program.code)
        while isinstance(stop, Throw):
            yield from make_throw(table, stop)
            frame.address += 1
            stop = run_straight(table, frame, program.code)
        asking = isinstance(stop, Menu | AskNumber)
        for fields in [foe, self.modifiers]:
            for slot in fields:
                fields[slot] = held[slot] if asking else held.pop(slot)
        kept = program.kept[frame.address] if asking else []
        for slot in program.locals:
            if slot in held and slot not in kept:
                del held[slot]
        if asking:
            self.jobs.insert(0, Job("", frame.address, job.foe))
        elif isinstance(stop, End) and self.rule.results[stop.ending]:
            self.result, self.jobs = self.rule.results[stop.ending], []
        return asking

    def _health(self, rank: int) -> int:
        return int(self.foes[rank][FOE + self.rule.program.health])

    def _aim(self, engaged: list[int]) -> int:
        return self.target if self.target in engaged else engaged[0]

    def _outcome(self, table: Table, engaged: list[int]) -> str:
        if not table.any_standing():
            return LOSE
        return self.result or ("" if engaged else WIN)


def _with_stakes(table: Table, program: Program, menu: Menu) -> Ask:
    """Fight on stops where the default would fell the hero, as far as that is known without dice."""
    ask = prompts.menu_question(table, menu)
    address = _address_of(menu, ask.default)
    if address in program.harmful and len([option for option in ask.options if option.enabled]) > 1:
        trial, run_straight = trial_copy(table), table.run_compiled or machine.run_straight
        run_straight(trial, Frame("", "", address, [], {}), program.code)
        if len(trial.standing()) < len(table.standing()):
            ask.stakes = Phrase("rulebook.stakes")
    return ask


def _address_of(menu: Menu, key: str) -> int:
    for pick in menu.picks:
        if pick.key == key:
            return pick.address
    return -1


def _round(table: Table) -> Phrase:
    return Phrase("rulebook.round", {"number": int(table.slot(slots.ROUNDS)) + 1})

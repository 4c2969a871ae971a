"""Treating wounds, and `@rest`."""

from dataclasses import dataclass, field

from turnto.core.events import Fact
from turnto.core.requests import Ask, Step
from turnto.core.rules import AGAIN, DONE
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.systems.one_ring import character
from turnto.systems.one_ring.character import HEART, LAST_BOUT
from turnto.systems.one_ring.trials import DEFAULT_TARGET, Trial, skill_trial

BREATHER = "breather"
NIGHT = "night"
SANCTUARY = "sanctuary"
INTERLUDE = "interlude"
"""The time between two adventures of one book."""
NIGHTLY_GAIN = 2


def needs_treatment(hero: Hero) -> bool:
    untreated = character.wounded(hero) and hero.numbers["treated"] == 0
    return character.dying(hero) or (untreated and character.alive(hero))


def treatment(healer: Hero) -> Trial:
    return skill_trial(healer, "healing", DEFAULT_TARGET)


def best_treatment(table: Table, patient: Hero) -> Trial | None:
    """Nobody is made to risk the last bout of madness, except for the dying."""
    trials = [
        treatment(hero)
        for hero in table.standing()
        if character.dying(patient) or not character.miserable(hero) or hero.numbers["bouts"] < LAST_BOUT - 1
    ]
    return max(trials, key=lambda trial: trial.chance()) if trials else None


def treat(table: Table, patient: Hero, trial: Trial) -> None:
    if trial.passed:
        patient.numbers["treated"] = patient.numbers["wounded"]
        patient.numbers["endurance"] = max(1, patient.numbers["endurance"])
    key = "treatment.success" if trial.passed else "treatment.failure"
    table.tell(key, {"hero": patient.name}, tone="good" if trial.passed else "bad")


def regain(table: Table, hero: Hero, amount: int) -> None:
    gained = character.regain_endurance(hero, amount)
    if gained > 0:
        facts: dict[str, Fact] = {"hero": hero.name, "gained": gained, "now": hero.numbers["endurance"]}
        table.tell("rest.gain", facts, tone="good")


def take_breather(table: Table, hero: Hero) -> None:
    if not character.wounded(hero):
        regain(table, hero, hero.numbers[HEART])


def mend_wholly(hero: Hero) -> None:
    numbers = hero.numbers
    numbers["endurance"] = numbers[character.MAX_ENDURANCE]
    numbers["fatigue"] -= numbers["travel_fatigue"]
    numbers["shadow"] = numbers["permanent_shadow"]
    for name in ("travel_fatigue", "wounded", "treated"):
        numbers[name] = 0


def end_adventure(hero: Hero) -> None:
    mend_wholly(hero)
    hero.numbers["daunted"] = 0
    hero.numbers["spendable"] = hero.numbers["advancement"]


def _sleep(table: Table, hero: Hero) -> None:
    numbers = hero.numbers
    if not character.wounded(hero):
        regain(table, hero, NIGHTLY_GAIN + numbers[HEART])
        return
    regain(table, hero, NIGHTLY_GAIN if numbers["treated"] > 0 else 1)
    if numbers["treated"] > 0 and numbers["endurance"] == numbers[character.MAX_ENDURANCE]:
        numbers["wounded"] = 0
        numbers["treated"] = 0
        table.tell("rest.healed", {"hero": hero.name}, tone="good")


@dataclass(frozen=True, slots=True)
class Rest:
    kind: str

    def begin(self, table: Table) -> "Resting":
        return Resting(self.kind)


@dataclass(slots=True)
class Resting:
    kind: str
    patients: list[str] = field(default_factory=list)
    """Those whose wounds are seen to in the morning."""
    trial: Trial | None = None

    def ask(self, table: Table) -> Ask | None:
        return None if self.trial is None else self.trial.ask(table)

    def step(self, table: Table, key: str) -> Step[str]:
        if self.trial is None:
            self._rest(table)
        else:
            settled = yield from self.trial.play(table, key)
            if not settled:
                return AGAIN
            treat(table, table.hero(self.patients.pop(0)), self.trial)
            self.trial.close(table)
        self.trial = best_treatment(table, table.hero(self.patients[0])) if self.patients else None
        return DONE if self.trial is None else AGAIN

    def _rest(self, table: Table) -> None:
        table.tell(f"rest.{self.kind}")
        for hero in table.state.party:
            if not character.alive(hero):
                continue
            if self.kind == BREATHER:
                take_breather(table, hero)
            elif self.kind == SANCTUARY:
                mend_wholly(hero)
            elif self.kind == INTERLUDE:
                end_adventure(hero)
            else:
                _sleep(table, hero)
                if needs_treatment(hero):
                    self.patients.append(hero.id)

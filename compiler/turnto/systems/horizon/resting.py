"""`@rest`: rations, care and sleep."""

from dataclasses import dataclass

from turnto.core.events import Fact, Phrase
from turnto.core.requests import Ask, Option, Step, ask, roll
from turnto.core.rules import AGAIN, DONE
from turnto.core.state import FIRST_RELEASE, Hero
from turnto.core.table import Table
from turnto.systems.common.board.field import HP
from turnto.systems.common.board.party import is_alive, number
from turnto.systems.horizon import heroes
from turnto.systems.horizon.checks import WHITE, coloured, count_of, dice_for, whites_for
from turnto.systems.horizon.consulting import DECLINE
from turnto.systems.horizon.heroes import GREYED, MAX_POINTS, POINTS, RATIONS, SLEEP_DEBT, SLEPT
from turnto.systems.horizon.remedies import bags_for

FIRST_AID_KIT = "first-aid-kit"
SURGERY_KIT = "surgery-kit"
SLEEP_A_CYCLE = 12
FULL = "full"
CYCLE = "cycle"
WHITES = "whites:"


@dataclass(frozen=True, slots=True)
class Terms:
    sleep: int
    rations: int
    points: int | None
    """None for half the maximum."""
    hp: int
    ungreyed: int


RESTS = {"short": Terms(0, 1, 2, 1, 0), "long": Terms(4, 3, 3, 2, 0), FULL: Terms(8, 5, None, 3, 2)}


@dataclass(frozen=True, slots=True)
class Rest:
    kind: str
    self_care: bool = False

    def begin(self, table: Table) -> "Camp":
        return Camp(self.kind, self.self_care)


@dataclass(slots=True)
class Camp:
    """The rest is one step, and the care of each hero another."""

    kind: str
    self_care: bool
    patient: int = -1

    def ask(self, table: Table) -> None:
        return None

    def step(self, table: Table, key: str) -> Step[str]:
        living = [hero for hero in table.state.party if is_alive(hero)]
        if self.patient >= 0:
            yield from _care(table, living[self.patient], self.self_care)
        elif self.kind == CYCLE:
            for hero in living:
                _end_cycle(table, hero)
        else:
            table.tell(f"rest.{self.kind}", tone="heading")
            for hero in living:
                _rest(table, hero, self.kind)
        self.patient += 1
        has_care = self.kind in RESTS and RESTS[self.kind].sleep > 0
        return AGAIN if has_care and self.patient < len(living) else DONE


def _rest(table: Table, hero: Hero, kind: str) -> None:
    terms = RESTS[kind]
    is_fed = number(hero, RATIONS) >= terms.rations
    share = 1 if is_fed else 2
    hero.numbers[RATIONS] = number(hero, RATIONS) - (terms.rations if is_fed else 0)
    hero.numbers[SLEPT] = number(hero, SLEPT) + terms.sleep
    halves = number(hero, MAX_POINTS) if terms.points is None else 2 * terms.points
    points = max(0, min(-(-halves // (2 * share)), number(hero, MAX_POINTS) - number(hero, POINTS)))
    hero.numbers[POINTS] = number(hero, POINTS) + points
    healed = heroes.restore(hero, terms.hp // share)
    facts: dict[str, Fact] = {"name": hero.name, "rations": terms.rations, "points": points, "hp": healed}
    table.tell("rest.fed" if is_fed else "rest.hungry", facts, tone="good" if is_fed else "")
    _ungrey(table, hero, terms.ungreyed // share)
    for skill in heroes.learn_skills(hero) if kind == FULL else []:
        table.tell("skill.learnt", {"name": hero.name, "skill": skill.name}, tone="good")


def _ungrey(table: Table, hero: Hero, amount: int) -> None:
    mended = min(amount, number(hero, GREYED))
    if mended > 0:
        heroes.set_greyed(hero, number(hero, GREYED) - mended)
        table.tell("rest.ungreyed", {"name": hero.name, "amount": mended}, tone="good")


def _care_dice(hero: Hero) -> int:
    return dice_for(hero, max(heroes.level(hero, "yellow"), heroes.level(hero, "blue")))


def _care(table: Table, patient: Hero, self_care: bool) -> Step[None]:
    as_released = table.state.revision == FIRST_RELEASE
    carers = [hero for hero in table.standing() if hero is not patient or self_care or as_released]
    can_heal = table.count(FIRST_AID_KIT) > 0 and number(patient, HP) < heroes.hp_ceiling(patient)
    can_mend = table.count(SURGERY_KIT) > 0 and number(patient, GREYED) > 0
    if not (can_heal or can_mend) or not carers:
        return
    carer = max(carers, key=lambda hero: _care_dice(hero))
    faces = yield from roll(_care_dice(carer), 6, lambda face: _care_reading(face))
    whites = whites_for(carer, count_of(WHITE, faces))
    by_yellows = heroes.restore(patient, count_of("yellow", faces) if can_heal else 0)
    as_yellow = min(whites, heroes.hp_missing(patient)) if can_heal else 0
    grey_left = number(patient, GREYED) - count_of("blue", faces) if can_mend else 0
    shown = coloured(faces)
    if as_yellow > 0 and grey_left > whites - as_yellow and not as_released:
        table.tell("rest.care-roll", {"name": carer.name, "victim": patient.name}, shown)
        shown = []
        as_yellow = yield from _share_whites(patient, whites, as_yellow, grey_left)
    by_whites = heroes.restore(patient, as_yellow)
    facts: dict[str, Fact] = {"name": carer.name, "victim": patient.name, "hp": by_yellows + by_whites}
    table.tell("rest.self-care" if carer is patient else "rest.care", facts, shown)
    _ungrey(table, patient, count_of("blue", faces) + whites - by_whites if can_mend else 0)
    yield from _offer_bag(table, patient)


def _share_whites(patient: Hero, whites: int, most: int, grey_left: int) -> Step[int]:
    """How many of them heal. The others ungrey."""
    options = [
        Option(
            f"{WHITES}{healing}",
            Phrase("option.whites", {"hp": healing, "ungreyed": min(whites - healing, grey_left)}),
        )
        for healing in range(most, max(0, whites - grey_left) - 1, -1)
    ]
    question = Phrase("question.whites", {"victim": patient.name, "whites": whites})
    key = yield from ask(Ask(options, options[0].key, question))
    return int(key.removeprefix(WHITES))


def _care_reading(face: int) -> tuple[int, ...]:
    return (count_of("yellow", [face]), count_of("blue", [face]), count_of(WHITE, [face]))


def _offer_bag(table: Table, patient: Hero) -> Step[None]:
    bags = bags_for(table, patient) if number(patient, HP) < heroes.hp_ceiling(patient) else []
    if not bags:
        return
    options = [bag.option(table, "rule") for bag in bags]
    question = Phrase("question.bag", {"victim": patient.name})
    key = yield from ask(Ask([*options, Option(DECLINE, Phrase("option.keep-bags"))], DECLINE, question))
    for bag, option in zip(bags, options, strict=True):
        if option.key == key:
            bag.apply(table)


def _end_cycle(table: Table, hero: Hero) -> None:
    debt = max(0, number(hero, SLEEP_DEBT) + SLEEP_A_CYCLE - number(hero, SLEPT))
    hero.numbers[SLEEP_DEBT] = debt
    hero.numbers[SLEPT] = 0
    key, tone = ("cycle.owed", "bad") if debt > 0 else ("cycle.rested", "good")
    table.tell(key, {"name": hero.name, "hours": debt}, tone=tone)

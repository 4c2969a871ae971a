"""A fight, round by round. Foes and allies have the same shape as heroes."""

from dataclasses import dataclass, field

from turnto.core import slots
from turnto.core.encounter import (
    DOUBLES,
    FLEE,
    IN_TURN,
    LOSE,
    SPITE,
    UNARMED,
    UNWORDED_ATTACK,
    WIN,
    Encounter,
    Group,
    end_round,
    muster,
)
from turnto.core.events import Phrase, as_dice
from turnto.core.requests import Ask, Option, Roll, Step, are_doubles, sum_and_squares
from turnto.core.rules import AGAIN, FoeState
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.core.views import Fighter, Stage
from turnto.systems.skill_stamina.hero import new_hero, score_row
from turnto.systems.skill_stamina.saves import TWO_DICE, chance, put_to_test
from turnto.systems.skill_stamina.scores import LUCK, SKILL, STAMINA

UNARMED_PENALTY = 3
WOUND = 2
DEALT = {True: 4, False: 1}
"""What a hero's blow becomes, for the lucky and the unlucky. A foe's is 1 less, or 1 more."""
DAMAGE = "damage"
MOST_STAMINA = STAMINA + slots.MAX
ACCEPT = Option("accept", Phrase("fight.accept"))
UNWORDED_LUCK = [ACCEPT, Option(LUCK, Phrase(""))]
"""The offer of luck at a quiet table."""
WATCHED_THROW = Roll(2, 6, sum_and_squares)


@dataclass(frozen=True)
class FightRule:
    encounter: Encounter
    monsters: dict[str, dict[str, int]]

    def begin(self, table: Table) -> "FightScene":
        allies = self._side(table, self.encounter.allies) if self.encounter.allies else []
        return FightScene(self.encounter, self._side(table, self.encounter.foes), allies, 0, [], Round())

    def _side(self, table: Table, groups: list[Group]) -> list[Hero]:
        return [
            new_hero("", it.name, self.monsters.get(it.monster, {}) | it.stats)
            for it in muster(table, groups)
        ]


@dataclass(slots=True)
class Blow:
    friend: int
    foe: int
    dealt: bool
    """By the friend, rather than taken."""


@dataclass(slots=True)
class Round:
    """What `end_round` is to be told."""

    striker: int = 0
    struck: int = 0
    doubles: bool = False
    sixes: int = 0


@dataclass(slots=True)
class FightScene:
    encounter: Encounter = field(compare=False)
    foes: list[Hero]
    allies: list[Hero]
    target: int
    blows: list[Blow]
    """Those of this round that have yet to land, since luck may still change them."""
    round: Round

    def ask(self, table: Table) -> Ask | None:
        if self.blows:
            return self._offer_luck(table, self.blows[0])
        engaged = self.engaged()
        if _outcome(table, engaged):
            return None
        if table.quiet and len(engaged) == 1 and self.encounter.flee is None:
            return UNWORDED_ATTACK
        aim = self._aim(engaged)
        options = []
        for rank in engaged:
            label = Phrase("fight.attack", {"foe": self.foes[rank].name})
            options.append(Option("attack" if rank == aim else f"attack:{rank + 1}", label))
        if self.encounter.may_flee(table):
            options.append(Option(FLEE, Phrase("fight.flee")))
        return Ask(options, "attack")

    def step(self, table: Table, key: str) -> Step[str]:
        if key == FLEE:
            return FLEE
        if self.blows:
            blow, lucky = self.blows.pop(0), None
            friend = self.friends(table)[blow.friend]
            if key == LUCK:
                lucky = (yield from put_to_test(table, friend, LUCK)) >= 0
            self._land(table, blow, friend, lucky)
        elif key:
            engaged = self.engaged()
            self.target = self._aim(engaged) if key == "attack" else int(key.removeprefix("attack:")) - 1
            yield from self._exchange(table, engaged)
        if self.blows:
            return AGAIN
        past, self.round = self.round, Round()
        return _outcome(table, self.engaged()) or end_round(
            table, self.foe_states(), past.striker, past.struck, past.doubles, past.sixes
        )

    def foe_states(self) -> list[FoeState]:
        return [
            FoeState(foe.name, foe.numbers[STAMINA], foe.numbers[MOST_STAMINA], foe.numbers[STAMINA] > 0)
            for foe in self.foes
        ]

    def strike(self, table: Table, foe: int, amount: int) -> None:
        _wound(table, self.foes[foe], amount, "good")

    def set_health(self, table: Table, foe: int, health: int) -> None:
        self.foes[foe].numbers[STAMINA] = health

    def stage(self, table: Table) -> Stage:
        friends = [_token(f"friend:{rank}", it, True) for rank, it in enumerate(self.friends(table))]
        foes = [_token(f"foe:{rank}", it, False) for rank, it in enumerate(self.foes)]
        return Stage(_round(table), friends + foes)

    def bonus(self, table: Table) -> int:
        penalty = UNARMED_PENALTY if UNARMED in self.encounter.flags else 0
        return self.encounter.number(table, "attack") - penalty

    def _exchange(self, table: Table, engaged: list[int]) -> Step[None]:
        """All on the hero's side strike at the chosen foe. The other foes strike at the first hero."""
        encounter, party, is_told = self.encounter, table.state.party, not table.quiet
        if is_told:
            table.tell("fight.round", _round(table).facts, tone="heading")
        bonus, watched = self.bonus(table) if encounter.numbers or encounter.flags else 0, encounter.watched
        throw = WATCHED_THROW if watched else TWO_DICE
        totals: list[tuple[int, int]] = []
        for rank, friend in enumerate(self.friends(table)):
            if friend.numbers[STAMINA] > 0:
                faces: list[int] = yield throw
                added = bonus if rank < len(party) else 0
                ours = faces[0] + faces[1] + friend.numbers[SKILL] + added
                totals.append((rank, ours))
                if is_told:
                    _tell_attack(table, friend, faces, added, ours)
                if DOUBLES in watched and rank < len(party) and are_doubles(faces):
                    self.round.doubles = True
        for foe in engaged:
            faces = yield throw
            theirs = faces[0] + faces[1] + self.foes[foe].numbers[SKILL]
            if is_told:
                _tell_attack(table, self.foes[foe], faces, 0, theirs)
            if SPITE in watched:
                self.round.sixes += faces.count(6)
            for rank, ours in totals if foe == self.target else totals[:1]:
                if ours < theirs or (ours > theirs and foe == self.target):
                    self.blows.append(Blow(rank, foe, ours > theirs))
        if not self.blows:
            table.tell("fight.tie")

    def _offer_luck(self, table: Table, blow: Blow) -> Ask | None:
        """Only where it can help: not to an ally, nor to the luckless, nor against a foe who falls anyway."""
        hero, foe = self.friends(table)[blow.friend], self.foes[blow.foe]
        stamina, wound = hero.numbers[STAMINA], WOUND if blow.dealt else damage_of(foe)
        if stamina <= 0 or hero.numbers.get(LUCK, 0) < 2 or (blow.dealt and foe.numbers[STAMINA] <= wound):
            return None
        luck_may_save = not blow.dealt and stamina == wound
        stakes = Phrase("stakes.luck", {"hero": hero.name}) if luck_may_save else None
        if table.quiet:
            return Ask(UNWORDED_LUCK, "accept", None, hero.id, "", None, False, stakes)
        kind = "dealt" if blow.dealt else "taken"
        gamble = Phrase(f"fight.luck.{kind}", {} if blow.dealt else {"less": wound - 1, "more": wound + 1})
        options = [ACCEPT, Option(LUCK, gamble, hint=chance(hero, LUCK))]
        question = Phrase(f"fight.{kind}", {"hero": hero.name, "foe": foe.name})
        return Ask(options, "accept", question, hero.id, stakes=stakes)

    def _land(self, table: Table, blow: Blow, friend: Hero, lucky: bool | None) -> None:
        amount = WOUND if blow.dealt else damage_of(self.foes[blow.foe])
        if lucky is not None:
            amount = DEALT[lucky] if blow.dealt else amount + (-1 if lucky else 1)
        _wound(table, self.foes[blow.foe] if blow.dealt else friend, amount, "good" if blow.dealt else "bad")
        if blow.dealt:
            self.round.struck = blow.foe + 1
        elif amount > 0 and blow.friend < len(table.state.party):
            self.round.striker = self.round.striker or blow.foe + 1

    def friends(self, table: Table) -> list[Hero]:
        return table.state.party + self.allies

    def engaged(self) -> list[int]:
        if len(self.foes) == 1:
            return [0] if self.foes[0].numbers[STAMINA] > 0 else []
        standing = [rank for rank, foe in enumerate(self.foes) if _stands(foe)]
        return standing[:1] if IN_TURN in self.encounter.flags else standing

    def _aim(self, engaged: list[int]) -> int:
        return self.target if self.target in engaged else engaged[0]


def _outcome(table: Table, engaged: list[int]) -> str:
    for hero in table.state.party:
        if hero.numbers[STAMINA] > 0:
            return "" if engaged else WIN
    return LOSE


def damage_of(foe: Hero) -> int:
    return max(1, foe.numbers.get(DAMAGE, WOUND))


def _stands(fighter: Hero) -> bool:
    return fighter.numbers[STAMINA] > 0


def _round(table: Table) -> Phrase:
    return Phrase("fight.round", {"number": int(table.slot(slots.ROUNDS)) + 1})


def _tell_attack(table: Table, fighter: Hero, faces: list[int], bonus: int, total: int) -> None:
    skill = fighter.numbers[SKILL]
    table.tell(
        "fight.roll.modified" if bonus else "fight.roll",
        {"name": fighter.name, "rolled": sum(faces), "skill": skill, "bonus": bonus, "total": total},
        as_dice(6, faces),
    )


def _wound(table: Table, fighter: Hero, amount: int, tone: str) -> None:
    if fighter.numbers[STAMINA] > 0:
        left = fighter.numbers[STAMINA] = max(0, fighter.numbers[STAMINA] - amount)
        key = "fight.wound" if left else "fight.falls"
        table.tell(key, {"name": fighter.name, "amount": amount, "left": left}, None, tone)


def _token(token_id: str, fighter: Hero, friend: bool) -> Fighter:
    notes = [Phrase("fight.skill", {"skill": fighter.numbers[SKILL]})]
    if not friend and DAMAGE in fighter.numbers:
        notes.append(Phrase("fight.damage", {"damage": damage_of(fighter)}))
    return Fighter(token_id, fighter.name, friend, score_row(fighter, STAMINA), notes, not _stands(fighter))

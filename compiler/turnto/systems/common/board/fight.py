"""The loop of rounds and turns. A step runs from one of the reader's decisions to the next."""

from dataclasses import dataclass
from typing import Generic

from turnto.core.encounter import FLEE, IN_TURN, LOSE, WIN, end_round
from turnto.core.events import Phrase, value_name
from turnto.core.prompts import USE
from turnto.core.requests import Ask, Option, Step
from turnto.core.rules import AGAIN, FoeState
from turnto.core.table import Table
from turnto.core.views import Board, Fighter, Row, Stage
from turnto.systems.common.board.choices import AUTO, AUTO_FIGHT, END_TURN
from turnto.systems.common.board.field import (
    FLED,
    FOE,
    GONE,
    HERE,
    HERO,
    HP,
    MAX_HP,
    WAITING,
    Field,
    P,
    cells_of,
    hp,
    is_up,
)
from turnto.systems.common.board.muster import call_next_foe, follow_party
from turnto.systems.common.board.tactics import Tactics

LAST_ROUND = 50
NOBODY = -1


@dataclass(slots=True)
class FightScene(Generic[P]):
    tactics: Tactics[P]
    field: Field[P]
    waiting: list[int] | None = None
    """Those yet to play in this round; None between rounds."""
    acting: int = NOBODY

    def ask(self, table: Table) -> Ask | None:
        field = self.field
        if field.round == 0:
            before = [choice.option for choice in self.tactics.preparations(table, field)]
            question = Phrase("fight.question.sides" if field.has_third_side() else "fight.question")
            return Ask(self._orders(table, "option.begin") + before, AUTO, question)
        if self.acting == NOBODY:
            return None
        follow_party(table, self.tactics, field)
        hero = field.fighters[self.acting]
        if self._outcome() or not self._can_act(hero):
            return None
        options = [choice.option for choice in self.tactics.choices(table, field, hero)]
        options.append(Option(END_TURN, Phrase("option.end")))
        options += self._orders(table, "option.retreat" if field.retreating else "option.auto")
        return Ask(options, AUTO, self.tactics.question(hero), hero.id)

    def step(self, table: Table, key: str) -> Step[str]:
        field = self.field
        follow_party(table, self.tactics, field)
        for choice in self.tactics.preparations(table, field) if field.round == 0 else []:
            if choice.option.key == key:
                choice.play()
                return AGAIN
        field.unattended = field.unattended or key == AUTO_FIGHT
        if key == FLEE:
            field.retreating = True
            table.tell("fight.retreat")
        if key and self.acting != NOBODY:
            yield from self._obey(table, field.fighters[self.acting], key)
            if key.startswith(USE):
                # The item's own lines come next.
                return AGAIN
        while self._goes_on(table):
            if self.acting != NOBODY:
                fighter = field.fighters[self.acting]
                if self._can_act(fighter):
                    if fighter.role == HERO and not field.unattended:
                        return AGAIN
                    yield from self.tactics.play_turn(table, field, fighter)
                self._end_turn()
            elif self.waiting is None:
                yield from self._open_round(table)
            elif self.waiting:
                self.acting = self.waiting.pop(0)
                if field.fighters[self.acting].presence == HERE:
                    yield from self.tactics.start_turn(table, field, field.fighters[self.acting])
            else:
                return self._close_round(table)
        return self._conclude(table, self._outcome())

    def foe_states(self) -> list[FoeState]:
        return [
            FoeState(foe.body.name, max(0, hp(foe)), foe.body.numbers[MAX_HP], is_up(foe))
            for foe in self.field.foes()
        ]

    def strike(self, table: Table, foe: int, amount: int) -> None:
        self.tactics.hurt(table, self.field, self.field.foes()[foe], amount)

    def set_health(self, table: Table, foe: int, health: int) -> None:
        piece = self.field.foes()[foe]
        piece.body.numbers[HP] = health
        if health == 0:
            piece.presence = GONE

    def stage(self, table: Table) -> Stage:
        field = self.field
        threatened = {cell for foe in self._foes() for cell in self.tactics.zone(field, foe)}
        board = Board(field.arena.shape, field.arena.rows, sorted(threatened))
        hand = [] if self.acting == NOBODY else self.tactics.hand(field.fighters[self.acting])
        if field.consulted:
            hand = self.tactics.hand(next(hero for hero in field.fighters if hero.id == field.consulted))
        return Stage(
            self.tactics.heading(field), [self._shown(fighter) for fighter in field.fighters], board, hand
        )

    def _orders(self, table: Table, auto_label: str) -> list[Option]:
        options = [Option(AUTO, Phrase(auto_label)), Option(AUTO_FIGHT, Phrase("option.auto-fight"))]
        if self.field.encounter.may_flee(table):
            options.append(Option(FLEE, Phrase("option.flee"), hint=Phrase("hint.flee")))
        return options

    def _obey(self, table: Table, hero: P, key: str) -> Step[None]:
        if key in (AUTO, AUTO_FIGHT, FLEE):
            yield from self.tactics.play_turn(table, self.field, hero)
            self._end_turn()
        elif key == END_TURN:
            self._end_turn()
        else:
            choices = self.tactics.choices(table, self.field, hero)
            step = next(choice for choice in choices if choice.option.key == key).play()
            if key.startswith("attack:"):
                self.field.retreating = False
            if step is not None:
                yield from step

    def _goes_on(self, table: Table) -> bool:
        if IN_TURN in self.field.encounter.flags and not self._outcome():
            call_next_foe(table, self.tactics, self.field)
        return not self._outcome()

    def _can_act(self, fighter: P) -> bool:
        return is_up(fighter) and self.tactics.can_act(self.field, fighter)

    def _end_turn(self) -> None:
        self.tactics.end_turn(self.field.fighters[self.acting])
        self.acting = NOBODY

    def _open_round(self, table: Table) -> Step[None]:
        field = self.field
        field.round += 1
        field.striker = 0
        field.struck = 0
        table.tell("fight.round", {"round": field.round}, tone="heading")
        yield from self.tactics.open_round(table, field)
        self.waiting = field.order.copy()

    def _close_round(self, table: Table) -> str:
        field = self.field
        self.waiting = None
        if field.round >= LAST_ROUND or self.tactics.is_spent(field):
            table.tell("fight.exhausted", {"rounds": field.round})
            return self._conclude(table, LOSE if field.encounter.flee is None else FLEE)
        return end_round(table, self.foe_states(), field.striker, field.struck)

    def _foes(self) -> list[P]:
        return [foe for foe in self.field.foes() if is_up(foe)]

    def _outcome(self) -> str:
        """Empty while the fight goes on."""
        fighters = self.field.fighters
        if not any(fighter.role == HERO and is_up(fighter) for fighter in fighters):
            return FLEE if any(fighter.presence == FLED for fighter in fighters) else LOSE
        resisting = any(foe.role == FOE and foe.presence in (HERE, WAITING) for foe in fighters)
        return "" if resisting else WIN

    def _conclude(self, table: Table, outcome: str) -> str:
        table.tell(f"fight.{outcome}", tone="good" if outcome == WIN else "bad" if outcome == LOSE else "")
        self.tactics.conclude(table, self.field, outcome)
        return outcome

    def _shown(self, fighter: P) -> Fighter:
        here = fighter.presence == HERE
        is_target = here and fighter.role == FOE and self.acting != NOBODY and not self.field.consulted
        notes = self.tactics.notes(fighter) if here else [Phrase(f"note.{fighter.presence}")]
        if fighter.role == FOE and self.field.has_third_side():
            notes.append(Phrase("note.side", {"side": fighter.side}))
        return Fighter(
            fighter.id,
            fighter.body.name,
            fighter.role != FOE,
            Row(value_name(HP), max(0, hp(fighter)), fighter.body.numbers.get(MAX_HP, 0)),
            notes,
            not is_up(fighter) and fighter.presence != WAITING,
            cells_of(fighter) if here else [],
            self.tactics.facing(fighter) if is_up(fighter) else None,
            self.tactics.why_no_attack(self.field, self.field.fighters[self.acting], fighter)
            if is_target
            else None,
        )


def is_fighting(table: Table) -> bool:
    """Whether a fight has begun and is not over, though an event of the author's may have paused it."""
    scenes = [scene for frame in [*table.state.callers, table.state.frame] for scene in frame.scenes.values()]
    return any(isinstance(scene, FightScene) and scene.field.round > 0 for scene in scenes)

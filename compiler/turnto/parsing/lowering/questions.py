"""Lowering `@roll`, `@ask` and `@turn`."""

from turnto.algebra import ZERO
from turnto.core import slots
from turnto.core.encounter import DOUBLES
from turnto.core.expressions import Binary, Constant, Slot
from turnto.core.host import fold
from turnto.core.instructions import (
    AskNumber,
    Assign,
    Caption,
    Goto,
    Offer,
    Question,
    Tell,
    Text,
)
from turnto.core.story import SECRET, Exit
from turnto.parsing.lowering.outcomes import open_junction, rank_of
from turnto.parsing.lowering.routine import Routine, verbatim
from turnto.parsing.lowering.values import set_place
from turnto.parsing.semantics.rolls import ALIKE
from turnto.parsing.statements import Puzzle, Riddle, RollTable, TextQuestion, Wager
from turnto.parsing.tree import Directive

ELSE = "else"
ROLL = Slot(slots.ROLL)
TYPED = Slot("#typed")
ANSWER = Slot("#answer")


def lower_roll(routine: Routine, directive: Directive, table: RollTable) -> None:
    junction = open_junction(routine, directive, routine.here)
    routine.wait_for("roll", Caption("roll.option", {"dice": table.typed}))
    dice = routine.book.meanings.dice.get(directive, [])
    if table.doubles:
        routine.emit(table.doubles)
    else:
        routine.throw(dice)
    routine.emit(Assign(ROLL, table.total))
    if [table.total] != dice:
        routine.emit(Tell(Caption("roll.total", values={"total": ROLL})))
    if table.doubles:
        with routine.when(ALIKE):
            junction.route(DOUBLES, rank_of(directive, DOUBLES))
    for rank, (outcome, cases) in enumerate(zip(directive.outcomes, table.cases, strict=True)):
        for label_typed, case in zip(outcome.labels, cases, strict=True):
            if label_typed.name not in (ELSE, *junction.site.outcomes):
                with routine.when(case):
                    junction.route(label_typed.name, rank)
    junction.route(ELSE, rank_of(directive, ELSE))
    junction.close()


def lower_riddle(routine: Routine, directive: Directive, riddle: Riddle) -> None:
    junction = open_junction(routine, directive, routine.here, has_odds=False)
    question = routine.reserve()
    junction.route(ELSE, rank_of(directive, ELSE))
    answers: dict[str, int] = {}
    for rank, outcome in enumerate(directive.outcomes):
        if spellings := [label.name for label in outcome.labels if label.answer]:
            answers |= dict.fromkeys(map(fold, spellings), junction.route(f'"{spellings[0]}"', rank))
    routine.code[question] = Question(verbatim(riddle.question), answers)
    junction.close()


def lower_puzzle(routine: Routine, directive: Directive, puzzle: Puzzle) -> None:
    if puzzle.secret:
        _lower_secret(routine, puzzle)
        return
    junction = open_junction(routine, directive, routine.here, has_odds=False)
    question = routine.reserve()
    junction.route(ELSE, rank_of(directive, ELSE))
    numbered = all(target.isdigit() and target != "0" for target, _ in puzzle.targets)
    answers = {}
    for target, span in puzzle.targets:
        routine.link(target, "turn", span)
        answers[fold(target)] = routine.emit(Goto(target))
    routine.code[question] = Question(Caption("turn.question"), answers, "number" if numbered else "text")
    junction.close()


def _lower_secret(routine: Routine, puzzle: Puzzle) -> None:
    for target, span in puzzle.targets:
        exit_id = routine.unique(f"{SECRET}:{target}")
        routine.book.story.exits[exit_id] = Exit(target, Text(target), SECRET)
        routine.book.source_map.exits[exit_id] = span
        routine.link(target, SECRET, span)
        routine.emit(Offer(exit_id))


def lower_text_question(routine: Routine, asking: TextQuestion) -> None:
    """Each telling text has a branch. Any other answer plays as the last, a stand-in, which analysis sees."""
    texts = routine.book.meanings.telling_texts.get(asking.place.name, [])
    routine.emit(Assign(ANSWER, Constant(texts[-1] if texts else "")))
    question = routine.reserve()
    set_place(routine, asking.place, ANSWER)
    answers: dict[str, int] = {}
    with routine.block() as leave:
        for text in texts:
            leave()
            answers.setdefault(fold(text) or text, routine.here)
            set_place(routine, asking.place, Constant(text))
    routine.code[question] = Question(verbatim(asking.question), answers, slot=ANSWER.name)


def lower_wager(routine: Routine, directive: Directive, wager: Wager) -> None:
    """With no number between the bounds, as for a reader with no gold to stake, `else` runs."""
    junction = open_junction(routine, directive, routine.here, has_odds=False)
    with routine.when(Binary("<=", wager.low, wager.high)):
        routine.emit(AskNumber(verbatim(wager.question), TYPED.name, wager.low, wager.high))
        set_place(routine, wager.place, TYPED)
        junction.route("a number", None)
    if isinstance(wager.place, Slot):
        routine.emit(Assign(wager.place, ZERO))
    junction.route(ELSE, rank_of(directive, ELSE))
    junction.close()

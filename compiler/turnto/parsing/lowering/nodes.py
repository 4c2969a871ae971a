"""Lowering the nodes of a paragraph: text, exits, conditions and directives."""

import re
from operator import itemgetter
from zlib import crc32

from turnto.algebra import ONE, all_of, positive
from turnto.core.expressions import Constant, Expr, Not, Slot
from turnto.core.instructions import Assign, Call, Choose, End, Goto, Jump, Offer, Return
from turnto.core.slots import ONCE
from turnto.core.story import Exit
from turnto.messages import message
from turnto.parsing import statements
from turnto.parsing.footnotes import set_notes_below, set_notes_inline
from turnto.parsing.lowering import (
    heroes,
    items,
    questions,
    system_rules,
    trade,
    values,
)
from turnto.parsing.lowering.hooks import skip_arrival
from turnto.parsing.lowering.outcomes import lower_outcome
from turnto.parsing.lowering.routine import FALLEN, UNREADABLE, Routine
from turnto.parsing.lowering.text import Wording
from turnto.parsing.tree import Choice, Conditional, Directive, Link, Node, Prose
from turnto.parsing.walking import has_exit, is_exit, walk

_LINK = re.compile(r'<a data-exit="(\d+)">(.*?)</a>', re.DOTALL)


def lower_nodes(routine: Routine, nodes: list[Node]) -> None:
    for node in nodes:
        routine.span = node.span
        if routine.follows_death and _needs_a_living_hero(node):
            with routine.when(FALLEN):
                routine.revive()
        match node:
            case Prose():
                _lower_prose(routine, node)
            case Choice():
                _lower_choice(routine, node)
            case Conditional():
                _lower_conditional(routine, node)
            case Directive():
                _lower_directive(routine, node)


def _needs_a_living_hero(node: Node) -> bool:
    return is_exit(node) or (isinstance(node, Directive) and node.word not in ("end", "set", "give", "take"))


def _lower_prose(routine: Routine, prose: Prose) -> None:
    wording = Wording(routine, prose)
    exits = [routine.unique(link.target) for link in prose.links]
    if prose.html:
        routine.emit(wording.text(set_notes_below(prose.html, routine.footnote_numbers), exits))
    words = {int(index): text for index, text in _LINK.findall(prose.html)} if exits else {}
    for index, (exit_id, link) in enumerate(zip(exits, prose.links, strict=True)):
        routine.book.story.exits[exit_id] = Exit(link.target, wording.text(words.get(index, ""), []), "link")
        routine.book.source_map.exits[exit_id] = link.span
        routine.link(link.target, "link", link.span, wording.typed_condition_of_exit(index))
        _offer(routine, exit_id, link, wording.condition_of_exit(index))
    if prose.says_the_end:
        routine.emit(Choose())
        routine.emit(End("end"))


def _offer(routine: Routine, exit_id: str, link: Link, shown: Expr | None) -> None:
    if shown is not None:
        with routine.when(Not(shown)):
            routine.name_turn(message("faults.way-hidden-link", target=link.target), link.span)
            routine.emit(Jump(routine.here + 2))
    routine.emit(Offer(exit_id))


def _lower_choice(routine: Routine, choice: Choice) -> None:
    target = choice.link.target
    exit_id = routine.unique(target)
    wording = Wording(routine, choice.label)
    terms = [wording.typed_condition_of_exit(0), choice.condition.text if choice.condition else ""]
    typed, in_sight = " and ".join(filter(None, terms)), wording.condition_of_exit(0)
    condition = routine.condition(choice.condition)
    taken = Slot(ONCE + exit_id) if choice.once else None
    fresh = Not(positive(taken)) if taken else None
    routine.link(target, "choice", choice.link.span, typed)
    routine.emit(Offer(exit_id))
    address = None
    if choice.once or choice.body:
        with routine.block() as skip:
            skip()
            address = routine.here
            if taken:
                routine.emit(Assign(taken, ONE))
            routine.lower(choice.body)
            if has_exit(choice.body):
                routine.emit(Choose())
            routine.emit(Goto(target))
    label = wording.text(set_notes_inline(_LINK.sub(itemgetter(2), choice.label.html)), [])
    shown = (all_of(in_sight, fresh) or Constant(True)) if choice.greyed else None
    is_open, effects = all_of(in_sight, condition, fresh), _digest_of_effects(choice)
    routine.book.story.exits[exit_id] = Exit(target, label, "choice", is_open, shown, address, effects)
    routine.book.source_map.exits[exit_id] = choice.span


def _digest_of_effects(choice: Choice) -> int:
    if not choice.once and not choice.body:
        return 0
    nodes = list(walk(choice.body))
    directives = [f"{node.word} {node.argument.text}" for node in nodes if isinstance(node, Directive)]
    prose = [node.html for node in nodes if isinstance(node, Prose)]
    return crc32("\n".join([str(choice.once), *directives, *prose]).encode())


def _lower_conditional(routine: Routine, conditional: Conditional) -> None:
    outer = routine.conditions
    refused: list[str] = []
    with routine.block() as leave:
        for arm in conditional.arms:
            routine.span = arm.span
            typed = [arm.condition.text] if arm.condition else []
            routine.conditions = [*outer, *refused[-3:], *typed]
            way = message("faults.way-branch", condition=typed[0]) if typed else message("faults.way-else")
            with routine.when(routine.condition(arm.condition)):
                routine.name_turn(way, arm.span)
                routine.lower(arm.body)
                if typed:
                    leave()
                    refused.append(f"not ({typed[0]})")
        if last := conditional.arms[-1].condition:
            routine.name_turn(message("faults.way-false", condition=last.text), conditional.arms[-1].span)
            leave()
    routine.conditions = outer


def _lower_directive(routine: Routine, directive: Directive) -> None:
    statement = routine.book.meanings.statements.get(directive)
    if statement is not None and not isinstance(statement, statements.BookStatement):
        from turnto.parsing.lowering.rule_uses import lower_statement

        return lower_statement(routine, directive, statement)
    if not isinstance(statement, statements.RollTable | statements.SystemRule | statements.Fight):
        routine.throw_dice_of(directive)
    match statement:
        case statements.Set():
            values.lower_set(routine, statement)
        case statements.Transfer():
            items.lower_transfer(routine, statement)
        case statements.TransferAll():
            items.lower_transfer_all(routine, statement)
        case statements.Move():
            _lower_move(routine, statement)
        case statements.Ending():
            routine.emit(End(statement.kind))
        case statements.Harm():
            heroes.lower_harm(routine, statement)
        case statements.Company():
            heroes.lower_company(routine, statement)
        case statements.RollTable():
            questions.lower_roll(routine, directive, statement)
        case statements.Riddle():
            questions.lower_riddle(routine, directive, statement)
        case statements.Wager():
            questions.lower_wager(routine, directive, statement)
        case statements.TextQuestion():
            questions.lower_text_question(routine, statement)
        case statements.Puzzle():
            questions.lower_puzzle(routine, directive, statement)
        case statements.Shop():
            trade.lower_shop(routine, statement)
        case statements.Loot():
            trade.lower_loot(routine, statement)
        case statements.SystemRule():
            system_rules.lower_system_rule(routine, directive, statement)
        case statements.Fight():
            system_rules.lower_fight(routine, directive, statement)
        case None:
            routine.emit(UNREADABLE)
            for outcome in directive.outcomes:
                lower_outcome(routine, outcome)


def _lower_move(routine: Routine, move: statements.Move) -> None:
    if move.target:
        routine.link(move.target, move.word if routine.paragraph else "rule", move.span)
    if move.target and move.word != "goto":
        skip_arrival(routine, move.target)
    if move.word == "call":
        point = routine.unique(f"call:{move.target}")
        routine.book.story.returns[point] = routine.emit(Call(move.target, point)) + 1
    elif move.word == "return" or not routine.paragraph:
        routine.emit(Return(move.target))
    else:
        routine.emit(Goto(move.target))

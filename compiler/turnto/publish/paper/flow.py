"""A paragraph's nodes as text that a reader can follow from top to bottom.

In play, exits are gathered and offered last. A reader with a pencil leaves at the first "turn to", so
exits are moved below the effects that follow them.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile

from turnto.analysis.stock_phrases.stated import Stated, stated_in, states_its_condition
from turnto.core import slots
from turnto.core.expressions import Constant
from turnto.parsing import statements
from turnto.parsing.media import nodes_on_paper
from turnto.parsing.rulebook.statements import RuleUse
from turnto.parsing.source import Span
from turnto.parsing.syntax.vocabulary import RULES
from turnto.parsing.tree import Choice, Conditional, Directive, Node, Prose, Section
from turnto.parsing.variants import conditions_in
from turnto.parsing.walking import LEAVING, bodies, is_exit, walk
from turnto.publish.paper import fights, items, markup, puzzles, rolls, scores
from turnto.publish.paper.bookkeeping import lettered, slots_in
from turnto.publish.paper.cases import always_leaves, case
from turnto.publish.paper.edition import Edition
from turnto.publish.paper.expressions import condition
from turnto.publish.paper.prose import choice_label, running_text
from turnto.publish.paper.secrets import is_hidden

_CLOSING_EXIT = re.compile(r'(<p>[^<]*[.!?…”»])\s+(<a data-exit="\d+">[^<]*</a>\.?</p>)')
_OPENING_EXIT = re.compile(r'<p>[^<.!?]*<a data-exit="\d+">[^<]*</a>[^<.!?]*\.?</p>')


def passage_text(edition: Edition, section: Section, arrival: str) -> str:
    edition.paragraph = section.id
    opening = [arrival] if arrival else []
    if section.id in edition.bookkeeping.visits:
        key = "visit.leaving" if _may_ask_about_itself(edition, section) else "visit"
        opening.append(edition.say(key, box=edition.numbers[section.id]))
    blocks = [markup.instruction(*opening)] if opening else []
    blocks += narrate(edition, section.body, above=_stated_by_the_preface(edition, section))
    if section.ending in ("death", "victory"):
        blocks.append(markup.element("p", edition.say(f"ending.{section.ending}"), "ending"))
    html = "".join(markup.run_together(blocks))
    edition.paragraph = ""
    return html


def _stated_by_the_preface(edition: Edition, section: Section) -> dict[Span, Stated]:
    """The equipment that is handed out before the story's first words."""
    manuscript = edition.book.manuscript
    if section.id != manuscript.start:
        return {}
    opening = takewhile(lambda it: not (isinstance(it, Prose) and it.html), nodes_on_paper(section.body))
    return _noted(
        edition, opening, " ".join([manuscript.introduction, *(it.html for it in manuscript.pages)])
    )


def _noted(edition: Edition, nodes: Iterable[Node], prose: str) -> dict[Span, Stated]:
    meant = edition.book.meanings.statements
    directives = (it for it in nodes if isinstance(it, Directive))
    return {
        it.span: "with all that it holds"
        for it in directives
        if items.is_told_in(prose, edition, meant.get(it))
    }


def narrate(
    edition: Edition, nodes: list[Node], beyond: str = "", above: dict[Span, Stated] | None = None
) -> list[str]:
    """`beyond` is what follows the last node: see `_what_follows`. `above` is what earlier words state."""
    nodes = [node for node in nodes_on_paper(nodes) if not is_hidden(edition, node)]
    blocks: list[str] = []
    offered = False
    stated = stated_in(nodes, edition.book.meanings, edition.vocabulary) if edition.vocabulary else {}
    if stated and edition.vocabulary and edition.vocabulary.spelling.health:
        edition.conventions.add("harm")
    stated |= _noted(edition, nodes, " ".join(it.html for it in nodes if isinstance(it, Prose))) | (
        above or {}
    )
    ordered = _exits_last([it for it in nodes if not _goes_without_saying(it, stated.get(it.span))])
    for node, below in zip(ordered, _what_follows(ordered, beyond), strict=True):
        if stated.get(node.span) == "wholly":
            blocks += [it for body in bodies(node) for it in narrate(edition, body, above=stated)]
            offered = False
            continue
        if offered and _stops(node):
            blocks.append(markup.instruction(edition.say("stay")))
            offered = False
        elif offered and _acts(node):
            blocks.append(markup.instruction(edition.say("first")))
        match node:
            case Prose():
                blocks += [running_text(edition, node)] if node.html else []
            case Choice():
                blocks += _choice(edition, node)
            case Conditional():
                blocks += _conditional(edition, node, below)
            case Directive():
                blocks += _directive(edition, node)[node.span in stated :]
                if node.word in LEAVING:
                    break
        offered = offered or is_exit(node) or (isinstance(node, Conditional) and _only_offers(node))
    return markup.run_together(blocks)


def _goes_without_saying(node: Node, stated: Stated | None) -> bool:
    """The author's own words stand in for those that would be added."""
    is_bare = isinstance(node, Directive) and not node.outcomes and not _is_a_rule(node)
    return stated == "with all that it holds" or bool(stated and is_bare)


def _what_follows(nodes: list[Node], beyond: str) -> list[str]:
    """What a reader who left at each node would miss: effects (`acts`), other ways (`offers`) or nothing."""
    follows = []
    for node in reversed(nodes):
        follows.append(beyond)
        if _stops(node):
            beyond = "offers"
        elif _acts(node):
            beyond = "acts"
        elif _only_offers(node):
            beyond = beyond or "offers"
    return follows[::-1]


def _stops(node: Node) -> bool:
    return any(isinstance(inner, Directive) and _is_a_rule(inner) for inner in _outside_choices(node))


def _is_a_rule(directive: Directive) -> bool:
    return directive.word in RULES or directive.stops


def _acts(node: Node) -> bool:
    return any(isinstance(inner, Directive) for inner in _outside_choices(node))


def _only_offers(node: Node) -> bool:
    return not _acts(node) and any(map(is_exit, _outside_choices(node)))


def _outside_choices(node: Node) -> list[Node]:
    if isinstance(node, Conditional):
        return [inner for arm in node.arms for each in arm.body for inner in _outside_choices(each)]
    return [node]


def _exits_last(nodes: list[Node]) -> list[Node]:
    """Between one rule and the next, choices and closing references sink below the last effect."""
    sinking: list[bool] = []
    effect_below = False
    for node in reversed(nodes):
        sinking.append(effect_below)
        effect_below = not _stops(node) and (effect_below or _acts(node))
    ordered: list[Node] = []
    held: list[Node] = []
    for node, sinks in zip(nodes, reversed(sinking), strict=True):
        if sinks and (isinstance(node, Choice) or _is_bare_exit(node)):
            held.append(node)
        elif sinks and isinstance(node, Prose) and (parts := _CLOSING_EXIT.fullmatch(node.html)):
            ordered.append(replace(node, html=f"{parts[1]}</p>", links=[]))
            held.append(replace(node, html=f"<p>{parts[2]}"))
        else:
            ordered.append(node)
        if not sinks:
            ordered += held
            held = []
    return ordered


def _is_bare_exit(node: Node) -> bool:
    return isinstance(node, Prose) and not node.values and bool(_OPENING_EXIT.fullmatch(node.html))


def _may_ask_about_itself(edition: Edition, section: Section) -> bool:
    """`visited` holds only once the reader has left, which matters where it can be read before then."""
    meanings = edition.book.meanings
    read = []
    for node in walk(section.body):
        if isinstance(text := node.label if isinstance(node, Choice) else node, Prose):
            read += [meanings.expressions[typed.span] for typed in conditions_in(text)]
        match node:
            case Directive() if node.word == "call":
                return True
            case Directive() if isinstance(statement := meanings.statements[node], statements.Set):
                read.append(statement.value)
            case Choice() if node.condition:
                read.append(meanings.expressions[node.condition.span])
            case Conditional(arms):
                read += [meanings.expressions[arm.condition.span] for arm in arms if arm.condition]
    return any(slots.visited(section.id) in slots_in(expression) for expression in read)


def _choice(edition: Edition, choice: Choice) -> list[str]:
    say, target = edition.say, choice.link.target
    test = edition.book.meanings.expressions[choice.condition.span] if choice.condition else Constant(True)
    if test == Constant(False):
        return []
    label, numbered = choice_label(edition, choice.label)
    is_said = test == Constant(True) or (
        edition.vocabulary and states_its_condition(choice, edition.vocabulary)
    )
    terms = [] if is_said else [say("choice.if", condition=condition(edition, test))]
    if choice.once:
        box = lettered(edition.numbers[edition.paragraph], edition.next_rank("once"))
        edition.bookkeeping.once.append(box)
        terms.append(say("choice.once", box=box))
    if terms:
        label += f" {markup.aside('(' + say('separator').join(terms) + ')')}"
    if not choice.body:
        turn = markup.element("span", say("turn", number=edition.reference(target)), "turn")
        return [markup.element("p", label if numbered else f"{label} {turn}", "choice")]
    body = narrate(edition, choice.body)
    if not always_leaves(edition, choice.body):
        body.append(markup.instruction(edition.turn_to(target)))
    lead = say("choice.first" if numbered else "choice.taken")
    return [markup.element("p", label, "choice"), case(edition, lead, body)]


def _conditional(edition: Edition, conditional: Conditional, below: str) -> list[str]:
    say, blocks = edition.say, []
    for rank, arm in enumerate(conditional.arms):
        lead = say("otherwise")
        if arm.condition is not None:
            test = condition(edition, edition.book.meanings.expressions[arm.condition.span])
            lead = say("otherwise.if" if rank else "if", condition=test)
        body = narrate(edition, arm.body, below)
        moves_on = any(isinstance(node, Directive) and node.word in LEAVING for node in arm.body)
        if below and any(map(is_exit, arm.body)) and not moves_on and not _stops(arm.body[-1]):
            body.append(markup.instruction(say(f"below.{below}")))
        blocks.append(case(edition, lead, body))
    return blocks


def _directive(edition: Edition, directive: Directive) -> list[str]:
    say = edition.say
    match statement := edition.book.meanings.statements[directive]:
        case statements.Set(place, operator, value):
            return [markup.instruction(scores.change(edition, place, operator, value))]
        case statements.Harm():
            return [markup.instruction(scores.harm(edition, statement))]
        case statements.Transfer():
            return items.transfer(edition, statement)
        case statements.TransferAll():
            return [markup.instruction(items.transfer_all(edition, statement))]
        case statements.Shop():
            return items.shop(edition, statement, directive.span)
        case statements.Loot():
            return items.loot(edition, statement)
        case statements.Move():
            return [_move(edition, statement)]
        case statements.Ending(kind):
            return [markup.element("p", say(f"ending.{kind}"), "ending")]
        case statements.Company(joining, hero):
            edition.conventions.add("party")
            return [
                markup.instruction(say("party.join" if joining else "party.leave", hero=edition.hero(hero)))
            ]
        case statements.RollTable():
            return rolls.roll_table(edition, directive, statement)
        case statements.SystemRule():
            return rolls.system_rule(edition, directive, statement)
        case statements.Fight():
            return fights.fight(edition, directive, statement)
        case statements.Riddle():
            return puzzles.riddle(edition, directive, statement)
        case statements.Wager():
            return puzzles.wager(edition, directive, statement)
        case statements.TextQuestion():
            return puzzles.text_question(edition, statement)
        case statements.Puzzle():
            return puzzles.puzzle(edition, directive, statement)
    assert isinstance(statement, RuleUse), "The rest stand in rules, whose code is never printed."
    return rolls.rule_use(edition, directive, statement)


def _move(edition: Edition, move: statements.Move) -> str:
    say = edition.say
    number = edition.reference(move.target) if move.target else ""
    if move.word == "goto":
        return markup.paragraph(edition.turn_to(move.target))
    edition.conventions.add("detours")
    if move.word == "return":
        return markup.instruction(say("return.to" if move.target else "return", number=number))
    here, rank = edition.numbers[edition.paragraph], edition.next_rank("call")
    mark = markup.element("strong", lettered(here, rank) if rank else str(here))
    return markup.instruction(say("call", mark=mark, number=number))

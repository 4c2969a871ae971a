"""Reading `@fight`: its foes, modifiers, outcomes and board."""

import re

from turnto.core import limits, slots
from turnto.core.encounter import (
    ALONE,
    DOUBLES,
    FLEE,
    LOSE,
    SPITE,
    WIN,
    WOUNDS_KEPT,
    EarlySpell,
    Encounter,
    Group,
)
from turnto.core.expressions import Binary, Constant, Expr, Slot
from turnto.core.requests import Cell
from turnto.messages import Message, message, write
from turnto.parsing.diagnostics import Diagnostic, book_error, syntax_error
from turnto.parsing.ids import slug
from turnto.parsing.semantics.arguments import DirectiveReader
from turnto.parsing.semantics.attack import is_boosted, with_bonuses
from turnto.parsing.semantics.fight_events import AFTER, event_of, examples_for, in_order_of_play
from turnto.parsing.semantics.scanner import ID
from turnto.parsing.source import Snippet
from turnto.parsing.statements import Fight, Figure
from turnto.parsing.tree import Directive
from turnto.parsing.walking import walk
from turnto.systems.interface import FightContext, Fighting

SHARED_FLAGS = (ALONE, WOUNDS_KEPT)
ANY_SPELL = "spell"
EARLY_SPELL = Slot("#early-spell")
"""The number, from 1, of the spell that was cast just before this fight."""
FLEE_AFTER = re.compile(r"flee after (\d{1,9}) rounds?")
_MODIFIER = re.compile(rf"(?:no\s+)?{ID.pattern}", re.IGNORECASE)
_LASTING = re.compile(r"for\s+([0-9]{1,9})\s+rounds?\b", re.IGNORECASE)
_CAST = re.compile(rf"({ID.pattern})\s+cast\b(?:\s+[x×]\s*([1-9][0-9]?)\b)?", re.IGNORECASE)
_CELL = re.compile(r"\S")


def read_fight(line: DirectiveReader) -> Fight:
    for outcome in in_order_of_play(line.directive):
        line.names.in_events.update(node for node in walk(outcome.body) if isinstance(node, Directive))
    fighting = line.supplied(line.setup.fight)
    encounter = Encounter([], flee=_read_labels(line, fighting), watched=_read_events(line, fighting))
    encounter.foes.append(_read_group(line, fighting))
    modifying = False
    while not line.is_finished():
        separated = bool(line.sign(","))
        modifying = bool(line.accept("with")) or modifying
        if _read_modifier(line, fighting, encounter):
            modifying = True
        elif separated and not modifying:
            encounter.foes.append(_read_group(line, fighting))
        else:
            _refuse_modifier(line, fighting)
    _limit_foes(line, encounter)
    _limit_sharing(line)
    cells = _read_board(line, fighting)
    encounter.board.extend("".join(cell.text for cell in row) for row in cells)

    def fault(code: str, cause: Message, fix: Message | None = None, cell: Cell | None = None) -> None:
        row = cells[cell[1]] if cell and cell[1] < len(cells) else []
        span = row[min(cell[0], len(row) - 1)].span if cell and row else line.directive.span
        line.faults.append(Diagnostic(code, span, cause, fix))

    context = FightContext(fault, 1 if ALONE in encounter.flags else line.names.party_size, line.labels)
    wounds = _wound_slots(line, encounter) if WOUNDS_KEPT in encounter.flags else []
    invocation = fighting.invoke(with_bonuses(line.names, encounter), context)
    return Fight(invocation, encounter, wounds, is_boosted(line.names))


def _wound_slots(line: DirectiveReader, encounter: Encounter) -> list[Slot]:
    """They go by the foe's name, so that another paragraph's fight can take them up."""
    names: list[str] = []
    for group in encounter.foes:
        if not isinstance(group.count, Constant):
            line.fail(message("fights.kept-count", name=group.name), at=line.since(0))
        names += [group.monster or slug(group.name)] * int(group.count.value)
    return [Slot(f"{slots.KEPT}{name}:{names[:rank].count(name)}") for rank, name in enumerate(names)]


def _read_labels(line: DirectiveReader, fighting: Fighting) -> Expr | None:
    """Gives the condition for flight."""
    flee: Expr | None = None
    for label in line.directive.labels:
        late = FLEE_AFTER.fullmatch(label.name)
        if label.name == FLEE or late:
            if flee is not None:
                raise syntax_error(label.span, message("directives.one-flee"))
            flee = Binary(">=", Slot(slots.ROUNDS), Constant(int(late[1]))) if late else Constant(True)
        elif label.name not in (WIN, LOSE, *fighting.outcomes) and not event_of(label.name):
            line.refuse_label(label, fight_labels(fighting))
    return flee


def fight_labels(fighting: Fighting) -> list[str]:
    return [WIN, LOSE, FLEE, *fighting.outcomes, "flee after 2 rounds", *examples_for(fighting)]


def _read_events(line: DirectiveReader, fighting: Fighting) -> list[str]:
    """Gives those that read the round's dice."""
    watched = []
    for label in line.directive.labels:
        event = event_of(label.name)
        if event and event.kind in (DOUBLES, SPITE):
            if event.kind not in fighting.dice_events:
                cause = message("fights.no-such-dice", name=label.name, rules=line.names.front.rules)
                fix = message("directives.outcomes", listed=[f"`{name}`" for name in fight_labels(fighting)])
                raise syntax_error(label.span, cause, fix)
            watched.append(event.kind)
        if event and event.kind != AFTER and event.number == 0 and "0" in label.name:
            raise syntax_error(label.span, message("fights.zero", name=label.name))
    return watched


def _read_group(line: DirectiveReader, fighting: Fighting) -> Group:
    quoted = line.quoted()
    name = quoted or line.identifier(message("expected.monster"))
    typed = line.last
    stats: dict[str, Expr] = {}
    snippets: dict[str, Snippet] = {}
    count = line.times()
    while word := line.accept(*fighting.stats):
        line.sign(":", "=")
        if word in fighting.marks:
            stats[word] = Constant(line.accept("true", "false") != "false")
            continue
        stats[fighting.stats[word]] = line.number(message("expected.figure", word=word))
        snippets[fighting.stats[word]] = line.last
    count = count or line.times() or Constant(1)
    in_place = (fighting.required or fighting.has_defaults) and (stats or quoted)
    monster = ""
    if not in_place or line.names.canonical(name) in line.setup.monsters:
        monster = line.names.monster(name, typed.span)
        name = line.setup.monsters[monster].name
    elif missing := [stat for stat in fighting.required if stat not in stats]:
        if not line.at_end() and not line.text.startswith(",", line.position):
            _refuse_modifier(line, fighting)
        figures = " ".join(f"{stat.upper()} 8" for stat in fighting.required)
        cause = message("directives.no-figure", name=name, figure=missing[0].upper())
        line.fail(cause, write(f'"{name}" {figures}'), at=typed)
    group = Group(monster, name, count, stats)
    line.figures += [Figure(snippet, foe=group, name=stat) for stat, snippet in snippets.items()]
    return group


def _read_modifier(line: DirectiveReader, fighting: Fighting, encounter: Encounter) -> bool:
    spellings = {flag.replace("armour", "armor"): flag for flag in fighting.flags}
    if flag := line.accept(*fighting.flags, *spellings):
        encounter.flags.append(spellings.get(flag, flag))
    elif number := line.accept(*fighting.numbers):
        encounter.numbers[number] = line.number(message("expected.number-for", word=number))
        if fighting.lasting and (found := line.match(_LASTING)):
            encounter.lasting[number] = Binary("<", Slot(slots.ROUNDS), Constant(int(found[1])))
    elif flag := line.accept(*(it for it in SHARED_FLAGS if it not in line.setup.monsters)):
        encounter.flags.append(flag)
    elif fighting.early_spells and (cast := line.match(_CAST)):
        spells = list(line.setup.spells)
        if cast[1].lower() != ANY_SPELL:
            spells = [line.names.spell(cast[1], line.last.part(0, len(cast[1])).span)]
        numbers = {spell: Constant(number) for number, spell in enumerate(line.setup.spells, 1)}
        early = [EarlySpell(it, Binary("==", EARLY_SPELL, numbers[it]), int(cast[2] or 1)) for it in spells]
        # What is said of one spell stands over what is said of any.
        rank = 0 if len(early) == 1 else len(encounter.early_spells)
        encounter.early_spells[rank:rank] = early
    elif fighting.allies and line.accept("ally"):
        encounter.allies.append(_read_group(line, fighting))
    else:
        return False
    return True


def modifiers_of(fighting: Fighting) -> list[str]:
    """Those that take no figure."""
    return [*dict.fromkeys([*fighting.flags, *SHARED_FLAGS]), *[f"{ANY_SPELL} cast"] * fighting.early_spells]


def _refuse_modifier(line: DirectiveReader, fighting: Fighting) -> None:
    if not line.match(_MODIFIER):
        line.missing(message("expected.modifier"), message("directives.fight-example"))
    known = [
        *modifiers_of(fighting),
        *(f"{number} N" for number in fighting.numbers),
        *["ally MONSTER"] * fighting.allies,
    ]
    fix = message("directives.modifiers", known=known)
    if fighting.required or fighting.has_defaults:
        figures = [stat.upper() for stat in dict.fromkeys(fighting.stats.values())]
        fix = message("directives.figures", fix=fix, figures=figures)
    cause = message("directives.no-such-modifier", rules=line.names.front.rules, name=line.last.text)
    line.fail(cause, fix, "unknown-name")


def _limit_foes(line: DirectiveReader, encounter: Encounter) -> None:
    for side in (encounter.foes, encounter.allies):
        counts = [group.count.value for group in side if isinstance(group.count, Constant)]
        if max(len(side), sum(count for count in counts if isinstance(count, int))) > limits.FOES:
            line.fail(message("directives.many-foes", most=limits.FOES), code="limit", at=line.since(0))


def _limit_sharing(line: DirectiveReader) -> None:
    """What an event and a result share is lowered twice, so nesting would double the code at each level."""
    for outcome in line.directive.outcomes:
        if len({event_of(label.name) is None for label in outcome.labels}) > 1 and any(
            isinstance(node, Directive) and node.word == "fight" for node in walk(outcome.body)
        ):
            raise book_error("limit", outcome.span, message("directives.shared-fight"))


def _read_board(line: DirectiveReader, fighting: Fighting) -> list[list[Snippet]]:
    if line.directive.board is None:
        return []
    if not fighting.boards:
        cause = message("directives.no-boards", rules=line.names.front.rules)
        raise syntax_error(line.directive.span, cause)
    rows = [row for row in line.directive.board if row.text.strip()]
    if max([len(rows), *(len("".join(row.text.split())) for row in rows)]) > limits.BOARD_SIDE:
        raise book_error("limit", rows[0].span, message("directives.large-board", side=limits.BOARD_SIDE))
    return [[row.part(*cell.span()) for cell in _CELL.finditer(row.text)] for row in rows]

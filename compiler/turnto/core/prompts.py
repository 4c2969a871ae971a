"""The instructions that stop for the reader."""

from turnto.core import moves
from turnto.core.events import Phrase, Said, Value
from turnto.core.expressions import Expr
from turnto.core.host import fold
from turnto.core.instructions import AskNumber, Caption, Menu, Play, Question, Text
from turnto.core.requests import Ask, Option, Step
from turnto.core.scenes import as_seen_by, end_step, open_scene
from turnto.core.story import SECRET
from turnto.core.table import Table

SAY = "say:"
TO = "to:"
TRY = "try:"
USE = "use:"
ASK_AGAIN = "hand:"
"""No answer: the sheet was changed by hand."""
EXITS_ONLY = Ask([])


def choose(table: Table) -> Step[object]:
    return _put(table, EXITS_ONLY, False)


def menu(table: Table, instruction: Menu) -> Step[None]:
    key = yield from _put(table, menu_question(table, instruction), False)
    for pick in instruction.picks:
        if pick.key == key:
            table.state.frame.address = pick.address


def menu_question(table: Table, instruction: Menu) -> Ask:
    options = [
        Option(
            pick.key, phrase(table, pick.label), "rule", table.holds(pick.enabled), _maybe(table, pick.hint)
        )
        for pick in instruction.picks
        if table.holds(pick.shown)
    ]
    default = instruction.default
    open_keys = [option.key for option in options if option.enabled]
    if default and open_keys and default not in open_keys:
        default = open_keys[0]
    return Ask(options, default, _maybe(table, instruction.question))


def question(table: Table, instruction: Question) -> Step[None]:
    ask = Ask([], question=phrase(table, instruction.question), typed=instruction.typed)
    key = yield from _put(table, ask, False)
    if key is not None:
        answer = key.removeprefix(SAY)
        if instruction.slot:
            answer = answer.strip()
            if not answer:
                return
            table.state.slots[instruction.slot] = answer
        table.tell("answer", {"text": answer})
        frame = table.state.frame
        folded = fold(answer).lstrip("0") if instruction.typed == "number" else fold(answer)
        frame.address = instruction.answers.get(folded or answer, frame.address + 1)


def number(table: Table, instruction: AskNumber) -> Step[None]:
    key = yield from _put(table, number_question(table, instruction), False)
    if key is not None:
        take_number(table, instruction, key)
        table.state.frame.address += 1


def number_question(table: Table, instruction: AskNumber) -> Ask:
    bounds = (table.number(instruction.low), table.number(instruction.high))
    return Ask([], question=phrase(table, instruction.question), typed="number", bounds=bounds)


def take_number(table: Table, instruction: AskNumber, key: str) -> None:
    table.tell("answer", {"text": key.removeprefix(SAY)})
    table.state.slots[instruction.slot] = int(key.removeprefix(SAY))


def rule_step(table: Table, instruction: Play) -> Step[None]:
    frame = table.state.frame
    here = frame.address
    fresh = here not in frame.scenes
    scene = open_scene(table, instruction)
    seen = as_seen_by(table, instruction)
    ask = scene.ask(seen)
    key = ""
    if ask is not None and instruction.aside:
        key = yield ask
    elif ask is not None:
        answer = yield from _put(table, ask, instruction.fight)
        if answer is None:
            # The hero may have changed, by an item or on the sheet, before committing to the rule.
            if fresh and (frame.exits or not instruction.fight):
                del frame.scenes[here]
            return
        key = answer
    outcome = yield from scene.step(seen, key)
    end_step(table, frame, instruction, outcome)


def _put(table: Table, own: Ask, in_fight: bool) -> Step[str | None]:
    """Ask, with the gathered exits and the items beside. Gives the key if it is one of the question's own."""
    frame = table.state.frame
    ask = on_offer(table, own, in_fight)
    options = ask.options
    if not own.typed and not any_enabled(options):
        search = table.story.sheet_search
        action = None if search is None else search(table)
        if action is None:
            table.state.halt = "soft-lock"
            return None
        # With nothing else to press, the reader is shown it among the choices.
        options.append(Option(action.key, action.label, "rule", True, action.hint))
    key: str = yield ask
    if key == ASK_AGAIN:
        return None
    for option in options:
        if option.key != key:
            continue
        if option.exit:
            moves.take(table, table.story.exits[option.exit])
            return None
        if option.kind == "use" and not _holds_key(own.options, key):
            moves.call(table, f"@{key}", "")
            return None
    if (own.typed and key.startswith(SAY)) or _holds_key(own.options, key):
        frame.exits = []
        return key
    yield from table.rules.act(table, key)
    return None


def on_offer(table: Table, own: Ask, in_fight: bool) -> Ask:
    at_ease = len(table.state.frame.exits) > 0
    options = (_exits(table, own.options) if at_ease else []) + own.options
    for use in table.story.uses:
        fits = (at_ease and use.at_ease) or (in_fight and use.in_fight)
        if fits and table.count(use.item) > 0 and not _holds_key(own.options, USE + use.item):
            label = Phrase("item.use", {"item": table.story.items[use.item].name})
            options.append(Option(USE + use.item, label, "use"))
    return Ask(
        options, own.default, own.question, own.actor, own.typed, own.bounds, at_ease, own.stakes, True
    )


def _holds_key(options: list[Option], key: str) -> bool:
    return any(option.key == key for option in options)


def any_enabled(options: list[Option]) -> bool:
    for option in options:  # noqa: SIM110 - `any` would cost a twentieth of a playtest's time.
        if option.enabled and option.kind != SECRET:
            return True
    return False


def _exits(table: Table, beside: list[Option]) -> list[Option]:
    options: list[Option] = []
    opened: dict[str, int] = {}
    for exit_id in table.state.frame.exits:
        way = table.story.exits[exit_id]
        if way.condition is None or way.condition.evaluate(table):
            key = TRY + way.target if way.kind == SECRET else way.target
            if key in opened:
                opened[key] += 1
                key = f"{key}~{opened[key]}"
            else:
                opened[key] = 1
            if beside and _holds_key(beside, key):
                key = TO + key
            options.append(Option(key, said(table, way.label), way.kind, True, None, exit_id))
        elif way.shown is not None and way.shown.evaluate(table):
            options.append(Option("", said(table, way.label), way.kind, False, None, exit_id))
    return options


def said(table: Table, text: Text) -> Said:
    html = text.html
    for fragment in text.rest:
        if table.holds(fragment.condition):
            html += fragment.html
    return Said(html, _evaluated(table, text.values) if text.values else [], text.exits)


def _evaluated(table: Table, values: list[Expr]) -> list[Value]:
    return [value.evaluate(table) for value in values]


def phrase(table: Table, caption: Caption) -> Phrase:
    if table.quiet:
        return Phrase(caption.key, caption.facts)
    facts = caption.facts.copy()
    for name, value in caption.values.items():
        facts[name] = value.evaluate(table)
    return Phrase(caption.key, facts)


def _maybe(table: Table, caption: Caption | None) -> Phrase | None:
    return None if caption is None else phrase(table, caption)

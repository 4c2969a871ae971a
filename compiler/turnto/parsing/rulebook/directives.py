"""Reading the directives that only a rule can hold."""

import re
from collections.abc import Callable

from turnto.core.expressions import Constant, Expr, Slot, Stat
from turnto.core.instructions import Caption, Throw
from turnto.core.rules import AGAIN, ROUND
from turnto.core.slots import HEROS_NAME
from turnto.messages import message, write
from turnto.parsing.diagnostics import syntax_error
from turnto.parsing.ids import slug
from turnto.parsing.rulebook.captions import caption_of, plain_words, terms_of, throw_captions
from turnto.parsing.rulebook.scope import Local, Scope, Setting
from turnto.parsing.rulebook.sections import result_chain
from turnto.parsing.rulebook.statements import (
    Array,
    NamedThrow,
    NameQuestion,
    Options,
    Result,
    RuleStatement,
    Sharing,
    TraitPick,
)
from turnto.parsing.rulebook.terms import Terms
from turnto.parsing.semantics.arguments import DirectiveReader
from turnto.parsing.semantics.expressions import is_a_name
from turnto.parsing.semantics.fight_events import EACH_ROUND, HIT, WOUNDED
from turnto.parsing.semantics.scanner import NAME, folded
from turnto.parsing.statements import source_of
from turnto.systems.rulebook.program import FOE_NAME

_OUTCOME = re.compile(r"[^\W_][\w'’ +-]{0,60}")
_TAKEN_IN_FIGHTS = {ROUND, AGAIN, EACH_ROUND, WOUNDED, HIT}


def declare_local(line: DirectiveReader, scope: Scope, name: str) -> Local:
    """One that is first set inside a branch starts at 0."""
    if not is_a_name(name) or folded(name) in ("foe", "fight", "rounds"):
        line.fail(message("rulebook.bad-name", name=name), message("rulebook.rename"))
    if folded(name) not in scope.locals:
        slot = scope.slot(folded(name))
        scope.locals[folded(name)] = Local(slot)
        if line.directive not in scope.rule.body:
            scope.start(slot, Constant(0))
    return scope.locals[folded(name)]


def read_throw(line: DirectiveReader, terms: Terms, scope: Scope) -> NamedThrow:
    word = line.directive.word
    example = write("@throw dice = 2d6" if word == "throw" else "@let margin = mine - theirs")
    found = line.match(NAME) or line.missing(message("expected.name"), example)
    typed = line.last
    line.expect("=", message("rulebook.expected-equals"), example)
    start = line.position
    total = line.numeric(line.sum) if word == "throw" else line.expression()
    value, line.last = line.since(start), typed
    local = declare_local(line, scope, found[0])
    if not isinstance(local.value, Slot) or (
        line.names.stat(found[0]) and folded(found[0]) not in scope.rule.parameters
    ):
        line.fail(message("rulebook.local-is-score", name=found[0]))
    line.types.demand(total, value, None, local.value)
    if word == "let":
        return NamedThrow(local.value, total)
    dice = line.dice or []
    thrown = [it for it in dice if isinstance(source_of(it, line.names.prepared), Throw)]
    if not dice:
        line.fail(message("rulebook.no-dice"), message("rulebook.no-dice-fix", name=found[0]), at=value)
    last = source_of(dice[-1], line.names.prepared)
    counted = [term for _, term in terms_of(total) if term in thrown]
    local.throws.append(last if isinstance(last, Throw) and counted in ([], dice[-1:]) else None)
    again = bool(line.accept("again on doubles"))
    if again and (local.throws[-1] is None or not counted):
        line.fail(message("rulebook.mixed-dice", name=found[0]))
    if again:
        local.readings.doubles = scope.slot(f"{folded(found[0])}.doubles").name
    scope.throws = True
    label = ""
    if line.accept("as"):
        label = line.quoted() or line.missing(message("expected.name"), write('as "Damage"'))
    who = Constant(label) if label else _thrower(scope, total, value.text)
    captions = throw_captions(total, dice, who, lambda term: _label(terms, term), terms.context.words)
    return NamedThrow(local.value, total, *captions, local.readings, again)


def _thrower(scope: Scope, total: Expr, typed: str) -> Expr | None:
    """In a fight: the foe, if the sum is made of its fields and none of the hero's scores."""
    if scope.setting is not Setting.FIGHT:
        return None
    if any(isinstance(term, Stat) for _, term in terms_of(total)):
        return Stat(HEROS_NAME)
    return Slot(FOE_NAME) if "foe." in typed.lower() else None


def _label(terms: Terms, term: Expr) -> str | None:
    if isinstance(term, Stat):
        return terms.label_of(term.name)
    field = terms.foe_field(term)
    given = [it.label for it in terms.scopes[-1].locals.values() if it.value is term]
    return field.label if field else next(iter(given), None)


def read_result(line: DirectiveReader, terms: Terms, scope: Scope) -> Result:
    if line.text.strip(" .") == "":
        line.missing(message("rulebook.expected-outcome"), write("@result success"))
    chain = result_chain(line.rest().text)
    if not all(map(_OUTCOME.fullmatch, chain)) or "else" in chain:
        line.fail(message("rulebook.bad-outcome"), write("@result triumph or success"))
    if scope.rule not in (*terms.rulebook.directives, *terms.rulebook.rules_of_fights()):
        line.fail(message("rulebook.result-here", rule=scope.rule.heading), message("common.remove"))
    if scope.rule not in terms.rulebook.directives and not _TAKEN_IN_FIGHTS.isdisjoint(chain):
        line.fail(message("rulebook.name-taken", name=line.last.text), message("rulebook.rename"))
    return Result(chain)


def read_choose(line: DirectiveReader, terms: Terms, scope: Scope) -> Options:
    """Its options' words and conditions have been read by then."""
    question = line.quoted()
    if question and "{{" in question:
        line.fail(message("directives.ask-value"))
    labels: dict[str, Caption] = {}
    for outcome in line.directive.outcomes:
        assert outcome.option is not None
        key = re.sub("-+", "-", slug(" ".join(plain_words(outcome.option.label)[::2]))).strip("-")
        if not key or key in labels or outcome.option.once:
            cause = message("rulebook.option-once" if outcome.option.once else "rulebook.option-words")
            raise syntax_error(outcome.span, cause, message("rulebook.option-fix"))
        labels[key] = caption_of(outcome.option.label, terms.context.meanings.expressions)
    if not labels:
        line.fail(message("rulebook.no-options"), message("rulebook.option-fix"))
    return Options(Caption("verbatim", {"text": question}) if question else None, labels)


def read_pick(line: DirectiveReader, terms: Terms, scope: Scope) -> TraitPick:
    count = line.number(message("expected.count"))
    line.expect("from", message("expected.bound", word="from"), write("@pick 2 from arts"))
    group = line.choice(message("rulebook.group"), {it: it for it in terms.rulebook.groups})
    traits = [name for name, trait in terms.rulebook.traits.items() if trait.group == group]
    if isinstance(count, Constant) and isinstance(count.value, int) and count.value > len(traits):
        line.fail(message("rulebook.few-traits", group=group, count=len(traits)))
    return TraitPick(count, group, traits, scope.slot("@left"))


def read_share(line: DirectiveReader, terms: Terms, scope: Scope) -> Sharing:
    points = line.number(message("expected.count"))
    line.expect("among", message("expected.bound", word="among"), write("@share 2 among might, wits"))
    return Sharing(points, _scores(line), scope.slot("@left"))


def read_assign(line: DirectiveReader, terms: Terms, scope: Scope) -> Array:
    example = write("@assign 9, 7, 5 to might, wits, grace")
    values = line.several(lambda: line.number(message("expected.value")))
    line.expect("to", message("expected.to"), example)
    scores = _scores(line)
    if len(scores) != len(values):
        line.fail(message("rulebook.array", values=len(values), scores=len(scores)), example)
    return Array(values, scores)


def _scores(line: DirectiveReader) -> list[str]:
    def score() -> str:
        place = line.place("written")
        spec = line.names.spec_of(place)
        if spec is None or spec.kind is not int:
            fix = message("rulebook.declare", section="scores")
            line.fail(message("rulebook.not-a-score", name=line.last.text), fix, "unknown-name")
        return spec.name

    return list(dict.fromkeys(line.several(score)))


READERS: dict[str, Callable[[DirectiveReader, Terms, Scope], RuleStatement]] = {
    "throw": read_throw,
    "let": read_throw,
    "result": read_result,
    "choose": read_choose,
    "pick": read_pick,
    "share": read_share,
    "assign": read_assign,
    "name": lambda line, terms, scope: NameQuestion(),
}

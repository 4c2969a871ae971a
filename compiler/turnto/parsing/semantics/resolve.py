"""One pass over a manuscript, which gives every directive and expression its meaning."""

from collections.abc import Callable

from turnto.core.expressions import Constant
from turnto.core.host import fold
from turnto.messages import message
from turnto.parsing.diagnostics import Diagnostic, syntax_error
from turnto.parsing.ids import slug
from turnto.parsing.media import medium_faults, medium_of
from turnto.parsing.semantics import declarations, effects, fights, questions, rolls, system_rules
from turnto.parsing.semantics.arguments import DirectiveReader
from turnto.parsing.semantics.context import ResolveContext
from turnto.parsing.semantics.expressions import ExpressionReader
from turnto.parsing.semantics.typed_text import settle_typed_texts
from turnto.parsing.semantics.types import Type
from turnto.parsing.source import Snippet
from turnto.parsing.statements import Statement
from turnto.parsing.syntax.manuscript import read_lines
from turnto.parsing.tree import Choice, Conditional, Directive, Node, Prose
from turnto.parsing.variants import conditions_in
from turnto.parsing.walking import is_exit, walk

READERS: dict[str, Callable[[DirectiveReader], Statement]] = {
    "set": effects.read_set,
    "give": effects.read_transfer,
    "take": effects.read_transfer,
    "goto": effects.read_move,
    "call": effects.read_move,
    "return": effects.read_move,
    "end": effects.read_end,
    "damage": effects.read_harm,
    "heal": effects.read_harm,
    "join": effects.read_company,
    "leave": effects.read_company,
    "roll": rolls.read_roll,
    "ask": questions.read_ask,
    "turn": questions.read_turn,
    "shop": questions.read_shop,
    "offer": questions.read_offer,
    "save": system_rules.read_system_rule,
    "rest": system_rules.read_system_rule,
    "spell": system_rules.read_spell,
    "fight": fights.read_fight,
}
IN_A_USE = ("set", "give", "take", "damage", "heal", "rest", "join", "leave", "goto", "end", "roll", "save")


def resolve(context: ResolveContext) -> None:
    manuscript, names = context.manuscript, context.names
    context.meanings.prepared = names.prepared
    declarations.declare(context)
    names.party_size = _largest_party(context)
    if manuscript.rulebook:
        from turnto.parsing.rulebook.uses import RuleReader  # Most books are spared all that it imports.

        names.rules = RuleReader(context, manuscript.rulebook, _read_nodes)
        names.rules.read_rulebook()
    for section in manuscript.sections.values():
        names.paragraph = section.id
        names.note("paragraph", section.id, section.span, "declared")
        _read_nodes(context, section.body)
        if section.damaged:
            lines = manuscript.sources[section.span.file].split("\n")
            names.excuse(
                " ".join(line for line in lines[section.span.line : section.last_line] if "@" in line)
            )
    names.paragraph = None
    for link in manuscript.mentions:
        names.note("paragraph", link.target, link.span)
    if manuscript.front.start:
        names.note("paragraph", manuscript.start, manuscript.front.value_span("start"))
    _read_uses(context)
    declarations.read_bonuses(context)
    context.types.infer({mention.name for mention in names.mentions if mention.kind == "variable"})
    declarations.settle_variables(context)
    declarations.settle_items(context)
    declarations.warn_of_talents_as_items(context)
    settle_typed_texts(context)
    variables = context.meanings.variables.items()
    shown = {("variable", name) for name, it in variables if it.label or it.at_min or it.at_max}
    context.faults.extend(names.faults(shown | {("item", item) for item in context.meanings.obtainable}))
    context.faults.extend(context.types.faults())


def _largest_party(context: ResolveContext) -> int:
    party = context.meanings.party
    joining = {
        slug(node.argument.text)
        for section in (context.manuscript.sections.values() if context.names.setup.heroes else ())
        for node in walk(section.body)
        if isinstance(node, Directive) and node.word == "join"
    }
    return len(joining.union(party)) if party else len(joining) + 1


def _read_uses(context: ResolveContext) -> None:
    names = context.names
    allowed = (*IN_A_USE, *context.manuscript.system.directives.keys() - {"fight"})
    if names.rules:
        from turnto.parsing.rulebook.scope import Setting

        names.rules.setting = Setting.ITEM
    for key, item in context.manuscript.front.items.items():
        if not item.use:
            continue
        if item.when == "fight" and names.all_read and names.setup.fight is None:
            span = context.manuscript.front.value_span("items", key, "when")
            context.faults.append(Diagnostic("no-effect", span, message("fights.idle-item", name=key)))
        context.names.in_fight_item = item.when == "fight"
        nodes, faults = read_lines(item.use, context.manuscript)
        context.faults.extend(faults)
        for node in walk(nodes):
            offers = is_exit(node)
            if offers or (isinstance(node, Directive) and node.word not in allowed):
                context.faults.append(Diagnostic("syntax", node.span, message("directives.use")))
                break
        else:
            context.meanings.uses[slug(key)] = nodes
        _read_nodes(context, nodes)


def _read_nodes(context: ResolveContext, nodes: list[Node]) -> None:
    for node in walk(nodes):
        context.faults.extend(medium_faults(node))
        match node:
            case Prose():
                _read_prose(context, node)
            case Choice():
                _read_prose(context, node.label)
                _read_expression(context, node.condition, (bool, int))
            case Conditional():
                for arm in node.arms:
                    _read_expression(context, arm.condition, (bool, int))
            case Directive():
                _read_nodes(context, [outcome.option for outcome in node.outcomes if outcome.option])
                with context.recovering(
                    " ".join([node.argument.text, *(label.name for label in node.labels)])
                ):
                    _read_directive(context, node)


def _read_prose(context: ResolveContext, prose: Prose) -> None:
    for link in prose.links:
        context.names.note("paragraph", link.target, link.span)
    for value in prose.values:
        _read_expression(context, value, (bool, int, str))
    for condition in conditions_in(prose):
        _read_expression(context, condition, (bool, int))


def _read_expression(context: ResolveContext, snippet: Snippet | None, wanted: tuple[Type, ...]) -> None:
    if snippet is None:
        return
    if str not in wanted and (medium := medium_of(snippet)):
        context.meanings.expressions[snippet.span] = Constant(medium == "screen")
        return
    with context.recovering(snippet.text):
        line = ExpressionReader(snippet, context.names)
        expression = line.expression()
        line.finish(message("expressions.join-conditions"))
        context.types.demand(expression, snippet, context.names.paragraph, wanted)
        context.meanings.expressions[snippet.span] = expression


def _read_directive(context: ResolveContext, directive: Directive) -> None:
    line = DirectiveReader(directive, context.names, context.types, context.faults)
    rules = context.names.rules
    statement = (rules and rules.read_directive(line)) or READERS[directive.word](line)
    line.finish()
    _refuse_repeats(line)
    context.meanings.statements[directive] = statement
    if line.dice:
        context.meanings.dice[directive] = line.dice
    if line.figures:
        context.meanings.figures[directive] = line.figures


def _refuse_repeats(line: DirectiveReader) -> None:
    """Two spellings of one answer may share an outcome. A roll's repeats are a `roll-gap`."""
    seen: dict[tuple[str, bool], int] = {}
    for index, outcome in enumerate(line.directive.outcomes if line.directive.word != "roll" else ()):
        for label in outcome.labels:
            if seen.setdefault((fold(label.name), label.answer), index) != index:
                cause = message("directives.outcome-twice", name=label.name)
                raise syntax_error(label.span, cause)

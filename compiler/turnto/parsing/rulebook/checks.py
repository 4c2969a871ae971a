"""The faults of a rule as a whole."""

import re
from collections.abc import Iterator

from turnto.core.expressions import Slot, Stat
from turnto.messages import message
from turnto.parsing import statements
from turnto.parsing.diagnostics import Diagnostic, syntax_error
from turnto.parsing.rulebook.scope import Scope, Setting
from turnto.parsing.rulebook.statements import RuleUse
from turnto.parsing.rulebook.tree import Rulebook
from turnto.parsing.semantics.arguments import DirectiveReader
from turnto.parsing.semantics.scanner import NAME
from turnto.parsing.statements import Meanings, Statement
from turnto.parsing.tree import Conditional, Directive, Node
from turnto.systems.rulebook.program import FOE

_OF_THE_SYSTEM = ("fight", "save", "spell", "rest", "join", "leave")
REFUSED = {
    Setting.CHECK: (),
    Setting.PARAGRAPH: ("name",),
    Setting.ITEM: ("name", "fight", "shop", "offer"),
    Setting.HOOK: ("name", "fight"),
    Setting.CREATION: ("goto", "end", *_OF_THE_SYSTEM),
    Setting.FIGHT: ("name", "goto", "end", "shop", "offer", *_OF_THE_SYSTEM),
}
IN_NO_RULE = ("call", "return", "turn")
INTO = re.compile(rf"\binto\s+({NAME.pattern})\s+from\b", re.IGNORECASE)


def refuse_misplaced(line: DirectiveReader, scope: Scope) -> None:
    word = line.directive.word
    takes_text = word == "ask" and not INTO.search(line.text)
    if word in (*IN_NO_RULE, *REFUSED[scope.setting]) or (takes_text and scope.setting is Setting.FIGHT):
        where = "rule" if word in IN_NO_RULE else scope.setting.value
        fix = "rulebook.in-fight-fix" if scope.setting is Setting.FIGHT else "rulebook.in-rule-fix"
        raise syntax_error(line.directive.span, message(f"rulebook.not-in-{where}", word=word), message(fix))


def missing_result(use: RuleUse, rulebook: Rulebook) -> Iterator[Diagnostic]:
    rule = use.rule
    if rule.results and rule in rulebook.directives and not _always_ends(rule.body, use.meanings):
        cause = message("rulebook.no-result", rule=rule.heading)
        fix = message("rulebook.no-result-fix", name=rule.results[-1][-1])
        yield Diagnostic("syntax", rule.span, cause, fix)


def _always_ends(nodes: list[Node], meanings: Meanings) -> bool:
    return any(_ends(node, meanings) for node in nodes)


def _ends(node: Node, meanings: Meanings) -> bool:
    if isinstance(node, Conditional):
        return node.arms[-1].condition is None and all(_always_ends(arm.body, meanings) for arm in node.arms)
    if not isinstance(node, Directive):
        return False
    if node.word in ("result", "goto", "end"):
        return True
    if not node.outcomes or not all(_always_ends(outcome.body, meanings) for outcome in node.outcomes):
        return False
    listed = {label.name for label in node.labels}
    match statement := meanings.statements.get(node):
        case RuleUse():
            return "else" in listed or all(listed.intersection(chain) for chain in statement.rule.results)
        case statements.SystemRule():
            return listed >= {"success", "failure"}
        case statements.Fight():
            return "win" in listed
        case statements.Riddle():
            return "else" in listed
        case statements.Wager():
            return False
    # The gaps in a `@roll` have their own warning.
    return node.word != "choose" or any(it.option and not it.option.condition for it in node.outcomes)


def all_statements(use: RuleUse) -> Iterator[Statement]:
    for statement in use.meanings.statements.values():
        yield statement
        if isinstance(statement, RuleUse):
            yield from all_statements(statement)


def harmless_round(use: RuleUse, rulebook: Rulebook) -> Iterator[Diagnostic]:
    health = (Stat(rulebook.health), Slot(FOE + rulebook.health))
    hurts = any(
        (isinstance(it, statements.Harm) and not it.healing)
        or (isinstance(it, statements.Set) and it.place in health)
        for it in all_statements(use)
    )
    if not hurts and not use.rule.results:
        yield Diagnostic("syntax", use.rule.span, message("rulebook.harmless"))

"""Numbers that the reader works out: nothing shows where a secret is, and a shuffle must not spoil one."""

import re
from collections.abc import Iterator

from turnto.algebra import all_of
from turnto.core.expressions import Expr, Not
from turnto.messages import message
from turnto.parsing.ids import is_number
from turnto.parsing.statements import Puzzle
from turnto.parsing.tree import Conditional, Directive, Node, Prose
from turnto.parsing.walking import bodies, walk
from turnto.publish.paper import markup
from turnto.publish.paper.edition import Edition
from turnto.publish.paper.expressions import condition
from turnto.publish.paper.numbering import in_order, worked_out

_COUNTS = re.compile(
    r"\b(?:add|subtract|deduct|multiply|ajout|soustra|retranch|multipli|addition)", re.IGNORECASE
)
_FROM_A_NUMBER = re.compile(
    r"number of (?:the|this|that|your) (?:\w+ )?(?:paragraph|section|entry|reference)"
    r"|(?:paragraph|section|entry|reference)(?:['’]s)? number|numéro d[eu] (?:\w+ )?(?:paragraphe|section)",
    re.IGNORECASE,
)


def is_hidden(edition: Edition, node: Node) -> bool:
    """A secret, or an `@if` that holds nothing else."""
    if isinstance(node, Conditional):
        inner = [each for arm in node.arms for each in arm.body]
        return bool(inner) and all(is_hidden(edition, each) for each in inner)
    statement = edition.book.meanings.statements[node] if isinstance(node, Directive) else None
    return isinstance(statement, Puzzle) and statement.secret


def arrivals(edition: Edition) -> dict[str, str]:
    """The lines that tell a reader who has worked out a number that it was the right one."""
    sources: dict[tuple[str, str], set[int]] = {}
    for section in edition.book.manuscript.sections.values():
        edition.paragraph = section.id
        for target, test in _turns(edition, section.body, None):
            proviso = "" if test is None else condition(edition, test)
            sources.setdefault((target, proviso), set()).add(edition.numbers[section.id])
    edition.paragraph = ""
    say, lines = edition.say, dict[str, str]()
    for (target, proviso), numbers in sources.items():
        listed = say.listed([str(number) for number in sorted(numbers)], "or")
        line = say("turn.right.if" if proviso else "turn.right", sources=listed, condition=proviso)
        lines[target] = f"{lines.get(target, '')} {line}".strip()
    return lines


def _turns(
    edition: Edition, nodes: list[Node], test: Expr | None, after_a_rule: bool = False
) -> Iterator[tuple[str, Expr | None]]:
    """Each number that leads somewhere. A secret's comes with the `@if`s around it, which its page hides."""
    meanings = edition.book.meanings
    for node in nodes:
        if isinstance(node, Conditional):
            rest = test
            for arm in node.arms:
                own = meanings.expressions[arm.condition.span] if arm.condition else None
                yield from _turns(edition, arm.body, all_of(rest, own), after_a_rule)
                rest = all_of(rest, None if own is None else Not(own))
            continue
        statement = meanings.statements[node] if isinstance(node, Directive) else None
        if isinstance(statement, Puzzle) and all(is_number(target) for target, _ in statement.targets):
            yield from ((target, test if statement.secret else None) for target, _ in statement.targets)
            if statement.secret:
                edition.conventions.add("secrets")
            if statement.secret and after_a_rule:
                edition.warn(node.span, message("secrets.unchecked"))
        for body in bodies(node):
            yield from _turns(edition, body, test, after_a_rule=True)


def warn_of_broken_sums(edition: Edition) -> None:
    """For a shuffled book, in which only the sums that a `@turn` names are sure to come out."""
    book = edition.book
    if edition.numbers == in_order(book):
        return
    reached = {book.manuscript.start, *(link.target for link in book.source_map.links)}
    is_declared = bool(worked_out(book))
    for section in book.manuscript.sections.values():
        edition.paragraph = section.id
        if section.id not in reached and is_number(section.id):
            facts = {"paragraph": section.id}
            edition.warn(section.span, message("secrets.orphan", **facts))
        for node in () if is_declared else walk(section.body):
            text = markup.plain(node.html) if isinstance(node, Prose) else ""
            if _COUNTS.search(text) and _FROM_A_NUMBER.search(text):
                edition.warn(node.span, message("secrets.sum"))
    edition.paragraph = ""

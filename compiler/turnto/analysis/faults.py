"""The wording of the faults that analysis finds."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from turnto.core.instructions import End
from turnto.core.story import SECRET
from turnto.messages import Message, message, shortlist
from turnto.parsing.book import Book
from turnto.parsing.diagnostics import Diagnostic, Replay
from turnto.parsing.source import Span
from turnto.parsing.syntax.vocabulary import RULES
from turnto.parsing.tree import Directive, Node
from turnto.parsing.walking import may_leave

ROUTE_ENDS = 5


def arrows(route: Sequence[str]) -> str:
    if len(route) > 2 * ROUTE_ENDS + 2:
        route = [*route[:ROUTE_ENDS], "…", *route[-ROUTE_ENDS:]]
    return " → ".join(route)


def placed(book: Book, diagnostics: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
    """The diagnostics, each with the paragraph that it stands in."""
    sections = sorted(book.manuscript.sections.values(), key=lambda each: (each.span.file, each.span.line))
    starts = [(section.span.file, section.span.line) for section in sections]
    for diagnostic in diagnostics:
        span = diagnostic.span
        index = bisect_right(starts, (span.file, span.line)) - 1
        inside = index >= 0 and starts[index][0] == span.file and span.line <= sections[index].last_line
        unplaced = inside and diagnostic.paragraph is None
        yield replace(diagnostic, paragraph=sections[index].id) if unplaced else diagnostic


def _at_heading(
    book: Book, code: str, paragraph: str, cause: Message, fix: Message | None = None
) -> Diagnostic:
    lenient = book.for_paper and code in ("dead-end", "trap")
    span = book.manuscript.sections[paragraph].span
    return Diagnostic(code, span, cause, fix, paragraph=paragraph, lenient=lenient)


def _with_false_exit(book: Book, paragraph: str, fix: Message) -> Message:
    """Add a remark on a typed reference that gave way to a choice, which its author may take for an exit."""
    section = book.manuscript.sections[paragraph]
    for link in book.manuscript.mentions:
        if link.span.file == section.span.file and section.span.line <= link.span.line <= section.last_line:
            return message("faults.false-exit", fix=fix, line=link.span.line, target=link.target)
    return fix


def no_exit(book: Book, paragraph: str) -> Diagnostic:
    fix = message("faults.no-exit-on-paper-fix" if book.for_paper else "faults.no-exit-fix")
    return _at_heading(book, "dead-end", paragraph, message("faults.no-exit", paragraph=paragraph), fix)


def way_without_exit(book: Book, paragraph: str, way: Message, span: Span | None, route: str) -> Diagnostic:
    cause = message("faults.way-without-exit", paragraph=paragraph, route=route, way=way)
    fix = _with_false_exit(book, paragraph, message("faults.way-without-exit-fix"))
    if rule := _rule_below_the_exits(book.manuscript.sections[paragraph].body):
        fix = message("faults.exits-above", fix=fix, rule=rule.word, line=rule.span.line)
    fault = _at_heading(book, "dead-end", paragraph, cause, fix)
    return replace(fault, span=span or fault.span)


def _rule_below_the_exits(body: list[Node]) -> Directive | None:
    last = max((rank for rank, node in enumerate(body) if may_leave([node])), default=len(body))
    below = (node for node in body[last + 1 :] if isinstance(node, Directive) and node.word in RULES)
    return next(below, None)


def soft_lock(book: Book, paragraph: str, reader: Message) -> Diagnostic:
    cause = message("faults.soft-lock", paragraph=paragraph, reader=reader)
    fix = _with_false_exit(book, paragraph, message("faults.soft-lock-fix"))
    if any(link.source == paragraph and link.kind == SECRET for link in book.source_map.links):
        fix = message("secrets.no-way-on", fix=fix)
    return _at_heading(book, "soft-lock", paragraph, cause, fix)


def trap(book: Book, paragraph: str, loop: Sequence[str], reader: Message | None = None) -> Diagnostic:
    cause = message("faults.trap-for" if reader else "faults.trap", loop=shortlist(loop), reader=reader)
    return _at_heading(book, "trap", paragraph, cause, message("faults.trap-fix"))


def unwinnable(book: Book, victories: Sequence[str]) -> Diagnostic:
    paragraph = victories[0]
    cause = message("faults.unwinnable", victories=shortlist(victories))
    fault = _at_heading(book, "unwinnable", paragraph, cause)
    address = book.story.code[paragraph].index(End("victory"))
    return replace(fault, span=book.source_map.spans[paragraph][address])


def unlinked(book: Book, paragraph: str, sources: Sequence[str]) -> Diagnostic:
    others = [source for source in sources if source != paragraph]
    return unreachable(book, paragraph, behind(others) if others else message("faults.unlinked"))


def behind(sources: Sequence[str]) -> Message:
    return message("faults.behind", sources=shortlist(sources))


def unreachable(book: Book, paragraph: str, reason: Message) -> Diagnostic:
    cause = message("faults.unreachable", paragraph=paragraph, reason=reason)
    return _at_heading(book, "unreachable", paragraph, cause)


def impossible_choice(paragraph: str, target: str, span: Span, reason: Message) -> Diagnostic:
    cause = message("faults.impossible-choice", target=target, reason=reason)
    return Diagnostic("impossible-choice", span, cause, paragraph=paragraph)


def no_call(paragraph: str, span: Span, replay: Replay | None = None) -> Diagnostic:
    cause = message("faults.no-call-by", route=arrows(replay.route)) if replay else message("faults.no-call")
    fix = message("faults.no-call-fix", paragraph=paragraph)
    return Diagnostic("syntax", span, cause, fix, paragraph=paragraph, replay=replay)


def recursion(paragraph: str, target: str, span: Span) -> Diagnostic:
    return Diagnostic("syntax", span, message("faults.recursion", target=target), paragraph=paragraph)


def unproved(book: Book) -> Diagnostic:
    has_calls = any(link.kind == "call" for link in book.source_map.links)
    fix = message("faults.unproved-calls-fix" if has_calls else "faults.unproved-fix")
    return partial(book, book.story.start, message("faults.unproved"), fix)


def partial(book: Book, paragraph: str, cause: Message, fix: Message | None = None) -> Diagnostic:
    return _at_heading(book, "proof-partial", paragraph, cause, fix)

"""From files to a book."""

from collections.abc import Mapping
from pathlib import Path

from turnto.messages import message
from turnto.parsing.book import Book
from turnto.parsing.diagnostics import Diagnostic
from turnto.parsing.lost_text import lost_text
from turnto.parsing.lowering.story import lower
from turnto.parsing.semantics.author_data import set_up_system
from turnto.parsing.semantics.context import ResolveContext
from turnto.parsing.semantics.names import Names
from turnto.parsing.semantics.resolve import resolve
from turnto.parsing.semantics.types import TypeChecker
from turnto.parsing.statements import BookStatement, Meanings
from turnto.parsing.syntax.manuscript import read_manuscript
from turnto.parsing.tree import Directive, Manuscript, Prose
from turnto.parsing.walking import may_leave, walk
from turnto.progress import stage


@stage(message("progress.reading"))
def load(path: Path, overlay: Mapping[Path, str] | None = None) -> Book:
    """Read a file or a folder. A book with faults is still a draft that plays as far as it can.

    `overlay` holds texts that stand in for files, such as an editor's unsaved ones.
    """
    manuscript, faults = read_manuscript(path, overlay)
    system = manuscript.system_name
    setup, words = set_up_system(manuscript, faults)
    all_read = system is not None and not manuscript.damaged and not manuscript.front.damaged
    names = Names(manuscript, setup, all_read)
    context = ResolveContext(manuscript, names, TypeChecker(setup), words, faults)
    resolve(context)
    _discard_mistyped(context.meanings, faults, manuscript.rulebook.files if manuscript.rulebook else [])
    for section in manuscript.sections.values():
        faults.extend(lost_text(section))
    for_paper = not _marks_an_ending(manuscript) or _seldom_marks_endings(manuscript)
    story, source_map = lower(manuscript, context.meanings, system or "none", setup, for_paper)
    in_order = sorted(dict.fromkeys(faults), key=lambda fault: fault.span)
    return Book(
        manuscript, context.meanings, story, setup, words, source_map, names.mentions, in_order, for_paper
    )


def _discard_mistyped(meanings: Meanings, faults: list[Diagnostic], rulebooks: list[str]) -> None:
    """So that no draft ever does sums with text."""
    lines = {(fault.span.file, fault.span.line) for fault in faults if fault.code == "type-mismatch"}
    if not lines:
        return
    for span in [span for span in meanings.expressions if (span.file, span.line) in lines]:
        del meanings.expressions[span]
    in_rulebook = any(file in rulebooks for file, _ in lines)
    if in_rulebook:
        meanings.hooks.clear()
        meanings.rolled_scores.clear()
    for directive, statement in list(meanings.statements.items()):
        spans = [directive.span, *(outcome.span for outcome in directive.outcomes)]
        if any((span.file, span.line) in lines for span in spans) or (
            in_rulebook and not isinstance(statement, BookStatement)
        ):
            del meanings.statements[directive]
    meanings.bonuses.clear()


def _marks_an_ending(manuscript: Manuscript) -> bool:
    return any(
        (isinstance(node, Prose) and node.says_the_end)
        or (isinstance(node, Directive) and (node.word == "end" or node.leaves))
        for section in reversed(manuscript.sections.values())
        for node in walk(section.body)
    )


def _seldom_marks_endings(manuscript: Manuscript) -> bool:
    """Whether this is a folder of scenes with no directive, most of whose last scenes just stop."""
    if not manuscript.by_file:
        return False
    nodes = [node for section in manuscript.sections.values() for node in walk(section.body)]
    marked = sum(isinstance(node, Prose) and node.says_the_end for node in nodes)
    unmarked = sum(not may_leave(it.body) and not it.ending for it in manuscript.sections.values())
    return unmarked > marked and not any(isinstance(node, Directive) for node in nodes)

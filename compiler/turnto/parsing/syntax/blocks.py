"""Lines to nodes: text, lists, choices, directives and their nesting."""

from dataclasses import replace
from itertools import count

from turnto.core import limits
from turnto.messages import Message, message
from turnto.parsing.diagnostics import BookError, Diagnostic
from turnto.parsing.footnotes import set_notes_below
from turnto.parsing.source import Span
from turnto.parsing.syntax import items
from turnto.parsing.syntax.choices import split_terms
from turnto.parsing.syntax.context import Context, check_size
from turnto.parsing.syntax.directives import read_directive
from turnto.parsing.syntax.fast_path import read_plain_choice
from turnto.parsing.syntax.headings import HASHES, says_the_end, without_own_id
from turnto.parsing.syntax.inline import read_inline
from turnto.parsing.syntax.items import Item
from turnto.parsing.syntax.lines import FENCE, LAZY, Line
from turnto.parsing.syntax.markup import shows_nothing
from turnto.parsing.syntax.outcomes import find_outcomes, orphan_body
from turnto.parsing.syntax.prose import (
    joined,
    let_choices_prevail,
    silence_references,
    with_prose_wrapped,
    wrapped,
)
from turnto.parsing.syntax.text_blocks import BlockFinder, code_block, table
from turnto.parsing.syntax.vocabulary import BRANCHES, RULES
from turnto.parsing.tree import Arm, Choice, Conditional, Directive, Node, Outcome, Prose


def read_body(lines: list[Line], context: Context) -> list[Node]:
    """Rules at the very end only part one paragraph from the next, and are dropped."""
    while lines and (not lines[-1].text or items.RULE.match(lines[-1].text)):
        lines.pop()
    try:
        nodes = _Blocks(BlockFinder(lines, context), context, 0, lines[-1].number if lines else 0).read()
    except BookError as error:
        context.notes.diagnostics.append(error.diagnostic)
        context.notes.damaged = True
        return []
    let_choices_prevail(nodes, context)
    if not context.playable:
        numbers = count(1)
        for prose in (node for node in nodes if isinstance(node, Prose)):
            prose.html = set_notes_below(prose.html, numbers)
    return nodes


class _Blocks:
    """Reads the lines of one container: a paragraph, a list item or a quotation."""

    def __init__(self, markdown: BlockFinder, context: Context, depth: int, last_line: int) -> None:
        self._lines = markdown.lines
        self._context = context
        self._file = context.file
        self._depth = depth
        self._last_line = last_line
        self._markdown = markdown
        self._at = 0
        self._nodes: list[Node] = []
        self._open: list[Conditional] = []
        self._rule_without_outcomes = ""

    def read(self, is_quoted: bool = False) -> list[Node]:
        while self._at < len(self._lines):
            line = self._lines[self._at]
            if is_quoted and line.indent == LAZY:  # A lazy line may go on with text, but starts no block.
                break
            if not line.text:
                self._at += 1
            elif choice := read_plain_choice(self._lines, self._at, self._context):
                self._at += 1
                self._body.append(choice)
            elif item := items.item_at(self._lines, self._at, self._context):
                self._list(item)
            elif line.text[0] == "@" and (directive := read_directive(line, self._context)):
                self._at += 1
                self._directive(directive)
            else:
                self._text_block(line)
        if self._open:
            fix = message("syntax.open-if-nested-fix" if self._depth else "syntax.open-if-fix")
            self._unbalanced(self._open[-1].span, message("syntax.open-if"), fix)
        return self._nodes

    @property
    def _body(self) -> list[Node]:
        return self._open[-1].arms[-1].body if self._open else self._nodes

    def _nested(self, lines: list[Line]) -> list[Node]:
        if not any(line.text for line in lines):
            return []
        return self._inner(BlockFinder(lines, self._context)).read()

    def _inner(self, markdown: BlockFinder, start: int = 0) -> "_Blocks":
        self._check_depth(markdown.lines[start])
        inner = _Blocks(markdown, self._context, self._depth + len(self._open) + 1, self._last_line)
        inner._at = start
        return inner

    def _check_depth(self, line: Line) -> None:
        if self._depth + len(self._open) >= limits.NESTING:
            cause = message("syntax.too-deep", most=limits.NESTING)
            raise BookError(Diagnostic("limit", line.span(self._file), cause))

    def _text_block(self, line: Line) -> None:
        if items.RULE.match(line.text):
            self._at += 1
            self._body.append(Prose("<hr />", line.span(self._file)))
        elif hashes := HASHES.match(line.text):
            self._at += 1
            words = replace(line, text=without_own_id(line.text)).after(hashes.end())
            self._body.append(wrapped(self._inline([words]), f"h{max(hashes.end(), 2)}"))
        elif quotation := self._markdown.quotation_at(self._at):
            self._quotation(*quotation)
        else:
            self._markdown_block(line)

    def _quotation(self, quoted: BlockFinder, end: int) -> None:
        start, self._at = max(len(quoted.lines) - (end - self._at), 0), end
        if quoted.lines:
            inner = self._inner(quoted, start)
            self._body.extend(with_prose_wrapped(inner.read(is_quoted=True), "blockquote"))
            self._at -= len(quoted.lines) - inner._at

    def _markdown_block(self, line: Line) -> None:
        block, context = self._markdown.at(self._at), self._context
        self._at = block.end
        if block.kind == "fence":
            if _is_board(line) and context.playable and not context.outcomes_are_excused:
                context.error(line.span(self._file), message("syntax.stray-board"))
            self._body.append(code_block(line, block, context))
        elif block.kind == "table":
            self._body.append(table(block, context))
        elif not shows_nothing((prose := self._inline(block.lines)).html):
            self._body.append(wrapped(prose, "p"))

    def _inline(self, lines: list[Line]) -> Prose:
        prose = read_inline(lines, self._context)
        prose.says_the_end = lines[-1].number == self._last_line and says_the_end(lines[-1].text)
        return prose

    def _directive(self, directive: Directive) -> None:
        if directive.word in ("", *RULES):
            self._context.outcomes_are_excused = not directive.word
        if directive.word == "if":
            self._check_depth(self._lines[self._at - 1])
            conditional = Conditional([Arm(directive.argument, directive.span)], directive.span)
            self._body.append(conditional)
            self._open.append(conditional)
        elif directive.word in BRANCHES:
            self._branch(directive)
        elif directive.word == "choose":
            self._options(directive)
            self._body.append(directive)
        elif directive.word:
            self._board(directive)
            for labels, item, lines in find_outcomes(directive, self._lines, self._at, self._context):
                self._at = item.end
                body = self._nested(lines)
                if labels:
                    directive.outcomes.append(Outcome(labels, item.lines[0].span(self._file), body))
            self._board(directive)
            self._body.append(directive)
            if directive.word in RULES or directive.word in self._context.conventions.labels:
                self._rule_without_outcomes = "" if directive.outcomes else directive.word

    def _options(self, directive: Directive) -> None:
        context = self._context
        while item := items.item_at(self._lines, items.next_filled(self._lines, self._at), context):
            self._at = item.end
            block = BlockFinder(item.lines, context).at(0) if items.is_text(item.lines[0]) else None
            lines, terms = split_terms(block.lines if block and block.kind == "paragraph" else [], context)
            span = item.line.span(self._file)
            words = self._inline(lines) if lines else Prose("", span)
            option = Choice(words, span, terms.condition, terms.greyed, terms.once)
            directive.outcomes.append(Outcome([], span, self._nested(item.lines[len(lines) :]), option))

    def _board(self, directive: Directive) -> None:
        """A fight's board stands above its outcomes or right below them."""
        if directive.word != "fight" or directive.board is not None:
            return
        index = items.next_filled(self._lines, self._at)
        if index < len(self._lines) and _is_board(self._lines[index]):
            fence = self._markdown.at(index)
            directive.board = [row.snippet(self._file) for row in fence.lines if row.text]
            self._at = fence.end

    def _branch(self, directive: Directive) -> None:
        word, span = directive.word, directive.span
        if not self._open:
            self._unbalanced(span, message("syntax.stray-branch", word=word))
        elif word == "endif":
            self._open.pop()
        elif self._open[-1].arms[-1].condition is None:
            self._context.error(span, message("syntax.after-else", word=word))
        else:
            self._open[-1].arms.append(Arm(directive.argument if word == "elif" else None, span))

    def _unbalanced(self, span: Span, cause: Message, fix: Message | None = None) -> None:
        if not self._context.ifs_are_excused:
            self._context.error(span, cause, fix)
        self._context.ifs_are_excused = True

    def _list(self, first: Item) -> None:
        """Items with no exit, or with several, stay a list. It is cut in two wherever a choice stands."""
        entries: list[Prose] = []
        size = 0
        tag = "ol" if first.marker[0].isdigit() else "ul"
        item: Item | None = first
        while item and item.marker[0].isdigit() == (tag == "ol"):
            self._at = item.end
            entry, others = self._item(item)
            if entry:
                size += len(item.line.text)
                check_size(size, entry.span)
                entries.append(
                    wrapped(entry, "li", f' value="{int(item.marker[:-1])}"' if tag == "ol" else "")
                )
            if others and entries:
                self._body.append(wrapped(joined(entries), tag))
                entries = []
            self._body.extend(others)
            item = items.item_at(self._lines, items.next_filled(self._lines, item.end), self._context)
        if entries:
            self._body.append(wrapped(joined(entries), tag))

    def _item(self, item: Item) -> tuple[Prose | None, list[Node]]:
        """What an item adds to its list, and what cannot stand in a list."""
        context = self._context
        if ":" in item.line.text and (orphan := orphan_body(item, self._rule_without_outcomes, context)):
            return None, self._nested(orphan)
        is_text = items.is_text(item.lines[0]) and not items.marker_of(item.lines[0])
        if not is_text or (block := BlockFinder(item.lines, context).at(0)).kind != "paragraph":
            return _leading_prose(self._nested(item.lines))
        lines, terms = split_terms(block.lines, context)
        label = self._inline(lines)
        body = self._nested(item.lines[len(lines) :]) if len(item.lines) > len(lines) else []
        if len(label.links) > 1:
            silence_references(label, {link.target for link in label.links if not link.typed}, context)
        is_speech = item.marker == "—" and not terms.span and not lines[0].text.startswith("[")
        if len(label.links) == 1 and not is_speech:
            span, label.says_the_end = item.lines[0].span(self._file), False
            return None, [Choice(label, span, terms.condition, terms.greyed, terms.once, body)]
        if terms.span:
            cause = message("syntax.several-exits" if label.links else "syntax.no-exit")
            context.error(terms.span, cause, message("syntax.one-exit-fix"))
        if item.marker in items.DASHES:
            label.html = f"{item.marker}\u00a0{label.html}"
            return None, [wrapped(label, "p"), *body]
        return _leading_prose([label, *body])


def _is_board(line: Line) -> bool:
    fence = FENCE.match(line.text)
    return fence is not None and fence[2].lower() == "board"


def _leading_prose(nodes: list[Node]) -> tuple[Prose | None, list[Node]]:
    leading = []
    for node in nodes:
        if not isinstance(node, Prose):
            break
        leading.append(node)
    return joined(leading) if leading else None, nodes[len(leading) :]

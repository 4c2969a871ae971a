"""The blocks that are Markdown's: markdown-it-py finds them, and here they become XHTML."""

from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from turnto.parsing.syntax.context import Context, check_size
from turnto.parsing.syntax.inline import read_inline
from turnto.parsing.syntax.items import is_text, starts_a_block
from turnto.parsing.syntax.lines import HIDDEN, Line
from turnto.parsing.syntax.prose import joined, wrapped
from turnto.parsing.tree import Prose

if TYPE_CHECKING:
    from turnto.parsing.syntax.markdown.blocks import BlockParser


class Block(NamedTuple):
    kind: str
    """`paragraph`, `fence`, `blockquote` or `table`."""
    lines: list[Line]
    """Its content, without a fence's marks or a quotation's `>`."""
    end: int
    """The index of the first line after it."""
    rows: tuple[list[Line], ...] = ()
    alignments: tuple[str, ...] = ()


class BlockFinder:
    def __init__(self, lines: list[Line], context: Context) -> None:
        self.lines = lines
        self._context = context
        self._phrasebook = context.conventions.phrasebook
        self._quotation: tuple[BlockFinder, int] | None = None

    def at(self, start: int) -> Block:
        """Most blocks are one line of text, which needs no parser."""
        line, *below = self.lines[start : start + 2]
        stands_alone = not below or (
            "|" not in line.text and starts_a_block(below[0], line, self._phrasebook)
        )
        if stands_alone and is_text(line):
            return Block("paragraph", [line], start + 1)
        return self._parser.block_at(start)

    def quotation_at(self, start: int) -> "tuple[BlockFinder, int] | None":
        """The finder for the lines of the quotation that starts here, and the index of the line after them.

        A lazy line may end it sooner. The next one then takes up the same lines, which are found only once.
        """
        if self.lines[start].text[0] != ">":
            return None
        if self._quotation is None or start >= self._quotation[1]:
            if (block := self.at(start)).kind != "blockquote":
                return None
            self._quotation = BlockFinder(block.lines, self._context), block.end
        return self._quotation

    @cached_property
    def _parser(self) -> "BlockParser":
        from turnto.parsing.syntax.markdown.blocks import BlockParser

        return BlockParser(self.lines, self._phrasebook)


def code_block(fence: Line, block: Block, context: Context) -> Prose:
    text = "\n".join(" " * max(each.indent - fence.indent, 0) + each.text for each in block.lines)
    check_size(len(text), fence.span(context.file))
    html = escape(text.replace(HIDDEN, ""), quote=False)
    return Prose(f"<pre><code>{html}</code></pre>", fence.span(context.file))


def table(block: Block, context: Context) -> Prose:
    check_size(sum(len(line.text) for line in block.lines), block.lines[0].span(context.file))
    classes = [f' class="align-{side}"' if side in ("center", "right") else "" for side in block.alignments]

    def row(cells: list[Line], tag: str) -> Prose:
        padded = zip(cells, classes + [""] * len(cells), strict=False)
        return wrapped(
            joined([wrapped(read_inline([cell], context), tag, kind) for cell, kind in padded]), "tr"
        )

    parts = [wrapped(row(block.rows[0], "th"), "thead")]
    if block.rows[1:]:
        parts.append(wrapped(joined([row(cells, "td") for cells in block.rows[1:]]), "tbody"))
    return wrapped(joined(parts), "table")

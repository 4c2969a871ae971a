"""Text for paper only or for the screen only.

`on paper` is two words, so it is no book's own name. The story and its proof are the screen's, so such text
may hold nothing that changes play.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from turnto.messages import message
from turnto.parsing.diagnostics import Diagnostic
from turnto.parsing.source import Snippet, Span
from turnto.parsing.tree import Arm, Choice, Conditional, Node, Prose
from turnto.parsing.variants import VARIANT, Variant, variants_of_exits
from turnto.parsing.walking import walk

_MEDIUM = re.compile(r"on\s+(?:the\s+)?(paper|screen)", re.IGNORECASE)
_EMPTY_BLOCK = re.compile(r"<p>\s*</p>")


def medium_of(condition: Snippet | None) -> str | None:
    found = _MEDIUM.fullmatch(condition.text.strip()) if condition else None
    return found[1].lower() if found else None


def medium_faults(node: Node) -> Iterator[Diagnostic]:
    match node:
        case Choice():
            if node.condition and medium_of(node.condition):
                yield _changes_play(node.condition.span)
            if node.label.variations:
                yield from medium_faults(node.label)
        case Conditional() if _names_a_medium(node.arms):
            yield from _mixed(node.arms)
            for inner in walk([it for arm in node.arms for it in arm.body]):
                is_text = isinstance(inner, Prose) and not inner.links and not inner.says_the_end
                if not is_text and not isinstance(inner, Conditional):
                    yield _changes_play(inner.span)
        case Prose() if node.variations and (marked := _marked_variations(node)):
            for index in marked:
                yield from _mixed(node.variations[index].arms)
            for link, inside in zip(node.links, variants_of_exits(node), strict=False):
                if any(variant.variation in marked for variant in inside):
                    yield _changes_play(link.span)


def nodes_on_paper(nodes: list[Node]) -> Iterator[Node]:
    for node in nodes:
        if isinstance(node, Conditional) and _names_a_medium(node.arms):
            rank = _printed_arm(node.arms)
            yield from () if rank is None else nodes_on_paper(node.arms[rank].body)
        else:
            yield prose_on_paper(node) if isinstance(node, Prose) else node


def prose_on_paper(prose: Prose) -> Prose:
    printed = {index: _printed_arm(prose.variations[index].arms) for index in _marked_variations(prose)}
    if not printed:
        return prose

    def is_printed(inside: list[Variant]) -> bool:
        return all(printed.get(variation, arm) == arm for variation, arm in inside)

    html, position = "", 0
    inside: list[Variant] = []
    for tag in VARIANT.finditer(prose.html):
        html += prose.html[position : tag.start()] * is_printed(inside)
        position = tag.end()
        if tag[1]:
            inside.append(Variant(int(tag[1]), int(tag[2])))
        html += tag[0] * (is_printed(inside) and inside[-1].variation not in printed)
        if not tag[1]:
            inside.pop()
    return replace(prose, html=_EMPTY_BLOCK.sub("", html + prose.html[position:]).strip())


def _names_a_medium(arms: list[Arm]) -> bool:
    return any(medium_of(arm.condition) for arm in arms)


def _marked_variations(prose: Prose) -> list[int]:
    return [index for index, variation in enumerate(prose.variations) if _names_a_medium(variation.arms)]


def _printed_arm(arms: list[Arm]) -> int | None:
    return next((rank for rank, arm in enumerate(arms) if medium_of(arm.condition) != "screen"), None)


def _mixed(arms: list[Arm]) -> Iterator[Diagnostic]:
    for arm in arms:
        if arm.condition and not medium_of(arm.condition):
            yield Diagnostic("syntax", arm.condition.span, message("media.mixed"))


def _changes_play(span: Span) -> Diagnostic:
    return Diagnostic("syntax", span, message("media.only-text"))

"""Puts pieces of prose together, keeping the holes in their XHTML in step with their links and values."""

import re
from collections.abc import Iterable, Iterator, Sized
from itertools import count, groupby

from turnto.parsing.syntax.context import Context
from turnto.parsing.syntax.links import mention
from turnto.parsing.syntax.vocabulary import RULES
from turnto.parsing.tree import Choice, Conditional, Directive, Node, Prose

_HOLE = re.compile(r'<(a data-exit|span data-value|variant of)="([0-9]+)"')
_EXIT = re.compile(r'<a data-exit="([0-9]+)">(.*?)</a>', re.DOTALL)


def wrapped(prose: Prose, tag: str, attributes: str = "") -> Prose:
    prose.html = f"<{tag}{attributes}>{prose.html}</{tag}>"
    return prose


def joined(pieces: list[Prose]) -> Prose:
    whole = Prose("", pieces[0].span, says_the_end=pieces[-1].says_the_end)
    before: dict[str, Sized] = {
        "a data-exit": whole.links,
        "span data-value": whole.values,
        "variant of": whole.variations,
    }

    def renumbered(hole: re.Match[str]) -> str:
        return f'<{hole[1]}="{int(hole[2]) + len(before[hole[1]])}"'

    html = []
    for piece in pieces:
        html.append(_HOLE.sub(renumbered, piece.html))
        whole.links += piece.links
        whole.values += piece.values
        whole.variations += piece.variations
    whole.html = "".join(html)
    return whole


def with_prose_wrapped(nodes: list[Node], tag: str) -> Iterator[Node]:
    """Puts each run of prose in an element. Choices and directives stand between the runs."""
    for is_prose, run in groupby(nodes, lambda node: isinstance(node, Prose)):
        if is_prose:
            yield wrapped(joined([node for node in run if isinstance(node, Prose)]), tag)
        else:
            yield from run


def _renumber_exits(prose: Prose) -> None:
    order = [int(index) for index, _ in _EXIT.findall(prose.html)]
    numbers = count()
    prose.links = [prose.links[index] for index in order]
    prose.html = _EXIT.sub(lambda exit_: f'<a data-exit="{next(numbers)}">{exit_[2]}</a>', prose.html)


def silence_references(prose: Prose, targets: set[str], context: Context) -> None:
    """Makes plain text of the typed references to these paragraphs."""

    def silenced(exit_: re.Match[str]) -> str:
        link = prose.links[int(exit_[1])]
        return mention(link, exit_[2], context) if link.typed and link.target in targets else exit_[0]

    if any(link.typed and link.target in targets for link in prose.links):
        prose.html = _EXIT.sub(silenced, prose.html)
        _renumber_exits(prose)


def let_choices_prevail(nodes: list[Node], context: Context) -> set[str]:
    """Keeps prose from bypassing a choice's condition, and gives the targets of the choices.

    An outcome is earned by its rule, so only its own choices silence the references in it. A choice that
    anyone could take lapses at the next rule, and silences nothing below that.
    """
    targets: set[str] = set()
    running_text: list[tuple[Prose, int]] = []
    rules_passed = 0
    lapses_at: dict[str, int] = {}
    unconditional = set(map(id, nodes))
    for node in _through_conditions(nodes):
        if isinstance(node, Prose) and node.links:
            running_text.append((node, rules_passed))
        elif isinstance(node, Choice) and id(node) in unconditional and not (node.condition or node.once):
            lapses_at[node.link.target] = rules_passed + 1
        elif isinstance(node, Choice):
            targets.add(node.link.target)
        elif isinstance(node, Directive):
            rules_passed += node.word in RULES and id(node) in unconditional
            for outcome in node.outcomes:
                targets |= let_choices_prevail(outcome.body, context)
    for prose, passed in running_text:
        named = {link.target for link in prose.links if link.typed}
        silence_references(
            prose, {to for to in named if to in targets or passed < lapses_at.get(to, 0)}, context
        )
    return targets | set(lapses_at)


def _through_conditions(nodes: Iterable[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        if isinstance(node, Conditional):
            yield from _through_conditions(inner for arm in node.arms for inner in arm.body)
        elif isinstance(node, Choice) and node.body:
            yield from _through_conditions(node.body)

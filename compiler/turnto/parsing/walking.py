"""Going through a tree of nodes."""

from collections.abc import Iterator

from turnto.parsing.tree import Choice, Conditional, Directive, Node, Prose

LEAVING = ("goto", "end", "return")


def bodies(node: Node) -> list[list[Node]]:
    match node:
        case Choice():
            return [node.body]
        case Conditional():
            return [arm.body for arm in node.arms]
        case Directive():
            return [outcome.body for outcome in node.outcomes]
        case Prose():
            return []


def walk(nodes: list[Node]) -> Iterator[Node]:
    """Every node, in the order of the text."""
    for node in nodes:
        yield node
        for body in bodies(node):
            if body:
                yield from walk(body)


def is_exit(node: Node) -> bool:
    return isinstance(node, Choice) or (isinstance(node, Prose) and bool(node.links))


def has_exit(nodes: list[Node]) -> bool:
    return any(map(is_exit, walk(nodes)))


def may_leave(nodes: list[Node]) -> bool:
    """Whether some way through them meets an exit or an ending."""
    return any(
        is_exit(node)
        or (isinstance(node, Prose) and node.says_the_end)
        or (isinstance(node, Directive) and (node.word in (*LEAVING, "turn") or node.leaves))
        for node in walk(nodes)
    )

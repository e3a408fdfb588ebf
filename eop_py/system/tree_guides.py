"""The lines that join a tree's nodes in a terminal."""

from collections.abc import Callable, Iterator, Sequence


def with_guides(
    roots: Sequence[int], children: Callable[[int], Sequence[int]]
) -> Iterator[tuple[int, str, str]]:
    """Yield each node in pre-order, with the prefix of its own line and of the lines below it.

    `children` is called after its node has been yielded. Trees may be too deep for recursion.
    """
    pending = [(root, "", "") for root in reversed(roots)]
    while pending:
        node, branch, indent = pending.pop()
        yield node, branch, indent
        for place, child in enumerate(reversed(children(node))):
            fork, line = ("├─ ", "│  ") if place else ("└─ ", "   ")
            pending.append((child, indent + fork, indent + line))

"""A text's dependency parse as one ordered tree of words."""

from collections.abc import Sequence
from typing import NamedTuple

from eop_py.core.analysis import Analysis
from eop_py.core.explanation import Diagram, Offsets
from eop_py.core.roles import Role


class Node(NamedTuple):
    """One word of a `Tree`."""

    token: int
    """The index in the analysis, or -1 for the extra root."""
    word: str
    lemma: str
    pos: str
    tag: str
    dep: str
    role: Role
    place: Offsets
    parent: int
    """The parent's index in the tree, or -1 for the root."""
    leftmost: int
    """The index of the first node of its subtree."""


Tree = Sequence[Node]
"""Nodes in post-order, so the root is last."""

_TOP = -1


def dependency_tree(analysis: Analysis, *, keep_punctuation: bool = False) -> Tree:
    """Return the analysis as one tree, without punctuation unless `keep_punctuation`.

    A particle merges into its verb, and every negation gets the relation `neg`. If the text has
    several sentences, or no words, an extra root is added.
    """
    tokens, roles = analysis.tokens, analysis.roles
    particles = {
        token.head: token
        for token, role in zip(tokens, roles, strict=True)
        if role is Role.PARTICLE and token.head >= 0
    }
    dropped = [
        particles.get(token.head) is token
        or (not keep_punctuation and (role is Role.PUNCTUATION or token.pos == "PUNCT"))
        for token, role in zip(tokens, roles, strict=True)
    ]
    children: dict[int, list[int]] = {_TOP: []}
    heads = {}
    for index, token in enumerate(tokens):
        if not dropped[index]:
            head = token.head
            while head != _TOP and dropped[head]:
                head = tokens[head].head
            heads[index] = head
            children.setdefault(head, []).append(index)

    order = _post_order(children)
    if len(children[_TOP]) == 1:
        order.pop()
    position = {token: index for index, token in enumerate(order)}
    nodes: list[Node] = []
    for index in order:
        below = children.get(index)
        leftmost = nodes[position[below[0]]].leftmost if below else len(nodes)
        if index == _TOP:
            nodes.append(Node(_TOP, "", "", "", "", "top", Role.OTHER, (0, 0), -1, leftmost))
            continue
        word, start, end, lemma, pos, tag, _, dep = tokens[index]
        if particle := particles.get(index):
            word, lemma = f"{word} {particle.word}", f"{lemma} {particle.lemma}"
        dep = "neg" if roles[index] is Role.NEGATION else dep.lower()
        parent = position.get(heads[index], -1)
        nodes.append(
            Node(index, word, lemma, pos, tag, dep, roles[index], (start, end), parent, leftmost)
        )
    return nodes


def _post_order(children: dict[int, list[int]]) -> list[int]:
    backwards, pending = [], [_TOP]
    while pending:
        backwards.append(pending.pop())
        pending += children.get(backwards[-1], ())
    return backwards[::-1]


def diagram(title: str, tree: Tree) -> Diagram:
    """Return `tree` as a diagram for an explanation."""
    return Diagram(
        title,
        tuple(node.word for node in tree),
        tuple(node.parent for node in tree),
        tuple(node.dep for node in tree),
    )

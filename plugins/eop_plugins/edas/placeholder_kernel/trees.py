"""A pair's two trees, marked with placeholders and types, and pruned (sections 3.2, 3.4, 4.2)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from eop_plugins.edas.placeholder_kernel.anchors import Anchor, AnchorType, chunks
from eop_plugins.edas.placeholder_kernel.options import KernelOptions, Space
from eop_py import AnalysedPair, Analysis

Marks = Mapping[int, tuple[int, AnchorType]]
"""The placeholder and the type of each anchored token."""


@dataclass(slots=True, eq=False)
class Node:
    """A phrase, or a word's tag."""

    label: str
    head: int
    """The index of its head token."""
    children: list["Node"] = field(default_factory=list, repr=False)
    word: str | None = None
    """A tag's word, unless the options drop it."""
    placeholder: int | None = None
    type: AnchorType | None = None

    @property
    def typed_label(self) -> str:
        return self.label + self.type.symbol if self.type else self.label


Tree = list[Node]
"""The nodes in pre-order, with a root for each sentence."""


def placeholders(pair: AnalysedPair, anchors: Sequence[Anchor], by_chunk: bool) -> list[int]:
    """Each anchor's placeholder, counted from 0."""
    if not by_chunk:
        return list(range(len(anchors)))
    t_chunks, h_chunks = chunks(pair.t), chunks(pair.h)
    names: dict[tuple[int, int], int] = {}
    return [names.setdefault((t_chunks[t], h_chunks[h]), len(names)) for t, h, _ in anchors]


def pair_trees(
    pair: AnalysedPair, anchors: Sequence[Anchor], space: Space, options: KernelOptions
) -> tuple[Tree, Tree]:
    named = list(zip(anchors, placeholders(pair, anchors, options.chunks), strict=True))
    t_marks = {anchor.t: (name, anchor.link.type) for anchor, name in named}
    h_marks = {anchor.h: (name, anchor.link.type) for anchor, name in named}
    t, h = _tree(pair.t, t_marks, space, options), _tree(pair.h, h_marks, space, options)
    if space is not Space.SYNT and options.prune:
        t = _pruned(t, t_marks)
    return t, h


def _tree(analysis: Analysis, marks: Marks, space: Space, options: KernelOptions) -> Tree:
    nodes: Tree = []
    phrases = list(reversed(analysis.constituents))
    around: list[tuple[Node, int]] = []

    def add(node: Node) -> None:
        if around:
            around[-1][0].children.append(node)
        nodes.append(node)

    for index, token in enumerate(analysis.tokens):
        while around and around[-1][1] <= index:
            around.pop()
        while phrases and phrases[-1].start <= index:
            span = phrases.pop()
            phrase = Node(span.label, span.head)
            if span.head in marks and space is not Space.PLAC_BASIC:
                phrase.placeholder = marks[span.head][0]
            add(phrase)
            around.append((phrase, span.end))
        tag = Node(token.tag or token.pos, index)
        if options.words == "all" or (options.words == "unanchored" and index not in marks):
            tag.word = token.word.lower()
        if index in marks:
            tag.placeholder, anchor_type = marks[index]
            tag.type = anchor_type if space in (Space.TA, Space.TAP) else None
        add(tag)

    if space is Space.TAP:
        for node in reversed(nodes):
            types = [child.type for child in node.children if child.type]
            node.type = min(types, default=node.type)
    return nodes


def _pruned(tree: Tree, marks: Marks) -> Tree:
    """The anchors, their ancestors, and the words directly under those."""
    needed: set[Node] = set()
    for node in reversed(tree):
        if not needed.isdisjoint(node.children) or (not node.children and node.head in marks):
            needed.add(node)
    kept = set(needed)
    for node in needed:
        node.children = [child for child in node.children if child in needed or not child.children]
        kept.update(node.children)
    return [node for node in tree if node in kept]

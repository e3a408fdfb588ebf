"""The related phrases of two dependency trees, in terms of the trees' nodes."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from eop_py.contracts.knowledge import Relation
from eop_py.contracts.lexicon import Lexicon
from eop_py.core.analysis import Analysis
from eop_py.toolkit.phrases import Phrase
from eop_py.toolkit.trees import Node, Tree
from eop_py.toolkit.word_links import Side, word_links


class PhraseLink(NamedTuple):
    """The relations from a phrase of T to one of H. One of the two may be a single word."""

    t: Phrase
    h: Phrase
    relations: tuple[Relation, ...]


class LinkedTrees(NamedTuple):
    """The trees of T and H, and the links between their phrases."""

    t: Tree
    h: Tree
    links: Sequence[PhraseLink] = ()

    def cells(self) -> Iterator[tuple[int, PhraseLink]]:
        """Yield each link with its heads' cells in the flat cost matrix, the longest links last."""
        rows = {phrase: _tops(phrase, self.t) for phrase in {link.t for link in self.links}}
        columns = {phrase: _tops(phrase, self.h) for phrase in {link.h for link in self.links}}
        for link in sorted(self.links, key=lambda link: len(link.t.tokens + link.h.tokens)):
            for row, column in product(rows[link.t], columns[link.h]):
                yield row * len(self.h) + column, link

    def word_by_word(self) -> list[tuple[Node, Node, tuple[Relation, ...]]]:
        """Return each link's relations once for every two nodes of its phrases."""
        t, h = _by_token(self.t), _by_token(self.h)
        return [
            (t[x], h[y], link.relations)
            for link in self.links
            for x, y in product(link.t.tokens, link.h.tokens)
            if x in t and y in h
        ]


def link_phrases(
    trees: Sequence[tuple[Tree, Tree]],
    analyses: Sequence[tuple[Analysis, Analysis]],
    knowledge: Lexicon,
) -> Iterator[LinkedTrees]:
    """Yield each two `trees`, built from `analyses`, with the links between their phrases."""
    sides = (
        (_side(t, t_analysis), _side(h, h_analysis))
        for (t, h), (t_analysis, h_analysis) in zip(trees, analyses, strict=True)
    )
    for (t, h), links in zip(trees, word_links(sides, knowledge, between_words=False), strict=True):
        t_nodes, h_nodes = (_by_token(t), _by_token(h)) if links else ({}, {})
        found = [
            PhraseLink(left, right, link.relations)
            for link in links
            for left, t_node in _with_heads(link.t, t_nodes)
            for right, h_node in _with_heads(link.h, h_nodes)
            # A node may be a phrasal verb, and the aligner looks up every two nodes anyway.
            if (left.word.lemma, right.word.lemma) != (t_node.lemma, h_node.lemma)
        ]
        yield LinkedTrees(t, h, found)


def _side(tree: Tree, analysis: Analysis) -> Side:
    return Side(analysis, [node.token for node in tree if node.token >= 0])


def _by_token(tree: Tree) -> dict[int, Node]:
    return {node.token: node for node in tree}


def _with_heads(phrases: Sequence[Phrase], nodes: dict[int, Node]) -> Iterator[tuple[Phrase, Node]]:
    """Each phrase with its head's node. A lone verb is skipped if its node has a particle too."""
    for phrase in phrases:
        node = nodes.get(phrase.head)
        if node and (len(phrase.tokens) > 1 or " " not in node.lemma):
            yield phrase, node


def _tops(phrase: Phrase, tree: Tree) -> list[int]:
    """The nodes that may head the phrase. A parser may make each token of "e-mail" an object."""
    head = next(node for node in tree if node.token == phrase.head)
    return [
        at
        for at, node in enumerate(tree)
        if node.token in phrase.tokens and (node.parent, node.dep) == (head.parent, head.dep)
    ]

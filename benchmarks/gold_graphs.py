"""The gold entailment graphs of Kotlerman et al. (2015), one for each topic."""

from itertools import permutations
from typing import NamedTuple

import networkx as nx

from eop_py import Context, Label, read_pairs
from eop_py.contracts.spec import parse_spec


class Topic(NamedTuple):
    name: str
    """As the `excitement` data set calls it."""
    statements: list[str]
    edges: set[tuple[str, str]]


def read_topics() -> list[Topic]:
    names = Context().build(parse_spec("dataset", "excitement_graphs")).splits
    return [_topic(name) for name in sorted(names)]


def _topic(name: str) -> Topic:
    pairs = read_pairs(f"excitement_graphs:{name}")
    edges = {(pair.text, pair.hypothesis) for pair in pairs if pair.label is Label.ENTAILMENT}
    return Topic(name, list(dict.fromkeys(pair.text for pair in pairs)), edges)


def closure(hierarchy, statements: list[str]) -> set[tuple[str, str]]:
    """The pairs of `statements` in which the first entails the second, directly or not."""
    graph = hierarchy.to_networkx()
    group = {text: at for at, texts in enumerate(hierarchy.groups) for text in texts}
    entailed = {text: {group[text], *nx.descendants(graph, group[text])} for text in statements}
    return {(a, b) for a, b in permutations(statements, 2) if group[b] in entailed[a]}


def edge_f1(found: set[tuple[str, str]], gold: set[tuple[str, str]]) -> float:
    return 2 * len(found & gold) / (len(found) + len(gold))

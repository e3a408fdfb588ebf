"""Reads the gold entailment graphs of Kotlerman et al. (2015), one XML file a topic."""

from pathlib import Path
from typing import NamedTuple

from eop_py.core.pairs import normalise
from eop_py.toolkit.formats.safe_xml import parse_xml


class Topic(NamedTuple):
    name: str
    """As the `excitement` data set calls it."""
    statements: list[str]
    edges: set[tuple[str, str]]


def read_topics(folder: Path) -> list[Topic]:
    return [_topic(file) for file in sorted(folder.glob("*.xml"))]


def _topic(file: Path) -> Topic:
    graph = parse_xml(file)
    texts = {n.get("id"): normalise(n.findtext("original_text")) for n in graph.iter("node")}
    edges = {
        (texts[edge.get("source")], texts[edge.get("target")])
        for edge in graph.iter("edge")
        if edge.findtext("entailment").strip() == "yes"
    }
    distinct = {(source, target) for source, target in edges if source != target}
    return Topic(file.name[:9].lower(), list(dict.fromkeys(texts.values())), distinct)


def edge_f1(found: set[tuple[str, str]], gold: set[tuple[str, str]]) -> float:
    return 2 * len(found & gold) / (len(found) + len(gold))

"""What interfaces.py times: each feature's config, its inputs, and its call in each interface."""

import json
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import eop_py
from accuracy.scoring import BASE

ARTICLE_PARAGRAPHS = 15


@cache
def _distinct(name: str) -> list[dict[str, str]]:
    """No text occurs twice, so that no cache can help."""
    seen, rows = set(), []
    for pair in eop_py.read_pairs(name):
        if seen.isdisjoint(sides := (pair.text, pair.hypothesis)):
            seen.update(sides)
            rows.append({"text": pair.text, "hypothesis": pair.hypothesis})
    return rows


def _articles() -> list[dict[str, str]]:
    """RTE-2's paragraphs in a row, about 400 words, with the hypothesis of the middle one."""
    return [
        rows[len(rows) // 2] | {"text": " ".join(row["text"] for row in rows)}
        for rows in eop_py.batches(_distinct("rte2"), ARTICLE_PARAGRAPHS)
    ]


def _cases(name: str) -> list[dict[str, str]]:
    return [{"sources": row["text"], "answer": row["hypothesis"]} for row in _distinct(name)]


def _complaints() -> list[str]:
    return list(dict.fromkeys(pair.text for pair in eop_py.read_pairs("excitement_graphs")))


def _queries() -> list[dict[str, str]]:
    """The file is sorted by class, so it is shuffled."""
    queries = [{"text": pair.text} for pair in eop_py.read_pairs("banking77")]
    return random.Random(0).sample(queries, len(queries))


INPUTS: dict[str, Callable[[], list[Any]]] = {
    "captions": lambda: _distinct("sick:test"),
    "articles": _articles,
    "replies": lambda: _cases("begin"),
    "summaries": lambda: _cases("ragtruth:summary"),
    "complaints": _complaints,
    "queries": _queries,
}


@dataclass(frozen=True)
class Job:
    command: str
    """The command, and the route of the service."""
    call: Callable[[Path], Callable[[list[Any]], Any]]
    """From a saved model to the Python function that takes some items."""
    field: str | None
    """The request's list of items, or None if the service has no such route."""
    suffix: str = ".jsonl"
    line: Callable[[Any], str] = json.dumps
    """An item, as a line of the command's input."""
    fewest: int = 1
    """How many items make a small input."""
    flags: tuple[str, ...] = ()
    request: dict[str, Any] = field(default_factory=dict)
    """The request's other fields."""


def _check(model: Path):
    checker = eop_py.Checker.load(model)
    return lambda cases: list(checker.stream(cases))


def _graph(model: Path):
    recognizer = eop_py.load(model)
    return lambda statements: eop_py.entailment_graph(recognizer, statements)


def _classifying(count: int) -> Job:
    """The job of sorting texts into the first `count` of BANKING77's classes."""
    classes = list(dict.fromkeys(p.extra["class"] for p in eop_py.read_pairs("banking77")))[:count]

    def call(model: Path):
        classifier = eop_py.ZeroShotClassifier.load(model)
        return lambda rows: classifier.classify([row["text"] for row in rows], classes)

    flags = tuple(f"--class={name}" for name in classes)
    return Job("classify", call, "texts", flags=flags, request={"classes": classes})


PREDICT = Job("predict", lambda model: eop_py.load(model).predict, "pairs")
CHECK = Job("check", _check, "cases")
GRAPH = Job("graph", _graph, None, ".txt", str, fewest=10)


@dataclass(frozen=True)
class Feature:
    job: Job
    config: Any
    sizes: dict[str, int]
    """For each kind of input, the number of items in a large call: about two seconds of work."""


def _predict(config: Any, articles: int = 30) -> Feature:
    return Feature(PREDICT, config, {"captions": 800, "articles": articles})


def _ensemble(kind: str) -> Feature:
    eda = {"type": kind, "members": ["adarte", "edit_distance"]}
    return _predict({"knowledge": "wordnet", "eda": eda})


FEATURES = {
    "nli": Feature(PREDICT, "nli.yaml", {"captions": 300, "articles": 20}),
    "transformer": Feature(PREDICT, {"eda": BASE}, {"captions": 300, "articles": 20}),
    "adarte": _predict("adarte_sick.yaml"),
    "adarte_plus": _predict("adarte_plus_sick.yaml"),
    "kernel": _predict("kernel_rte3.yaml"),
    "natural_logic": _predict("natural_logic.yaml"),
    "edit_distance": _predict("edit_distance_rte3.yaml"),
    "overlap": _predict("overlap_rte3.yaml"),
    **{kind: _ensemble(kind) for kind in ("vote", "stack", "cascade")},
    "check": Feature(CHECK, "check.yaml", {"replies": 30, "summaries": 4}),
    **{
        f"classify_{count}": Feature(_classifying(count), "classify.yaml", {"queries": 100})
        for count in (5, 77)
    },
    "graph": Feature(GRAPH, "adarte_excitement.yaml", {"complaints": 200}),
}

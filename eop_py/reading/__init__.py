"""From files, named data sets and Python objects to pairs."""

import csv
import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from lxml import etree

from eop_py.contracts.context import Context
from eop_py.labels import Label
from eop_py.pairs import Pair
from eop_py.spec import parse_spec

_LABELS = {
    "yes": "entailment",
    "true": "entailment",
    "no": "non_entailment",
    "false": "non_entailment",
    "nonentailment": "non_entailment",
}


def stream_pairs(
    source: str | Path,
    *,
    columns: Mapping[str, str] | None = None,
    labels: Mapping[str, str] | None = None,
    reader: Any = None,
    gold: bool = True,
) -> Iterator[Pair]:
    """The pairs of a file, of `-` or of a named data set. Without `gold`, labels are optional."""
    path = Path(source)
    if not path.is_file():
        name, _, split = str(source).partition(":")
        dataset = Context().build(parse_spec("dataset", name))
        yield from dataset.read(split) if split else dataset.read_all()
        return
    if path.suffix == ".xml":
        rows: Iterable[dict[str, Any]] = (
            dict(e.attrib) | {c.tag: c.text.strip() for c in e}
            for e in etree.parse(path).iter("pair")
        )
    elif path.suffix == ".jsonl":
        rows = map(json.loads, path.read_text().splitlines())
    else:
        rows = csv.DictReader(path.read_text().splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    for number, row in enumerate(rows, 1):
        text, hypothesis, label, name = (
            next((row.pop(k) for k in keys.split() if k in row), None)
            for keys in (
                "text t sentence_A",
                "hypothesis h sentence_B",
                "label entailment value entailment_judgment",
                "id pair_ID",
            )
        )
        yield Pair(
            text,
            hypothesis,
            label and Label(_LABELS.get(label.lower(), label.lower())),
            name or str(number),
            row,
        )


def read_pairs(source: str | Path, **how: Any) -> list[Pair]:
    return list(stream_pairs(source, **how))


def as_pairs(items: Iterable[Any]) -> Iterator[Pair]:
    for item in items:
        yield item if isinstance(item, Pair) else Pair(*item)

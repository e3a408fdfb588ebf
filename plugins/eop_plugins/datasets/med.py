"""MED, the Monotonicity Entailment Dataset, in a development half and a test half."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from eop_plugins.datasets.published import Published
from eop_py import Label, Pair, Resource, WebFolder

MED = Resource(
    "med",
    "CC BY-SA 4.0; Yanaka et al. 2019",
    {"MED.tsv": "644d4ffc16fffabb42ab3b7b087074794cefe4c434c7f852b998f209f295d74a"},
    (
        WebFolder(
            "https://raw.githubusercontent.com/verypluming/MED/"
            "860ba36ce95ecba9f1ebe348d3d8cf1b3cba435a"
        ),
    ),
)

_HALVES = ("development", "test")
_BLOCK = 50
"""The halves alternate in blocks of this many rows, as adjacent rows often share a sentence."""


class Med(Published):
    files: ClassVar = dict.fromkeys(_HALVES, (MED, "MED.tsv"))

    def read(self, split: str) -> Iterator[Pair]:
        resource, name = self.files[split]
        return read_half(resource.fetch() / name, split)


def read_half(file: Path, half: str) -> Iterator[Pair]:
    """MED has two labels, and writes "neutral" for whatever is not entailment."""
    with file.open(encoding="utf-8", newline="") as lines:
        for at, row in enumerate(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)):
            if _HALVES[at // _BLOCK % 2] == half:
                label = Label(row["gold_label"]).two_way
                extra = {"genre": row["genre"]}
                yield Pair(row["sentence1"], row["sentence2"], label, str(at + 1), extra)

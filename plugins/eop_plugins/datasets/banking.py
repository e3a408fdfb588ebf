"""BANKING77's test set: a bank's customer queries, each in one of 77 classes."""

import csv
from collections.abc import Iterator
from typing import ClassVar

from eop_plugins.datasets.published import Published
from eop_py import Label, Pair, Resource, WebFolder

BANKING77 = Resource(
    "banking77",
    "CC BY 4.0; Casanueva et al. 2020",
    {"test.csv": "d12d6e3bc4c3103966ae786dc435913c0c563dfa328f5a3646d0e62cfeeb474d"},
    (
        WebFolder(
            "https://raw.githubusercontent.com/PolyAI-LDN/task-specific-datasets/"
            "57ec275d8078af65b7731c2a98be812d844a6d6b/banking_data"
        ),
    ),
)


class Banking77(Published):
    """Each query entails a hypothesis that names its class, which is also the column `class`."""

    files: ClassVar = {"test": (BANKING77, "test.csv")}

    def read(self, split: str) -> Iterator[Pair]:
        resource, name = self.files[split]
        with (resource.fetch() / name).open(encoding="utf-8", newline="") as lines:
            for number, row in enumerate(csv.DictReader(lines), 1):
                category = row["category"].replace("_", " ")
                hypothesis = f"This is about {category}."
                yield Pair(
                    row["text"], hypothesis, Label.ENTAILMENT, str(number), {"class": category}
                )

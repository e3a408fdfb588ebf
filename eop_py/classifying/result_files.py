"""Classifications as records in a file. A table keeps the columns of the input."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from eop_py.classifying.classes import Choice
from eop_py.classifying.results import Classification
from eop_py.io.writing import RecordKind
from eop_py.io.writing.record_files import Record, separator_of
from eop_py.io.writing.records import unguarded
from eop_py.toolkit.formats.delimited import DelimitedFile
from eop_py.toolkit.tables import name_key

_KEYS = ["id", "label", "scores"]


@dataclass(frozen=True)
class TableRow:
    """A result together with the row that it is about."""

    result: Classification
    cells: Mapping[str, Any]

    def to_dict(self) -> Record:
        return self.result.to_dict() | {"cells": self.cells}


class ResultFile:
    """The layout of an output file.

    A table's row has the id, the input's `columns`, the label, its score and each class's score.
    """

    def __init__(self, choice: Choice, columns: Sequence[str], byte_order_mark: bool) -> None:
        self._choice = choice
        self._own = [column for column in columns if column != "id"]
        labels = ["label", "labels"] if choice.multi else ["label"]
        added = [*labels, "score", *(f"p_{name}" for name in choice.names)]
        taken = set(map(name_key, self._own))
        self._header = ["id", *self._own, *(_unused(column, taken) for column in added)]
        self.kind = RecordKind(
            "classifications", "text", _is_record, self._is_header, self._to_row, byte_order_mark
        )

    def read(self, path: Path) -> Iterator[Classification]:
        """Yield the results that were written to `path`. `fit` is not stored, so it is NaN."""
        for record in self._records(path):
            labels = record.get("labels", filter(None, [record["label"]]))
            scores = record["scores"]
            yield Classification(
                record["id"], tuple(labels), scores, float("nan"), self._choice.multi
            )

    def _records(self, path: Path) -> Iterator[Record]:
        if not (separator := separator_of(path)):
            with path.open("rb") as file:
                yield from map(json.loads, file)
            return
        names = self._choice.names
        rows = DelimitedFile(path, separator=separator, quoted=True).cells(self._is_header)
        next(rows)
        for _, cells in rows:
            if not isinstance(cells, list):
                raise cells
            label, labels, *_ = cells[1 + len(self._own) :]
            scores = dict(zip(names, map(float, cells[-len(names) :]), strict=True))
            best = max(names, key=scores.__getitem__) if label else None
            record = {"id": unguarded(cells[0]), "label": best, "scores": scores}
            yield record | {"labels": json.loads(labels)} if self._choice.multi else record

    def _is_header(self, cells: Sequence[str]) -> bool:
        return list(map(unguarded, cells)) == self._header

    def _to_row(self, record: Record) -> Record:
        scores = record["scores"]
        values = [
            record["id"],
            *map(record["cells"].get, self._own),
            record["label"],
            *([record["labels"]] if self._choice.multi else []),
            scores.get(record["label"]),
            *scores.values(),
        ]
        return dict(zip(self._header, values, strict=True))


def without_results(columns: Sequence[str]) -> Sequence[str]:
    """The columns before those that an earlier run added, if the table is itself an output."""
    added = re.search(r"\tlabel\t(labels\t)?score\tp_", header := "\t".join(columns))
    return header[: added.start()].split("\t") if added else columns


def _unused(column: str, taken: set[str]) -> str:
    """Return a name for an added column that does not clash with the input's columns."""
    while name_key(column) in taken:
        column = f"predicted_{column}"
    return column


def _is_record(record: Record) -> bool:
    """Whether the record is as we wrote it, so that its file may be replaced.

    A user who has added a key or corrected a label must not lose that work.
    """
    if list(record) not in (_KEYS, [*_KEYS, "labels"]):
        return False
    scores, label = record["scores"], record["label"]
    return bool(label is None or scores.get(label) == max(scores.values()))

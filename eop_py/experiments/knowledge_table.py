"""Writes unrelated word pairs as a table to fill in and use as `rules`."""

from collections.abc import Iterable
from pathlib import Path

from eop_py.experiments.knowledge_coverage import Unrelated
from eop_py.io.writing import Inputs, Output
from eop_py.io.writing.records import SEPARATORS, row_writer
from eop_py.system.errors import EopError

TABLE_ROWS = 500
_COLUMNS = ("left", "relation", "right", "pos", "strength", "pairs", "text", "hypothesis")


class RulesDraft(Output):
    """A table of word pairs to fill in. It is not replaced once the user has changed it."""

    def __init__(self, path: Path, *, force: bool, inputs: Inputs) -> None:
        if path.suffix.lower() not in SEPARATORS:
            raise EopError(f"{path}: the table is CSV or TSV. End its name in .csv or .tsv.")
        super().__init__(path, "word pairs", force=force, inputs=inputs)

    def write(self, pairs: Iterable[Unrelated]) -> None:
        # Without the byte-order mark, Excel does not read the file as UTF-8.
        with self.draft() as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
            write_row = row_writer(file, SEPARATORS[self.path.suffix.lower()])
            write_row(_COLUMNS)
            for each in pairs:
                write_row(
                    [each.left, "", each.right, "", "", each.pairs, each.text, each.hypothesis]
                )

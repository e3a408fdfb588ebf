"""Rows to pairs, whatever they were read from."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from eop_py.core.pairs import Pair
from eop_py.io.reading.columns import Columns, Layout
from eop_py.io.reading.label_spellings import Labels
from eop_py.io.reading.row_files import row_id
from eop_py.system.errors import EopError


@dataclass(frozen=True)
class ReadOptions:
    """What the caller said about a source."""

    columns: Mapping[str, str] | None = None
    labels: Mapping[str, str] | None = None
    gold: bool = True
    on_bad_row: Callable[[EopError], None] | None = None


class RowParser:
    """For one source. `rows_again` starts a second pass, which only a label of NO or N needs."""

    def __init__(
        self, options: ReadOptions, rows_again: Callable[[], Iterable[Any]] | None
    ) -> None:
        self.columns = Columns(options.columns, options.gold)
        self._options = options
        values = self._label_values(rows_again) if rows_again else None
        self._labels = Labels(options.labels, options.gold, values)
        self._layouts: dict[tuple[Any, ...], Layout] = {}

    def pair(self, row: Any, number: int | None = None) -> Pair:
        """`number` is the id of a row that has none."""
        if type(row) is not dict:
            row = _as_mapping(row)
        name, text, hypothesis, label, extra = self._layouts.get(tuple(row)) or self._layout(row)
        name = row.get(name)
        if not (name and type(name) is str):
            name = row_id(name, number)
        return Pair(
            row[text],
            row[hypothesis],
            self._labels.parse(row.get(label)),
            name,
            {column: row[key] for column, key in extra} if extra else {},
        )

    def _layout(self, row: Mapping[Any, Any]) -> Layout:
        if len(self._layouts) > 100:
            self._layouts.clear()
        layout = self._layouts[tuple(row)] = self.columns.layout(row)
        return layout

    def _label_values(self, rows: Callable[[], Iterable[Any]]) -> Iterator[object]:
        try:
            for given in rows():
                try:
                    row = given if type(given) is dict else _as_mapping(given)
                    yield row.get((self._layouts.get(tuple(row)) or self._layout(row)).label)
                except EopError:
                    continue
        except (EopError, UnicodeDecodeError):
            return  # The pass that makes the pairs reports every fault, with its place.


def _as_mapping(row: object) -> Mapping[Any, Any]:
    if isinstance(row, EopError):
        raise row
    if isinstance(row, Mapping):
        return row
    if isinstance(row, Sequence) and not isinstance(row, str | bytes) and 2 <= len(row) <= 4:
        return dict(zip(("text", "hypothesis", "label", "id"), row, strict=False))
    raise EopError(
        f"expected named values, or (text, hypothesis) and perhaps a label, not {row!r:.60}"
    )

"""Rows to pairs, whatever they were read from."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from eop_py.core.pairs import Pair
from eop_py.io.reading.columns import Columns, Layout
from eop_py.io.reading.label_spellings import Labels
from eop_py.system.errors import EopError
from eop_py.toolkit.formats.text_files import not_unicode

log = logging.getLogger(__name__)

BAD_ROWS_AT_START = 100
IDS_REMEMBERED = 100_000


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
            name = _id(name, number)
        return Pair(
            row[text],
            row[hypothesis],
            self._labels.parse(row.get(label)),
            name,
            {column: row[key] for column, key in extra} if extra else {},
        )

    def pairs(
        self, rows: Iterable[Any], source: str, line: Callable[[], int | None] = lambda: None
    ) -> Iterator[Pair]:
        """A pair for each row, or a message that names the row."""
        ids: set[str | None] | None = set()
        first_fault, found = None, 0
        for number, row in _numbered(rows, source):
            try:
                pair = self.pair(row, number)
            except EopError as error:
                place = f"row {number}" + (f" (line {line()})" if line() else "")
                fault = EopError(f"{source}, {place}: {error}")
                first_fault = first_fault or fault
                if not self._options.on_bad_row or (not found and number > BAD_ROWS_AT_START):
                    raise first_fault from None
                self._options.on_bad_row(fault)
                continue
            found += 1
            if ids is None:
                pass
            elif pair.id in ids:
                log.warning(
                    "%s, row %d: the id %r is used again. Every row is kept, in order.",
                    *(source, number, pair.id),
                )
                ids = None
            elif found <= IDS_REMEMBERED:
                ids.add(pair.id)
            yield pair
        if not found:
            raise first_fault or EopError(f"{source} has no pairs.")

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


def _numbered(rows: Iterable[Any], source: str) -> Iterator[tuple[int, Any]]:
    number = 0
    try:
        for number, row in enumerate(rows, 1):
            yield number, row
    except (EopError, UnicodeDecodeError) as error:
        place = f"{source}, after row {number}" if number else source
        fault = error if isinstance(error, EopError) else not_unicode()
        raise EopError(f"{place}: {fault}") from None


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


def _id(value: object, number: int | None) -> str | None:
    if value is None or value == "":
        return None if number is None else str(number)
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)

"""Rows to pairs, whatever they were read from."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from eop_py.core.pairs import Pair
from eop_py.io.reading.columns import Columns, Layout
from eop_py.io.reading.label_spellings import Labels
from eop_py.io.reading.row_files import row_id
from eop_py.system.errors import EopError

_ONE_WORD = re.compile(r"[\w-]{1,30}")


@dataclass(frozen=True)
class ReadOptions:
    """The caller's options for reading a source."""

    columns: Mapping[str, str] | None = None
    labels: Mapping[str, str] | None = None
    gold: bool = True
    on_bad_row: Callable[[EopError], None] | None = None


class RowParser:
    """Parses one source's rows. `rows_again` starts a second pass, to interpret a NO or N label."""

    def __init__(
        self, options: ReadOptions, rows_again: Callable[[], Iterable[Any]] | None
    ) -> None:
        self.columns = Columns(options.columns, options.gold)
        self._options = options
        values = self._label_values(rows_again) if rows_again else None
        self._labels = Labels(options.labels, options.gold, values)
        self._layouts: dict[tuple[Any, ...], Layout] = {}

    def pair(self, row: Any, number: int | None = None) -> Pair:
        """Return the row as a pair. `number` becomes its id if it has none."""
        if type(row) is not dict:
            row = self._as_mapping(row)
        name, text, hypothesis, label, extra = self._layouts.get(tuple(row)) or self._layout(row)
        name = row.get(name)
        if not (type(name) is str and name):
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
                    row = given if type(given) is dict else self._as_mapping(given)
                    yield row.get((self._layouts.get(tuple(row)) or self._layout(row)).label)
                except EopError:
                    continue
        except (EopError, UnicodeDecodeError):
            return  # The main pass reports these errors, with their rows.

    def _as_mapping(self, row: Any) -> Mapping[Any, Any]:
        if isinstance(row, EopError):
            raise row
        if isinstance(row, Mapping):
            return row
        # A named tuple, a database's row or a row of a data frame.
        names = list(row.keys() if hasattr(row, "keys") else getattr(row, "_fields", ()))
        if names and self.columns.names_a_side(list(map(str, names))):
            return dict(zip(names, row, strict=True))
        if not isinstance(row, Sequence) or isinstance(row, str | bytes) or not 2 <= len(row) <= 4:
            raise EopError(
                f"expected named values, or (text, hypothesis) and perhaps a label, not {row!r:.60}"
            )
        if len(row) > 2 and not self._options.gold and not self._may_be_label(row[2], row[0]):
            raise EopError(
                f"its third value, {row[2]!r:.60}, is no label. The order is (text, hypothesis, "
                "label, id), one pair to a row. For another order, give each row as a dict, and "
                "for separate lists of texts and hypotheses, use zip(texts, hypotheses)."
            )
        return dict(zip(("text", "hypothesis", "label", "id"), row, strict=False))

    def _may_be_label(self, third: object, first: object) -> bool:
        """Whether a third value could be a label, and is not a misplaced sentence.

        Prediction ignores labels, so without this check it would decide the wrong two values.
        """
        if not isinstance(third, str) or self._labels.knows(third):
            return True
        starts_with_sentence = isinstance(first, str) and " " in first
        return starts_with_sentence and bool(_ONE_WORD.fullmatch(third))

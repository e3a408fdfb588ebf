"""Reads statements: one a line, or one column of a table."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from eop_py.core.pairs import MAX_TEXT_LENGTH, check_string, normalise
from eop_py.io.reading.cells import is_missing
from eop_py.io.reading.row_files import OnBadRow, RowFile, named_row, parsed_rows, row_id
from eop_py.io.reading.sources import STANDARD_INPUT, choose_reader, plain_file, source_name
from eop_py.io.reading.streams import stream_pairs
from eop_py.system.errors import EopError, suggest
from eop_py.system.files import expanded
from eop_py.toolkit.formats.text_files import lines
from eop_py.toolkit.tables import name_key

USUAL_COLUMNS = (
    *("statement", "statements", "text", "sentence", "comment", "feedback"),
    *("message", "review", "utterance", "query"),
)
_TABLES = (".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".ndjson", ".parquet")


@dataclass(frozen=True, slots=True)
class Statement:
    id: str
    text: str
    """Empty if its cell is."""
    cells: Mapping[str, Any] = field(default_factory=dict)
    """Its whole row. A line of a text file has the one column "text"."""


Statements = Callable[[OnBadRow | None], Iterator[Statement]]
"""Reads from the start at each call. A bad row goes to the argument, or raises if that is None."""


def read_statements(source: str | Path, column: str | None = None) -> list[str]:
    """Return the texts of the lines or cells that are not blank."""
    with open_statements(source, column) as read:
        texts = [statement.text for statement in read(None) if statement.text]
    if not texts:
        raise EopError(f"{source_name(source)} has no statements.")
    return texts


@contextmanager
def open_statements(
    source: str | Path, column: str | None = None, reader: Any = None
) -> Iterator[Statements]:
    """Open a file, `-` or a named data set. Blank lines are skipped, and empty cells are not."""
    name = source_name(source)
    if source != STANDARD_INPUT and not expanded(source).exists():
        next(stream_pairs(source))  # so that a mistyped name is reported at once
        yield partial(_data_set, source, column or "text")
        return
    with plain_file(source) as path:
        suffix = Path(name.lower().removesuffix(".gz")).suffix
        if not (column or reader or suffix in _TABLES or _starts_as_table(path)):
            yield partial(_lines, path, name)
            return
        wanted = [column] if column else USUAL_COLUMNS
        reader = reader or choose_reader(source, path)
        table = RowFile(path, name, reader, partial(_is_header, wanted))
        parse = partial(statement_of, _text_column(table, column))
        yield partial(table.items, parse, "statements")


def statement_of(column: str, row: Any, number: int) -> Statement:
    """Return the statement in a row's `column`. Its id is the row's own, or else `number`."""
    cells = named_row(row)
    if column not in cells:
        raise EopError(f"it has no '{column}'")
    value = cells[column]
    text = "" if is_missing(value) else str(value) if type(value) in (int, float) else value
    check_string("text", text, MAX_TEXT_LENGTH)
    name = row_id(cells.get(find_column(cells, ["id"]) or "id"), number)
    return Statement(str(name), text.strip() if normalise(text) else "", cells)


def find_column(columns: Iterable[str], wanted: Iterable[str]) -> str | None:
    """Return the column with the earliest of the `wanted` names, however it is spelt."""
    present = {name_key(str(column)): column for column in reversed(list(columns))}
    return next((present[key] for key in map(name_key, wanted) if key in present), None)


def _lines(path: Path, name: str, on_bad_row: OnBadRow | None) -> Iterator[Statement]:
    line = 0

    def rows() -> Iterator[Any]:
        nonlocal line
        for text in lines(path):
            line += 1
            if isinstance(text, EopError):
                yield text
            elif normalise(text):
                yield {"text": text.strip()}

    parse = partial(statement_of, "text")
    return parsed_rows(rows(), parse, name, "statements", on_bad_row, lambda: line)


def _data_set(name: str | Path, column: str, on_bad_row: OnBadRow | None) -> Iterator[Statement]:
    rows = ({"id": pair.id, "text": pair.text, **pair.extra} for pair in stream_pairs(name))
    return parsed_rows(rows, partial(statement_of, column), str(name), "statements", on_bad_row)


def _starts_as_table(path: Path) -> bool:
    """Whether the first line is a header or a JSON object. A pipe has no suffix to go by."""
    first = str(next(lines(path), ""))
    cells = re.split("[,;\t]", first)
    is_short = all(len(cell.split()) < 3 for cell in cells)
    return first.startswith('{"') or (is_short and find_column(cells, USUAL_COLUMNS) is not None)


def _is_header(wanted: Sequence[str], cells: Sequence[str]) -> bool:
    # A wanted number is a column's place, and a row of data can hold that number too.
    names = [name for name in wanted if not name.isdigit()]
    is_numbering = len(cells) > 1 and all(cell == str(at) for at, cell in enumerate(cells, 1))
    return is_numbering or find_column(cells, names) is not None


def _text_column(table: RowFile, column: str | None) -> str:
    first = next(table.items(whole_row, "statements", lambda _: None)).cells
    if found := find_column(first, [column] if column else USUAL_COLUMNS):
        return found
    if not column and list(first) == ["1"] and len(str(first["1"]).split()) > 2:
        return "1"
    # Where no header was found, the first row stands in its place.
    names = first.values() if all(key.isdigit() for key in first) else first
    problem = f"has no column '{column}'" if column else "has no column called statement or text"
    raise EopError(
        f"{table.name} {problem}. Name it with --column, or give its number if the table has no "
        f"header. {suggest(column or '', (str(name)[:40] for name in names))}"
    )


def whole_row(row: Any, number: int) -> Statement:
    """Return a row's cells, as a statement with no text."""
    return Statement(str(number), "", named_row(row))

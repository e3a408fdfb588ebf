"""Reads a file's rows as items, such as pairs, and adds the row and line to each error."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from eop_py.contracts.context import Context
from eop_py.contracts.reader import Reader
from eop_py.contracts.spec import Spec, parse_spec
from eop_py.io.items import Item
from eop_py.io.reading.cells import is_missing
from eop_py.io.reading.sources import choose_reader, plain_file, source_name
from eop_py.system.errors import EopError
from eop_py.toolkit.formats.text_files import not_unicode

log = logging.getLogger(__name__)

BAD_ROWS_AT_START = 100
IDS_REMEMBERED = 100_000

T = TypeVar("T", bound=Item)
IsHeader = Callable[[Sequence[str]], bool]
OnBadRow = Callable[[EopError], None]


def stream_rows(
    source: str | Path,
    parse: Callable[[Mapping[str, Any], int], T],
    *,
    is_header: IsHeader,
    plural: str,
    reader: Any = None,
    on_bad_row: OnBadRow | None = None,
) -> Iterator[T]:
    """Yield `parse(row, number)` for each row of a file or of `-`, in bounded memory.

    Rows count from 1, and a row without column names has the keys "1", "2" and so on. `parse`
    raises EopError for a bad row. `plural` names the items in messages, as in "cases".
    """
    with row_file(source, is_header, reader) as file:
        yield from file.items(lambda row, number: parse(named_row(row), number), plural, on_bad_row)


@dataclass(frozen=True)
class RowFile:
    """A plain file and its reader. It can be read more than once."""

    path: Path
    name: str
    reader: Spec[Any]
    is_header: IsHeader

    def rows(self) -> Iterator[Any]:
        return self._rows(self._new_reader())

    def items(
        self, parse: Callable[[Any, int], T], plural: str, on_bad_row: OnBadRow | None
    ) -> Iterator[T]:
        reader = self._new_reader()
        rows = self._rows(reader)
        return parsed_rows(rows, parse, self.name, plural, on_bad_row, lambda: reader.line)

    def _new_reader(self) -> Reader:
        reader: Reader = Context().build(self.reader)
        reader.is_header = self.is_header
        reader.prepare()
        return reader

    def _rows(self, reader: Reader) -> Iterator[Any]:
        # As a generator, so errors are raised where rows are counted.
        yield from reader.rows(self.path)


@contextmanager
def row_file(source: str | Path, is_header: IsHeader, reader: Any = None) -> Iterator[RowFile]:
    with plain_file(source) as path:
        spec = parse_spec("reader", reader) if reader else choose_reader(source, path)
        yield RowFile(path, source_name(source), spec, is_header)


def parsed_rows(
    rows: Iterable[Any],
    parse: Callable[[Any, int], T],
    source: str,
    plural: str,
    on_bad_row: OnBadRow | None,
    line: Callable[[], int | None] = lambda: None,
) -> Iterator[T]:
    """Yield an item for each row. A bad row's error is raised, or passed to `on_bad_row`."""
    ids: set[str | None] | None = set()
    first_fault, found = None, 0
    for number, row in _numbered(rows, source):
        try:
            item = parse(row, number)
        except EopError as error:
            place = f"row {number}" + (f" (line {line()})" if line() else "")
            fault = EopError(f"{source}, {place}: {error}")
            first_fault = first_fault or fault
            if not on_bad_row or (not found and number > BAD_ROWS_AT_START):
                raise first_fault from None
            on_bad_row(fault)
            continue
        found += 1
        if ids is None:
            pass
        elif item.id in ids:
            log.warning(
                "%s, row %d: the id %r is used again. Every row is kept, in order.",
                *(source, number, item.id),
            )
            ids = None
        elif found <= IDS_REMEMBERED:
            ids.add(item.id)
        yield item
    if not found:
        raise first_fault or EopError(f"{source} has no {plural}.")


def row_id(value: object, number: int | None) -> str | None:
    """A cell as an id: 7.0 is "7", and an empty cell gives the row's number."""
    if is_missing(value) or value == "":
        return None if number is None else str(number)
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _numbered(rows: Iterable[Any], source: str) -> Iterator[tuple[int, Any]]:
    number = 0
    try:
        for number, row in enumerate(rows, 1):
            yield number, row
    except (EopError, UnicodeDecodeError) as error:
        place = f"{source}, after row {number}" if number else source
        fault = error if isinstance(error, EopError) else not_unicode()
        raise EopError(f"{place}: {fault}") from None


def named_row(row: object) -> Mapping[str, Any]:
    if isinstance(row, EopError):
        raise row
    if isinstance(row, Mapping):
        return row
    if isinstance(row, Sequence) and not isinstance(row, str | bytes):
        return {str(number): value for number, value in enumerate(row, 1)}
    raise EopError(f"expected named values, not {row!r:.60}")

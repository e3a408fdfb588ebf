"""A file of results that is written record by record, and that a later run can resume."""

import csv
import json
import os
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

from eop_py.io.writing.outputs import output_format
from eop_py.io.writing.records import SEPARATORS, json_line, row_writer, unguarded
from eop_py.system.errors import EopError

Record = dict[str, Any]
Write = Callable[[Record], object]

_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*+)"')


@dataclass(frozen=True)
class RecordKind:
    """What a job writes. A record's first key is "id", and so is a table's first column."""

    name: str
    """The records' name in the plural, as in "predictions"."""
    item: str
    """What each record is about, as in "pair"."""
    is_record: Callable[[Record], bool]
    """Whether a JSON object is such a record. Be strict: a file of them may be replaced."""
    is_header: Callable[[list[str]], bool]
    """Whether a table's first row is the header of such records."""
    to_row: Callable[[Record], Record]
    """A record's cells by column. Lists and mappings are written as JSON."""
    byte_order_mark: bool = False
    """Whether a table starts with one. Excel needs it to read the file as UTF-8."""

    def recognises(self, path: Path) -> bool:
        """Whether the file has such records, and nothing else."""
        try:
            return sum(1 for _ in written_ids(path, self)) > 0
        except EopError:
            return False


def separator_of(path: Path) -> str | None:
    """The file's separator, or None for JSON lines. Raises EopError for an unknown suffix."""
    return SEPARATORS.get(output_format(path, (".jsonl", *SEPARATORS)))


@contextmanager
def record_writer(path: Path, kind: RecordKind, *, append: bool = False) -> Iterator[Write]:
    """Yields a function that writes one record, in the format that the suffix names.

    An earlier file stays whole until there is a record to write. Appending first cuts off a
    half-written last record.
    """
    separator = separator_of(path)
    write_record: Write | None = None
    with ExitStack() as stack:

        def opened() -> Write:
            if append:
                os.truncate(path, max((end for _, end in _records(path, kind)), default=0))
            mode = "a" if append else "w"
            # Each line is written at once, so that a killed run keeps all that it decided.
            file: Any = path.open(
                mode, buffering=1, encoding="utf-8", errors="backslashreplace", newline=""
            )
            stack.enter_context(file)
            if separator:
                return _table_writer(file, separator, kind, path if append else None)
            return lambda record: file.write(json_line(record) + "\n")

        def write(record: Record) -> None:
            nonlocal write_record
            write_record = write_record or opened()
            write_record(record)

        yield write
        if write_record is None:
            opened()


def _table_writer(file: TextIO, separator: str, kind: RecordKind, earlier: Path | None) -> Write:
    write_row = row_writer(file, separator)
    header = None
    if earlier:
        with earlier.open(encoding="utf-8-sig", errors="replace", newline="") as written:
            header = next(csv.reader(written, delimiter=separator), None)

    def write(record: Record) -> None:
        nonlocal header
        row = kind.to_row(record)
        if header is None:
            if kind.byte_order_mark:
                file.write("\ufeff")
            write_row(header := list(row))
        if header != list(row):
            raise EopError(
                f"{file.name} has the columns {', '.join(header)}, and these {kind.name} have "
                f"{', '.join(row)}. Go on with the same model and flags, or start a new file."
            )
        write_row(row.values())

    return write


def written_ids(path: Path, kind: RecordKind) -> Iterator[str]:
    """The id of each whole record, in order. Raises EopError on reaching anything else."""
    if path.is_file():
        yield from (name for name, _ in _records(path, kind) if name is not None)


def _records(path: Path, kind: RecordKind) -> Iterator[tuple[str | None, int]]:
    """Yields each whole record's id, or None for a header, and the offset of its end in bytes."""
    separator = separator_of(path)
    start = (f"id{separator}" if separator else '{"id": "').encode()
    record, end = b"", 0
    with path.open("rb") as file:
        try:
            skipped = len(BOM_UTF8) if separator and file.read(len(BOM_UTF8)) == BOM_UTF8 else 0
            file.seek(skipped)
            _require(start.startswith(file.read(len(start))))
            file.seek(skipped)
            for line in file:
                record += line
                if line.endswith(b"\n") and not (separator and record.count(b'"') % 2):
                    name = _id(record.decode(), kind, separator, is_first=not end)
                    record, end = b"", end + len(record)
                    yield name, skipped + end
            if record and not separator:  # What is left must be the start of a record.
                _require(start.startswith(record[: len(start)]))
                with suppress(json.JSONDecodeError, UnicodeDecodeError):
                    _require(kind.is_record(json.loads(record)))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError, csv.Error):
            raise EopError(
                f"{path} is not a file of {kind.name} that can be continued (see byte {end:,}). "
                "Give the output another name."
            ) from None


def _id(text: str, kind: RecordKind, separator: str | None, is_first: bool) -> str | None:
    if not separator:
        record = json.loads(text)
        _require(kind.is_record(record))
        return str(record["id"])
    if is_first:
        _require(kind.is_header(next(csv.reader([text], delimiter=separator))))
        return None
    # Only the first cell is parsed, since a later one may be longer than csv's limit.
    if quoted := _QUOTED_CELL.match(text):
        return unguarded(quoted[1].replace('""', '"'))
    return unguarded(text[: text.index(separator)])


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError

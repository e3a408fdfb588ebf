"""A file of decisions that keeps what was written, and that a later run can go on with."""

import csv
import json
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from eop_py.core.decision import Decision
from eop_py.io.writing.outputs import output_format
from eop_py.io.writing.records import SEPARATORS, json_line, row_writer, unguarded
from eop_py.system.errors import EopError

_FORMATS = (".jsonl", *SEPARATORS)
Write = Callable[[dict[str, Any]], object]


@contextmanager
def prediction_writer(path: Path, *, append: bool = False) -> Iterator[Callable[[Decision], None]]:
    """Yields a function that writes one decision, in the format that the suffix names.

    An earlier file stays whole until there is a decision to write.
    """
    separator = SEPARATORS.get(output_format(path, _FORMATS))
    path.parent.mkdir(parents=True, exist_ok=True)
    write_record: Write | None = None
    with ExitStack() as stack:

        def opened() -> Write:
            mode = "a" if append else "w"
            file: Any = path.open(mode, encoding="utf-8", errors="backslashreplace", newline="")
            stack.enter_context(file)
            if separator:
                return _table_writer(file, separator, path if append else None)
            return lambda record: file.write(json_line(record) + "\n")

        def write(decision: Decision) -> None:
            nonlocal write_record
            write_record = write_record or opened()
            write_record(decision.to_dict())

        yield write
        if write_record is None:
            opened()


def _table_writer(file: TextIO, separator: str, earlier: Path | None) -> Write:
    write_row = row_writer(file, separator)
    header = None
    if earlier and earlier.is_file():
        with earlier.open(encoding="utf-8-sig", errors="replace", newline="") as written:
            header = next(csv.reader(written, delimiter=separator), None)

    def write(record: dict[str, Any]) -> None:
        nonlocal header
        probabilities = {
            f"p_{label}": probability for label, probability in record.pop("probabilities").items()
        }
        row = {"id": record.pop("id"), "label": record.pop("label")} | probabilities | record
        if header is None:
            write_row(header := list(row))
        if header != list(row):
            raise EopError(
                f"{file.name} has the columns {', '.join(header)}, and these decisions have "
                f"{', '.join(row)}. Go on with the same model and flags, or start a new file."
            )
        write_row(row.values())

    return write


def written_ids(path: Path) -> Iterator[str]:
    """The ids in a file of predictions, in order, once a half-written last record is cut off.

    The whole file is checked first, so that one which holds something else is left as it is.
    """
    separator = SEPARATORS.get(output_format(path, _FORMATS))
    if not path.is_file():
        return iter(())
    whole = max((end for _, end in _records(path, separator)), default=0)
    if whole < path.stat().st_size:
        os.truncate(path, whole)
    return (name for name, _ in _records(path, separator) if name is not None)


def _records(path: Path, separator: str | None) -> Iterator[tuple[str | None, int]]:
    """Each whole record's id, or None for a header, and the byte that it ends before."""
    start = (f"id{separator}label{separator}p_" if separator else '{"id": "').encode()
    end = 0
    with path.open("rb") as file:
        try:
            if not start.startswith(file.read(len(start))):
                raise ValueError
            file.seek(0)
            for record in _whole_records(file, quoted=bool(separator)):
                name = _id(record.decode(), separator) if end or not separator else None
                end += len(record)
                yield name, end
        except (ValueError, LookupError, TypeError, csv.Error):
            raise EopError(
                f"{path} is not a file of predictions that can be continued (see byte {end:,}). "
                "Give the output another name."
            ) from None


def _whole_records(file: BinaryIO, quoted: bool) -> Iterator[bytes]:
    record = b""
    for line in file:
        record += line
        if line.endswith(b"\n") and not (quoted and record.count(b'"') % 2):
            yield record
            record = b""


def _id(record: str, separator: str | None) -> str:
    if separator:
        return unguarded(next(csv.reader([record], delimiter=separator))[0])
    decision = json.loads(record)
    if "probabilities" not in decision:
        raise ValueError
    return str(decision["id"])

"""Records as lines of JSON, CSV and TSV in which users' text stays text."""

import csv
import json
import math
import re
from collections.abc import Callable, Iterable
from typing import Any, TextIO

SEPARATORS = {".csv": ",", ".tsv": "\t"}
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")
"""These characters could control a terminal, end a line in some readers, or not be UTF-8."""
_FORMULA = re.compile(r"'*\s*[=+\-@\t\r]")
_NUMBER = re.compile(r"-\d+(\.\d+)?")
_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=str)


def json_line(value: Any) -> str:
    """Valid JSON on one line: NaN becomes null, and a value such as a date becomes text."""
    try:
        line = _ENCODER.encode(value)
    except ValueError:
        finite = json.loads(json.dumps(value, default=str), parse_constant=lambda _: None)
        line = _ENCODER.encode(finite)
    if line.isascii() and "\x7f" not in line:
        return line
    return _UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", line)


def as_text(value: Any) -> str:
    """A cell's text. Numbers, lists and mappings are JSON, and a date is plain text."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    return json_line(value) if isinstance(value, int | list | tuple | dict) else str(value)


def row_writer(file: TextIO, separator: str) -> Callable[[Iterable[Any]], None]:
    """Returns a function that writes a row. A cell that looks like a formula gets an apostrophe."""
    writer = csv.writer(file, delimiter=separator)
    return lambda values: writer.writerow([_guarded(as_text(value)) for value in values])


def _guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell

"""Reads classes from a list of names, a table, YAML or JSON."""

import json
import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from eop_py.classifying.classes import TextClass, parse_classes, text_class
from eop_py.config.yaml_format import parse_yaml
from eop_py.contracts.spec import parse_spec
from eop_py.core.pairs import normalise
from eop_py.io.reading import stream_pairs
from eop_py.io.reading.row_files import RowFile
from eop_py.io.reading.sources import STANDARD_INPUT, plain_file, source_name
from eop_py.io.reading.statements import find_column, whole_row
from eop_py.system.errors import EopError
from eop_py.system.files import expanded
from eop_py.toolkit.formats.text_files import lines
from eop_py.toolkit.tables import name_key

log = logging.getLogger(__name__)

MAX_FILE_BYTES = 10 * 2**20
CLASS_COLUMNS = ("class", "classes", "label", "labels", "category", "intent", "topic")
_NAME_COLUMNS = (*CLASS_COLUMNS, "name", "class name")
_DESCRIPTION_COLUMNS = ("description", "definition")
_EXAMPLE_COLUMN = re.compile(r"examples?\d*|text")
_JSON_START = re.compile(r'\s*(\[\s*["{]|\{\s*")')


def read_classes(source: str | Path) -> list[TextClass]:
    """Return the classes of a file, of `-` or of a named data set with a column `class`."""
    name = source_name(source)
    if source != STANDARD_INPUT and not expanded(source).exists():
        names = dict.fromkeys(pair.extra.get("class") for pair in stream_pairs(source))
        classes = parse_classes(filter(None, names))
    else:
        with plain_file(source) as path:
            try:
                classes = _parse_file(path, Path(name.lower().removesuffix(".gz")).suffix)
            except EopError as error:
                raise EopError(f"{name}: {error}") from None
    if not classes:
        raise EopError(f"{name} has no classes. Write one class a line.")
    return classes


def _parse_file(path: Path, suffix: str) -> list[TextClass]:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise EopError(f"it is past the limit of {MAX_FILE_BYTES:,} bytes for classes.")
    if suffix in (".csv", ".tsv", ".xlsx"):
        return _table(path, "xlsx" if suffix == ".xlsx" else "delimited")
    text = "".join(map(_or_raise, lines(path)))
    if suffix in (".yaml", ".yml"):
        return parse_classes(parse_yaml(text, "the YAML") or ())
    if suffix in (".jsonl", ".ndjson"):
        return parse_classes(_json(line) for line in text.split("\n") if line.strip())
    if suffix == ".json" or _JSON_START.match(text):  # Standard input has no suffix.
        return parse_classes(_json(text))
    names = [line.strip() for line in text.splitlines() if normalise(line)]
    if any("\t" in name for name in names):
        rows = (name.split("\t") for name in names if not _is_header(name.split("\t")))
        return _merged(map(_unnamed_row, rows))
    return parse_classes(names)


def _json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except (json.JSONDecodeError, RecursionError) as error:
        raise EopError(f"it is not valid JSON: {error}") from None


def _table(path: Path, reader: str) -> list[TextClass]:
    table = RowFile(path, "the table", parse_spec("reader", reader), _is_header)
    rows = [each.cells for each in table.items(whole_row, "classes", None)]
    if all(column.isdigit() for column in rows[0]):
        if len(rows) == 1 and sum(map(bool, rows[0].values())) > 1:
            raise EopError(
                "its only row could be several classes, or one with a description. Write one "
                "class a line, or add the header class,description."
            )
        return _merged(_unnamed_row(list(row.values())) for row in rows)
    return table_classes(rows)


def table_classes(rows: Sequence[Mapping[Any, Any]]) -> list[TextClass]:
    """Return the classes of a table's or a data frame's rows, by their columns' names."""
    if not rows:
        return []
    if not (columns := [column for column in rows[0] if not str(column).isdigit()]):
        raise EopError("the classes' table has no column names. Call one 'class'")
    name = find_column(columns, _NAME_COLUMNS) or columns[0]
    description = find_column(columns, _DESCRIPTION_COLUMNS)
    examples = [column for column in columns if _EXAMPLE_COLUMN.fullmatch(name_key(column))]
    if unused := [column for column in columns if column not in (name, description, *examples)]:
        log.warning("The classes are named by '%s'. Not used: %s.", name, ", ".join(unused))
    return _merged(
        text_class(row[name], row.get(description or ""), list(_examples(row, examples)))
        for row in rows
    )


def _is_header(cells: Sequence[str]) -> bool:
    """With several cells, one name is not enough: a class can be called "topic"."""
    filled = list(filter(None, cells))
    if len(filled) == 1 and len(cells) > 1:
        return False
    usual = (*_NAME_COLUMNS, *_DESCRIPTION_COLUMNS, "example", "examples")
    return all(len(cell.split()) < 3 for cell in filled) and bool(find_column(filled, usual))


def _examples(row: Mapping[str, Any], columns: Sequence[str]) -> Iterator[Any]:
    for column in columns:
        if isinstance(cell := row[column], str):
            yield from cell.splitlines() if name_key(column) == "examples" else [cell]
        elif cell is not None:  # A data frame's cell can hold a list.
            yield from cell if isinstance(cell, Iterable) else [cell]


def _unnamed_row(cells: Sequence[str]) -> TextClass:
    return text_class(cells[0].strip(), "".join(cells[1:2]), cells[2:])


def _merged(rows: Iterator[TextClass]) -> list[TextClass]:
    """Join rows that only add examples to an earlier class. Other repeats stay, to be refused."""
    classes: list[TextClass] = []
    places: dict[str, int] = {}
    for row in rows:
        at = places.setdefault(row.name, len(classes))
        if at < len(classes) and row.examples and row.description in ("", classes[at].description):
            classes[at] = replace(classes[at], examples=classes[at].examples + row.examples)
        else:
            classes.append(row)
    return classes


def _or_raise(line: str | EopError) -> str:
    if isinstance(line, EopError):
        raise line
    return line


def _without_repeats(items: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in items).items():
        if count > 1:
            raise EopError(f"'{key}' is repeated")
    return dict(items)

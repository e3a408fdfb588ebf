"""Reads statements: one a line, or one column of a table."""

import re
from collections.abc import Iterator
from pathlib import Path

from eop_py.core.pairs import check_text, normalise
from eop_py.system.errors import EopError, suggest
from eop_py.toolkit.formats.text_files import lines
from eop_py.toolkit.tables import name_key, read_table

_TABLES = (".csv", ".tsv", ".xlsx")
_USUAL_COLUMNS = ("statement", "statements", "text", "sentence", "comment", "feedback")


def read_statements(path: Path, column: str | None = None, name: str | None = None) -> list[str]:
    """Blank lines and empty cells are no statements. `name` is what messages call the file."""
    name = name or str(path)
    named_table = Path(name.lower().removesuffix(".gz")).suffix in _TABLES
    is_table = column or named_table or _starts_with_header(path)
    statements = []
    for line, text in _cells(path, column, name) if is_table else enumerate(lines(path), 1):
        try:
            if isinstance(text, EopError):
                raise text
            if normalise(text):
                check_text("statement", text)
                statements.append(text.strip())
        except EopError as error:
            raise EopError(f"{name}, line {line}: {error}") from None
    if not statements:
        raise EopError(f"{name} holds no statements.")
    return statements


def _starts_with_header(path: Path) -> bool:
    """A pipe has no suffix to go by."""
    cells = re.split("[,;\t]", str(next(lines(path), "")))
    keys = list(map(name_key, cells))
    return all(len(cell.split()) < 3 for cell in cells) and any(k in _USUAL_COLUMNS for k in keys)


def _cells(path: Path, column: str | None, name: str) -> Iterator[tuple[int, str]]:
    for wanted in [column] if column else _USUAL_COLUMNS:
        first = next(read_table(path, [wanted]), (0, {}))[1]
        if wanted in first:
            return ((line, row[wanted]) for line, row in read_table(path, [wanted]))
    # With no header found, the first row is given as data.
    if not column and len(first) == 1 and len(first["1"].split()) > 2:
        return _cells(path, "1", name)
    problem = f"has no column '{column}'" if column else "has no column called statement or text"
    raise EopError(
        f"{name} {problem}. Name it with --column, or give its number if the table has no "
        f"header. {suggest(column or '', (cell[:40] for cell in first.values()))}"
    )

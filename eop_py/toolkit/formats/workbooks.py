"""An Excel workbook to cells."""

import datetime
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import AbstractContextManager
from itertools import count, islice
from pathlib import Path
from typing import Any

from eop_py.system.errors import EopError, suggest
from eop_py.toolkit.formats.delimited import HEADER_WITHIN, Cells, IsHeader
from eop_py.toolkit.formats.limits import MAX_ROW_LENGTH, check_expansion, row_too_long

ZIP_SIGNATURE = b"PK\x03\x04"
"""The first bytes of a zip archive, which a workbook is."""
_LAST_ROW = 1_048_576


def workbook_cells(path: Path, is_header: IsHeader, sheet: str | None = None) -> Iterator[Cells]:
    """Yield each non-blank row with its number, from `sheet` or else the sheet with a header.

    Raises `EopError` if the file is not a workbook, or if the sheet is missing or ambiguous.
    """
    import openpyxl

    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                unpacked = sum(member.file_size for member in archive.infolist())
            check_expansion(path.stat().st_size, unpacked)
            with _no_warnings():
                book = openpyxl.load_workbook(
                    file, read_only=True, data_only=True, keep_links=False
                )
            sheets = {each.title: each for each in book.worksheets}
            if sheet is not None and sheet not in sheets:
                raise EopError(f"there is no sheet '{sheet}'. {suggest(sheet, sheets)}")
            yield from _rows(sheets[sheet or _sheet_with_table(sheets, is_header)])
        except (EopError, MemoryError):
            raise
        except Exception as error:  # openpyxl lets any error of a damaged file through.
            raise EopError(
                f"it is not an Excel workbook that can be read ({error.__cause__ or error}). "
                "Save it again as .xlsx; if it is a zip archive, unpack it."
            ) from None


def _sheet_with_table(sheets: dict[str, Any], is_header: IsHeader) -> str:
    heads = {
        name: [row for _, row in islice(_rows(sheet), HEADER_WITHIN) if isinstance(row, list)]
        for name, sheet in sheets.items()
    }
    headed = [name for name, rows in heads.items() if any(map(is_header, rows))]
    found = headed or [name for name, rows in heads.items() if any(len(row) > 1 for row in rows)]
    if len(found) > 1:
        raise EopError(
            f"several sheets hold a table: {', '.join(found)}. Save one alone, or for pairs "
            f"pass --reader '{{type: xlsx, sheet: {found[0]}}}'."
        )
    return (found or list(sheets))[0]


def _rows(sheet: Any) -> Iterator[Cells]:
    sheet.reset_dimensions()  # Some programs record too small a size, which would drop rows.
    rows = sheet.iter_rows(values_only=True)
    for number in count(1):
        with _no_warnings():
            values = next(rows, None)
        if values is None:
            return
        if number > _LAST_ROW:
            raise EopError(f"the sheet has more than the limit of {_LAST_ROW:,} rows")
        cells = list(map(_text, values))
        if sum(map(len, cells)) > MAX_ROW_LENGTH:
            yield number, row_too_long()
        elif any(cells):
            yield number, cells


def _no_warnings() -> AbstractContextManager[object]:
    """Hide openpyxl's warnings about styles. Never yield inside this: it changes global state."""
    return warnings.catch_warnings(action="ignore", category=UserWarning)


def _text(value: object) -> str:
    if isinstance(value, str):
        from openpyxl.utils.escape import unescape

        return str(unescape(value) if "_x00" in value else value).strip()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)

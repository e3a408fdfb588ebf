"""Excel workbooks."""

from collections.abc import Iterator
from pathlib import Path

from eop_py import Options, Reader, Row
from eop_py.toolkit.formats.workbooks import ZIP_SIGNATURE, workbook_cells
from eop_py.toolkit.tables import named_rows


class XlsxOptions(Options):
    sheet: str | None = None
    """The sheet to read. By default the one that holds pairs."""


class Xlsx(Reader):
    options: XlsxOptions
    suffixes = (".xlsx", ".xlsm")
    priority = -1

    @classmethod
    def recognises(cls, head: bytes) -> bool:
        return head.startswith(ZIP_SIGNATURE)

    def rows(self, path: Path) -> Iterator[Row]:
        cells = workbook_cells(path, self.is_header, self.options.sheet)
        for line, row in named_rows(cells, self.is_header, ragged=True):
            self.line = line
            yield row

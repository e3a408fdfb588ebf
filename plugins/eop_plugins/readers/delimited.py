"""CSV, TSV and their kin."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import Field, field_validator

from eop_py import EopError, Options, Reader, Row
from eop_py.toolkit.formats.delimited import DelimitedFile
from eop_py.toolkit.formats.text_files import head_text
from eop_py.toolkit.tables import named_rows


class DelimitedOptions(Options):
    separator: str | None = Field(None, pattern=r'^[^"\r\n]$')
    """The character between cells. By default a tab, semicolon, comma or bar, as the file shows."""
    quoted: bool | None = None
    """Whether quotes enclose cells, or are just characters. By default as the file shows."""
    encoding: str | None = None
    """Such as cp1252. By default UTF-8, or what a byte-order mark says."""

    @field_validator("encoding")
    @classmethod
    def _known(cls, encoding: str | None) -> str | None:
        try:
            "".encode(encoding or "utf-8")
        except LookupError:
            raise EopError(f"unknown encoding '{encoding}'") from None
        return encoding


class Delimited(Reader):
    options: DelimitedOptions
    suffixes = (".csv", ".tsv", ".tab")
    priority = -2

    @classmethod
    def recognises(cls, head: bytes) -> bool:
        return "\0" not in head_text(head)[:16]

    def rows(self, path: Path) -> Iterator[Row]:
        cells = DelimitedFile(path, **dict(self.options)).cells(self.is_header)
        for line, row in named_rows(cells, self.is_header):
            self.line = line
            yield row

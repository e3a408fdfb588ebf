"""Reads CSV, TSV and other delimited text."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import Field, field_validator

from eop_py import EopError, Options, Reader, Row
from eop_py.toolkit.formats.delimited import DelimitedFile
from eop_py.toolkit.formats.text_files import head_text
from eop_py.toolkit.tables import named_rows


class DelimitedOptions(Options):
    separator: str | None = Field(None, pattern=r'^[^"\r\n]$')
    """The character between cells. By default a tab, semicolon, comma or bar is detected."""
    quoted: bool | None = None
    """Whether quotes enclose cells, or are ordinary characters. By default this is detected."""
    encoding: str | None = None
    """The file's encoding, such as cp1252. By default UTF-8, or what a byte-order mark says."""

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
        file = DelimitedFile(path, **dict(self.options))
        # Numbers are taken for a header only if the user has given the columns by number.
        is_numbered = self.is_header([str(number) for number in range(1, 100)])
        if not is_numbered and file.is_prose(self.is_header):
            raise EopError(
                "it looks like running text, not a table: its commas or semicolons stand inside "
                "sentences. If it is a table, give it a header, such as text,hypothesis"
            )
        for line, row in named_rows(file.cells(self.is_header), self.is_header):
            self.line = line
            yield row

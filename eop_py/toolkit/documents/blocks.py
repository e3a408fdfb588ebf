"""Blocks of plain text with their offsets in the original. Every format is read into these."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Self

from eop_py.core.explanation import Offsets

_LINE_END = re.compile(r"\r\n|\r|\n")
_VALUE_COLUMNS = frozenset({"", "value", "values", "detail", "details", "description"})


class Kind(StrEnum):
    """What part of a document a segment is."""

    PROSE = auto()
    HEADING = auto()
    ITEM = auto()
    """An item of a list."""
    ROW = auto()
    """A row of a table, or a record or value of JSON."""
    CODE = auto()


class MappedText:
    """Text without its markup, built from pieces that each know their offsets in the original."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._starts = [0]
        self._originals: list[Offsets] = []

    @classmethod
    def of(cls, text: str, start: int, end: int) -> Self:
        mapped = cls()
        mapped.add(text, start, end)
        return mapped

    def add(self, piece: str, start: int, end: int) -> None:
        """Append a piece that stands for the original's characters from `start` to `end`."""
        if piece:
            self._pieces.append(piece)
            self._starts.append(self._starts[-1] + len(piece))
            self._originals.append((start, end))

    def __str__(self) -> str:
        return "".join(self._pieces)

    def original(self, start: int, end: int) -> Offsets:
        """Return these characters' offsets in the original. A rewritten piece is included whole."""
        return self._character(start)[0], self._character(end - 1)[1]

    def _character(self, offset: int) -> Offsets:
        piece = bisect_right(self._starts, offset) - 1
        start, end = self._originals[piece]
        if end - start != len(self._pieces[piece]):
            return start, end
        start += offset - self._starts[piece]
        return start, start + 1


@dataclass(frozen=True, slots=True)
class Block:
    kind: Kind
    text: MappedText
    level: int = 0
    """A heading's level, or how deep in lists an item is, from 1."""
    path: tuple[str, ...] = ()
    """In JSON, the keys that lead to it."""
    speaker: str = ""
    """The author of a quoted email."""


def row_block(names: Sequence[str], cells: Sequence[str], start: int, end: int) -> Block:
    """A table's row, with each cell after its column's name."""
    if len(cells) == 2 and (len(names) < 2 or names[1].lower() in _VALUE_COLUMNS):
        names, cells = cells[:1], cells[1:]  # each row is a name and its value
    names = [*names, *[""] * (len(cells) - len(names))]
    fields = (
        f"{name.rstrip(':')}: {cell}" if name else cell
        for name, cell in zip(names, cells, strict=False)
        if cell
    )
    return Block(Kind.ROW, MappedText.of("; ".join(fields), start, end))


def line_starts(text: str) -> list[int]:
    """The offset of each line, and then the end of the text."""
    return [0, *(found.end() for found in _LINE_END.finditer(text)), len(text)]

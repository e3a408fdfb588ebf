"""Reads delimited text as cells, detecting its separator and whether it uses quoting."""

import importlib.util
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from eop_py.system.errors import EopError
from eop_py.toolkit.formats import prose
from eop_py.toolkit.formats.limits import MAX_ROW_LENGTH, row_too_long
from eop_py.toolkit.formats.text_files import lines

Cells = tuple[int, list[str] | EopError]
"""The line that a row starts on, and its cells or what is wrong with it."""
IsHeader = Callable[[Sequence[str]], bool]
"""Tells whether a row's cells are the names of the columns."""

HEADER_WITHIN = 50
"""The number of rows among which a header is looked for."""
_SEPARATORS = "\t;,|"
_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*+"')
_SPACE_AFTER_QUOTE = re.compile(r'" +(?=[\r\n]*\Z)')
_UNESCAPED_BAR = re.compile(r"(?<!\\)\|")


def _own_csv_parser() -> Any:
    """Load a private copy of the module behind `csv.reader`, to raise its field size limit.

    `csv.field_size_limit` would change the limit for the whole of the caller's program.
    """
    spec = importlib.util.find_spec("_csv")
    assert spec
    assert spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(2 * MAX_ROW_LENGTH)
    return module


csv = _own_csv_parser()


@dataclass(frozen=True)
class DelimitedFile:
    """A CSV or TSV file. A setting that is None is worked out from the contents."""

    path: Path
    encoding: str | None = None
    separator: str | None = None
    quoted: bool | None = None

    def cells(self, is_header: IsHeader) -> Iterator[Cells]:
        """Yield each non-blank row with its line number. A bad row is yielded as an `EopError`.

        A first pass detects the separator and the quoting, unless they were given.
        """
        file = replace(self, separator=self.separator or self._likeliest_separator(is_header))
        if file.quoted is None:
            file = replace(file, quoted=file._uses_quoting())
        return file._rows()

    def _rows(self) -> Iterator[Cells]:
        return _split(lines(self.path, self.encoding), self.separator or "\t", bool(self.quoted))

    def is_prose(self, is_header: IsHeader) -> bool:
        """Return whether it has no header, and its commas or semicolons are only punctuation."""
        if self.separator:
            return False
        head = self._head()
        marks = [mark for mark in ",;" if prose.is_prose(head, mark)]
        if not marks or (separator := self._likeliest_separator(is_header)) not in marks:
            return False
        rows = (row for _, row in islice(_split(head, separator, True), HEADER_WITHIN))
        return not any(isinstance(row, list) and is_header(row) for row in rows)

    def _head(self) -> list[str]:
        head, size = [], 0
        for line in islice(lines(self.path, self.encoding), 300):
            if isinstance(line, EopError) or (size := size + len(line)) > MAX_ROW_LENGTH:
                break
            head.append(line)
        return head

    def _likeliest_separator(self, is_header: IsHeader) -> str:
        """Prefer a separator that yields a header, then one that gives most rows equal width."""
        head = self._head()

        def rank(separator: str) -> tuple[bool, bool, int, bool]:
            found = islice(_split(head, separator, separator != "\t"), HEADER_WITHIN)
            rows = [row for _, row in found if isinstance(row, list)]
            widths = Counter(map(len, rows))
            if header := next(filter(is_header, rows), None):
                # Names are matched without punctuation, so an unsplit ",text" passes for a header.
                is_split = len(header) > 1 or set(header[0]).isdisjoint(_SEPARATORS)
                return True, is_split, widths[len(header)], len(header) == 1 and separator == ","
            counts = (count for width, count in widths.items() if width > 1)
            return False, False, max(counts, default=0), False

        return max(_SEPARATORS, key=rank)

    def _uses_quoting(self) -> bool:
        """Whether quotes wrap cells. In GLUE-style TSV they are ordinary characters."""
        if self.separator == ",":
            return True
        if not _has_quote(self.path):
            return False
        seen = _QuoteCounts(row for _, row in self._rows() if isinstance(row, list))
        if not seen.opening:
            return False
        width, regular = seen.widths.most_common(1)[0]
        # In a single column, the lines of a quoted cell look like whole rows with stray quotes.
        if seen.is_conclusive() and (width > 1 or seen.doubled):
            return bool(seen.doubled)
        ragged = seen.widths.total() - regular
        if self.separator != "\t" and seen.wrapped:
            return True
        faults = 0
        widths: Counter[int] = Counter()
        for _, row in replace(self, quoted=True)._rows():
            if isinstance(row, EopError) or self._spans_rows(row, width):
                faults += 1
                if faults > ragged:
                    return False
            else:
                widths[len(row)] += 1
        faults += widths.total() - max(widths.values(), default=0)
        if faults != ragged:
            return faults < ragged
        return self.separator != "\t" or width == 1 or seen.looks_quoted()

    def _spans_rows(self, row: list[str], width: int) -> bool:
        """Whether a quoted cell is really several rows, joined by two stray quotes."""
        broken = (cell.splitlines() for cell in row if "\n" in cell or "\r" in cell)
        ends = ((parts[0] + parts[-1]).count("\t") for parts in broken)
        return self.separator == "\t" and width > 1 and width - 1 in ends


class _QuoteCounts:
    """Counts signs of quoting in cells that were split with quotes as ordinary characters."""

    def __init__(self, rows: Iterable[list[str]]) -> None:
        self.widths: Counter[int] = Counter()
        self.opening = self.stray = self.doubled = self.wrapped = self.wrapped_commas = 0
        self.bare_commas = self.bare_phrases = False
        for row in rows:
            self.widths[len(row)] += 1
            joined = "".join(row)
            if '"' in joined or not self.bare_phrases or ("," in joined and not self.bare_commas):
                for cell in row:
                    self._note(cell)
                if self.is_conclusive():
                    return

    def is_conclusive(self) -> bool:
        """Whether the evidence is so one-sided that the rest of the file need not be read."""
        few, many = sorted([self.stray, self.doubled])
        return many >= 20 and few == 0 and len(self.widths) == 1 and self.widths.total() >= 20

    def _note(self, cell: str) -> None:
        self.opening += cell.startswith('"')
        if _QUOTED_CELL.fullmatch(cell):
            self.wrapped += 1
            self.doubled += '""' in cell[1:-1]
            self.wrapped_commas += "," in cell
        else:
            self.stray += '"' in cell
            self.bare_commas |= "," in cell
            self.bare_phrases |= " " in cell

    def looks_quoted(self) -> bool:
        """Look for doubled quotes, for R's quoting of all text, or Excel's of cells with commas."""
        if self.doubled or self.stray:
            return self.doubled > self.stray
        as_excel = self.wrapped_commas == self.wrapped > 1 and not self.bare_commas
        return as_excel or (self.wrapped >= self.widths.total() and not self.bare_phrases)


def _has_quote(path: Path) -> bool:
    with path.open("rb") as file:
        return any(b'"' in chunk for chunk in iter(lambda: file.read(1 << 20), b""))


def _split(source: Iterable[str | EopError], separator: str, quoted: bool) -> Iterator[Cells]:
    numbered = enumerate(source, 1)
    quoting = _Quoting(numbered, separator)
    again = quoting.unread
    while entry := (again.popleft() if again else next(numbered, None)):
        number, line = entry
        if isinstance(line, EopError):
            yield number, line
            continue
        row: list[str] | EopError
        if separator == "|" and line.startswith("|") and line.rstrip().endswith("|"):
            # In Markdown a backslash protects a bar, and a quote is just a character.
            row = [cell.replace("\\|", "|") for cell in _UNESCAPED_BAR.split(line)]
        else:
            row = quoting.row(line) if quoted and '"' in line else line.split(separator)
        if isinstance(row, EopError):
            yield number, row
        elif any(cells := list(map(str.strip, row))):
            yield number, cells


class _Quoting:
    """Feeds a row's lines to the csv module.

    After an unclosed quote, it puts the later lines back.
    """

    def __init__(self, numbered: Iterator[tuple[int, str | EopError]], separator: str) -> None:
        self.unread: deque[tuple[int, str | EopError]] = deque()
        self._numbered = numbered
        self._taken: list[tuple[int, str | EopError]] = []
        self._first = ""
        self._size = self._quotes = 0
        self._reader = csv.reader(
            iter(self._next_line, None), delimiter=separator, strict=True, skipinitialspace=True
        )

    def row(self, line: str) -> list[str] | EopError:
        self._first, self._size, self._quotes = line, 0, 0
        self._taken.clear()
        try:
            return list(next(self._reader))
        except EopError as error:
            return error
        except csv.Error:
            self.unread.extendleft(reversed(self._taken))
            return EopError(
                "a cell starts with a quote, and does not end with one. Put the whole cell in "
                'quotes, and write each quote inside it as "".'
            )

    def _next_line(self) -> str:
        line: str | EopError = self._first
        self._first = ""
        if not line:
            entry = self.unread.popleft() if self.unread else next(self._numbered, None)
            if entry is None:
                raise csv.Error
            self._taken.append(entry)
            line = entry[1]
        if isinstance(line, EopError):
            raise csv.Error
        self._size += len(line)
        if self._size > MAX_ROW_LENGTH:
            self.unread.extendleft(reversed(self._taken))
            raise EopError(f"{row_too_long()}. Is a quote left open?")
        self._quotes += line.count('"')
        ends_row = self._quotes % 2 == 0
        return _SPACE_AFTER_QUOTE.sub('"', line) if ends_row and '" ' in line else line

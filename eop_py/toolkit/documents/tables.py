"""CSV as blocks, one for each row."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import pairwise

from eop_py.toolkit.documents.blocks import Block, Kind, MappedText, line_starts, row_block
from eop_py.toolkit.documents.cells import is_value
from eop_py.toolkit.documents.lines import LIST_MARKER

_MOST_TITLE_LINES = 6
_THOUSANDS = re.compile(r"(?<!\d)\d{1,3},\d{3}(?!\d)")


def csv_blocks(document: str) -> list[Block] | None:
    """None unless the document is plainly a table, perhaps under a few lines of title."""
    starts = line_starts(document)
    for line in range(min(_MOST_TITLE_LINES + 1, len(starts) - 1)):
        if rows := _rows(document, starts[line:]):
            lines = pairwise(starts[: line + 1])
            titles = (MappedText.of(document[a:b].rstrip("\t;,\r\n"), a, b) for a, b in lines)
            return [*(Block(Kind.PROSE, title) for title in titles), *rows]
    return None


def _rows(document: str, starts: Sequence[int]) -> list[Block]:
    """Return the rows, if the first line has short column names and the rest have its width."""
    header = document[starts[0] : starts[1]].strip("\ufeff\r\n")
    separator = max("\t;,", key=header.count)
    names = [name.strip('" ') for name in header.removesuffix(separator).split(separator)]
    is_named = all(0 < len(name.split()) < 5 for name in names[1:]) and len(names[0].split()) < 5
    if len(names) < 2 or not is_named or _THOUSANDS.search(header):
        return []
    # With tabs, this may be a list from Word, or a row of figures under a header further up.
    is_row = starts[0] > 0 and any(map(is_value, names[1:]))
    if separator == "\t" and (is_row or LIST_MARKER.match(header)):
        return []
    lines = io.StringIO(document[starts[0] :], newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        ends = [([cell.strip() for cell in cells], starts[reader.line_num]) for cells in reader]
    except csv.Error:
        return []
    rows = [(cells, start, end) for (_, start), (cells, end) in pairwise(ends) if any(cells)]
    width = len(names)
    if any(len(cells) < width or any(cells[width:]) for cells, _, _ in rows):
        return []
    # Prose also puts a space after its commas, but seldom has as many on every line.
    if separator != "\t" and f"{separator} " in header:
        is_regular = width > 2 and len(rows) > 1 and header[-1] not in ".!?,;"
        if not is_regular:
            return []
    return [row_block(names, cells[:width], start, end) for cells, start, end in rows]

"""Any delimited or Excel table as rows of text, whatever stands above its header."""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import chain, dropwhile, islice
from pathlib import Path

from eop_py.system.errors import EopError
from eop_py.toolkit.formats.delimited import HEADER_WITHIN, Cells, DelimitedFile, IsHeader
from eop_py.toolkit.formats.workbooks import ZIP_SIGNATURE, workbook_cells

log = logging.getLogger(__name__)

_IGNORED_IN_NAMES = re.compile(r"#\d+$|[\W_]")
_DASHES = re.compile(r":?-[-+]*:?")
_VOTE = re.compile(r"label[1-5]")
_VOTES = {"entailment", "neutral", "contradiction", ""}


def name_key(name: str) -> str:
    """Return the name without its letter case, spaces and punctuation."""
    return _IGNORED_IN_NAMES.sub("", unicodedata.normalize("NFKC", name).casefold())


def read_table(path: Path, columns: Collection[str] = ()) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each row's line number and its cells by column name.

    The header is the first row that has all of `columns`, however they are spelt, and they are
    keyed as you spelt them. If no row has them, the keys are "1", "2" and so on. With no `columns`,
    the header is the first row. Raises `EopError`, with the file and line, for a bad row.
    """
    wanted = {name_key(name): name for name in columns}

    def is_header(cells: Sequence[str]) -> bool:
        return wanted.keys() <= set(map(name_key, cells))

    @cache
    def key(column: str) -> str:
        return wanted.get(name_key(column), column)

    with path.open("rb") as file:
        is_workbook = file.read(4) == ZIP_SIGNATURE
    place = str(path)
    try:
        cells = (
            workbook_cells(path, is_header) if is_workbook else DelimitedFile(path).cells(is_header)
        )
        for line, row in named_rows(cells, is_header, ragged=is_workbook):
            if isinstance(row, EopError):
                place = f"{path}, line {line}"
                raise row
            yield line, {key(name): cell for name, cell in row.items()}
    except EopError as error:
        raise EopError(f"{place}: {error}") from None


def named_rows(
    rows: Iterator[Cells], is_header: IsHeader, *, ragged: bool = False
) -> Iterator[tuple[int, dict[str, str] | EopError]]:
    """Yield the rows below the header. A column without a name is keyed by its number.

    With `ragged`, as in a workbook, rows of any width are accepted.
    """
    header, body = _find_header(rows, is_header)
    names = _distinct(header)
    unnamed = [names[index] for index, name in enumerate(header) if not name]
    width = len(header)
    needed = _filled_width(header)
    first_vote = _first_vote(header)
    for line, cells in dropwhile(_is_rule, body) if header else body:
        if isinstance(cells, EopError):
            yield line, cells
            continue
        if (
            first_vote
            and len(cells) != width
            and (row := _row_with_votes(names[:first_vote], cells))
        ):
            yield line, row
            continue
        if not width:
            names = _distinct([""] * len(cells))
            width = len(cells)
            needed = _filled_width(cells)
        if len(cells) != width:
            if not ragged and (len(cells) < needed or any(cells[width:])):
                yield line, _wrong_width(len(cells), needed)
                continue
            cells += [""] * (width - len(cells))
        if cells == header:
            yield line, EopError("the header is repeated here. Delete this row.")
            continue
        row = dict(zip(names, cells, strict=False))
        for name in unnamed:
            if not row[name]:
                del row[name]
        if len(cells) > width:
            row |= {str(at): cell for at, cell in enumerate(cells[width:], width + 1) if cell}
        yield line, row


def _find_header(rows: Iterator[Cells], is_header: IsHeader) -> tuple[list[str], Iterator[Cells]]:
    head: list[Cells] = []
    for entry in islice(rows, HEADER_WITHIN):
        if isinstance(entry[1], list) and is_header(entry[1]):
            if any(_filled(above) >= _filled(entry) for above in head):
                log.warning("Left out the rows above the header, which is on line %d.", entry[0])
            return entry[1], rows
        head.append(entry)
    body = list(dropwhile(lambda entry: _filled(entry) == 1, head))
    if not body or len(body) < len(head) / 2:
        body = head
    elif len(body) < len(head):
        log.warning("Took what stands above line %d as a title.", body[0][0])
    return [], chain(body, rows)


def _is_rule(entry: Cells) -> bool:
    """Whether this is the line of dashes that Markdown and SQL tools put below a header."""
    cells = entry[1]
    if isinstance(cells, EopError):
        return False
    # Outside a Markdown table's outer bars, a dash or two may stand for a missing value.
    shortest = 3 if cells[0] or cells[-1] else 1
    return all(len(cell) >= shortest and _DASHES.fullmatch(cell) for cell in cells if cell)


def _first_vote(header: Sequence[str]) -> int | None:
    """The place of label1, if the header ends as in GLUE's SNLI: label1, label2, …, gold_label."""
    if "label1" not in header or header[-1] != "gold_label":
        return None
    first = header.index("label1")
    return first if all(map(_VOTE.fullmatch, header[first:-1])) else None


def _row_with_votes(names: Sequence[str], cells: Sequence[str]) -> dict[str, str]:
    """Parses a row with one to five annotators' labels before its gold label, or returns {}."""
    votes = cells[len(names) : -1]
    if not (1 <= len(votes) <= 5 and _VOTES.issuperset(votes)):
        return {}
    numbered = {f"label{number}": vote for number, vote in enumerate(votes, 1)}
    return dict(zip(names, cells, strict=False)) | numbered | {"gold_label": cells[-1]}


def _filled(entry: Cells) -> int:
    return sum(map(bool, entry[1])) if isinstance(entry[1], list) else 0


def _filled_width(cells: Sequence[str]) -> int:
    return max((position for position, cell in enumerate(cells, 1) if cell), default=0)


def _distinct(header: Sequence[str]) -> list[str]:
    """Unique column names. The second column called "note" becomes "note#2"."""
    seen: Counter[str] = Counter()
    names = []
    for position, cell in enumerate(header, 1):
        name = cell or str(position)
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name}#{seen[name]}")
    return names


def _wrong_width(found: int, expected: int) -> EopError:
    return EopError(
        f"it has {found} {'cell' if found == 1 else 'cells'}, and the table has {expected} "
        "columns. Give every column a cell, and put a cell that holds the separator or a line "
        "break in quotes."
    )

"""Rewrites the tables of plain text as Markdown, so that each row has its column names."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from eop_py.toolkit.documents.cells import (
    Cell,
    between_commas,
    between_gaps,
    between_numbers,
    between_pipes,
    between_slashes,
    is_period,
    is_value,
)
from eop_py.toolkit.documents.lines import Line

_Split = Callable[[str], list[Cell]]

_RULE = re.compile(r"(?=.*?[-=_─])[-=_+|:\s\u2500-\u257f]+")
_MARKDOWN_RULE = re.compile(r"(?=.*?\|)[-|:\s]+")
_UNITS = re.compile(r"(?i)\(.*\b(?:thousands|millions|billions|000s?)\b.*\)|\(?in \w+ions\b.*")
_GROUP = re.compile(r"[A-Z(][^\s|]*(?: [^\s|]+){0,5}(?<![.!?,])")
_DOT_LEADER = re.compile(r"(?<=[^\s.]) ?(?:\.{4,}+|(?:\. ){4,}+)(?= ?[^\s.])")
_DELIMITED = (between_pipes, between_commas, between_slashes)
_SIGNS: dict[_Split, re.Pattern[str]] = {
    between_pipes: re.compile(r"\||│"),
    between_commas: re.compile(r",[^\s,][^,\n]*,\S"),
    between_slashes: re.compile(" / "),
    between_gaps: re.compile("\t|  "),
    between_numbers: re.compile(r"[\d)%] *\n"),
}
"""What a text must have for each kind of table to be looked for."""
_LONGEST_GAP = 3
"""The most lines between two rows."""
_LONGEST_NAME = 6
"""In words."""


class _Row(NamedTuple):
    line: Line
    cells: list[Cell]
    """A line that names a group of rows has one cell."""

    @property
    def has_values(self) -> bool:
        return any(is_value(cell.text) for cell in self.cells[1:])

    @property
    def has_periods(self) -> bool:
        return not self.has_values and sum(is_period(cell.text) for cell in self.cells) > 1


def with_tables(lines: list[Line]) -> list[Line]:
    """Mark up tables whose cells are divided by delimiters, tabs, spaces or rows of dots."""
    text = "\n".join(line.text for line in lines)
    for split in (split for split, sign in _SIGNS.items() if sign.search(text)):
        cells = [[] if line.is_marked else split(line.text) for line in lines]
        marked: list[Line] = []
        done = 0
        for first, last in _runs(lines, cells, split):
            rows = [
                _Row(line, row if len(row) > 1 else [Cell(line.text.strip())])
                for line, row in zip(lines[first:last], cells[first:last], strict=True)
                if not (line.is_blank or _RULE.fullmatch(line.text))
            ]
            if split is between_pipes and _MARKDOWN_RULE.fullmatch(lines[first + 1].text):
                # This is Markdown already, in which the next line of prose would become a row.
                if last < len(lines) and not (lines[last].is_blank or "|" in lines[last].text):
                    marked += [*lines[done : last - 1], lines[last - 1]._replace(after="\n")]
                    done = last
            elif table := _table(rows, split):
                marked += _with_units(lines[done:first]) + table
                done = last
        lines = marked + lines[done:]
    return [_without_leader(line) for line in lines]


def _without_leader(line: Line) -> Line:
    """Make "Wires ...... $25" the list item "Wires: $25". Its length is kept, for the offsets."""
    may_have_dots = ("...." in line.text or ". . . ." in line.text) and not line.is_marked
    dots = _DOT_LEADER.search(line.text, 0, 200) if may_have_dots else None
    if not dots or (dots[0].count(".") < 5 and not is_value(line.text[dots.end() :])):
        return line  # Four dots may be an ellipsis.
    text = line.text[: dots.start()].rstrip(":") + ":"
    if not _GROUP.match(text.lstrip()) or len(text.split()) > 10:
        return line
    text = text.ljust(dots.end()) + line.text[dots.end() :]
    return line._replace(text=text, before="\n- ", after="\n")


def _runs(lines: list[Line], cells: list[list[Cell]], split: _Split) -> Iterator[tuple[int, int]]:
    """The ranges of lines that may each be one table."""
    first = last = 0
    has_values = False
    for at in (at for at, row in enumerate(cells) if len(row) > 1):
        row = _Row(lines[at], cells[at])
        gap = [line.text.strip() for line in lines[max(last, at - _LONGEST_GAP - 1) : at]]
        gap = [text for text in gap if not _RULE.fullmatch(text)]
        may_follow_gap = split not in _DELIMITED and row.has_values and at - last <= _LONGEST_GAP
        is_next = not gap or (may_follow_gap and all(map(_GROUP.fullmatch, filter(None, gap))))
        is_new_header = has_values and row.has_periods and split not in _DELIMITED
        if not last or not is_next or is_new_header or at - last > _LONGEST_GAP:
            if last - first > 1:
                yield first, last
            first, has_values = at, False
        last, has_values = at + 1, has_values or row.has_values
    if last - first > 1:
        yield first, last


def _table(rows: list[_Row], split: _Split) -> list[Line]:
    """Return the rows as Markdown, or nothing if they are not plainly a table."""
    if split is between_pipes and len(rows) > 2 and rows[0].line.indent > rows[1].line.indent:
        rows[1:] = _with_labels_apart(rows[1:])
    width = max((len(row.cells) for row in rows), default=0)
    count = _header_length(rows, width)
    body = [row for row in rows[count:] if len(row.cells) > 1]
    if not body or not _is_regular(rows[:count], body, width, split):
        return []
    model = next(row.cells for row in body if len(row.cells) == width)
    names = _names(rows[:count], width)
    table = []
    for row, group in _grouped(rows[count:]):
        texts = _by_column(row.cells, model)
        texts[0] = ", ".join(filter(None, (group, texts[0])))
        table.append(row.line._replace(text=_markdown(texts), before=" "))
    units = [row.line for row in rows if _UNITS.fullmatch(row.line.text.strip())]
    lead_in = f"\n{units[0].text.strip()}:\n" if units else ""
    table[0] = table[0]._replace(before=f"{lead_in}\n{_markdown(names)}\n{'|-' * width}|\n")
    table[-1] = table[-1]._replace(after="\n")
    return table


def _with_labels_apart(rows: list[_Row]) -> list[_Row]:
    """Under a header with no corner, each row may begin as "Storage: 1 GB | 9 GB"."""
    if not all(": " in row.cells[0].text for row in rows):
        return rows
    return [
        _Row(row.line, [*map(Cell, row.cells[0].text.rsplit(": ", 1)), *row.cells[1:]])
        for row in rows
    ]


def _header_length(rows: list[_Row], width: int) -> int:
    """How many rows name the columns. A passage cut from the middle of a table has none."""
    if len(rows) < 2 or rows[0].has_values:
        return 0
    if rows[1].has_periods and not rows[0].has_periods and any(r.has_values for r in rows[2:3]):
        return 2
    if rows[1].has_periods and len(rows[0].cells) < len(rows[1].cells):
        return 2
    names = [cell.text for cell in rows[0].cells]
    if len(names) < width - 1 or any(len(name.split()) > _LONGEST_NAME for name in names):
        return 0
    if len(names) < width and not any(row.has_values for row in rows[1:]):
        return 0
    # Two columns are often a name and its value in every row.
    return int(width > 2 or (names[1][:1].isupper() and all(r.has_values for r in rows[1:])))


def _is_regular(header: list[_Row], body: list[_Row], width: int, split: _Split) -> bool:
    full = sum(len(row.cells) == width for row in body)
    if split is between_numbers:
        is_named = bool(header) and header[-1].has_periods and len(header[-1].cells) == width
        return is_named and full == len(body)
    cells = [cell.text for row in body for cell in row.cells]
    is_brief = sum(len(text.split()) for text in cells) <= 4 * len(cells)
    if split is between_pipes and body[0].line.text.lstrip().startswith(("|", "│")):
        return full > 0 and len(header + body) > 1
    if split in _DELIMITED:
        is_plain = bool(header) or (split is between_pipes and (width > 2 or is_brief))
        return is_plain and full == len(body) and len(header + body) > 2
    # Justified prose has gaps too, and so has a page in two columns.
    has_labels = 2 * sum(row.cells[0].text[:1].islower() for row in body) <= len(body)
    has_values = 2 * sum(row.has_values for row in body) > len(body)
    is_long = len(header + body) > 2 or (bool(header) and width > 2 and has_values)
    has_tabs = "\t" in body[0].line.text.strip()
    is_table = has_tabs or (is_brief and (has_labels or has_values))
    return is_long and is_table and 3 * full >= 2 * len(body)


def _names(header: list[_Row], width: int) -> list[str]:
    names = [""] * width
    for row in header:
        texts = [cell.text for cell in row.cells]
        if len(texts) < width:
            texts = [text for text in texts if text]
            spanned, left_over = divmod(width - 1, len(texts) or 1)
            texts = ["", *(text for text in texts for _ in range(spanned))]
            texts = [""] * width if left_over else texts
        names = [f"{a} {b}".strip() for a, b in zip(names, texts, strict=False)] or names
    return names + [""] * (width - len(names))


def _by_column(cells: list[Cell], model: list[Cell]) -> list[str]:
    """A row with empty cells is matched to a full one by where its cells stand."""
    if len(cells) == len(model) or not cells[-1].centre:
        return [cell.text for cell in cells]
    texts = [""] * len(model)
    for cell in cells:
        column = min(range(len(model)), key=lambda at: abs(model[at].centre - cell.centre))
        texts[column] = f"{texts[column]} {cell.text}".strip()
    return texts


def _grouped(rows: list[_Row]) -> Iterator[tuple[_Row, str]]:
    """Each row with the name of its group, which covers indented rows or those above a total."""
    starts = [at for at, row in enumerate(rows) if len(row.cells) == 1]
    yield from ((row, "") for row in rows[: starts[0] if starts else None])
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=False):
        group, members = rows[start], rows[start + 1 : end]
        outside = (at for at, row in enumerate(members) if row.line.indent <= group.line.indent)
        totals = (at for at, row in enumerate(members) if row.cells[0].text.startswith("Total"))
        size = next(outside, len(members)) or next(totals, 0)
        is_units = _UNITS.fullmatch(group.cells[0].text)
        if not (size or is_units):
            yield group, ""
        name = "" if is_units else group.cells[0].text.rstrip(":")
        yield from ((row, name if at < size else "") for at, row in enumerate(members))


def _with_units(above: list[Line]) -> list[Line]:
    """Make a line such as "(in millions)" the lead-in of the table below it."""
    for at in range(len(above) - 1, max(-1, len(above) - 1 - _LONGEST_GAP), -1):
        text = above[at].text.strip()
        if len(text) < 200 and _UNITS.fullmatch(text) and not above[at].is_marked:
            return [*above[:at], above[at]._replace(before="\n", after=":"), *above[at + 1 :]]
        if text:
            break
    return above


def _markdown(texts: list[str]) -> str:
    return f"| {' | '.join(texts)} |"

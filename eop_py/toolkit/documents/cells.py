"""Divides a line of plain text into the cells of a table's row."""

import csv
import re
from typing import NamedTuple

from eop_py.toolkit.documents.lines import LIST_MARKER

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_YEAR = r"(?:19|20)\d\d(?:[-/]\d\d)?"
_PERIOD = re.compile(
    rf"(?<!\S)(?:(?:Q[1-4]|H[12]|FY|{_MONTH} \d\d?,|(?:\d\d? )?{_MONTH}) ?(?:{_YEAR}|(?:FY|')\d\d)"
    rf"|FY ?\d\d|Q[1-4]|{_YEAR}|(?:% )?[Cc]hange)(?!\S)"
)
_NUMBER = re.compile(r"[-+\u2212$£€(]{0,3}\d[\d,.]*[%)xkmMB]{0,2}|[-\u2013\u2014]|[Nn]/[Aa]")
_VALUE = re.compile(r"[-+\u2212$£€(<>~ ]{0,4}\d")
_PIPE = re.compile(r"(?<!\\)[|│]")
_BETWEEN_GAPS = re.compile(r"(?:[$£€] +(?=[\d(]))?\S+(?:(?: |(?<=[a-z][.!?])  (?=[A-Z]))\S+)*")
_LONE_CURRENCY = re.compile(r"(?<=[$£€]) +")
_THOUSANDS = re.compile(r"[^,]*\d,\d{3}(?!\d)")
_LONGEST_ROW = 1000


class Cell(NamedTuple):
    text: str
    centre: float = 0
    """Where it stands in its line, if the columns are aligned with spaces."""


def is_value(text: str) -> bool:
    """Whether a cell opens with a number, and is not a period that could name a column."""
    return bool(_VALUE.match(text)) and not is_period(text)


def is_period(text: str) -> bool:
    return bool(_PERIOD.fullmatch(text))


def between_pipes(line: str) -> list[Cell]:
    if "|" not in line and "│" not in line:
        return []
    line = line.strip()
    if line.startswith((">", "#")) or LIST_MARKER.match(line):
        return []
    line = line.replace("||", "|") if line.startswith("||") else line  # a header in Confluence
    return [Cell(text.strip()) for text in _PIPE.split(re.sub(r"^[|│]|[|│]$", "", line))]


def between_commas(line: str) -> list[Cell]:
    """The cells of CSV that was pasted into a text."""
    if line.count(",") < 2 or ", " in line or _THOUSANDS.match(line) or not _may_be_row(line):
        return []
    return [Cell(text.strip()) for text in next(csv.reader([line]))]


def between_slashes(line: str) -> list[Cell]:
    is_row = line.count(" / ") > 1 and _may_be_row(line)
    return [Cell(text.strip()) for text in line.split(" / ")] if is_row else []


def between_gaps(line: str) -> list[Cell]:
    """The cells between tabs, or else between runs of spaces."""
    text = line.strip()
    if ("\t" not in text and "  " not in text) or not _may_be_row(text):
        return []
    if "\t" in text:
        return [Cell(cell.strip()) for cell in line.rstrip().split("\t")]
    return [
        Cell(_LONE_CURRENCY.sub("", cell[0]), sum(cell.span()) / 2)
        for cell in _BETWEEN_GAPS.finditer(line)
    ]


def between_numbers(line: str) -> list[Cell]:
    """The cells of a row whose gaps were collapsed: a label and then numbers, or periods."""
    text = line.strip()
    if not (text[-1:].isdigit() or text.endswith((")", "%", "hange", "\u2014"))):
        return []
    if not _may_be_row(text):
        return []
    periods = list(_PERIOD.finditer(text))
    names = [period[0] for period in periods]
    if len(names) > 1 and " ".join(names) == text[periods[0].start() :]:
        return [Cell(cell) for cell in (text[: periods[0].start()].strip(), *names)]
    words = _LONE_CURRENCY.sub("", text).split()
    count = next((n for n, word in enumerate(reversed(words)) if not _NUMBER.fullmatch(word)), 0)
    if count < 2:
        return []
    return [Cell(cell) for cell in (" ".join(words[:-count]), *words[-count:])]


def _may_be_row(text: str) -> bool:
    is_markdown = "|" in text or text.startswith((">", "#")) or LIST_MARKER.match(text)
    return len(text) < _LONGEST_ROW and not is_markdown

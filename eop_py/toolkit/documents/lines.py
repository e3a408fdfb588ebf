"""Rejoins wrapped lines, and finds the speakers of a transcript."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from eop_py.core.explanation import Offsets

_TIME = r"[\[(]?(?:\d[\d/.-]+,? )?\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[AaPp][Mm])?[\])]?"
_NAME = r"[^\W\d_a-z][\w.'\u2019-]*(?: [\w.'\u2019-]+){0,3}?(?: \([^()\d\n]{1,30}\))?"
LABEL = re.compile(rf"(?P<time>{_TIME}[ -]+)?(?P<name>{_NAME})(?P<after> {_TIME})?:(?:\s+|$)")
"""A speaker's or a field's name before a colon, perhaps with a time."""

_LABEL_IN_TEXT = re.compile(rf"(?:^[ \t]*|(?<=[.!?] )){LABEL.pattern}", re.MULTILINE)
_CAPTION_TIMES = re.compile(rf"(?:\d+\s+)?{_TIME} --> {_TIME}.*")
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_SENTENCE_END = re.compile(r"""[.!?]["'\u201d\u2019)]*$""")
_UNFINISHED = re.compile(r"(?:,| (?:an?|the|of|in|at|to|by|for|from|with|and|or|than|is|was))$")
_WRAP_WIDTHS = range(35, 121)


def speakers(paragraphs: Iterable[str]) -> set[str]:
    """Return the speakers' names: labels with a time, or all labels if one of several recurs."""
    labels = [found for text in paragraphs for found in _LABEL_IN_TEXT.finditer(text)]
    counts = Counter(label["name"] for label in labels)
    timed = {label["name"] for label in labels if label["time"] or label["after"]}
    recurs = len(counts) > 1 and max(counts.values()) > 1
    return timed | (set(counts) if recurs else set())


def unwrapped_lines(paragraph: str) -> Iterator[Offsets]:
    """Yield the offsets of each line, joining lines that were broken only to fit a width."""
    lines = [line for line in _LINE.finditer(paragraph) if not _CAPTION_TIMES.fullmatch(line[0])]
    width = max((len(line[0]) for line in lines), default=0)
    start = None
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        start = line.start() if start is None else start
        if not (following and _is_wrapped(line[0], following[0], width)):
            yield start, line.end()
            start = None


def _is_wrapped(line: str, following: str, width: int) -> bool:
    if LABEL.match(following):
        return False
    if _UNFINISHED.search(line):
        return True
    if following[0].islower() and not _SENTENCE_END.search(line):
        return len(line.split()) > 3
    # A program that wraps text breaks a line only where the next word would not fit.
    is_full = len(line) + 1 + len(following.split()[0]) > width - 3
    return width in _WRAP_WIDTHS and is_full and not line.endswith(":")

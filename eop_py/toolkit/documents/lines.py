"""The lines of plain text, and which of them were broken only to fit a width."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from statistics import median_high
from typing import NamedTuple

from eop_py.core.explanation import Offsets

_TIME = r"[\[(]?(?:\d[\d/.-]+,? )?\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[AaPp][Mm])?[\])]?"
_NAME = r"[^\W\d_a-z][\w.'\u2019-]*(?: [\w.'\u2019-]+){0,3}?(?: \([^()\d\n]{1,30}\))?"
_CAPITALISED = r"[A-Z][\w'\u2019-]{0,30}"
_ROLE = rf"{_CAPITALISED}(?: (?:{_CAPITALISED}|of|and|&)){{0,4}}"
LABEL = re.compile(rf"(?P<time>{_TIME}[ -]+)?(?P<name>{_NAME})(?P<after> {_TIME})?:(?:\s+|$)")
"""A speaker's or a field's name before a colon, perhaps with a time."""
LABEL_WITH_ROLE = re.compile(
    LABEL.pattern.replace(_NAME, rf"(?:{_CAPITALISED}(?: {_CAPITALISED}){{1,2}}, {_ROLE}|{_NAME})")
)
"""Also a label such as "Ida Roe, Head of Sales:"."""

BULLETS = "•‣◦▪●○■□➢✓\u2013\uf0b7\uf0a7"
"""The last two are the bullets of Word's symbol fonts."""
LIST_MARKER = re.compile(rf"(?:[-*+{BULLETS}]|\d{{1,2}}[.)]|\(?[a-z]\)|\([ivx\d]{{1,4}}\))\s")

_BROKEN_WORD = re.compile(r"\w[-\u00ad\u2010]")
_CAPTION_TIMES = re.compile(rf"(?:\d+\s+)?{_TIME} --> {_TIME}.*")
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_UNFINISHED = re.compile(
    r"(?:,| (?:an?|the|of|in|at|to|by|for|from|with|and|or|than|is|was|within|per|until|between"
    r"|its|their|your|every|least|exceeds?|shall))$"
)
_OPENS_SENTENCE = re.compile(r"(?:The|This|These|There|It|They|We|You|If|In|An?) [a-z]")
_WRAP_WIDTHS = range(35, 121)


class Line(NamedTuple):
    """A line of a document, with any Markdown that is to be put around it."""

    text: str
    start: int
    end: int
    before: str = ""
    after: str = ""
    line_end: str = "\n"

    @property
    def is_blank(self) -> bool:
        return not self.text or self.text.isspace()

    @property
    def is_marked(self) -> bool:
        return bool(self.before or self.after)

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    def part(self, start: int, end: int) -> "Line":
        return Line(self.text[start:end], self.start + start, self.start + end)


def wrap_width(lines: Iterable[str]) -> int:
    """The usual length of a full line, or 0 if the text is not wrapped."""
    texts = [text for line in lines if (text := line.strip())]
    lengths = [
        len(line)
        for line, following in pairwise(texts)
        if following[0].islower() and line.count(" ") > 2 and not ends_sentence(line)
        if not (LIST_MARKER.match(following) or line.endswith(":"))
    ]
    width = median_high(lengths) if 8 * len(lengths) >= max(len(texts), 1) else 0
    longer = sum(len(text) > 1.5 * width for text in texts)
    return width if width <= _WRAP_WIDTHS.stop and longer < len(lengths) else 0


def has_long_lines(lines: Iterable[str]) -> bool:
    """Whether lines that no program would have left unwrapped hold much of the text."""
    lengths = list(map(len, lines))
    return 4 * sum(length for length in lengths if length >= _WRAP_WIDTHS.stop) > sum(lengths)


def ends_sentence(line: str) -> bool:
    return line.rstrip().rstrip("\"'\u201d\u2019)").endswith((".", "!", "?"))


def runs_on(line: str, following: str, width: int) -> bool:
    """Whether `following` goes on with `line`, in a text whose `wrap_width` is `width`."""
    if _BROKEN_WORD.search(line[-2:]) and following[0].isalnum():
        return bool(width) or following[0].islower() or line.count(" ") > 3
    if LABEL.match(following):
        return bool(width and _UNFINISHED.search(line[-20:]) and not line.endswith(","))
    if _UNFINISHED.search(line[-20:]):
        return True
    if following[0].islower() and not ends_sentence(line):
        return len(line.split()) > 3 or (bool(width) and _is_full(line, following, width))
    if not width or line.endswith(":") or following.isupper():
        return False
    is_apart = LIST_MARKER.match(following) or _OPENS_SENTENCE.match(following)
    return not is_apart and _is_full(line, following, width)


def _is_full(line: str, following: str, width: int) -> bool:
    # In a proportional font, full lines differ in their number of characters.
    with_next_word = len(line) + 1 + len(following.split(maxsplit=1)[0])
    return with_next_word > 0.85 * width and len(line) < 2.5 * width


def unwrapped_lines(paragraph: str, width: int, *, may_be_wrapped: bool) -> Iterator[Offsets]:
    """Yield the offsets of each line, joining lines that were broken only to fit a width.

    `width` is the document's. The paragraph's own is tried too, if the document `may_be_wrapped`
    or the paragraph plainly is.
    """
    lines = [line for line in _LINE.finditer(paragraph) if not _CAPTION_TIMES.fullmatch(line[0])]
    longest = max((len(line[0]) for line in lines), default=0)
    if longest in _WRAP_WIDTHS and not (may_be_wrapped or wrap_width(line[0] for line in lines)):
        longest = 0
    start = None
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        start = line.start() if start is None else start
        # An extractor may put a bold word or a figure on a line of its own, inside a sentence.
        is_inside = start < line.start() and not ends_sentence(line[0])
        if not following or not (
            (is_inside and following[0][0].islower() and not LIST_MARKER.match(following[0]))
            or runs_on(line[0], following[0], width)
            or _did_not_fit(line[0], following[0], longest)
        ):
            yield start, line.end()
            start = None


def _did_not_fit(line: str, following: str, longest: int) -> bool:
    """A program that wraps text breaks a line only where the next word would not fit."""
    if longest not in _WRAP_WIDTHS or LABEL.match(following):
        return False
    if following[0].islower() and not ends_sentence(line):
        return False
    is_full = len(line) + 1 + len(following.split()[0]) > longest - 3
    return is_full and not line.endswith(":")

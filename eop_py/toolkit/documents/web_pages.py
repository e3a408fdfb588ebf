"""HTML to blocks."""

import html
import re
from html.parser import HTMLParser
from itertools import zip_longest
from typing import NamedTuple

from eop_py.toolkit.documents.blocks import Block, Kind, MappedText, row_block

_STARTS_AS_HTML = re.compile(
    r"[\s\ufeff]*<(!doctype|\?xml|!--|[a-z][a-z0-9]*[\s/>])", re.IGNORECASE
)
_BLOCK_END = re.compile(r"</(html|body|p|div|li|td|h[1-6]|section|article)\s*>", re.IGNORECASE)
_TEXT_PIECE = re.compile(r"&#?\w+;?|[^&]+|&")
STRUCK_TAGS = frozenset({"del", "s", "strike"})
_UNSEEN = STRUCK_TAGS | {"script", "style", "template", "svg", "noscript"}
_HEADINGS = {"title": 1} | {f"h{level}": level for level in range(1, 7)}
INLINE_TAGS = frozenset(
    "a abbr b bdi cite code data del dfn em font i img ins kbd label mark q s samp small span "  # noqa: SIM905
    "strike strong sub sup time u var wbr".split()
)
BLOCK_TAGS = frozenset(
    "article aside blockquote body br center dd details div dl dt figcaption figure footer h1 h2 "  # noqa: SIM905
    "h3 h4 h5 h6 header hr html li main nav ol p pre section summary table tbody td th thead tr "
    "ul".split()
)
_WIDEST_SPAN = 20
_LONGEST_REPEAT = 100
"""In characters. This and `_WIDEST_SPAN` limit how much spanning cells can enlarge a table."""


class _Cell(NamedTuple):
    is_header: bool
    columns: int
    rows: int
    blocks: list[Block]


def is_html(document: str) -> bool:
    return bool(_STARTS_AS_HTML.match(document) and _BLOCK_END.search(document))


def html_blocks(document: str) -> list[Block]:
    reader = _BlockReader(document)
    reader.feed(document.replace("&", " "))  # entities are read from the original, with offsets
    reader.close()
    reader.end_row()
    return reader.blocks


def _span(written: str | None) -> int:
    number = re.fullmatch(r"\s*([1-9][0-9]{0,5})\s*", written or "")
    return int(number[1]) if number else 1


class _BlockReader(HTMLParser):
    def __init__(self, document: str) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self._document = document
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", document))]
        self._text = MappedText()
        self._unseen = self._list_depth = self._heading = 0
        self._in_code = False
        self._names: list[str] = []
        self._names_go_on = False
        self._cells: list[_Cell] = []
        """The cells of the current row."""
        self._from_above: dict[int, tuple[str, int]] = {}
        """For each column, the text of a cell that spans rows, and how many rows it has left."""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._unseen += tag in _UNSEEN
        if tag in INLINE_TAGS:
            return
        self._end_block()
        if tag in ("tr", "table"):
            self.end_row()
        if tag == "table":
            self._names, self._from_above = [], {}
        elif tag in ("td", "th"):
            columns, rows = (_span(dict(attrs).get(name)) for name in ("colspan", "rowspan"))
            self._cells.append(_Cell(tag == "th", columns, rows, []))
        self._list_depth += tag in ("ul", "ol")
        self._heading = _HEADINGS.get(tag, self._heading if tag == "br" else 0)
        self._in_code |= tag == "pre"

    def handle_endtag(self, tag: str) -> None:
        self._unseen = max(0, self._unseen - (tag in _UNSEEN))
        if tag in INLINE_TAGS:
            return
        self._end_block()
        if tag in ("tr", "table"):
            self.end_row()
        self._list_depth = max(0, self._list_depth - (tag in ("ul", "ol")))
        self._heading = 0
        self._in_code &= tag != "pre"

    def handle_data(self, data: str) -> None:
        line, column = self.getpos()
        start = self._line_starts[line - 1] + column
        pieces = (
            () if self._unseen else _TEXT_PIECE.finditer(self._document, start, start + len(data))
        )
        for piece in pieces:
            # A line break in HTML is only a space.
            self._text.add(re.sub(r"\s", " ", html.unescape(piece[0])), *piece.span())

    def end_row(self) -> None:
        self._end_block()
        cells, self._cells = self._cells, []
        if not cells:
            return
        blocks = [block for cell in cells for block in cell.blocks]
        is_continued = bool(self._from_above)
        texts = self._by_column(cells)
        is_header = all(cell.is_header for cell in cells)
        is_too_small = len(blocks) < 2 - is_continued
        if is_too_small or any(len(cell.blocks) > 3 for cell in cells):
            self.blocks += blocks  # the table only lays out the page
        elif is_header:
            above = zip_longest(self._names if self._names_go_on else (), texts, fillvalue="")
            self._names = [" ".join(dict.fromkeys(filter(None, parts))) for parts in above]
        else:
            last = blocks[-1].text
            start, end = blocks[0].text.original(0, 1)[0], last.original(0, len(str(last)))[1]
            self.blocks.append(row_block(self._names, texts, start, end))
        self._names_go_on = is_header

    def _by_column(self, cells: list[_Cell]) -> list[str]:
        """A cell that spans columns or rows is repeated in each."""
        row = self._from_above
        column = 0
        for cell in cells:
            text = " ".join(" ".join(str(block.text) for block in cell.blocks).split())
            for _ in range(min(cell.columns, _WIDEST_SPAN)):
                while column in row:
                    column += 1
                row[column] = text, cell.rows
                text = text[:_LONGEST_REPEAT]
        self._from_above = {
            at: (text[:_LONGEST_REPEAT], rows - 1)
            for at, (text, rows) in row.items()
            if rows > 1 and at < _WIDEST_SPAN
        }
        return [row[at][0] if at in row else "" for at in range(max(row) + 1)]

    def _end_block(self) -> None:
        text, self._text = self._text, MappedText()
        if not str(text).strip():
            return
        if self._heading:
            block = Block(Kind.HEADING, text, self._heading)
        elif self._list_depth:
            block = Block(Kind.ITEM, text, self._list_depth)
        else:
            block = Block(Kind.CODE if self._in_code else Kind.PROSE, text)
        (self._cells[-1].blocks if self._cells else self.blocks).append(block)

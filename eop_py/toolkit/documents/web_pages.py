"""HTML to blocks."""

import html
import re
from html.parser import HTMLParser

from eop_py.toolkit.documents.blocks import Block, Kind, MappedText, row_block

_STARTS_AS_HTML = re.compile(
    r"[\s\ufeff]*<(!doctype|\?xml|!--|[a-z][a-z0-9]*[\s/>])", re.IGNORECASE
)
_BLOCK_END = re.compile(r"</(html|body|p|div|li|td|h[1-6]|section|article)\s*>", re.IGNORECASE)
_TEXT_PIECE = re.compile(r"&#?\w+;?|[^&]+|&")
_UNSEEN = frozenset({"script", "style", "template", "svg", "noscript"})
_HEADINGS = {"title": 1} | {f"h{level}": level for level in range(1, 7)}
_INLINE = frozenset(
    "a abbr b bdi cite code data del dfn em font i img ins kbd label mark q s samp small span "  # noqa: SIM905
    "strong sub sup time u var wbr".split()
)


def is_html(document: str) -> bool:
    return bool(_STARTS_AS_HTML.match(document) and _BLOCK_END.search(document))


def html_blocks(document: str) -> list[Block]:
    reader = _BlockReader(document)
    reader.feed(document.replace("&", " "))  # entities are read from the original, with offsets
    reader.close()
    reader.end_row()
    return reader.blocks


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
        self._cells: list[tuple[str, list[Block]]] = []
        """The open row's cells, each with its tag."""

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._unseen += tag in _UNSEEN
        if tag in _INLINE:
            return
        self._end_block()
        if tag in ("tr", "table"):
            self.end_row()
        if tag == "table":
            self._names = []
        elif tag in ("td", "th"):
            self._cells.append((tag, []))
        self._list_depth += tag in ("ul", "ol")
        self._heading = _HEADINGS.get(tag, self._heading if tag == "br" else 0)
        self._in_code |= tag == "pre"

    def handle_endtag(self, tag: str) -> None:
        self._unseen = max(0, self._unseen - (tag in _UNSEEN))
        if tag in _INLINE:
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
        blocks = [block for _, inside in cells for block in inside]
        texts = [" ".join(" ".join(str(b.text) for b in inside).split()) for _, inside in cells]
        if len(blocks) < 2 or any(len(inside) > 3 for _, inside in cells):
            self.blocks += blocks  # the table only lays out the page
        elif all(tag == "th" for tag, _ in cells):
            self._names = texts
        else:
            last = blocks[-1].text
            start, end = blocks[0].text.original(0, 1)[0], last.original(0, len(str(last)))[1]
            self.blocks.append(row_block(self._names, texts, start, end))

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
        (self._cells[-1][1] if self._cells else self.blocks).append(block)

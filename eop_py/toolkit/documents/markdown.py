"""Markdown to blocks. Plain text is read as Markdown too."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from eop_py.toolkit.documents.blocks import Block, Kind, MappedText, line_starts, row_block
from eop_py.toolkit.documents.emails import header_blocks, sender
from eop_py.toolkit.documents.footnotes import NUMBERED_LINK
from eop_py.toolkit.documents.headings import SECTION_LEVEL
from eop_py.toolkit.documents.lines import BULLETS
from eop_py.toolkit.documents.web_pages import BLOCK_TAGS, INLINE_TAGS, STRUCK_TAGS
from eop_py.toolkit.documents.yaml_lines import yaml_entries

_BULLET = re.compile(rf"(?:^|(?<=[\r\n]))([ \t]*)[{BULLETS}](?=[ \t])")
# Markdown would take the number in "1974. The ferry began" or in a lone "42." for a list marker.
_NOT_A_MARKER = re.compile(r"(?:^|(?<=[\r\n]))([ \t]*)(\d{3,}[.)]|\d+[.)](?=\s*\Z))")
# To Markdown, a line with only a form feed or a no-break space is not blank.
_BLANK_LINE = re.compile(r"(?:^|(?<=[\r\n]))[^\S\r\n]++(?=[\r\n])")
_MARKUP = re.compile(r"[*_`\[<&\\~]")
_LINK_TARGET = re.compile(r"\]\((?:[^()\n]|\([^()\n]*\))*\)|>")
_TIMES_SIGN = re.compile(r"(?<=\d)\*(?=\d)")
_TAG = re.compile(r"</?(?P<name>\w+)")
_VOICE = re.compile(r"<v (?P<name>[^>]+)>")
_WROTE = re.compile(
    r"(?:^|[,\d] )(?:[AP]M,? )?(?P<name>[^\W\d][^,<>\d\n]*?)(?: <[^<>]*>)?\swrote:$", re.MULTILINE
)
_MASK = "\ue000"
"""Stands in for a character that must not be read as Markdown."""


def markdown_blocks(document: str) -> Iterator[Block]:
    starts = line_starts(document)
    masked = _BULLET.sub(r"\1-", document)
    masked = _NOT_A_MARKER.sub(lambda found: found[1] + _MASK * len(found[2]), masked)
    if not masked.isascii() or "\f" in masked:
        masked = _BLANK_LINE.sub(lambda found: " " * len(found[0]), masked)
    tokens = _block_parser().parse(masked)
    depth = 0
    names: list[str] = []
    authors = [""]
    paragraph = ""
    for at, token in enumerate(tokens):
        depth += {"list_item_open": 1, "list_item_close": -1}.get(token.type, 0)
        first, last = token.map or (0, 0)
        if token.type == "blockquote_open":
            opening = "".join(each.content for each in tokens[at + 2 : at + 3]).partition("\n")[0]
            wrote = _WROTE.search(opening[-200:]) or _WROTE.search(paragraph[-200:])
            authors.append(wrote["name"] if wrote else "")
        elif token.type == "blockquote_close":
            authors.pop()
        elif token.type in ("paragraph_open", "heading_open"):
            paragraph = tokens[at + 1].content
            text = _inline(document, masked, starts[first : last + 1], paragraph)
            if token.type == "heading_open":
                level = int(token.tag[1])
                authors[0] = authors[0] if level >= SECTION_LEVEL else ""
                yield Block(Kind.HEADING, text, level)
            elif author := sender(paragraph):
                authors[-1] = author
                yield from header_blocks(text)
            else:
                yield Block(Kind.ITEM if depth else Kind.PROSE, text, depth, speaker=authors[-1])
        elif token.type == "tr_open":
            cells = list(_cells(tokens, at))
            if tokens[at - 1].type == "thead_open":
                names = cells
            else:
                yield row_block(names, cells, starts[first], starts[last])
        elif token.type == "fence":
            end = min(first + 1 + len(token.content.splitlines()), last)
            yield from _code(document, starts[first + 1 : end + 1], token.info.strip().lower())


def _code(document: str, starts: Sequence[int], language: str) -> list[Block]:
    if starts and language in ("yaml", "yml", ""):
        code = document[starts[0] : starts[-1]]
        if entries := yaml_entries(code, starts[0], Kind.CODE):
            return entries
    return [Block(Kind.CODE, MappedText.of(document[a:b], a, b)) for a, b in pairwise(starts)]


def _cells(tokens: Sequence[Token], row: int) -> Iterator[str]:
    at = row + 1
    while tokens[at].type != "tr_close":
        text = MappedText()
        _add_without_markup(text, tokens[at + 1].content, 0)
        yield str(text).strip()
        at += 3


def _inline(document: str, masked: str, starts: Sequence[int], content: str) -> MappedText:
    """Return a paragraph's text. The parser gives no offsets, so each line is searched for."""
    text = MappedText()
    spans = []
    for line, start, end in zip(content.split("\n"), starts, starts[1:], strict=False):
        found = masked.rfind(line.strip(), start, end)
        spans.append((found, found + len(line.strip())) if found >= 0 else (start, end))
    # Emphasis can run over several lines, so they are parsed together, with their offsets kept.
    joined = document[spans[0][0] : spans[0][1]] + "".join(
        "\n".ljust(start - previous) + document[start:end]
        for (_, previous), (start, end) in pairwise(spans)
    )
    _add_without_markup(text, joined, spans[0][0])
    return text


def _add_without_markup(text: MappedText, source: str, offset: int) -> None:
    if not _MARKUP.search(source):
        text.add(source, offset, offset + len(source))
        return
    source = _TIMES_SIGN.sub("\u00d7", source)  # Markdown would read 20*30*40 as emphasis
    source = NUMBERED_LINK.sub(lambda link: " " * len(link[0]), source)
    cursor = struck = 0
    for token in _inline_parser().parseInline(source)[0].children or ():
        written, piece = token.content, token.content
        if token.type == "text_special":
            written = token.markup
        elif token.type in ("softbreak", "hardbreak"):
            written = piece = "\n"
        elif token.type == "html_inline":
            piece = _in_place_of_tag(written)
        elif token.type == "link_close" and (target := _LINK_TARGET.search(source, cursor)):
            cursor = target.end()
        struck = max(0, struck + _strikes(token))
        start = source.find(written, cursor)
        start, cursor = (start, start + len(written)) if start >= 0 else (cursor, cursor)
        text.add("" if struck else piece, offset + start, offset + cursor)


def _in_place_of_tag(written: str) -> str:
    """Return the text that replaces a tag. A non-tag, such as "<your name>", is kept."""
    if voice := _VOICE.fullmatch(written):  # a speaker in WebVTT subtitles
        return f"{voice['name']}: "
    tag = _TAG.match(written)
    name = tag["name"].lower() if tag else "span"
    return "" if name in (*INLINE_TAGS, "v") else " " if name in BLOCK_TAGS else written


def _strikes(token: Token) -> int:
    """1 where struck-out text begins, and -1 where it ends."""
    tag = _TAG.match(token.content) if token.type == "html_inline" else None
    if tag and tag["name"].lower() in STRUCK_TAGS:
        return -1 if tag[0].startswith("</") else 1
    return token.nesting if token.tag == "s" else 0


@cache
def _block_parser() -> MarkdownIt:
    # Without these rules, indented prose stays prose, and no line is dropped as a link's target.
    unused = ["code", "reference", "html_block", "inline"]
    return MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").disable(unused)


@cache
def _inline_parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable("strikethrough").disable("text_join")

"""Rewrites the layout of plain text, such as its tables and headings, as Markdown."""

import re
from itertools import groupby, pairwise

from eop_py.toolkit.documents.blocks import MappedText, line_starts
from eop_py.toolkit.documents.emails import with_headers_apart
from eop_py.toolkit.documents.headings import with_clauses, with_headings
from eop_py.toolkit.documents.lines import Line, wrap_width
from eop_py.toolkit.documents.page_breaks import without_page_breaks
from eop_py.toolkit.documents.text_tables import with_tables

_FENCE = re.compile(r"\s*(?:(?:[-*]|\d+\.) )?(`{3,}(?!.*`)|~{3,})")


def as_markdown(document: str, *, extracted: bool) -> MappedText | None:
    """Return the document with its layout marked up, or None if it needs no change.

    Only the tables are looked for, unless the text may have been `extracted` from another format.
    """
    lines = [
        Line(text := document[start:end].rstrip("\r\n"), start, start + len(text))
        for start, end in pairwise(line_starts(document))
    ]
    if sum(not line.is_blank for line in lines) < 2:
        return None
    width = wrap_width([line.text for line in lines])
    marked: list[Line] = []
    for is_code, group in groupby(zip(_in_fence(lines), lines, strict=True), lambda each: each[0]):
        part = [line for _, line in group]
        if not (is_code or extracted):
            part = with_tables(part)
        elif not is_code:
            part = with_tables(with_headers_apart(without_page_breaks(part, width)))
            part = with_headings(with_clauses(part, width), width)
        marked += part
    if marked == lines:
        return None
    rewritten = MappedText()
    for line in marked:
        rewritten.add(line.before, line.start, line.start)
        rewritten.add(line.text, line.start, line.end)
        rewritten.add(line.after + line.line_end, line.end, line.end)
    return rewritten


def _in_fence(lines: list[Line]) -> list[bool]:
    inside = []
    opening = ""
    for line in lines:
        fence = _FENCE.match(line.text)
        inside.append(bool(opening or fence))
        if fence and fence[1].startswith(opening):
            opening = "" if opening else fence[1]
    return inside

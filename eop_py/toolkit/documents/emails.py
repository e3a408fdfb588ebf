"""Finds the headers of emails, so that a message is read with its sender and subject."""

import re
from collections.abc import Iterator
from itertools import groupby

from eop_py.toolkit.documents.blocks import Block, Kind, MappedText
from eop_py.toolkit.documents.headings import SECTION_LEVEL
from eop_py.toolkit.documents.lines import Line

_FIELD = re.compile(
    r"^[ \t]*\**(?P<name>From|To|C[Cc]|B[Cc][Cc]|Date|Sent|Subject|Reply-To|Attachments|Importance"
    r"|Message-I[Dd]|In-Reply-To|References|MIME-Version|Content-[\w-]+|X-[\w-]+):\**(?P<value>.*)",
    re.MULTILINE,
)
_ADDRESS = re.compile(r"[<\[(]?(?<![^\s<\[(])[^\s<\[(@]+@\S+")


def sender(paragraph: str) -> str:
    """The sender's name or else address, if the paragraph is an email's header."""
    if "From:" not in paragraph or not all(map(_FIELD.match, paragraph.splitlines())):
        return ""
    fields = {field["name"]: field["value"].strip() for field in _FIELD.finditer(paragraph)}
    author = fields.get("From", "")
    if len(fields) < 2 or ("Subject" not in fields and "@" not in author):
        return ""  # A journey also has a From, a To and a Date.
    return _ADDRESS.sub("", author).strip('" ') or author.strip("<>")


def with_headers_apart(lines: list[Line]) -> list[Line]:
    """Make each email's header a paragraph of its own."""
    marked: list[Line] = []
    for is_field, group in groupby(lines, lambda line: bool(_FIELD.match(line.text))):
        run = list(group)
        if is_field and sender("\n".join(line.text for line in run)):
            run[0] = run[0]._replace(before="\n")
            run[-1] = run[-1]._replace(after="\n")
        marked += run
    return marked


def header_blocks(header: MappedText) -> Iterator[Block]:
    """The subject becomes a heading, and the other fields a row."""
    yield Block(Kind.HEADING, MappedText(), SECTION_LEVEL)  # ends the last message's subject
    lines = re.finditer(r"\S.*", str(header))
    for is_subject, group in groupby(lines, lambda line: line[0].startswith("Subject:")):
        fields = list(group)
        span = header.original(fields[0].start(), fields[-1].end())
        text = MappedText.of("; ".join(field[0].strip() for field in fields), *span)
        yield Block(Kind.HEADING, text, SECTION_LEVEL) if is_subject else Block(Kind.ROW, text)

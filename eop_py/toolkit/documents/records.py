"""JSON and JSON lines to blocks. A dict as Python prints it is read as JSON."""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from eop_py.toolkit.documents.blocks import Block, Kind, MappedText
from eop_py.toolkit.formats.limits import MAX_NESTING

_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|[-+.\w]+|[^\s,:\ufeff]""")
_STRING_PIECE = re.compile(r"[^\\]+|(?:\\u[0-9a-fA-F]{4})+|\\x\w\w|\\U\w{8}|\\.")
_NUMBER = re.compile(r"-?\d+(\.\d+)?([eE][-+]?\d+)?")
_CONSTANTS = {"true": "yes", "false": "no", "null": "unknown", "none": "unknown", "nan": "unknown"}
_WORD_BREAK = re.compile(r"_+|(?<=[a-z]{2})(?=[A-Z][a-z])|(?<=[a-z]{3})(?=[A-Z])")
_NAMING_KEYS = ("name", "title", "id")
_LONGEST_FIELD = 20
"""In words. A longer value is read as prose."""
_LONGEST_RECORD = 50
"""In words. A longer record is read one field at a time."""


@dataclass(frozen=True, slots=True)
class _Value:
    key: str
    start: int
    end: int
    text: MappedText | None = None
    """None for an array or an object."""
    members: tuple["_Value", ...] = ()
    is_constant: bool = False

    @property
    def is_short(self) -> bool:
        return self.text is not None and len(str(self.text).split()) <= _LONGEST_FIELD

    def field(self) -> str:
        return f"{self.key}: {self.text}" if self.key else str(self.text)


def json_blocks(document: str) -> list[Block] | None:
    """None if the document is not JSON."""
    if not document.lstrip("\ufeff \t\r\n").startswith(("{", "[")):
        return None
    tokens = _TOKEN.finditer(document)
    try:
        values = [_parse(token, tokens, "", 0) for token in tokens]
    except (ValueError, SyntaxError, StopIteration):
        return None
    if any(value.text for value in values):
        return None
    return [block for value in values for block in _blocks(value, (), len(values) > 1)]


def _parse(token: re.Match[str], rest: Iterator[re.Match[str]], key: str, depth: int) -> _Value:
    """Parse one value. The json module cannot be used, because it gives no offsets."""
    written = token[0]
    if written in "{[" and depth < MAX_NESTING:
        members = []
        while (inner := next(rest))[0] != {"{": "}", "[": "]"}[written]:
            name = ""
            if written == "{":
                name, inner = _WORD_BREAK.sub(" ", str(_scalar(inner))), next(rest)
            members.append(_parse(inner, rest, name, depth + 1))
        return _Value(key, token.start(), inner.end(), members=tuple(members))
    return _Value(key, *token.span(), _scalar(token), is_constant=written.lower() in _CONSTANTS)


def _scalar(token: re.Match[str]) -> MappedText:
    written = token[0]
    if written.lower() in _CONSTANTS or _NUMBER.fullmatch(written):
        return MappedText.of(_CONSTANTS.get(written.lower(), written), *token.span())
    if len(written) < 2 or written[0] not in "\"'":
        raise ValueError(f"{written} is not a JSON value")
    text = MappedText()
    for piece in _STRING_PIECE.finditer(token.string, token.start() + 1, token.end() - 1):
        text.add(_unescaped(piece[0]) if piece[0][0] == "\\" else piece[0], *piece.span())
    return text


def _unescaped(escape: str) -> str:
    decode = ast.literal_eval if escape[1] in "'xU" else json.loads
    return str(decode(f'"{escape}"')).encode(errors="replace").decode()


def _blocks(value: _Value, path: tuple[str, ...], is_record: bool) -> Iterator[Block]:
    """Yield a value's blocks. A short record (an object in an array) becomes a single row."""
    if value.text is not None:
        if value.is_short:
            text = MappedText.of(value.field(), value.start, value.end)
            yield Block(Kind.ROW, text, path=path)
        else:
            yield Block(Kind.PROSE, value.text, path=(*path, value.key) if value.key else path)
        return
    path = (*path, value.key) if value.key else path
    members = value.members
    short = [member for member in members if member.is_short]
    row = "; ".join(member.field() for member in short)
    # Booleans get a row each, because a judge confuses many yeses and noes in one row.
    belong_together = is_record or (
        len(short) == len(members) and not any(m.is_constant for m in short)
    )
    if short and belong_together and len(row.split()) <= _LONGEST_RECORD:
        text = MappedText.of(row, short[0].start, short[-1].end)
        if len(short) == len(members):
            text = MappedText.of(row, value.start, value.end)
        yield Block(Kind.ROW, text, path=path)
        members = tuple(member for member in members if not member.is_short)
    names = (m for key in _NAMING_KEYS for m in short if m.key.lower() == key)
    worded = (m for m in short if is_record and not m.is_constant and str(m.text)[:1].isalpha())
    if name := next(names, None) or next(worded, None):
        path = (*path, str(name.text) if name.key.lower() in _NAMING_KEYS[:2] else name.field())
    for member in members:
        yield from _blocks(member, path, not member.key)

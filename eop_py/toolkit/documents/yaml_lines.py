"""YAML to blocks. It is read line by line, since a parser would drop the comments."""

import re
from itertools import pairwise

from eop_py.toolkit.documents.blocks import Block, Kind, MappedText, line_starts

_ENTRY = re.compile(
    r"(?P<indent> *)(?P<dash>- +)?"
    r"(?:(?P<key>[\w$/][\w$/.{}-]*|\"[^\"]*\"|'[^']*'):(?: +|$))?(?P<value>.*)"
)
_NO_VALUE = re.compile(r"(?:&\S+\s*)?(?P<text>[|>][-+]?\s*)?(?P<comment>#.*)?")
_STARTS_AS_YAML = re.compile(r"(?:\s*+(?:#[^\n]*+|---))*+\s*+(?:- )?[a-z_][\w.-]*+:\s")
_LONGEST_PATH = 200


def yaml_blocks(document: str) -> list[Block] | None:
    """None unless the document is YAML with nested keys."""
    return yaml_entries(document, 0, Kind.ROW) if _STARTS_AS_YAML.match(document) else None


def yaml_entries(text: str, offset: int, kind: Kind) -> list[Block] | None:
    """A block for each value, after the keys above it, as in "server.port: 80"."""
    entries: list[MappedText] = []
    parents = [(-1, "")]  # the indent and the path of each key that is open
    value_indent = None  # Deeper lines go on with the last value.
    is_nested = False
    for start, end in pairwise(line_starts(text)):
        line = text[start:end].rstrip()
        entry = _ENTRY.match(line)
        if not entry or line in ("", "---", "..."):
            continue
        indent, key, value = len(entry["indent"]), entry["key"], entry["value"]
        span = offset + start + indent, offset + start + len(line)
        if value_indent is not None and indent > value_indent:
            entries[-1].add(" ", span[0], span[0])
            entries[-1].add(line[indent:], *span)
            continue
        value_indent = None
        if not (key or entry["dash"]):
            if not value.startswith("#"):
                return None
            entries.append(MappedText.of(value.lstrip("# "), *span))
            continue
        # The items of a list may have the same indent as their key.
        while parents[-1][0] >= indent + bool(entry["dash"]):
            parents.pop()
        path = parents[-1][1]
        is_nested |= bool(key and path)
        empty = _NO_VALUE.fullmatch(value)
        if entry["dash"] and key:
            name = "" if empty else f"[{value.partition(' #')[0].strip()}]"  # names the item
            parents.append((indent + 1, (path + name)[-_LONGEST_PATH:]))
            indent = entry.start("key")
        path = ".".join(filter(None, (path, key)))[-_LONGEST_PATH:]
        if empty and not empty["text"]:
            parents.append((indent, path))
        else:
            value_indent = indent
        if value and not (empty and not empty["text"] and not empty["comment"]):
            value = empty["comment"] or "" if empty else value
            entries.append(MappedText.of(f"{path}: {value}" if path else value, *span))
    return [Block(kind, entry) for entry in entries] if is_nested else None

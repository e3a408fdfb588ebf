"""Parses untrusted XML. Internal entities work, but no DTD or external entity is loaded."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from lxml import etree

from eop_py.system.errors import EopError
from eop_py.toolkit.formats.limits import MAX_ROW_LENGTH, row_too_long

Element = etree._Element
"""An element of lxml's tree."""

_SAFE: dict[str, Any] = {
    "resolve_entities": "internal",
    "load_dtd": False,
    "no_network": True,
    "huge_tree": False,
    "remove_comments": True,
    "remove_pis": True,
}
_CHUNK = 32_768
_ADVICE = {
    "amplification": "Entities may expand to 1 MB, or to 5 times the file: that is the limit.",
    "Excessive depth": "Elements may be nested 256 deep: that is the limit.",
    "not defined": "An entity is not defined here. DTDs and external entities are never loaded.",
    "ncoding": "Its bytes are not in the encoding that it declares. Save it as UTF-8.",
    "Char value": "It holds a control character, which XML forbids. Take that out.",
    "too long": f"A row may have {MAX_ROW_LENGTH:,} characters: that is the limit.",
    "EntityRef": "Write a plain & as &amp;.",
}


def parse_xml(path: Path) -> Element:
    """Return the root of the XML file, without comments. Raises `EopError` with the line."""
    try:
        return etree.fromstring(path.read_bytes(), etree.XMLParser(**_SAFE))
    except etree.XMLSyntaxError as error:
        raise EopError(f"{path}, {_explained(error.lineno, error.msg)}") from None


def stream_elements(path: Path, tags: Sequence[str]) -> Iterator[Element]:
    """Yield the elements with these `tags`, in bounded memory. Raises `EopError` for bad XML.

    Each element is emptied when the next one is requested.
    """
    parser: Any = etree.XMLPullParser(tag=tags, **_SAFE)
    pending = 0
    with path.open("rb") as file:
        chunk = file.read(_CHUNK).lstrip()
        while True:
            _feed(parser, chunk)
            pending += len(chunk)
            for _, element in parser.read_events():
                pending = 0
                yield element
                element.clear()
                if (parent := element.getparent()) is not None:
                    del parent[: parent.index(element)]
            if pending > MAX_ROW_LENGTH:
                raise row_too_long()
            if not chunk:
                return
            chunk = file.read(_CHUNK)


def _feed(parser: Any, chunk: bytes) -> None:
    try:
        # After some errors libxml2 reads on, and gives elements that lack part of their text.
        parser.feed(chunk) if chunk else parser.close()
        for error in parser.feed_error_log.filter_from_errors():
            raise EopError(_explained(error.line, error.message))
    except etree.XMLSyntaxError as error:
        raise EopError(_explained(error.lineno, error.msg)) from None


def _explained(line: int | None, message: str) -> str:
    """Word an error. libxml2's message is left out, since it could quote a config's password."""
    advice = (text for sign, text in _ADVICE.items() if sign in message)
    usual = "Check that each tag is closed, and write a plain < as &lt;."
    return f"line {line or 1}: the XML cannot be read. {next(advice, usual)}"

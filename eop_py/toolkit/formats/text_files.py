"""A text file's lines, in bounded memory."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from eop_py.system.errors import EopError
from eop_py.toolkit.formats.limits import MAX_ROW_LENGTH, row_too_long

Opener = Callable[..., Any]
"""`open`, or a function like it, such as `gzip.open`."""

_UNDECODED = re.compile("[\udc80-\udcff]")


def head_text(head: bytes) -> str:
    """Return a file's first bytes as text, for detecting its format."""
    return head.decode(json.detect_encoding(head), "replace")


def open_text(path: Path, encoding: str | None = None, opener: Opener = open) -> TextIO:
    """Open a file in `encoding`, or else as its byte-order mark says, or else as UTF-8.

    Invalid bytes raise no error here. Use `is_undecoded` to find them.
    """
    with opener(path, "rb") as file:
        encoding = encoding or json.detect_encoding(file.read(4))
    text: TextIO = opener(path, "rt", encoding=encoding, errors="surrogateescape", newline="")
    return text


def is_undecoded(text: str) -> bool:
    """Return whether text from `open_text` holds bytes that could not be decoded."""
    return not text.isascii() and _UNDECODED.search(text) is not None


def not_unicode() -> EopError:
    """Return the error for a file that is not UTF-8."""
    return EopError(
        'the text is not UTF-8. Save the file as UTF-8 (in Excel, "CSV UTF-8"). A table of pairs '
        "can also be read as it is: --reader '{type: delimited, encoding: cp1252}'"
    )


def lines(
    path: Path, encoding: str | None = None, opener: Opener = open
) -> Iterator[str | EopError]:
    """Yield each line with its line end, or an `EopError` if it is too long or undecodable."""
    with open_text(path, encoding, opener) as file:
        read = partial(file.readline, MAX_ROW_LENGTH + 1)
        try:
            for line in iter(read, ""):
                if len(line) > MAX_ROW_LENGTH:
                    yield row_too_long()
                    while line and line[-1] not in "\r\n":
                        line = read()
                else:
                    yield not_unicode() if is_undecoded(line) else line
        except UnicodeError:
            raise not_unicode() from None

"""JSON lines, JSON arrays, and the tables that pandas saves as one JSON object."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

from eop_py import EopError, Reader, Row
from eop_py.toolkit.formats import limits
from eop_py.toolkit.formats.text_files import head_text, is_undecoded, lines, not_unicode, open_text

_START = re.compile(r'\s*(\{\s*["}]|\[\s*[{\["\]])')
_NOT_SPACE = re.compile(r"[^ \t\r\n]")
_DECODER = json.JSONDecoder(strict=False)
_CHUNK = 1 << 16


class Json(Reader):
    suffixes = (".json", ".jsonl", ".ndjson")
    priority = -1

    @classmethod
    def recognises(cls, head: bytes) -> bool:
        return bool(_START.match(head_text(head)))

    def rows(self, path: Path) -> Iterator[Row]:
        values = _by_line(path) if _has_a_row_a_line(path) else _by_value(path)
        head = list(islice(values, 1))
        if head and self._may_hold_rows(head[0][1]):
            head += islice(values, 1)
            if len(head) == 1:
                yield from self._unwrapped(head[0][1])
                return
        for line, row in chain(head, values):
            self.line = line
            yield row

    def _may_hold_rows(self, value: object) -> bool:
        return isinstance(value, dict) and not self.is_header(
            [name for name, cell in value.items() if isinstance(cell, str)]
        )

    def _unwrapped(self, whole: dict[str, Any]) -> Iterable[Row]:
        """The rows of a file that is one object."""
        values = list(whole.values())
        if self.is_header(list(whole)):
            if all(isinstance(column, dict) for column in values):
                keys = dict.fromkeys(chain.from_iterable(values))
                return ({name: column.get(key) for name, column in whole.items()} for key in keys)
            if all(isinstance(column, list) and len(column) == len(values[0]) for column in values):
                return (dict(zip(whole, row, strict=True)) for row in zip(*values, strict=True))
            return [whole]
        if values and all(isinstance(row, dict) and self.is_header(list(row)) for row in values):
            return values
        tables = [rows for rows in values if isinstance(rows, list) and rows]
        tables = [rows for rows in tables if all(isinstance(row, dict) for row in rows)]
        if len(tables) > 1:
            raise EopError("it holds several lists of rows. Save each in a file of its own.")
        return tables[0] if tables else [whole]


def _has_a_row_a_line(path: Path) -> bool:
    with path.open("rb") as file:
        start = head_text(file.read(4096)).lstrip()
    if start.startswith("["):
        return start[1:].lstrip().startswith('"')
    # The second line is asked too, in case the first is a bad row.
    filled = (line for line in lines(path) if isinstance(line, EopError) or line.strip())
    return any(isinstance(line, str) and type(_parsed(line)) is dict for line in islice(filled, 2))


def _by_line(path: Path) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(lines(path), 1):
        if isinstance(line, EopError):
            yield number, line
        elif not line.isspace():
            yield number, _parsed(line)


def _parsed(line: str) -> Any:
    line = line.strip()
    try:
        value, end = _DECODER.raw_decode(line)
    except (ValueError, RecursionError) as error:
        return _fault(error)
    if end < len(line):
        return EopError(f"it is not valid JSON: more follows the value, at character {end + 1}")
    return _checked(value, line)


def _checked(value: Any, source: str) -> Any:
    if isinstance(value, str) or source.count("[") + source.count("{") <= limits.MAX_NESTING:
        return value
    level = [value]
    for _ in range(limits.MAX_NESTING):
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        level = [each for each in chain.from_iterable(inner) if isinstance(each, dict | list)]
    return limits.nested_too_deep() if level else value


def _fault(error: Exception) -> EopError:
    if isinstance(error, RecursionError):
        return limits.nested_too_deep()
    if isinstance(error, json.JSONDecodeError):
        return EopError(f"it is not valid JSON: {error.msg.removesuffix(' at')}")
    return EopError("it holds a number with thousands of digits. Write it in quotes.")


def _by_value(path: Path) -> Iterator[tuple[int, Any]]:
    """Yield each top-level value, or each item of a top-level array, with its line."""
    with open_text(path) as file:
        text = _Window(file)
        try:
            while text.peek():
                if not text.skip("["):
                    yield text.line, text.value()
                    continue
                while not text.skip("]"):
                    yield text.line, text.value()
                    if not text.skip(",") and text.peek() != "]":
                        raise EopError("it is not valid JSON: expected ',' or ']'")
        except UnicodeError:
            raise not_unicode() from None
        except EopError as error:
            raise EopError(f"line {text.line}: {error}") from None


class _Window:
    """The part of a file that holds the next value."""

    def __init__(self, file: TextIO) -> None:
        self.line = 1
        self._file = file
        self._text = ""
        self._at = 0

    def peek(self) -> str:
        """The next character that is not a space, or nothing at the end."""
        while not (found := _NOT_SPACE.search(self._text, self._at)):
            self._move_to(len(self._text))
            if not self._grow():
                return ""
        self._move_to(found.start())
        return found[0]

    def skip(self, mark: str) -> bool:
        there = self.peek() == mark
        self._at += there
        return there

    def value(self) -> Any:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
                break
            except json.JSONDecodeError as error:
                may_be_cut = "Unterminated" in error.msg or len(self._text) - error.pos < 16
                if may_be_cut and len(self._text) - self._at > limits.MAX_ROW_LENGTH:
                    raise limits.row_too_long() from None
                if not (may_be_cut and self._grow()):
                    self._move_to(error.pos)
                    raise _fault(error) from None
            except (ValueError, RecursionError) as error:
                raise _fault(error) from None
        source = self._text[self._at : end]
        self._move_to(end)
        if len(source) > limits.MAX_ROW_LENGTH:
            return limits.row_too_long()
        return not_unicode() if is_undecoded(source) else _checked(value, source)

    def _move_to(self, position: int) -> None:
        self.line += self._text.count("\n", self._at, position)
        self._at = position

    def _grow(self) -> bool:
        more = self._file.read(max(_CHUNK, len(self._text) - self._at))
        if more:
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)

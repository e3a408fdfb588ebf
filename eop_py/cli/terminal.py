"""Results go to standard output; messages and progress bars go to standard error."""

import io
import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from eop_py.system import progress_bars

_READERS = ("eop_py.io.reading", "eop_py.toolkit.tables")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def escape_controls(text: str) -> str:
    """Return the text with control characters escaped, so that it cannot control the terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def shortened(text: str, length: int) -> str:
    """Return the text on one line, cut to `length` characters, with its controls escaped."""
    text = escape_controls(" ".join(text.split()))
    return text if len(text) <= length else f"{text[:length]}…"


def show(*parts: Any) -> None:
    """Print Rich renderables. Brackets and colons in text stay as they are."""
    width = None if sys.stdout.isatty() else 120
    console = Console(markup=False, emoji=False, highlight=False, width=width)
    for part in parts:
        if isinstance(part, str):
            console.print(escape_controls(part), soft_wrap=width is not None)
        else:
            console.print(part)


def show_json(value: Any) -> None:
    from eop_py.io.writing import json_line  # Here, so that --help does not load the readers.

    print(json_line(value))


def table(*headers: str, numbers_from: int | None = None) -> Table:
    """Return a table whose columns from index `numbers_from` on are right-aligned."""
    first = len(headers) if numbers_from is None else numbers_from
    columns = [
        Column(header, justify="right" if index >= first else "left", overflow="fold")
        for index, header in enumerate(headers)
    ]
    return Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)


def show_error(message: str) -> None:
    print(f"eop: {escape_controls(message)}", file=sys.stderr)


class _Messages(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._about_inputs: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        message = escape_controls(record.getMessage())
        if message not in self._about_inputs:
            print(message, file=sys.stderr)
        # A command may read its input several times, and each reading has the same to say.
        if record.name.startswith(_READERS):
            self._about_inputs.add(message)


@contextmanager
def messages_shown() -> Iterator[None]:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    handler = _Messages()
    loggers = [logging.getLogger(name) for name in ("eop_py", "eop_plugins")]
    for logger in loggers:
        logger.addHandler(handler)
        logger.setLevel(logging.INFO)
    if sys.stderr.isatty():
        from rich import progress

        class Count(progress.MofNCompleteColumn):
            def render(self, task: progress.Task) -> Text:
                if task.total is None:
                    return Text(f"{task.completed:,.0f}" if task.completed else "")
                return super().render(task)

        columns = (*progress.Progress.get_default_columns()[:2], Count())
        bars = progress.Progress(
            *columns,
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=sys.stdout.isatty(),
        )
        progress_bars.draw_with(bars)
    try:
        yield
    finally:
        progress_bars.draw_with(None)
        for logger in loggers:
            logger.removeHandler(handler)

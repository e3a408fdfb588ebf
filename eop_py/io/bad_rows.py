"""The file of `--bad-rows`: a JSON line for each row that the reader or the model refused."""

import json
import logging
from contextlib import ExitStack
from pathlib import Path
from typing import TextIO

from eop_py.io.items import Item
from eop_py.io.writing import Inputs, Output, json_line
from eop_py.system.errors import EopError

log = logging.getLogger(__name__)


class BadRows(ExitStack):
    """Writes bad rows.

    The file is opened at the first `flush`, so a failed start leaves it alone.
    """

    def __init__(self, path: Path | None, *, force: bool, inputs: Inputs) -> None:
        super().__init__()
        self._output = path and self.enter_context(
            Output(path, "bad rows", force=force, inputs=inputs, recognises=_lists_bad_rows)
        )
        self._file: TextIO | None = None
        self._held: list[str] = []
        self.count = 0

    def unreadable(self, error: EopError) -> None:
        """Record a row that could not be read. It has no id, but the error gives its position."""
        self._add(None, str(error))

    def refused(self, item: Item, reason: str) -> None:
        self._add(item.id, reason)

    def flush(self) -> None:
        if self._output and not self._file:
            self._output.start_in_place()
            file = self._output.path.open("w", buffering=1, encoding="utf-8")
            self._file = self.enter_context(file)
            self._file.writelines(self._held)
            self._held = []

    def finish(self) -> None:
        self.flush()
        if self._output and self.count:
            log.warning("Rows with no decision: %s. See %s.", f"{self.count:,}", self._output.path)

    def _add(self, name: str | None, error: str) -> None:
        self.count += 1
        write = self._file.write if self._file else self._held.append
        write(json_line({"id": name, "error": error}) + "\n")


def _lists_bad_rows(path: Path) -> bool:
    try:
        with path.open("rb") as lines:
            return all(
                line.startswith(b'{"id": ') and list(json.loads(line)) == ["id", "error"]
                for line in lines
            )
    except (ValueError, RecursionError):
        return False

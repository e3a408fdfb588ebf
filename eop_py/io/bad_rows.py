"""The file of `--bad-rows`: a JSON line for each row that the reader or the EDA refused."""

import logging
from contextlib import ExitStack
from pathlib import Path
from typing import TextIO

from eop_py.core.pairs import Pair
from eop_py.io.writing import json_line
from eop_py.system.errors import EopError

log = logging.getLogger(__name__)


class BadRows(ExitStack):
    """Rows are held until the first `flush`, so a run that gets nowhere spares an earlier file."""

    def __init__(self, path: Path | None) -> None:
        super().__init__()
        self._path = path
        self._file: TextIO | None = None
        self._held: list[str] = []
        self._count = 0

    def unreadable(self, error: EopError) -> None:
        """Such a row has no id, but the error says where it is."""
        self._add(None, str(error))

    def refused(self, pair: Pair, reason: str) -> None:
        self._add(pair.id, reason)

    def flush(self) -> None:
        if self._path and not self._file:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._file = self.enter_context(self._path.open("w", buffering=1, encoding="utf-8"))
            self._file.writelines(self._held)
            self._held = []

    def finish(self) -> None:
        self.flush()
        if self._path and self._count:
            log.warning("Rows with no decision: %s. See %s.", f"{self._count:,}", self._path)

    def _add(self, name: str | None, error: str) -> None:
        self._count += 1
        write = self._file.write if self._file else self._held.append
        write(json_line({"id": name, "error": error}) + "\n")

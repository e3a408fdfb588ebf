"""The record that lets `eop predict --resume` go on with a file, and refuse the wrong one."""

import hashlib
import json
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from eop_py.core.pairs import Pair
from eop_py.io.writing import written_ids
from eop_py.system.errors import EopError


class Journal(ExitStack):
    """A hidden file beside the output: a hash of the model, then a line with each pair's hash.

    A refused pair's line also has the reason. A line is written before its pair's decision, so
    however a run ends, the journal covers the whole output.
    """

    def __init__(self, output: Path, model: str) -> None:
        super().__init__()
        self._output = output
        resolved = output.resolve()
        self._path = resolved.with_name(f".{resolved.name}.resume")
        self._header = hashlib.sha256(model.encode()).hexdigest().encode() + b"\n"
        self._unwritten = [self._header]
        self._kept = 0
        self._file: BinaryIO | None = None

    def lock(self) -> None:
        """Two runs on one file would write each decision twice."""
        from filelock import FileLock, Timeout

        lock = self._path.with_suffix(".lock")
        try:
            self.enter_context(FileLock(lock, blocking=False))
        except Timeout:
            raise EopError(f"Another run is writing {self._output}. Let it end first.") from None
        if os.name == "posix":  # Elsewhere filelock removes it.
            self.callback(lock.unlink, missing_ok=True)

    def catch_up(self, pairs: Iterator[Pair], on_refusal: Callable[[Pair, str], None]) -> int:
        """Take the pairs that the output already covers, and return how many it decided."""
        ids = written_ids(self._output)
        if (first := next(ids, None)) is None:
            return 0
        if not self._path.is_file():
            raise self._refusal(f"{self._path.name}, which says where it came from, is missing")
        count = 0
        with self._path.open("rb") as lines:
            if lines.readline() != self._header:
                raise self._refusal("it came from another model, or with another --explain")
            for name in chain([first], ids):
                pair, reason = self._next(pairs, lines)
                while reason:
                    on_refusal(pair, json.loads(reason))
                    pair, reason = self._next(pairs, lines)
                if pair.id != name:
                    raise self._refusal(f"it has pair {name} where the input has {pair.id}")
                count += 1
            self._unwritten, self._kept = [], lines.tell()
        return count

    def note_refused(self, pair: Pair, reason: str) -> None:
        self._unwritten.append(b"%s %s\n" % (_hash(pair), json.dumps(reason).encode()))

    def note_decided(self, pair: Pair) -> None:
        if self._file is None:  # Until now, an earlier output and its journal were left alone.
            if not self._kept and self._output.exists():
                os.truncate(self._output, 0)
            self._file = self.enter_context(self._path.open("ab", buffering=0))
            self._file.truncate(self._kept)
        self._file.write(b"".join([*self._unwritten, _hash(pair), b"\n"]))
        self._unwritten = []

    def _next(self, pairs: Iterator[Pair], lines: BinaryIO) -> tuple[Pair, bytes]:
        recorded, _, reason = lines.readline().rstrip().partition(b" ")
        pair = next(pairs, None)
        if pair is None:
            raise self._refusal("it came from other input, with more pairs")
        if recorded != _hash(pair):
            raise self._refusal(f"it came from other input, which differs at pair {pair.id}")
        return pair, reason

    def _refusal(self, why: str) -> EopError:
        return EopError(f"Cannot resume {self._output}: {why}. To start again, drop --resume.")


def _hash(pair: Pair) -> bytes:
    content = ascii((pair.id, pair.text, pair.hypothesis, dict(pair.extra)))
    return hashlib.blake2b(content.encode(), digest_size=8).hexdigest().encode()

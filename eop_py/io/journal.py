"""The journal that lets `--resume` check that an output came from the same input and model."""

import hashlib
import json
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import BinaryIO, Generic, TypeVar

from eop_py.io.items import Item
from eop_py.io.writing import RecordKind, written_ids
from eop_py.system.errors import EopError
from eop_py.system.files import keep_permissions

T = TypeVar("T", bound=Item)


class Journal(ExitStack, Generic[T]):
    """A hidden file beside the output: a hash of the model, then a line with each item's hash.

    A refused item's line also has the reason. Each line is written before the item's output record,
    so the journal covers the whole output even if the run is killed.
    """

    def __init__(
        self, output: Path, kind: RecordKind, model: str, content: Callable[[T], object]
    ) -> None:
        super().__init__()
        self._output = output
        self._kind = kind
        self._content = content
        resolved = output.resolve()
        self._path = resolved.with_name(f".{resolved.name}.resume")
        self._header = hashlib.sha256(model.encode()).hexdigest().encode() + b"\n"
        self._unwritten = [self._header]
        self._kept = 0
        self._file: BinaryIO | None = None

    def exists(self) -> bool:
        return self._path.is_file()

    def catch_up(self, items: Iterator[T], on_refusal: Callable[[T, str], None]) -> int:
        """Skip the items that the output already covers, and return how many of them it decided."""
        ids = written_ids(self._output, self._kind)
        if (first := next(ids, None)) is None:
            return 0
        if not self.exists():
            raise self._refusal(f"{self._path.name}, which says where it came from, is missing")
        count = 0
        with self._path.open("rb") as lines:
            if lines.readline() != self._header:
                raise self._refusal("it came from another model, or with other flags")
            for name in chain([first], ids):
                item, reason = self._next(items, lines)
                while reason:
                    on_refusal(item, json.loads(reason))
                    item, reason = self._next(items, lines)
                if item.id != name:
                    found = f"{self._kind.item} {name}"
                    raise self._refusal(f"it has {found} where the input has {item.id}")
                count += 1
            self._unwritten, self._kept = [], lines.tell()
        return count

    def note_refused(self, item: T, reason: str) -> None:
        self._unwritten.append(b"%s %s\n" % (self._hash(item), json.dumps(reason).encode()))

    def note_decided(self, item: T) -> None:
        if self._file is None:  # An earlier output and its journal are kept until the first result.
            if not self._kept and self._output.exists():
                os.truncate(self._output, 0)
            self._file = self.enter_context(self._path.open("ab", buffering=0))
            keep_permissions(self._output, self._path)
            self._file.truncate(self._kept)
        self._file.write(b"".join([*self._unwritten, self._hash(item), b"\n"]))
        self._unwritten = []

    def _next(self, items: Iterator[T], lines: BinaryIO) -> tuple[T, bytes]:
        recorded, _, reason = lines.readline().rstrip().partition(b" ")
        item = next(items, None)
        if item is None:
            raise self._refusal(f"it came from other input, with more {self._kind.item}s")
        if recorded != self._hash(item):
            place = f"{self._kind.item} {item.id}"
            raise self._refusal(f"it came from other input, which differs at {place}")
        return item, reason

    def _refusal(self, why: str) -> EopError:
        return EopError(f"Cannot resume {self._output}: {why}. To start again, drop --resume.")

    def _hash(self, item: T) -> bytes:
        content = ascii(self._content(item)).encode()
        return hashlib.blake2b(content, digest_size=8).hexdigest().encode()

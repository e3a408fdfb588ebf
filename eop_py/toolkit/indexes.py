"""Arrays that are built once from a resource's files, and then memory-mapped from the cache.

Nothing writes to an index once it is in place, so threads and processes share it without locks.
"""

import hashlib
import json
import logging
import os
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from eop_py import __version__
from eop_py.system.downloads.resource import Resource
from eop_py.system.errors import EopError
from eop_py.system.files import cache_folder, checksum, checksums, remove, replacing
from eop_py.system.progress_bars import progress
from eop_py.toolkit.arrays import Arrays, offsets

log = logging.getLogger(__name__)

_RECORD = "checksums.json"
_KEPT_OF_A_NAME = 8
_SLOW_BYTES = 5_000_000
_REMEMBERED_WORDS = 50_000
_SAMPLE_STEP = 256


def own_indexes_folder() -> Path:
    """Return the folder of the cache that holds the indexes of the user's own files."""
    return cache_folder() / "own-indexes"


def cached_arrays(
    name: str, source: Path | Resource, settings: object, build: Callable[[Path], Arrays]
) -> Arrays:
    """Return what `build` makes of the user's file or folder, or of a download's folder.

    It is called only if the cache has no whole index of this `name` for the same content and the
    same `repr` of `settings`. If it raises, nothing is stored.
    """
    content = _content(source)
    key = hashlib.sha256(repr((__version__, content, settings)).encode()).hexdigest()
    parent = own_indexes_folder() if isinstance(source, Path) else cache_folder() / "indexes"
    folder = parent / f"{name}-{key[:32]}"
    if found := _opened(folder):
        return found
    from filelock import FileLock

    with ExitStack() as stack:
        with suppress(OSError):  # `_store` reports a cache that cannot be written.
            parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(FileLock(parent / f".{name}.lock"))
        if found := _opened(folder):  # Another run built it while this one waited.
            return found
        path = source if isinstance(source, Path) else source.fetch()
        if path.is_dir() or path.stat().st_size > _SLOW_BYTES:
            log.warning("Indexing %s. This is done once.", path)
        with progress(f"Indexing {path.name}"):
            arrays = build(path)
        if _content(source) != content:
            raise EopError(f"{path} changed while it was being read. Try again.")
        _store(folder, name, arrays)
        return _opened(folder) or arrays


def _content(source: Path | Resource) -> str:
    return checksum(source) if isinstance(source, Path) else source.checksum


def _opened(folder: Path) -> Arrays | None:
    """The index's arrays, or None if it is missing or damaged."""
    with suppress(OSError, ValueError):
        found = checksums(folder)
        found.pop(_RECORD, None)
        if found == json.loads((folder / _RECORD).read_bytes()):
            with suppress(OSError):
                os.utime(folder)  # The least recently used are the first to be removed.
            return {
                Path(file).stem: np.asarray(np.load(folder / file, mmap_mode="r")) for file in found
            }
    return None


def _store(folder: Path, name: str, arrays: Arrays) -> None:
    try:
        earlier = sorted(folder.parent.glob(f"{name}-{'?' * 32}"), key=os.path.getmtime)
        killed = folder.parent.glob(f".draft-????????-{name}-{'?' * 32}")
        for stale in [*earlier[: 1 - _KEPT_OF_A_NAME], *killed]:
            remove(stale)
        with replacing(folder) as draft:
            draft.mkdir()
            for key, array in arrays.items():
                np.save(draft / f"{key}.npy", array, allow_pickle=False)
            (draft / _RECORD).write_text(json.dumps(checksums(draft)), encoding="utf-8")
    except OSError as error:
        log.warning("Cannot keep the index in %s, so each run builds it: %s", folder.parent, error)


class SortedWords:
    """Words in sorted order, found by binary search, so that none has to be loaded."""

    def __init__(self, arrays: Arrays) -> None:
        self._bytes, self._starts = arrays["words"].data, arrays["word_starts"].data
        self.find = lru_cache(_REMEMBERED_WORDS)(self._search)
        """Gives a word's position, or None if it is not there."""

    @staticmethod
    def arrays(words: Sequence[str]) -> Arrays:
        """Return the arrays that hold `words`, which must be sorted and distinct."""
        return {
            "words": np.frombuffer("".join(words).encode(), np.uint8),
            "word_starts": offsets([len(word.encode()) for word in words]),
        }

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, position: int) -> str:
        return str(self._bytes[self._starts[position] : self._starts[position + 1]], "utf-8")

    @cached_property
    def _samples(self) -> list[str]:
        """Evenly spaced words in a list, where the first steps of a search are much faster."""
        return [self[position] for position in range(0, len(self), _SAMPLE_STEP)]

    def _search(self, word: str) -> int | None:
        low = max(bisect_right(self._samples, word) - 1, 0) * _SAMPLE_STEP
        high = min(low + _SAMPLE_STEP, len(self))
        position = bisect_left(self, word, low, high)
        return position if position < high and self[position] == word else None

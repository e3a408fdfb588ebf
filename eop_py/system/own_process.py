"""Process-wide settings. They are changed only in a process that eop-py itself started."""

import atexit
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_claimed = False
_import_folders: dict[str, None] = {}


def claim() -> None:
    """Mark this process as started by eop-py, and tune its garbage collector."""
    global _claimed
    _claimed = True
    # Analyses are millions of small objects without cycles. At the default thresholds, the
    # collector spends a third of a run scanning them.
    gc.set_threshold(200_000, 5, 5)
    atexit.register(gc.freeze)


@contextmanager
def hiding(module: str) -> Iterator[None]:
    """Make importing `module` fail during the block, in a process that eop-py started.

    This keeps a library from loading an optional, heavy module that we do not need.
    """
    hidden = _claimed and module not in sys.modules
    if hidden:
        sys.modules[module] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        if hidden:
            del sys.modules[module]


@contextmanager
def importing_from(folder: Path) -> Iterator[None]:
    """Add `folder` to `sys.path` for the block. In a process that eop-py started, it stays."""
    added = str(folder) not in sys.path
    if added:
        sys.path.append(str(folder))
        _import_folders[str(folder)] = None
    try:
        yield
    finally:
        if added and not _claimed:
            sys.path.remove(str(folder))


def import_path() -> list[str]:
    """Return the `sys.path` that lets a worker import every module that this process has."""
    return [*map(str, sys.path), *_import_folders]

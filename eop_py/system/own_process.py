"""Changes that affect a whole process, and so are made only in one that eop-py started."""

import atexit
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_claimed = False
_import_folders: dict[str, None] = {}


def claim() -> None:
    global _claimed
    _claimed = True
    # Analyses are millions of small objects without cycles, which the collector would search
    # again and again: a third of a run's time at its usual pace.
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
    """Let the block import from `folder` too. Only in our own process does it stay on the path."""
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
    """The path on which another process finds every module that this one has imported."""
    return [*map(str, sys.path), *_import_folders]

"""How much of this machine a run may use."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

_CGROUP = Path("/sys/fs/cgroup")
_CONTAINER_LIMITS = ("memory.max", "memory/memory.limit_in_bytes")


class Cores:
    """Threads and processes borrow from one count, so nested work neither multiplies nor waits."""

    def __init__(self, asked: int | None) -> None:
        self.asked = asked
        self._lent = 0
        self._lock = threading.Lock()

    @cached_property
    def count(self) -> int:
        if self.asked:
            return self.asked
        import joblib  # Unlike os.cpu_count, it knows a container's quota.

        return int(joblib.cpu_count())

    @contextmanager
    def borrowed(self, wanted: int) -> Iterator[int]:
        """As many as are spare, up to `wanted`, beside the core that the caller is on."""
        with self._lock:
            granted = min(wanted, self.count - 1 - self._lent) if wanted > 0 else 0
            self._lent += granted
        try:
            yield granted
        finally:
            with self._lock:
                self._lent -= granted


def copies_that_fit() -> int:
    """How many more processes of this one's size would fill half of the free memory."""
    import psutil

    size = psutil.Process().memory_info().rss
    free = psutil.virtual_memory().available
    for name in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # There is no such file, or it says "max".
            free = min(free, int((_CGROUP / name).read_bytes()) - size)
    return int(free // (2 * size))

"""How much of this machine a run may use."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from eop_py.system.memory import free_memory


class Cores:
    """Counts free cores for both threads and processes, so nested work cannot oversubscribe."""

    def __init__(self, asked: int | None) -> None:
        self.asked = asked
        self._reserved = 0
        self._lock = threading.Lock()

    @cached_property
    def count(self) -> int:
        if self.asked:
            return self.asked
        import joblib  # Unlike os.cpu_count, it knows a container's quota.

        return int(joblib.cpu_count())

    @contextmanager
    def reserve(self, wanted: int) -> Iterator[int]:
        """Reserve up to `wanted` free cores, not counting the caller's own, and yield how many."""
        with self._lock:
            granted = min(wanted, self.count - 1 - self._reserved) if wanted > 0 else 0
            self._reserved += granted
        try:
            yield granted
        finally:
            with self._lock:
                self._reserved -= granted


def copies_that_fit() -> int:
    """Return how many processes of this one's size fit in half of the free memory."""
    import psutil

    return int(free_memory() // (2 * psutil.Process().memory_info().rss))

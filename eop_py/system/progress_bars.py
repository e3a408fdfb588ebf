"""Progress bars, drawn only where the command line has asked for them."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_bars: "Progress | None" = None
_lock = threading.Lock()


def draw_with(bars: "Progress | None") -> None:
    global _bars
    _bars = bars


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Shows a bar during the block. Call the yielded function with each amount done."""
    bars = _bars
    if bars is None:
        yield lambda _: None
        return
    with _lock:
        task = bars.add_task(description, total=total)
        bars.start()
    try:
        yield lambda done: bars.advance(task, done)
    finally:
        with _lock:
            bars.remove_task(task)
            if not bars.tasks:
                bars.stop()

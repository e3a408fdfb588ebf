"""Progress bars, drawn only where the command line has asked for them."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from eop_py.system.stopping import stop_if_asked

if TYPE_CHECKING:
    from rich.progress import Progress

_bars: "Progress | None" = None
_lock = threading.Lock()


def draw_with(bars: "Progress | None") -> None:
    global _bars
    _bars = bars


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Callable[[float], None]]:
    """Show a bar labelled `description` during the block, if the command line draws bars.

    Yields a function to call with each amount of work done, out of `total`. In the service, that
    function raises a `BaseException` to stop the work if the client has disconnected.
    """
    stop_if_asked()
    bars = _bars
    if bars is None:
        yield lambda _: stop_if_asked()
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

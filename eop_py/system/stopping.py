"""Lets a caller stop long work at the points where that work reports its progress."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_condition: ContextVar[Callable[[], bool]] = ContextVar("condition", default=lambda: False)


class Stopped(BaseException):
    """Stops the work. Like `KeyboardInterrupt`, it passes through `except Exception`."""


@contextmanager
def stopping_when(condition: Callable[[], bool]) -> Iterator[None]:
    """During the block, `stop_if_asked` raises `Stopped` in this thread once `condition` holds."""
    token = _condition.set(condition)
    try:
        yield
    finally:
        _condition.reset(token)


def stop_if_asked() -> None:
    if _condition.get()():
        raise Stopped

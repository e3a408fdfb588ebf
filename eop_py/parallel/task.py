"""What is sent to workers, and how their results are put back in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from eop_py.errors import EopError

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True, eq=False)
class Task(Generic[Item, Result]):
    """A function that each worker receives once, with all that it refers to, such as a model.

    Make a new Task when that changes.
    """

    function: Callable[[Item], Result]
    copyable: bool = True
    """Whether a copy in another process would give the same results."""
    multicore: bool = False
    """Whether it fills the machine by itself, so that local copies do not pay."""


class Promise(NamedTuple, Generic[Result]):
    done: Callable[[], bool]
    result: Callable[[], Result]


def in_order(
    start: Callable[[Item], Promise[Result]], items: Iterable[Item], window: Callable[[], int]
) -> Iterator[Result]:
    """Each item's result, with at most `window()` of them started and not yet given out.

    If `items` fails on bad input, the results before that are still given out.
    """
    waiting: deque[Promise[Result]] = deque()
    source = iter(items)
    fault = None
    while True:
        try:
            item = next(source)
        except StopIteration:
            break
        except EopError as error:
            fault = error
            break
        waiting.append(start(item))
        while waiting and (waiting[0].done() or len(waiting) >= window()):
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()
    if fault:
        raise fault

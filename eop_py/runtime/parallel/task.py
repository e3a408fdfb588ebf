"""What is sent to workers, and how their results are put back in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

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

    After a fault, the results before it are still given out, as they would be by one process.
    """
    waiting: deque[Promise[Result]] = deque()
    started = map(start, items)
    fault = None
    while True:
        try:
            waiting.append(next(started))
        except StopIteration:
            break
        except Exception as error:
            fault = error
            break
        while waiting and (waiting[0].done() or len(waiting) >= window()):
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()
    if fault:
        raise fault

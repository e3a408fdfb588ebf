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

    Make a new Task when the model changes.
    """

    function: Callable[[Item], Result]
    copyable: bool = True
    """Whether a copy in another process would give the same results."""
    multicore: bool = False
    """Whether it uses all the cores by itself, so that worker processes would not help."""


class Promise(NamedTuple, Generic[Result]):
    done: Callable[[], bool]
    result: Callable[[], Result]


def in_order(
    start: Callable[[Item], Promise[Result]], items: Iterable[Item], window: Callable[[], int]
) -> Iterator[Result]:
    """Yield each item's result in order, with at most `window()` items in progress.

    If an item fails, the results before it are yielded first, as they would be in one process.
    """
    waiting: deque[Promise[Result]] = deque()
    started = map(start, items)
    failure = None
    while True:
        try:
            waiting.append(next(started))
        except StopIteration:
            break
        except Exception as error:
            failure = error
            break
        while waiting and (waiting[0].done() or len(waiting) >= window()):
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()
    if failure:
        raise failure

"""Cuts a stream into batches of bounded size."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from eop_py.system.errors import EopError

Item = TypeVar("Item")


def batches(
    items: Iterable[Item], limit: int, size: Callable[[Item], int] = lambda _: 1
) -> Iterator[list[Item]]:
    """Yield lists of consecutive `items`. A list ends once its total `size` reaches `limit`.

    If `items` raises `EopError`, the items before it are yielded first.
    """
    batch: list[Item] = []
    total = 0
    try:
        for item in items:
            batch.append(item)
            total += size(item)
            if total >= limit:
                yield batch
                batch, total = [], 0
    except EopError:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def row_blocks(count: int, size: int) -> list[slice]:
    """Return slices that cover `count` rows, `size` rows at a time."""
    return [slice(start, start + size) for start in range(0, count, size)]

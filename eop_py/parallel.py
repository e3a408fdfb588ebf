"""The one seam through which work reaches other cores."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class Workers:
    def __init__(self, jobs: int | None = None, scheduler: str | None = None) -> None:
        self.jobs = jobs or os.cpu_count() or 1
        self.scheduler = scheduler

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        work = list(items)
        if self.jobs == 1 or len(work) < 2:
            return [function(item) for item in work]
        with ThreadPoolExecutor(self.jobs) as pool:
            return list(pool.map(function, work))

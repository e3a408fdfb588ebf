"""Chooses between threads, processes and a cluster."""

from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from eop_py.runtime.parallel.cores import Cores
from eop_py.runtime.parallel.task import Item, Promise, Result, Task, in_order
from eop_py.system.errors import EopError, missing_extra

if TYPE_CHECKING:
    from eop_py.runtime.parallel.cluster import Cluster


class Workers:
    """The local cores, or the cluster behind `scheduler`. Results come in the items' order."""

    def __init__(self, jobs: int | None = None, scheduler: str | None = None) -> None:
        if jobs is not None and jobs < 1:
            raise EopError(f"jobs must be at least 1, or None for all cores, not {jobs}.")
        self.scheduler = scheduler
        self._cores = Cores(jobs)

    @property
    def jobs(self) -> int:
        return self._cores.count

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        """Return `function` of each item.

        Locally it runs in threads, so it should release the GIL.
        """
        work = list(items)
        if self.scheduler and len(work) > 1:
            start = partial(self._cluster.start, Task(function))
            return list(in_order(start, work, work.__len__))
        with self._cores.reserve(len(work) - 1) as spare:
            if not spare:
                return [function(item) for item in work]
            with ThreadPoolExecutor(spare + 1) as pool:
                return list(pool.map(function, work))

    def stream(
        self, task: Task[Item, Result], items: Iterable[Item], warm_up: Item
    ) -> Generator[Result, None, None]:
        """Yield the task's result for each item, in bounded memory. Locally it runs in processes.

        `warm_up` is a small item that each new worker runs first, to load the model.
        """
        source = iter(items)
        if self.scheduler:
            start = partial(self._start_on_cluster, task)
            yield from in_order(start, source, lambda: 3 * self._cluster.threads())
            return
        yield from map(task.function, islice(source, 1))
        for second in islice(source, 1):
            rest = chain([second], source)
            if not self._benefits_from_processes(task):
                yield from map(task.function, rest)
                return
            from eop_py.runtime.parallel.pool import ProcessPool

            with ProcessPool(task, self._cores, warm_up) as pool:
                yield from in_order(pool.start, rest, pool.window)

    @contextmanager
    def replicas(
        self, task: Task[Item, Result], warm_up: Item
    ) -> Iterator[list[Callable[[Item], Result]]]:
        """Yield warmed-up copies of the task, for a server to call from one thread each."""
        if self.scheduler:
            count = self._cluster.threads()
            list(self.stream(task, [warm_up] * count, warm_up))
            yield [lambda item: self._start_on_cluster(task, item).result()] * count
            return
        task.function(warm_up)
        if not (self._cores.asked and self._benefits_from_processes(task)):
            yield [task.function]
            return
        from eop_py.runtime.parallel.pool import ProcessPool

        with ProcessPool(task, self._cores, warm_up) as pool:
            yield [task.function, *pool.replicas()]

    def __reduce__(self) -> tuple[Any, ...]:
        return Workers, (self._cores.asked, self.scheduler)

    def reduce_for_worker(self) -> tuple[Any, ...]:
        """A worker gets one core, so that it starts no workers of its own."""
        return Workers, (1,)

    def _benefits_from_processes(self, task: Task[Any, Any]) -> bool:
        return task.copyable and not task.multicore and self.jobs > 1

    def _start_on_cluster(self, task: Task[Item, Result], item: Item) -> Promise[Result]:
        if not task.copyable:
            raise EopError(
                "A cluster's workers get the saved model, so an EDA that learns must implement "
                "save and load, and every component must be in a module that they can import."
            )
        return self._cluster.start(task, item)

    @cached_property
    def _cluster(self) -> "Cluster":
        assert self.scheduler
        try:
            from eop_py.runtime.parallel.cluster import Cluster
        except ModuleNotFoundError as error:
            raise missing_extra("--scheduler", "cluster") from error
        return Cluster(self.scheduler)

"""Runs a task in this process and in worker processes on the same machine."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from functools import cached_property, partial
from typing import Generic

from eop_py.runtime.parallel.cores import Cores, copies_that_fit
from eop_py.runtime.parallel.packing import pack, unpack
from eop_py.runtime.parallel.process import Response, WorkerProcess
from eop_py.runtime.parallel.task import Item, Promise, Result, Task

log = logging.getLogger(__name__)

SECONDS_PER_WORKER = 1.0
"""By default, a worker is added after each this many seconds of work, so short jobs start none."""
_MAX_BACKLOG = 2


class ProcessPool(ExitStack, Generic[Item, Result]):
    """A pool in which the parent process also works.

    The parent never waits for a worker to start, and redoes the items of a worker that dies.
    """

    def __init__(self, task: Task[Item, Result], cores: Cores, warm_up: Item) -> None:
        """A worker is ready once it has answered `warm_up`, which triggers any lazy loading."""
        super().__init__()
        self._task = task
        self._cores = cores
        self._warm_up = warm_up
        self._workers: dict[WorkerProcess, Future[Response]] = {}
        self._seconds = 0.0
        self._may_add_workers = True
        self._warned_of_failure = False

    def window(self) -> int:
        return 2 * _MAX_BACKLOG * (len(self._workers) + 1)

    def start(self, item: Item) -> Promise[Result]:
        self._add_workers()
        ready = [worker for worker in list(self._workers) if self._is_ready(worker)]
        worker = min(ready, key=lambda worker: worker.backlog, default=None)
        if worker and worker.backlog < _MAX_BACKLOG:
            return self._submit(worker, item)
        began = time.perf_counter()
        result = self._task.function(item)
        self._seconds += time.perf_counter() - began
        return Promise(lambda: True, lambda: result)

    def replicas(self) -> list[Callable[[Item], Result]]:
        """Wait until all the workers are ready, and return a function that calls each one."""
        self._add_workers()
        for response in self._workers.values():
            response.exception()
        ready = [worker for worker in list(self._workers) if self._is_ready(worker)]
        return [partial(self._call, worker) for worker in ready]

    def _add_workers(self) -> None:
        asked = self._cores.asked
        wanted = (
            asked - 1 if asked else min(int(self._seconds / SECONDS_PER_WORKER), self._memory_limit)
        )
        while self._may_add_workers and len(self._workers) < wanted:
            with ExitStack() as core:
                if not core.enter_context(self._cores.reserve(1)):
                    return
                try:
                    warm_up = pack(self._warm_up)
                    worker = WorkerProcess(self._function)
                except Exception as error:
                    self._stop_adding(f"Could not start another process ({error})")
                    return
                self.push(core.pop_all())
            self.callback(worker.close)
            self._workers[worker] = worker.submit(warm_up)

    @cached_property
    def _memory_limit(self) -> int:
        return copies_that_fit()

    @cached_property
    def _function(self) -> bytes:
        return pack(self._task.function)

    def _is_ready(self, worker: WorkerProcess) -> bool:
        response = self._workers[worker]
        if not response.done():
            return False
        if response.exception():
            self._remove(worker)
        elif isinstance(reason := response.result(), str):
            self._remove(worker, f"A worker process could not start ({reason})")
        return worker in self._workers

    def _submit(self, worker: WorkerProcess, item: Item) -> Promise[Result]:
        try:
            response = worker.submit(pack(item))
        except Exception:  # Such as a column of a DataFrame whose objects cannot be pickled.
            return Promise(lambda: True, partial(self._task.function, item))

        def result() -> Result:
            if response.exception():
                self._remove(worker)
                return self._task.function(item)
            if isinstance(answer := response.result(), str):
                return self._redo(item, answer)
            unpacked: Result = unpack(answer, worker.folder)
            return unpacked

        return Promise(response.done, result)

    def _redo(self, item: Item, reason: str) -> Result:
        """Redo an item in this process. If it fails here too, the error is raised as usual."""
        result = self._task.function(item)
        if not self._warned_of_failure:
            self._warned_of_failure = True
            log.warning("A batch failed in a worker process (%s), and was done again here.", reason)
        return result

    def _call(self, worker: WorkerProcess, item: Item) -> Result:
        return self._submit(worker, item).result()

    def _remove(self, worker: WorkerProcess, why: str = "A worker process has stopped") -> None:
        if self._workers.pop(worker, None):
            worker.kill()
            self._stop_adding(why)

    def _stop_adding(self, why: str) -> None:
        log.warning("%s. The work goes on without it.", why)
        self._may_add_workers = False

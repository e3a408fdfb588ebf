"""A task shared between this process and copies of it on the same machine."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from functools import cached_property, partial
from typing import Generic

from eop_py.runtime.parallel.child import Child
from eop_py.runtime.parallel.cores import Cores, copies_that_fit
from eop_py.runtime.parallel.packing import pack, unpack
from eop_py.runtime.parallel.task import Item, Promise, Result, Task

log = logging.getLogger(__name__)

SECONDS_FOR_A_CHILD = 1.0
"""By default a process is added for each such stretch of work, so short jobs start none."""
_BACKLOG = 2


class Team(ExitStack, Generic[Item, Result]):
    """This process works too. It never waits for a child to start, and stands in for a dead one."""

    def __init__(self, task: Task[Item, Result], cores: Cores, trial: Item) -> None:
        """A child is ready once it has answered `trial`, which loads whatever is loaded lazily."""
        super().__init__()
        self._task = task
        self._cores = cores
        self._trial = trial
        self._children: dict[Child, Future[bytes]] = {}
        self._seconds = 0.0
        self._hiring = True

    def window(self) -> int:
        return 2 * _BACKLOG * (len(self._children) + 1)

    def start(self, item: Item) -> Promise[Result]:
        self._hire()
        ready = [child for child in list(self._children) if self._is_ready(child)]
        child = min(ready, key=lambda child: child.backlog, default=None)
        if child and child.backlog < _BACKLOG:
            return self._give(child, item)
        began = time.perf_counter()
        result = self._task.function(item)
        self._seconds += time.perf_counter() - began
        return Promise(lambda: True, lambda: result)

    def lanes(self) -> list[Callable[[Item], Result]]:
        """A function for each child, once all of them are ready."""
        self._hire()
        for answer in self._children.values():
            answer.exception()
        ready = [child for child in list(self._children) if self._is_ready(child)]
        return [partial(self._call, child) for child in ready]

    def _hire(self) -> None:
        asked = self._cores.asked
        wanted = asked - 1 if asked else min(int(self._seconds / SECONDS_FOR_A_CHILD), self._room)
        while self._hiring and len(self._children) < wanted:
            with ExitStack() as core:
                if not core.enter_context(self._cores.borrowed(1)):
                    return
                try:
                    trial = pack(self._trial)
                    child = Child(self._function)
                except Exception as error:
                    self._give_up(f"Could not start another process ({error})")
                    return
                self.push(core.pop_all())
            self.callback(child.close)
            self._children[child] = child.ask(trial)

    @cached_property
    def _room(self) -> int:
        return copies_that_fit()

    @cached_property
    def _function(self) -> bytes:
        return pack(self._task.function)

    def _is_ready(self, child: Child) -> bool:
        answer = self._children[child]
        if answer.done() and (answer.exception() or not answer.result()):
            self._dismiss(child)
            return False
        return answer.done()

    def _give(self, child: Child, item: Item) -> Promise[Result]:
        try:
            answer = child.ask(pack(item))
        except Exception:  # Such as a column of a DataFrame whose objects cannot be pickled.
            return Promise(lambda: True, partial(self._task.function, item))

        def result() -> Result:
            if answer.exception():
                self._dismiss(child)
            elif answer.result():
                unpacked: Result = unpack(answer.result(), child.folder)
                return unpacked
            return self._task.function(item)

        return Promise(answer.done, result)

    def _call(self, child: Child, item: Item) -> Result:
        return self._give(child, item).result()

    def _dismiss(self, child: Child) -> None:
        if self._children.pop(child, None):
            child.kill()
            self._give_up("A worker process has stopped")

    def _give_up(self, why: str) -> None:
        log.warning("%s. The work goes on without it.", why)
        self._hiring = False

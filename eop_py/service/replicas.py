"""Replicas: copies of the model whose work can be cancelled, here or in a worker process."""

import logging
import pickle
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from threading import Event, Lock
from typing import Any, NamedTuple, Self

from eop_py.runtime.parallel import Task, Workers
from eop_py.runtime.parallel.packing import pack, unpack
from eop_py.runtime.parallel.process import Response, WorkerProcess
from eop_py.service.work import Work
from eop_py.system.stopping import Stopped, stop_if_asked, stopping_when

log = logging.getLogger(__name__)

Model = Callable[[Work], Sequence[Any]]
Replica = Callable[[Work, Event], Sequence[Any]]
"""Takes one batch at a time. It may raise `Stopped` once the event is set."""

_SECONDS_TO_STOP = 2
_POLL_SECONDS = 0.05


class Replicas(NamedTuple):
    short: Sequence[Replica]
    long: Sequence[Replica] = ()
    spare: Replica | None = None
    """An extra replica for long items. Its process starts only when it is first called."""


class ModelFaultError(Exception):
    """An error's type and traceback. Its message is left out, since it may quote a user's text."""

    @classmethod
    def of(cls, error: Exception) -> Self:
        if isinstance(error, cls):
            return error
        place = "".join(traceback.format_tb(error.__traceback__))
        return cls(f"{type(error).__name__} at:\n{place}")


@contextmanager
def warm_replicas(
    workers: Workers, task: Task[Work, Sequence[Any]], warm_up: Work, long_workers: int | None
) -> Iterator[Replicas]:
    """Yield warmed-up replicas.

    `long_workers` is the number of extra processes for long items. By default it equals the number
    of replicas for short items, or is 0 on a cluster.
    """
    with ExitStack() as stack:
        models = stack.enter_context(workers.replicas(task, warm_up))
        replicas = Replicas([partial(_run_in_process, model) for model in models])
        if long_workers is None:
            long_workers = 0 if workers.scheduler else len(models)
        if long_workers:
            processes = stack.enter_context(ExitStack())
            try:
                packed = pickle.dumps(partial(_run_in_worker, task.function))
                spare, *long = (
                    processes.enter_context(closing(LongWorker(packed, warm_up, replicas.short[0])))
                    for _ in range(1 + long_workers)
                )
                for worker in long:
                    worker.start()
                for worker in long:
                    worker.wait_until_warm()
                replicas = Replicas(replicas.short, long, spare)
            except Exception as error:
                _warn_of_no_worker(error)
                processes.close()
        yield replicas


class LongWorker:
    """A replica in its own process, so that long items cannot block short ones.

    When it is told to stop, it does so at its next progress report and keeps its model loaded. If
    it does not stop in time, it is killed. It is restarted only when the next item arrives, so an
    idle service uses no CPU.
    """

    def __init__(self, packed_model: bytes, warm_up: Work, fallback: Replica) -> None:
        self._packed_model = packed_model
        self._warm_up = warm_up
        self._fallback = fallback
        self._process: WorkerProcess | None = None
        self._lock = Lock()
        self._closed = False

    def __call__(self, work: Work, stop: Event) -> Sequence[Any]:
        if not (self._process and self._process.alive):
            try:
                self.start()
                self.wait_until_warm()
            except Exception as error:
                self._end_process()
                if self._closed:
                    raise Stopped from None
                _warn_of_no_worker(error)
                return self._fallback(work, stop)
        if stop.is_set():
            raise Stopped
        response = self._submit(work)
        while not (wait([response], _POLL_SECONDS).done or stop.is_set()):
            pass
        if not response.done():
            self._interrupt(response)
            raise Stopped
        return self._outcomes(response)

    def start(self) -> None:
        self._end_process()
        with self._lock:
            if self._closed:
                raise Stopped
            self._process = WorkerProcess(self._packed_model, one_thread=False)
            self._folder = self._process.folder
        self._warming = self._submit(self._warm_up)

    def wait_until_warm(self) -> None:
        self._outcomes(self._warming)

    def close(self) -> None:
        self._closed = True
        self._end_process()

    def _submit(self, work: Work) -> Future[Response]:
        with self._lock:
            if not self._process:
                raise Stopped
            (flag := self._folder / "stop").unlink(missing_ok=True)
            return self._process.submit(pack((work, flag)))

    def _interrupt(self, response: Future[Response]) -> None:
        with self._lock:
            if self._process:
                (self._folder / "stop").touch()
        if not wait([response], _SECONDS_TO_STOP).done:
            self._end_process()

    def _outcomes(self, response: Future[Response]) -> Sequence[Any]:
        if response.exception():
            self._end_process()
            raise ModelFaultError("the death of its worker process, which may need more memory.")
        if isinstance(answer := response.result(), str):
            raise ModelFaultError(f"{answer.partition(':')[0]} in a worker process.")
        outcomes: Sequence[Any] | BaseException = unpack(answer, self._folder)
        if isinstance(outcomes, BaseException):
            raise outcomes
        return outcomes

    def _end_process(self) -> None:
        with self._lock:
            if self._process:
                self._process.close()
                self._process = None


def _run_in_process(model: Model, work: Work, stop: Event) -> Sequence[Any]:
    with stopping_when(stop.is_set):
        stop_if_asked()
        return model(work)


def _run_in_worker(model: Model, request: tuple[Work, Path]) -> Sequence[Any] | BaseException:
    """Run the model in the worker. The parent cancels the work by creating the `flag` file."""
    work, flag = request
    try:
        with stopping_when(flag.exists):
            return model(work)
    except Stopped as stopped:
        return stopped
    except Exception as error:
        return ModelFaultError.of(error)


def _warn_of_no_worker(error: Exception) -> None:
    log.warning(
        "Short requests may wait for long pairs and cases, since the process for those failed "
        "to start, with %s",
        ModelFaultError.of(error),
    )

"""Shares the replicas between requests, so that long work does not delay short work."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from threading import Event
from typing import Any, NamedTuple

from eop_py.service.messages import RequestError
from eop_py.service.queues import Queue, Step, Ticket
from eop_py.service.replicas import ModelFaultError, Replica, Replicas
from eop_py.service.work import SHORT_TOKENS, VERY_LONG_TOKENS, Job, Work
from eop_py.system.stopping import Stopped

log = logging.getLogger(__name__)

_CLIENT_CLOSED_REQUEST = 499  # nginx's status for this. Nobody is left to read it.
_FAILED = "The model failed on this request. The server's log says where."
_SHUTTING_DOWN = "The service is shutting down, and could not finish this request. Send it again."


class _Runner(NamedTuple):
    replica: Replica
    queues: deque[Queue]
    """The queues that it serves, in the order of their next turns."""
    spare: bool = False


class Scheduler:
    """Starts a request as soon as a replica is idle, and never waits to fill a batch.

    There are four queues: short requests, bulk requests of many short items, long items and very
    long items. The replicas for short items take steps from the first two in turn. A long item
    cannot be split into steps, so it goes to a replica that serves only long items. While a very
    long one is running, the spare replica takes the long ones that would otherwise wait behind it.
    """

    def __init__(self, replicas: Replicas, max_queue: int) -> None:
        self._queues = [Queue() for _ in range(4)]
        self._short, self._bulk, self._long, self._very_long = self._queues
        self._idle = [_Runner(each, deque([self._short, self._bulk])) for each in replicas.short]
        if not replicas.long:
            # One replica is kept free of long items, unless it is the only one.
            for runner in self._idle[1:] or self._idle:
                runner.queues.extend([self._long, self._very_long])
        self._idle += [
            _Runner(each, deque([self._long, self._very_long])) for each in replicas.long
        ]
        if replicas.spare:
            self._idle.append(_Runner(replicas.spare, deque([self._long]), spare=True))
        self._threads = ThreadPoolExecutor(len(self._idle))
        self._max_queue = max_queue
        self._tickets: set[Ticket] = set()
        self._steps: dict[Step, Queue] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False

    @property
    def busy(self) -> bool:
        """Whether any step is still running."""
        return bool(self._steps)

    async def run(
        self, work: Work, tokens: Sequence[int], disconnected: Callable[[], Awaitable[object]]
    ) -> list[Any]:
        """Return each item's result or refusal. `disconnected` returns if the client leaves."""
        if self._closed:
            raise RequestError(503, _SHUTTING_DOWN)
        indices = self._indices_by_queue(tokens, work.shared_tokens())
        if any(len(queue) >= self._max_queue for queue in indices):
            raise RequestError(429, f"The queue is full, at {self._max_queue:,}. Try again soon.")
        ticket = Ticket(work, tokens, asyncio.get_running_loop().create_future())
        self._tickets.add(ticket)
        for queue, own in indices.items():
            queue.add(ticket, own)
        self._start_steps()
        watch = asyncio.ensure_future(disconnected())
        watch.add_done_callback(lambda _: self._fail(ticket, _CLIENT_CLOSED_REQUEST, "Gone."))
        try:
            return await ticket.answer
        finally:
            watch.cancel()
            self._forget(ticket)

    def close(self) -> None:
        """Fail every unanswered request with status 503."""
        self._closed = True
        for ticket in list(self._tickets):
            self._fail(ticket, 503, _SHUTTING_DOWN)

    def _indices_by_queue(self, tokens: Sequence[int], shared: int) -> dict[Queue, list[int]]:
        """Which of a request's items go to which queue."""
        usual = self._short if shared + sum(tokens) <= SHORT_TOKENS else self._bulk
        indices: dict[Queue, list[int]] = {}
        for index, own in enumerate(tokens):
            cost = own + shared  # Whichever item reaches a replica first pays the shared cost.
            long = self._very_long if cost > VERY_LONG_TOKENS else self._long
            indices.setdefault(long if cost > SHORT_TOKENS else usual, []).append(index)
        return indices

    def _start_steps(self) -> None:
        for runner in sorted(self._idle, key=lambda each: each.spare):
            if runner.spare and not self._very_long_is_running():
                continue
            if queue := next(filter(None, runner.queues), None):
                runner.queues.remove(queue)
                runner.queues.append(queue)
                self._idle.remove(runner)
                self._steps[step := queue.take()] = queue
                task = asyncio.create_task(self._run_step(runner, queue, step))
                self._tasks.add(task)  # The loop keeps only a weak reference.
                task.add_done_callback(self._tasks.remove)

    def _very_long_is_running(self) -> bool:
        steps = self._steps.items()
        return any(queue is self._very_long and not step.stop.is_set() for step, queue in steps)

    async def _run_step(self, runner: _Runner, queue: Queue, step: Step) -> None:
        parts = [[ticket.work.items[at] for at in own] for ticket, own in step.indices.items()]
        began = time.perf_counter()
        answers = await asyncio.get_running_loop().run_in_executor(
            self._threads, _answers, runner.replica, step.job, parts, step.stop
        )
        if all(answers):
            queue.note_time(step, time.perf_counter() - began)
        for (ticket, own), outcomes in zip(step.indices.items(), answers, strict=True):
            if outcomes is None:
                self._fail(ticket, 500, _FAILED)
                continue
            ticket.outcomes.update(zip(own, outcomes, strict=True))
            if (count := len(ticket.outcomes)) == len(ticket.tokens) and not ticket.answer.done():
                ticket.answer.set_result([ticket.outcomes[at] for at in range(count)])
        del self._steps[step]
        self._idle.insert(0, runner)
        self._start_steps()

    def _fail(self, ticket: Ticket, status: int, detail: str) -> None:
        if not ticket.answer.done():
            ticket.answer.set_exception(RequestError(status, detail))
            self._forget(ticket)

    def _forget(self, ticket: Ticket) -> None:
        self._tickets.discard(ticket)
        for queue in self._queues:
            queue.discard(ticket)
        for step in self._steps:
            if self._tickets.isdisjoint(step.indices):
                step.stop.set()


def _answers(
    replica: Replica, job: Job, parts: Sequence[Sequence[Any]], stop: Event
) -> list[list[Any] | None]:
    """Return the outcomes of each request's items, or None if it failed or was cancelled.

    If the step fails, each request is run again alone, so that only the one at fault fails.
    """
    try:
        outcomes = iter(replica(Work(job, [item for part in parts for item in part]), stop))
    except Stopped:
        return [None] * len(parts)
    except Exception as error:
        if len(parts) > 1:
            return [_answers(replica, job, [part], stop)[0] for part in parts]
        log.error("A request failed with %s", ModelFaultError.of(error))
        return [None]
    return [list(islice(outcomes, len(part))) for part in parts]

"""Requests that arrive while the model is busy are decided together, as its next batch."""

import asyncio
import logging
import traceback
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any, NamedTuple

from eop_py.service.messages import RequestError
from eop_py.service.work import Work

log = logging.getLogger(__name__)

Replica = Callable[[Work], Sequence[Any]]
"""A copy of the model, which takes one batch at a time."""


class _Waiting(NamedTuple):
    work: Work
    answer: asyncio.Future[list[Any] | None]


class Batcher:
    """No request is ever held back for company, so a lone one starts at once."""

    def __init__(self, replicas: Sequence[Replica], max_queue: int) -> None:
        self._idle = list(replicas)
        self._threads = ThreadPoolExecutor(len(replicas))
        self._max_queue = max_queue
        self._queue: deque[_Waiting] = deque()
        self._running: set[asyncio.Task[None]] = set()

    async def run(self, work: Work) -> list[Any]:
        """The result or the refusal of each item."""
        if len(self._queue) >= self._max_queue:
            raise RequestError(429, f"The queue is full, at {self._max_queue:,}. Try again soon.")
        request = _Waiting(work, asyncio.get_running_loop().create_future())
        self._queue.append(request)
        if self._idle:
            task = asyncio.create_task(self._work(self._idle.pop()))
            self._running.add(task)  # The loop keeps only a weak reference.
            task.add_done_callback(self._running.remove)
        outcomes = await request.answer
        if outcomes is None:
            raise RequestError(
                500, "The model failed on this request. The server's log says where."
            )
        return outcomes

    async def _work(self, replica: Replica) -> None:
        loop = asyncio.get_running_loop()
        while self._queue:
            requests = self._take()
            answers = await loop.run_in_executor(self._threads, _answers, replica, requests)
            for request, outcomes in zip(requests, answers, strict=True):
                if not request.answer.cancelled():
                    request.answer.set_result(outcomes)
        self._idle.append(replica)

    def _take(self) -> list[_Waiting]:
        """The oldest request, and those after it that ask for the same job."""
        job, size = self._queue[0].work.job, 0.0
        taken: list[_Waiting] = []
        left: deque[_Waiting] = deque()
        for request in self._queue:
            if request.work.job is job and size < 1:
                taken.append(request)
                size += request.work.batches
            else:
                left.append(request)
        self._queue = left
        return taken


def _answers(replica: Replica, requests: Sequence[_Waiting]) -> list[list[Any] | None]:
    """Each request's outcomes, or None for one that makes the model fail when it is alone."""
    items = [item for request in requests for item in request.work.items]
    try:
        outcomes = iter(replica(Work(requests[0].work.job, items)))
    except Exception as error:
        if len(requests) > 1:
            return [_answers(replica, [request])[0] for request in requests]
        # The error's message is left out, since it may quote the user's text.
        place = "".join(traceback.format_tb(error.__traceback__))
        log.error("A request failed with %s at:\n%s", type(error).__name__, place)
        return [None]
    return [list(islice(outcomes, len(request.work.items))) for request in requests]

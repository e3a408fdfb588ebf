"""Queues of requests. Their items are regrouped into steps, each one call of the model."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from threading import Event
from typing import Any

from eop_py.service.work import SHORT_TOKENS, Job, Work

STEP_SECONDS = 0.25
"""The target duration of a step. A short request may wait this long; less would shrink batches."""
_MIN_STEP_TOKENS = 250
_MAX_STEP_TOKENS = 25_000


@dataclass(eq=False)
class Ticket:
    """A request, from when it is accepted until it is answered."""

    work: Work
    tokens: Sequence[int]
    """The cost of each item."""
    answer: asyncio.Future[list[Any]]
    outcomes: dict[int, Any] = field(default_factory=dict)
    """The outcomes so far, by the item's index in the request."""


@dataclass(eq=False)
class Step:
    """One call of the model, on items of one or more requests."""

    job: Job
    indices: dict[Ticket, list[int]] = field(default_factory=dict)
    """For each request, which of its items are in this step."""
    tokens: int = 0
    stop: Event = field(default_factory=Event)
    """Set once no request wants its results."""


class Queue:
    """A queue whose requests are served round-robin, one step at a time."""

    def __init__(self) -> None:
        self._waiting: dict[Ticket, deque[int]] = {}
        self._step_tokens: dict[Job, float] = defaultdict(lambda: SHORT_TOKENS)

    def __len__(self) -> int:
        return len(self._waiting)

    def add(self, ticket: Ticket, indices: Sequence[int]) -> None:
        self._waiting[ticket] = deque(indices)

    def discard(self, ticket: Ticket) -> None:
        self._waiting.pop(ticket, None)

    def take(self) -> Step:
        """Return the next step: items of the first request, then of others with the same job."""
        step = Step(next(iter(self._waiting)).work.job)
        size = self._step_tokens[step.job]
        for ticket in [each for each in self._waiting if each.work.job is step.job]:
            left = self._waiting[ticket]
            while left and (not step.indices or step.tokens + ticket.tokens[left[0]] <= size):
                step.tokens += ticket.tokens[left[0]]
                step.indices.setdefault(ticket, []).append(left.popleft())
            if ticket in step.indices:
                del self._waiting[ticket]
            if left:
                self._waiting[ticket] = left  # If it has had its turn, this puts it last.
                break
        return step

    def note_time(self, step: Step, seconds: float) -> None:
        """Adapt the size of later steps to the measured speed."""
        size = self._step_tokens[step.job]
        # A small, quick step is mostly overhead, and says little about the speed.
        if seconds > STEP_SECONDS or step.tokens > size / 2:
            fitting = step.tokens * STEP_SECONDS / max(seconds, 1e-6)
            self._step_tokens[step.job] = max(
                _MIN_STEP_TOKENS, min(fitting, 2 * size, _MAX_STEP_TOKENS)
            )

"""What a request asks of the model, in the form that a worker runs."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple

from eop_py.checking.checker import BATCH_SIZE, WARM_UP_CASE, Checker, case_size
from eop_py.runtime.parallel import Task
from eop_py.runtime.pipeline_runner import WARM_UP_PAIR
from eop_py.runtime.prediction import BATCH_CHARACTERS, Batch, characters


class Job(Enum):
    PREDICT = auto()
    EXPLAIN = auto()
    CHECK = auto()


class Work(NamedTuple):
    job: Job
    items: Sequence[Any]
    """Cases to check, or else pairs."""

    @property
    def batches(self) -> float:
        """Its size, as a number of batches."""
        if self.job is Job.CHECK:
            return sum(map(case_size, self.items)) / BATCH_SIZE
        return sum(map(characters, self.items)) / BATCH_CHARACTERS


def service_task(checker: Checker) -> Task[Work, Sequence[Any]]:
    return Task(partial(_run, checker), checker.task.copyable, checker.task.multicore)


def warm_up_work(checker: Checker) -> Work:
    if checker.recognizer.config.check:
        return Work(Job.CHECK, [WARM_UP_CASE])
    return Work(Job.EXPLAIN, [WARM_UP_PAIR])


def _run(checker: Checker, work: Work) -> Sequence[Any]:
    if work.job is Job.CHECK:
        return checker.task.function(work.items)
    return checker.recognizer.task.function(Batch(work.items, work.job is Job.EXPLAIN, cache=False))

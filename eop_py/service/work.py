"""What a request asks of the model, in the form that a worker runs, and what that costs."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple

from eop_py.checking.cases import Case
from eop_py.checking.checker import WARM_UP_CASE, Checker
from eop_py.core.pairs import Pair
from eop_py.runtime.parallel import Task
from eop_py.runtime.pipeline_runner import WARM_UP_PAIR
from eop_py.runtime.prediction import Batch
from eop_py.runtime.recognizer import Recognizer

SHORT_TOKENS = 1000
"""A request, or a pair or a case, is short up to this cost."""
VERY_LONG_TOKENS = 5000
"""A pair or a case past this cost is very long."""
_PASSAGE_TOKENS = 250
"""About how much of a long text is read again for each sentence that is checked against it."""
_SENTENCE_END = re.compile(r"[.!?]\S{0,2}\s|[\n\u3002\uff01\uff1f]")


class Job(Enum):
    PREDICT = auto()
    EXPLAIN = auto()
    CHECK = auto()


class Work(NamedTuple):
    job: Job
    items: Sequence[Any]
    """Cases to check, or else pairs."""

    def tokens(self) -> list[int]:
        """The estimated cost of each item. It needs no model, so that a refusal comes at once."""
        cost = _case_tokens if self.job is Job.CHECK else _pair_tokens
        return [cost(item) for item in self.items]


def service_task(recognizer: Recognizer, checker: Checker) -> Task[Work, Sequence[Any]]:
    copyable = recognizer.task.copyable and checker.task.copyable
    multicore = recognizer.task.multicore or checker.task.multicore
    return Task(partial(_run, recognizer, checker), copyable, multicore)


def warm_up_work(recognizer: Recognizer) -> Work:
    if recognizer.config.check:
        return Work(Job.CHECK, [WARM_UP_CASE])
    return Work(Job.EXPLAIN, [WARM_UP_PAIR])


def _run(recognizer: Recognizer, checker: Checker, work: Work) -> Sequence[Any]:
    if work.job is Job.CHECK:
        return checker.task.function(work.items)
    return recognizer.task.function(Batch(work.items, work.job is Job.EXPLAIN, cache=False))


def _pair_tokens(pair: Pair) -> int:
    text = _tokens(pair.text)
    read_again = (_sentences(pair.hypothesis) - 1) * min(text, _PASSAGE_TOKENS)
    return text + _tokens(pair.hypothesis) + read_again


def _case_tokens(case: Case) -> int:
    """The sources are only searched as a whole, which costs far less than reading them."""
    sources = sum(_tokens(source.text) for source in case.sources)
    read = _sentences(case.answer) * min(sources, _PASSAGE_TOKENS)
    return sources // 10 + _tokens(case.answer + (case.question or "")) + read


def _tokens(text: str) -> int:
    """Bytes are a fairer guide than characters, since other scripts take more tokens."""
    return len(text.encode(errors="replace")) // 4 + 2


def _sentences(text: str) -> int:
    return max(1, sum(bool(part.strip()) for part in _SENTENCE_END.split(text)))

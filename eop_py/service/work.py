"""What a request asks of the model, in the form that a worker runs, and what that costs."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple

from eop_py.checking.cases import Case
from eop_py.checking.checker import WARM_UP_CASE, Checker
from eop_py.classifying.classes import Choice
from eop_py.classifying.classifier import WARM_UP_TEXT, Text, ZeroShotClassifier
from eop_py.classifying.similarity import PASSAGE_LENGTH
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
    CLASSIFY = auto()


class Work(NamedTuple):
    job: Job
    items: Sequence[Any]
    """Cases to check, texts to classify, or else pairs."""

    def tokens(self) -> list[int]:
        """The estimated cost of each item. It needs no model, so that a refusal comes at once."""
        if self.job is Job.CLASSIFY:
            return _text_tokens(self.items, self.items[0].choice)
        cost = _case_tokens if self.job is Job.CHECK else _pair_tokens
        return [cost(item) for item in self.items]

    def shared_tokens(self) -> int:
        """The cost of what any of a request's items needs done first: indexing the classes."""
        if self.job is not Job.CLASSIFY:
            return 0
        choice = self.items[0].choice
        parts = (text for c in choice.classes for text in (c.name, c.description, *c.examples))
        return sum(map(_tokens, filter(None, [*choice.hypotheses, *parts])))


class Models(NamedTuple):
    """What serves each route. The checker and the classifier may have judges of their own."""

    recognizer: Recognizer
    checker: Checker
    classifier: ZeroShotClassifier


def service_task(models: Models) -> Task[Work, Sequence[Any]]:
    tasks = (models.recognizer.task, models.checker.task, models.classifier.task)
    copyable, multicore = all(t.copyable for t in tasks), any(t.multicore for t in tasks)
    return Task(partial(_run, models), copyable, multicore)


def warm_up_work(recognizer: Recognizer) -> Work:
    if recognizer.config.check:
        return Work(Job.CHECK, [WARM_UP_CASE])
    if recognizer.config.classify:
        return Work(Job.CLASSIFY, [WARM_UP_TEXT])
    return Work(Job.EXPLAIN, [WARM_UP_PAIR])


def _run(models: Models, work: Work) -> Sequence[Any]:
    if work.job is Job.CHECK:
        return models.checker.task.function(work.items)
    if work.job is Job.CLASSIFY:
        return models.classifier.task.function(work.items)
    return models.recognizer.task.function(Batch(work.items, work.job is Job.EXPLAIN, cache=False))


def _pair_tokens(pair: Pair) -> int:
    text = _tokens(pair.text)
    read_again = (_sentences(pair.hypothesis) - 1) * min(text, _PASSAGE_TOKENS)
    return text + _tokens(pair.hypothesis) + read_again


def _case_tokens(case: Case) -> int:
    """The sources are only searched as a whole, which costs far less than reading them."""
    sources = sum(_tokens(source.text) for source in case.sources)
    read = _sentences(case.answer) * min(sources, _PASSAGE_TOKENS)
    return sources // 10 + _tokens(case.answer + (case.question or "")) + read


def _text_tokens(texts: Sequence[Text], choice: Choice) -> list[int]:
    """A text is encoded whole, and the judge reads one passage of it for a class."""
    classes = len(choice.classes)
    readings = classes if choice.multi else min(classes, choice.shortlist)
    hypothesis = sum(map(_tokens, choice.hypotheses)) // classes
    scores = sum(map(_tokens, choice.names)) // 5  # which bounds the size of the response
    return [
        _tokens(each.text) + readings * (_tokens(each.text[:PASSAGE_LENGTH]) + hypothesis) + scores
        for each in texts
    ]


def _tokens(text: str) -> int:
    """Bytes are a fairer guide than characters, since other scripts take more tokens."""
    return len(text.encode(errors="replace")) // 4 + 2


def _sentences(text: str) -> int:
    return max(1, sum(bool(part.strip()) for part in _SENTENCE_END.split(text)))

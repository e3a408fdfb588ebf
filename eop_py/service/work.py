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
from eop_py.contracts.eda import EDA
from eop_py.core.pairs import Pair
from eop_py.runtime.parallel import Task
from eop_py.runtime.pipeline_runner import WARM_UP_PAIR
from eop_py.runtime.prediction import Batch
from eop_py.runtime.recognizer import Recognizer
from eop_py.system.errors import EopError

SHORT_TOKENS = 1000
"""A request, or a pair or a case, is short up to this cost."""
VERY_LONG_TOKENS = 5000
"""A pair or a case past this cost is very long."""
_PASSAGE_TOKENS = 250
"""About how much of a long text is read again for each sentence that is checked against it."""
_WORD_READINGS = 25
"""To weigh the words for an explanation, the transformer rereads a sentence at most this often."""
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

    def tokens(self, neural: bool) -> list[int]:
        """The estimated cost of each item. It runs no model, so that a refusal comes at once.

        `neural` says whether the EDA explains a pair by reading parts of it again.
        """
        if self.job is Job.EXPLAIN and neural:
            return [_pair_tokens(pair) + _explanation_tokens(pair) for pair in self.items]
        if self.job is Job.CLASSIFY:
            return _text_tokens(self.items, self.items[0].choice)
        cost = _case_tokens if self.job is Job.CHECK else _pair_tokens
        return [cost(item) for item in self.items]

    def shared_tokens(self) -> int:
        """The cost that is paid once for all of a request's items: indexing the classes."""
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

    def has_neural_eda(self) -> bool:
        parts = self.recognizer.context.built
        return any(isinstance(part, EDA) and part.multicore for part in parts)


class Unavailable(NamedTuple):
    """An item's outcome when its route needs a model or a resource that cannot be fetched."""

    reason: str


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
    if work.job in (Job.PREDICT, Job.EXPLAIN):
        batch = Batch(work.items, work.job is Job.EXPLAIN, cache=False)
        return models.recognizer.task.function(batch)
    model = models.checker if work.job is Job.CHECK else models.classifier
    try:
        model.prepare()
    except EopError as error:  # No text has been read, so the message cannot quote one.
        return [Unavailable(str(error))] * len(work.items)
    return model.task.function(work.items)


def _pair_tokens(pair: Pair) -> int:
    text = _tokens(pair.text)
    read_again = (_sentences(pair.hypothesis) - 1) * min(text, _PASSAGE_TOKENS)
    return text + _tokens(pair.hypothesis) + read_again


def _explanation_tokens(pair: Pair) -> int:
    """Estimate the extra cost of an explanation.

    The transformer rereads the passage with each sentence left out in turn, and then one sentence
    with each phrase left out.
    """
    text = _tokens(pair.text)
    passage = min(text, _PASSAGE_TOKENS)
    sentence = min(max(1, text // _sentences(pair.text)), passage)
    claim = min(_tokens(pair.hypothesis) // _sentences(pair.hypothesis), _PASSAGE_TOKENS)
    sentences = passage // sentence if passage > sentence else 0
    return sentences * (passage + claim) + _WORD_READINGS * (sentence + claim)


def _case_tokens(case: Case) -> int:
    """The sources are searched, which is cheap. The judge reads only one passage for each claim."""
    sources = sum(_tokens(source.text) for source in case.sources)
    read = _sentences(case.answer) * min(sources, _PASSAGE_TOKENS)
    return sources // 10 + _tokens(case.answer + (case.question or "")) + read


def _text_tokens(texts: Sequence[Text], choice: Choice) -> list[int]:
    """A text is encoded whole, and the judge reads one passage of it for a class."""
    classes = len(choice.classes)
    readings = classes if choice.multi else min(classes, choice.shortlist)
    hypothesis = sum(map(_tokens, choice.hypotheses)) // classes
    scores = sum(map(_tokens, choice.names)) // 5  # counted to limit the response's size
    return [
        _tokens(each.text) + readings * (_tokens(each.text[:PASSAGE_LENGTH]) + hypothesis) + scores
        for each in texts
    ]


def _tokens(text: str) -> int:
    """Bytes are a fairer guide than characters, since other scripts take more tokens."""
    return len(text.encode(errors="replace")) // 4 + 2


def _sentences(text: str) -> int:
    return max(1, sum(bool(part.strip()) for part in _SENTENCE_END.split(text)))

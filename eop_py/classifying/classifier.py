"""Sorts texts into named classes, with a Recognizer as the judge."""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Any, Self, overload

import numpy as np

from eop_py.classifying import scoring
from eop_py.classifying.class_files import read_classes, table_classes
from eop_py.classifying.classes import Choice, TextClass, parse_classes
from eop_py.classifying.evaluation import ClassificationMetrics, Tally
from eop_py.classifying.results import Classification
from eop_py.classifying.similarity import PASSAGE_LENGTH, ClassIndex, ClassMatches
from eop_py.config.loading import ConfigSource
from eop_py.config.model import Classify
from eop_py.config.overrides import Overrides
from eop_py.core.pairs import Pair, has_words
from eop_py.io.reading.objects import object_rows
from eop_py.io.reading.statements import USUAL_COLUMNS, Statement, find_column, statement_of
from eop_py.runtime import prediction
from eop_py.runtime.parallel import Task
from eop_py.runtime.prediction import Batch, Refusal
from eop_py.runtime.recognizer import Recognizer, load
from eop_py.system.batching import batches
from eop_py.system.errors import EopError, suggest
from eop_py.system.stopping import stop_if_asked

DEFAULT_CONFIG = "classify.yaml"
BATCH_SIZE = 30_000
_INDEXES_KEPT = 16


@dataclass(frozen=True, slots=True)
class Text:
    """A text with the classes to choose from, in the form that is sent to a worker."""

    id: str
    text: str
    choice: Choice


WARM_UP_TEXT = Text("1", "A dog runs.", Choice.of(parse_classes(["animals", "money"]), Classify()))
Outcome = Classification | Refusal


class ZeroShotClassifier:
    """Sorts texts into classes that you name. It needs no training.

    `recognizer` is the judge. The first of its config's `neighbours` shortlists the classes, and
    the `classify` section holds the settings. It is thread-safe, and never writes a text to the
    analysis cache. Every method raises `EopError` for bad input.
    """

    def __init__(self, recognizer: Recognizer) -> None:
        recognizer.require_training()
        self.recognizer = recognizer
        self.options = recognizer.config.classify or Classify()
        self._index = lru_cache(_INDEXES_KEPT)(partial(_class_index, recognizer))
        self._lock = threading.RLock()

    @classmethod
    def from_config(
        cls,
        config: ConfigSource = DEFAULT_CONFIG,
        overrides: Overrides = (),
        *,
        jobs: int | None = None,
        scheduler: str | None = None,
    ) -> Self:
        """Return a classifier. The arguments and errors are those of `Recognizer.from_config`."""
        return cls(Recognizer.from_config(config, overrides, jobs=jobs, scheduler=scheduler))

    @classmethod
    def load(cls, folder: str | Path, *, trust_code: bool = False, jobs: int | None = None) -> Self:
        """Return a classifier whose judge is the saved model in `folder`."""
        return cls(load(folder, trust_code=trust_code, jobs=jobs))

    @overload
    def classify(self, texts: str, classes: Any, **options: Any) -> Classification: ...
    @overload
    def classify(
        self, texts: Iterable[Any], classes: Any, **options: Any
    ) -> list[Classification]: ...
    def classify(self, texts: Any, classes: Any, **options: Any) -> Any:
        """Return the `Classification` of one string, or a list of them for many texts.

        The arguments are those of `stream`.
        """
        if isinstance(texts, str):
            return self.classify([texts], classes, **options)[0]
        return list(self.stream(texts, classes, **options))

    def stream(
        self,
        texts: Iterable[Any],
        classes: Any,
        *,
        template: str | None = None,
        multi: bool = False,
        threshold: float | None = None,
    ) -> Iterator[Classification]:
        """Return an iterator over each text's classification, in order and in bounded memory.

        `texts` are strings, or dicts or a data frame with a `text` and perhaps an `id`. `classes`
        is a list of names or of dicts with `name`, `description` and `examples`; a mapping from
        each name to its description, its list of examples or such a dict; a data frame; or a
        `pathlib.Path`. `template` is the hypothesis, with {} in the class's place. With `multi`,
        each class is scored by itself. A text whose `fit` is below `threshold` gets no label.
        """
        choice = Choice.of(_classes(classes), self.options, template, multi, threshold)
        return (result for _, result in self.stream_statements(_statements(texts), choice))

    def evaluate(
        self, texts: Iterable[Any], gold: Iterable[Any], classes: Any, **options: Any
    ) -> ClassificationMetrics:
        """Classify `texts` as `stream` does, and return the metrics against `gold`.

        `gold` has each text's class, or a list of its classes, or None to leave the text out.
        """
        texts, gold, classes = list(_statements(texts)), list(gold), _classes(classes)
        if len(texts) != len(gold):
            raise EopError(f"There are {len(texts):,} texts, and {len(gold):,} gold classes.")
        tally = Tally([each.name for each in classes])
        for right, result in zip(gold, self.stream(texts, classes, **options), strict=True):
            tally.add(right, result)
        return tally.metrics()

    def stream_statements(
        self,
        statements: Iterable[Statement],
        choice: Choice,
        on_refusal: Callable[[Statement, str], None] | None = None,
    ) -> Generator[tuple[Statement, Classification], None, None]:
        """Yield each statement with its result. The command line uses this."""

        def run(work: Iterator[list[Statement]]) -> Generator[list[Outcome], None, None]:
            given = ([Text(each.id, each.text, choice) for each in batch] for batch in work)
            return self.recognizer.workers.stream(self.task, given, [WARM_UP_TEXT])

        def size(statement: Statement) -> int:
            length = len(statement.text) + 20
            # With `multi`, the judge reads a passage for every class. Otherwise it reads only a
            # shortlist, and each class adds just its score to the result.
            each_class = min(length, PASSAGE_LENGTH) if choice.multi else 1
            return length + each_class * len(choice.classes) // 3

        yield from prediction.stream_outcomes(
            run, batches(statements, BATCH_SIZE, size), on_refusal
        )

    def prepare(self) -> None:
        """Download and check what the judge and the neighbours need now, and not on first use."""
        self.recognizer.prepare()
        _ = self.recognizer.neighbours

    @cached_property
    def task(self) -> Task[Sequence[Text], list[Outcome]]:
        """The `Task` that classifies one batch, for `Workers` to run."""
        judging = self.recognizer.task
        finders = [spec.component for spec in self.recognizer.config.neighbours]
        copyable = judging.copyable and all(each.__module__ != "__main__" for each in finders)
        multicore = judging.multicore or any(each.multicore for each in finders)
        return Task(self._outcomes, copyable, multicore)

    def __reduce__(self) -> tuple[Any, ...]:
        return ZeroShotClassifier, (self.recognizer,)

    def _outcomes(self, texts: Sequence[Text]) -> list[Outcome]:
        outcomes: list[Outcome] = []
        with self._lock:
            for choice, group in groupby(texts, lambda text: text.choice):
                same = list(group)
                found = iter(self._classified([t for t in same if has_words(t.text)], choice))
                outcomes += [
                    next(found) if has_words(text.text) else scoring.of_empty_text(text.id, choice)
                    for text in same
                ]
        return outcomes

    def _classified(self, texts: Sequence[Text], choice: Choice) -> list[Outcome]:
        if not texts:
            return []
        matches = self._index(choice).compare([each.text for each in texts])
        similarities = np.array([each.similarities for each in matches])
        refusals: dict[int, Refusal] = {}
        judge = partial(self._judge, matches, choice, refusals)
        if choice.multi:
            weights = self.options.multi
            sums = scoring.read_all(similarities, judge, weights)
        else:
            weights = self.options.single
            sums = scoring.read_shortlists(similarities, judge, weights, choice.shortlist)
        return [
            refusals.get(at) or scoring.classification(text.id, sums[at], choice, weights)
            for at, text in enumerate(texts)
        ]

    def _judge(
        self,
        matches: Sequence[ClassMatches],
        choice: Choice,
        refusals: dict[int, Refusal],
        cells: Sequence[tuple[int, int]],
    ) -> list[float]:
        """A `scoring.Judge`, which notes in `refusals` the texts that the EDA refuses."""
        pairs = (Pair(matches[text].passages[at], choice.hypotheses[at]) for text, at in cells)
        odds: list[float] = []
        for batch in batches(pairs, prediction.BATCH_CHARACTERS, prediction.characters):
            stop_if_asked()
            for outcome in self.recognizer.task.function(Batch(batch, cache=False)):
                if isinstance(outcome, Refusal):
                    refusals.setdefault(cells[len(odds)][0], outcome)
                    odds.append(0)
                else:
                    odds.append(scoring.log_odds(outcome.probabilities))
        return odds


def _class_index(recognizer: Recognizer, choice: Choice) -> ClassIndex:
    return ClassIndex(recognizer.neighbours[0], choice, recognizer.config.language)


def _classes(given: Any) -> list[TextClass]:
    if isinstance(given, PathLike):
        return read_classes(Path(given))
    if hasattr(given, "columns"):  # Iterating over a data frame would give its columns.
        return table_classes(list(object_rows(given)))
    return parse_classes(given)


def _statements(texts: Any) -> Iterator[Statement]:
    if isinstance(texts, str | bytes | Mapping) or not isinstance(texts, Iterable):
        raise EopError(f"expected a list of texts, not {texts!r:.60}")
    for number, row in enumerate(object_rows(list(texts) if type(texts) is tuple else texts), 1):
        if isinstance(row, Statement):
            yield row
            continue
        cells = row if isinstance(row, Mapping) else {"text": row}
        if not (column := find_column(cells, USUAL_COLUMNS)):
            raise EopError(
                f"text {number}: it has no 'text'. Pass the column of texts by itself. "
                + suggest("", map(str, cells))
            )
        try:
            yield statement_of(column, cells, number)
        except EopError as error:
            raise EopError(f"text {number}: {error}") from None

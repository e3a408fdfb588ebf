"""One pipeline, some knowledge and one EDA, built from a config."""

import os
import shutil
import tempfile
import threading
import weakref
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self

from eop_py.config.loading import ConfigSource, load_config
from eop_py.config.model import Config, Data
from eop_py.config.overrides import Overrides
from eop_py.contracts.component import Component
from eop_py.contracts.context import Context, Prebuilt
from eop_py.contracts.eda import EDA
from eop_py.contracts.neighbours import Neighbours
from eop_py.contracts.pipeline import Pipeline
from eop_py.core.decision import Decision
from eop_py.core.explanation import Explanation
from eop_py.core.gold import gold_labels, labelled, require_two_labels
from eop_py.core.labels import Label
from eop_py.core.metrics import Metrics, score
from eop_py.core.pairs import AnalysedPair, Pair
from eop_py.io.reading import as_pairs
from eop_py.runtime import prediction, saved_model
from eop_py.runtime.neighbours import build_neighbours, with_pinned_neighbours
from eop_py.runtime.parallel import Task, Workers
from eop_py.runtime.parallel.packing import PackedFiles, pack, unpack
from eop_py.runtime.pipeline_runner import WARM_UP_PAIR, PipelineRunner
from eop_py.runtime.prediction import Batch, OnRefusal, Outcome, Refusal
from eop_py.system.batching import batches
from eop_py.system.downloads.resource import Resource
from eop_py.system.errors import EopError
from eop_py.system.files import expanded
from eop_py.system.progress_bars import progress


class Recognizer:
    """Decides pairs with the pipeline, knowledge and EDA that `config` describes.

    `workers` are the cores or the cluster to use. `knowledge` holds resources that are already
    built, so that several Recognizers can share them. A Recognizer is thread-safe: it runs one call
    at a time, so plugins need no locks. Every method raises `EopError` for bad input.
    """

    def __init__(
        self, config: Config, workers: Workers | None = None, knowledge: Prebuilt = ()
    ) -> None:
        if not isinstance(config, Config):
            raise TypeError("Recognizer takes a Config. For a file, use Recognizer.from_config.")
        self.config = config
        self.workers = workers or Workers()
        context = Context(config.language, config.seed, workers=self.workers, prebuilt=knowledge)
        self.context = context.with_knowledge(config.knowledge)
        self.eda = self.context.build(config.eda)
        self.pipeline = self._pipeline() if self.eda.needs else None
        self.trained = not self.eda.needs_training
        self._runner = PipelineRunner(self.pipeline, frozenset(self.eda.needs))
        self._lock = threading.RLock()
        self._prepared = False

    @classmethod
    def from_config(
        cls,
        config: ConfigSource,
        overrides: Overrides = (),
        *,
        jobs: int | None = None,
        scheduler: str | None = None,
    ) -> Self:
        """Return a Recognizer for a config file, a shipped config's name or a mapping.

        `overrides` are as for `load_config`. `jobs` limits the local cores, and `scheduler` is the
        address of a Dask cluster. Raises `EopError` if the config is missing or invalid.
        """
        return cls(load_config(config, overrides), Workers(jobs, scheduler))

    @property
    def labels(self) -> tuple[Label, ...]:
        """The labels that its decisions choose between."""
        return self.eda.labels

    @cached_property
    def neighbours(self) -> tuple[Neighbours, ...]:
        """The config's ways to find similar texts, in its order. Deciding a pair uses none."""
        return build_neighbours(self.config.neighbours, self.context)

    def resources(self) -> list[Resource]:
        """Return the downloads that this config needs."""
        return self.context.resources()

    def prepare(self) -> None:
        """Download and check the components' resources now, and not on first use."""
        with self._lock:
            if not self._prepared:
                self.context.prepare()
                self._prepared = True

    def analyse(self, pairs: Sequence[Pair]) -> list[AnalysedPair]:
        """Return the analysed pairs, which `fit` and `predict` accept to avoid parsing again."""
        with self._lock:
            self.prepare()
            return self._runner.analyse(pairs, self.workers)

    def fit(self, pairs: Iterable[Any], *, analysed: Sequence[AnalysedPair] | None = None) -> Self:
        """Train on the pairs that have a gold label, and return the Recognizer.

        `analysed` is `analyse`'s result for the same pairs. Raises `EopError` if they have fewer
        than two labels, or if the EDA refuses one.
        """
        if not self.eda.needs_training:
            return self
        given = list(as_pairs(pairs))
        kept = labelled(given, "training")
        gold = gold_labels(kept.values())
        require_two_labels(gold)
        self.eda.check_training_size(len(kept))
        with self._lock:
            self.prepare()
            if analysed is None:
                analysed = self.analyse(list(kept.values()))
            else:
                analysed = [analysed[index] for index in kept]
            self.trained = False
            # Workers keep the earlier model for as long as its task lives.
            vars(self).pop("task", None)
            try:
                with progress("Training"):
                    self.eda.fit_labelled(analysed, gold)
            except EopError as error:
                named = list(with_ids(given))
                self._raise_for_bad_pair(str(error), [named[index] for index in kept], analysed)
                raise
            self.trained = True
        return self

    def decide(self, text: str, hypothesis: str, *, explain: bool = False) -> Decision:
        """Return the decision for one text and hypothesis, with its explanation if `explain`."""
        return self.predict([Pair(text, hypothesis)], explain=explain)[0]

    def predict(
        self,
        pairs: Iterable[Any],
        *,
        explain: bool = False,
        analysed: Sequence[AnalysedPair] | None = None,
    ) -> list[Decision]:
        """Return a decision for each `Pair`, tuple or row, in order.

        `analysed` is `analyse`'s result for the same pairs. Raises `EopError` if the EDA is
        untrained or refuses a pair.
        """
        if analysed is None:
            return [decision for _, decision in self.stream(pairs, explain=explain)]
        self.require_training()
        batch = Batch(list(with_ids(pairs)), explain)
        results = zip(batch.pairs, self._outcomes(batch, analysed), strict=True)
        return [decision for _, decision in prediction.decided(results, None)]

    def stream(
        self, pairs: Iterable[Any], *, explain: bool = False, on_refusal: OnRefusal | None = None
    ) -> Generator[tuple[Pair, Decision], None, None]:
        """Yield each pair with its decision, in order and in bounded memory.

        If the EDA refuses a pair, `on_refusal` is called with the pair and the reason, and the
        stream continues. Without `on_refusal`, `EopError` is raised after the earlier decisions.
        """
        self.require_training()

        def run(work: Iterator[list[Pair]]) -> Generator[list[Outcome], None, None]:
            given = (Batch(batch, explain) for batch in work)
            return self.workers.stream(self.task, given, Batch([WARM_UP_PAIR]))

        work = batches(with_ids(pairs), prediction.BATCH_CHARACTERS, prediction.characters)
        yield from prediction.stream_outcomes(run, work, on_refusal)

    def explain(self, pair: AnalysedPair) -> Explanation:
        """Return the evidence for one result of `analyse`, without deciding it again."""
        self.require_training()
        with self._lock:
            self.prepare()
            return prediction.explanation(self.eda, pair)

    def evaluate(self, pairs: Iterable[Any]) -> Metrics:
        """Decide `pairs` and return their metrics. Raises `EopError` if none has a gold label."""
        return score(self.stream(as_pairs(pairs)))

    def save(self, folder: str | Path, *, force: bool = False) -> None:
        """Save the model to `folder`, for `eop_py.load`. An earlier model is replaced atomically.

        Raises `EopError` if the EDA is untrained, if another run is saving there, or if `folder`
        holds anything but a model. `force` allows deleting files that were added to an earlier
        model.
        """
        self.require_training()
        with self._lock:
            saved_model.save(
                expanded(folder),
                with_pinned_neighbours(self.config, self.context),
                self.pipeline,
                self.eda,
                self.resources(),
                force=force,
            )

    @cached_property
    def task(self) -> Task[Batch, list[Outcome]]:
        """The `Task` that decides one batch, for `Workers` to run."""
        parts = self.context.built
        multicore = any(part.multicore for part in parts)
        return Task(self._outcomes, all(map(_copyable, parts)), multicore)

    def reduce_for_worker(self) -> tuple[Any, ...]:
        """Return how a worker rebuilds this Recognizer, in the form of `__reduce__`."""
        if not self.trained:
            return Recognizer, (self.config, self.workers)
        # The sender already runs this model's code, so the worker may trust it too.
        return partial(load, trust_code=True, jobs=1), (self._packed_model(),)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle or copy it as a saved model, since locks and parsers cannot be pickled."""
        if not self.trained:
            return Recognizer, (self.config, self.workers)
        if unsaved := next(filter(_saves_nothing, self.context.built), None):
            raise EopError(
                f"A copy would lose what {type(unsaved).__name__} has learnt. "
                "Implement its save and load."
            )
        return _unpickled, (pack(self._packed_model()), self.config.data, self.workers)

    def _packed_model(self) -> PackedFiles:
        with tempfile.TemporaryDirectory(prefix="eop-") as folder:
            self.save(Path(folder, "model"))
            return PackedFiles(Path(folder, "model"))

    def _outcomes(
        self, batch: Batch, analysed: Sequence[AnalysedPair] | None = None
    ) -> list[Outcome]:
        with self._lock:
            self.prepare()
            analyse = partial(self._runner.analyse, cache=batch.cache)
            judge = partial(prediction.decide, self.eda, self.config, explain=batch.explain)
            return prediction.outcomes(analyse, judge, batch.pairs, analysed)

    def _raise_for_bad_pair(
        self, reason: str, pairs: Sequence[Pair], analysed: Sequence[AnalysedPair]
    ) -> None:
        """If one pair alone gives the error `reason`, raise an error that names that pair."""
        for pair, seen in zip(pairs, analysed, strict=True):
            try:
                self.eda.precompute([seen])
            except EopError as error:
                if str(error) == reason:
                    raise Refusal(reason).error(pair) from None

    def _pipeline(self) -> Pipeline:
        pipeline = self.context.build(self.config.pipeline)
        if lacking := set(self.eda.needs) - pipeline.provides:
            raise EopError(
                f"The EDA '{self.config.eda.type}' needs {', '.join(sorted(lacking))}, which the "
                f"pipeline '{self.config.pipeline.type}' does not provide (it has "
                f"{', '.join(sorted(pipeline.provides))}). Set 'pipeline' to one that does."
            )
        return pipeline

    def require_training(self) -> None:
        """Raise `EopError` if the EDA needs training and has had none."""
        if not self.trained:
            raise EopError(
                f"The EDA '{self.config.eda.type}' needs training. Train it with `eop run` and "
                "pass the saved model with --model, or call fit()."
            )


def load(
    folder: str | Path,
    *,
    trust_code: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Recognizer:
    """Return the Recognizer that was saved in `folder`.

    `trust_code` lets the model import a class that is not an installed plugin. `jobs` and
    `scheduler` are as for `Recognizer.from_config`. Raises `EopError` if the model is missing or
    damaged.
    """
    saved = saved_model.SavedModel(Path(folder))
    return _restore(saved, saved.config(trust_code), Workers(jobs, scheduler))


def _unpickled(packed: bytes, data: Data, workers: Workers) -> Recognizer:
    folder = Path(tempfile.mkdtemp(prefix="eop-"))
    saved = saved_model.SavedModel(unpack(packed, folder))
    # Unpickling can run any code, so the caller already trusts this model.
    config = saved.config(trust_code=True).model_copy(update={"data": data})
    recognizer = _restore(saved, config, workers)
    # Components read the model's files lazily, so the folder is kept for as long as the EDA.
    weakref.finalize(recognizer.eda, _remove_if_owner, folder, os.getpid())
    return recognizer


def _remove_if_owner(folder: Path, owner: int) -> None:
    """Remove the folder, unless this process is a fork of the one that made it."""
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)


def _restore(saved: saved_model.SavedModel, config: Config, workers: Workers) -> Recognizer:
    recognizer = Recognizer(config, workers)
    saved.load_state(recognizer.eda, recognizer.resources)
    recognizer.trained = True
    return recognizer


def with_ids(pairs: Iterable[Any]) -> Iterator[Pair]:
    """Yield the pairs. One without an id gets its position, counted from 1."""
    for number, pair in enumerate(as_pairs(pairs, gold=False), 1):
        yield replace(pair, id=str(number)) if pair.id is None else pair


def _copyable(part: Component) -> bool:
    """Whether another process can rebuild this component from a saved model."""
    return not _saves_nothing(part) and type(part).__module__ != "__main__"


def _saves_nothing(part: Component) -> bool:
    return isinstance(part, EDA) and part.needs_training and type(part).save is EDA.save

"""One pipeline, some knowledge and one EDA, built from a config."""

import logging
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import numpy as np

from eop_py import storage
from eop_py.analyser import Analyser
from eop_py.batching import batches
from eop_py.config.loading import ConfigSource, load_config
from eop_py.config.model import Config
from eop_py.config.overrides import Overrides
from eop_py.contracts.context import Context
from eop_py.contracts.pipeline import Pipeline
from eop_py.decision import Decision
from eop_py.errors import EopError
from eop_py.explanation import Explanation
from eop_py.labels import Label, common_labels
from eop_py.metrics import Metrics, score
from eop_py.pairs import AnalysedPair, Pair
from eop_py.parallel import Workers
from eop_py.progress_bars import progress
from eop_py.reading import as_pairs
from eop_py.resources.resource import Resource

log = logging.getLogger(__name__)

_BATCH_CHARACTERS = 200_000
_IDENTITY = Explanation("The text and the hypothesis are the same, and a text entails itself.")


class Recognizer:
    """Safe to share between threads: calls take turns, so a plugin needs no locks."""

    def __init__(self, config: Config, workers: Workers | None = None) -> None:
        self.config = config
        context = Context(config.language, config.seed, workers=workers or Workers())
        self.context = context.with_knowledge(config.knowledge)
        self.eda = self.context.build(config.eda)
        self.pipeline = self._pipeline() if self.eda.needs else None
        self.trained = not self.eda.needs_training
        self._analyser = Analyser(self.pipeline, frozenset(self.eda.needs))
        self._turn = threading.RLock()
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
        """From a file, a shipped config's name or a mapping, with overrides as for `--set`."""
        return cls(load_config(config, overrides), Workers(jobs, scheduler))

    @property
    def labels(self) -> tuple[Label, ...]:
        return self.eda.labels

    def resources(self) -> list[Resource]:
        """The downloads that this config needs."""
        needed = [resource for part in self.context.built for resource in part.resources()]
        return list({resource.name: resource for resource in needed}.values())

    def prepare(self) -> None:
        """Fetch and check what the components read. The first use does this anyway."""
        with self._turn:
            if not self._prepared:
                for resource in self.resources():
                    resource.fetch()
                for component in self.context.built:
                    component.prepare()
                self._prepared = True

    def analyse(self, pairs: Sequence[Pair]) -> list[AnalysedPair]:
        """Pass the result to `fit` and `predict` to reuse it, and its features, across runs."""
        with self._turn:
            self.prepare()
            return self._analyser.analyse(pairs)

    def fit(self, pairs: Iterable[Any], *, analysed: Sequence[AnalysedPair] | None = None) -> Self:
        """Train on the pairs that have a gold label."""
        if not self.eda.needs_training:
            return self
        given = list(as_pairs(pairs))
        gold = training_labels(given)
        kept = [index for index, pair in enumerate(given) if pair.label]
        with self._turn:
            self.prepare()
            if analysed is None:
                analysed = self.analyse([given[index] for index in kept])
            else:
                analysed = [analysed[index] for index in kept]
            self.trained = False
            with progress("Training"):
                self.eda.train(analysed, gold)
            self.trained = True
        return self

    def decide(self, text: str, hypothesis: str, *, explain: bool = False) -> Decision:
        return self.predict([Pair(text, hypothesis)], explain=explain)[0]

    def predict(
        self,
        pairs: Iterable[Any],
        *,
        explain: bool = False,
        analysed: Sequence[AnalysedPair] | None = None,
    ) -> list[Decision]:
        """A decision for each `Pair` or (text, hypothesis), in order."""
        if analysed is not None:
            return self._decide(list(_numbered(pairs)), explain, analysed)
        return [decision for _, decision in self.stream(pairs, explain=explain)]

    def stream(
        self, pairs: Iterable[Any], *, explain: bool = False
    ) -> Iterator[tuple[Pair, Decision]]:
        """Each pair with its decision, in bounded memory."""
        self.require_training()
        for batch in batches(_numbered(pairs), _BATCH_CHARACTERS, _characters):
            yield from zip(batch, self._decide(batch, explain, self.analyse(batch)), strict=True)

    def evaluate(self, pairs: Iterable[Any]) -> Metrics:
        return score(self.stream(pairs))

    def save(self, folder: str | Path) -> None:
        """Write a model that `eop_py.load` opens. An earlier one stays whole until the end."""
        self.require_training()
        with self._turn:
            storage.save(self, Path(folder))

    def _decide(
        self, pairs: Sequence[Pair], explain: bool, analysed: Sequence[AnalysedPair]
    ) -> list[Decision]:
        self.require_training()
        with self._turn:
            self.prepare()
            rows = iter(self._probabilities([pair for pair in analysed if not _identical(pair)]))
            decisions = []
            for pair, seen in zip(pairs, analysed, strict=True):
                if _identical(seen):
                    certain = dict.fromkeys(self.labels, 0.0) | {Label.ENTAILMENT: 1.0}
                    decision = Decision(str(pair.id), Label.ENTAILMENT, certain)
                else:
                    threshold = self.config.abstain_below
                    decision = Decision.from_row(str(pair.id), self.labels, next(rows), threshold)
                if explain:
                    why = _IDENTITY if _identical(seen) else self.eda.explain(seen)
                    why = replace(why, text=seen.text, hypothesis=seen.hypothesis)
                    decision = replace(decision, explanation=why)
                decisions.append(decision)
            return decisions

    def _probabilities(self, pairs: Sequence[AnalysedPair]) -> list[list[float]]:
        if not pairs:
            return []
        rows = np.asarray(self.eda.predict(pairs), dtype=float)
        if rows.shape == (len(pairs), len(self.labels)):
            answered = rows[~np.isnan(rows).all(axis=1)]
            if (answered >= 0).all() and (abs(answered.sum(axis=1) - 1) < 1e-4).all():
                return list((rows / rows.sum(axis=1, keepdims=True)).tolist())
        raise EopError(
            f"The EDA '{self.config.eda.type}' must give each pair {len(self.labels)} "
            f"probabilities ({', '.join(self.labels)}) that sum to 1, or all NaN to abstain."
        )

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
    """Open a saved model. `trust_code` lets it import a class that is no installed plugin."""
    saved = storage.SavedModel(Path(folder))
    recognizer = Recognizer(saved.config(trust_code), Workers(jobs, scheduler))
    saved.restore(recognizer)
    return recognizer


def training_labels(pairs: Sequence[Pair]) -> list[Label]:
    """The gold labels that there are, if they are enough to learn from."""
    gold = [pair.label for pair in pairs if pair.label]
    labels = common_labels(gold)
    if len(labels) < 2:
        found = ", ".join(f"{count:,} {label}" for label, count in Counter(gold).items())
        raise EopError(
            f"Training needs pairs of at least two labels, and the data has {found or 'none'}. "
            "Add pairs with another label, or name the label column with --columns."
        )
    if len(gold) < len(pairs):
        log.warning("%d pairs with no gold label are left out of training.", len(pairs) - len(gold))
    if len(labels) < len(set(gold)):
        log.warning("Some training pairs have two-way labels, so all are trained two-way.")
    return gold


def _numbered(pairs: Iterable[Any]) -> Iterator[Pair]:
    for number, pair in enumerate(as_pairs(pairs), 1):
        yield replace(pair, id=str(number)) if pair.id is None else pair


def _characters(pair: Pair) -> int:
    return len(pair.text) + len(pair.hypothesis) + 20


def _identical(pair: AnalysedPair) -> bool:
    return pair.text == pair.hypothesis

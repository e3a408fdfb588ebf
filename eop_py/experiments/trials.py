"""Trains and tests on splits of one set of pairs, each of which is analysed once."""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from eop_py.config.model import Config
from eop_py.contracts.context import Context, Prebuilt
from eop_py.contracts.knowledge import Knowledge
from eop_py.contracts.spec import Spec
from eop_py.core.decision import Decision
from eop_py.core.gold import gold_labels, require_two_labels
from eop_py.core.metrics import Metrics, score
from eop_py.core.pairs import AnalysedPair, Pair
from eop_py.experiments.knowledge import CachedKnowledge, knowledge_specs
from eop_py.runtime.parallel import Workers
from eop_py.runtime.parallel.cores import copies_that_fit
from eop_py.runtime.recognizer import Recognizer
from eop_py.system.batching import batches
from eop_py.system.progress_bars import progress
from eop_py.toolkit.folds import Split


class Trials:
    """Runs trials on shared analysed pairs, so that features and kernel values are cached once."""

    def __init__(self, pairs: Sequence[Pair], workers: Workers) -> None:
        self.pairs = pairs
        self.workers = workers
        self._knowledge: dict[tuple[str, str], CachedKnowledge] = {}
        self._analysed: dict[str, list[AnalysedPair]] = {}

    def decide(self, config: Config, splits: Sequence[Split]) -> list[list[Decision]]:
        """For each split, train on its training rows and return the decisions on its test rows."""
        knowledge = [(spec, self.knowledge(spec, config)) for spec in knowledge_specs(config)]
        recognizer = Recognizer(config, self.workers, knowledge)
        if not recognizer.eda.needs_training:
            return self._decide_untrained(recognizer, splits)
        for split in splits:
            require_two_labels(gold_labels(self.pairs[row] for row in split.train))
        analysed = self._analyse(recognizer)
        trial = partial(_trial, config, self.workers, knowledge, self.pairs, analysed)
        if len(splits) > 1:
            trained_on = np.unique(np.concatenate([split.train for split in splits]))
            recognizer.eda.precompute([analysed[row] for row in trained_on])
        decided = []
        with progress("Trials", len(splits)) as advance:
            for group in batches(splits, self._parallel_trials(recognizer, len(splits))):
                decided += recognizer.context.map(trial, group)
                advance(len(group))
        return decided

    def knowledge(self, spec: Spec[Knowledge], config: Config) -> CachedKnowledge:
        """The one copy of a resource that all trials share."""
        resource = Context(config.language, config.seed).build(spec)
        key = (config.language, resource.fingerprint())
        if key not in self._knowledge:
            resource.context.prepare()
            self._knowledge[key] = CachedKnowledge(resource)
        return self._knowledge[key]

    def score(self, rows: Iterable[int], decisions: Sequence[Decision]) -> Metrics:
        return score(zip((self.pairs[row] for row in rows), decisions, strict=True))

    def accuracies(self, splits: Sequence[Split], decided: list[list[Decision]]) -> list[float]:
        return [self.score(s.test, d).accuracy for s, d in zip(splits, decided, strict=True)]

    def _decide_untrained(
        self, recognizer: Recognizer, splits: Sequence[Split]
    ) -> list[list[Decision]]:
        """Decide each pair once, since an EDA that needs no training is the same in every split."""
        analysed = self._analyse(recognizer)
        rows = np.unique(np.concatenate([split.test for split in splits])).tolist()
        with progress("Deciding"):
            decisions = recognizer.predict(
                [self.pairs[row] for row in rows], analysed=[analysed[row] for row in rows]
            )
        decision_of = dict(zip(rows, decisions, strict=True))
        return [[decision_of[row] for row in split.test] for split in splits]

    def _parallel_trials(self, recognizer: Recognizer, count: int) -> int:
        """Return how many trials to run at once.

        Each needs about as much memory as this process.
        """
        if self.workers.scheduler:
            return count
        if count == 1 or any(part.multicore for part in recognizer.context.built):
            return 1
        return min(self.workers.jobs, 1 + max(0, copies_that_fit()))

    def _analyse(self, recognizer: Recognizer) -> list[AnalysedPair]:
        recognizer.prepare()
        parser = recognizer.pipeline and recognizer.pipeline.fingerprint()
        key = repr((recognizer.config.language, parser, sorted(recognizer.eda.needs)))
        if key not in self._analysed:
            self._analysed[key] = recognizer.analyse(self.pairs)
        return self._analysed[key]


def _trial(
    config: Config,
    workers: Workers,
    knowledge: Prebuilt,
    pairs: Sequence[Pair],
    analysed: Sequence[AnalysedPair],
    split: Split,
) -> list[Decision]:
    """Run one split with a new Recognizer, so that nothing learnt can leak between splits."""
    recognizer = Recognizer(config, workers, knowledge)
    recognizer.fit([pairs[i] for i in split.train], analysed=[analysed[i] for i in split.train])
    return recognizer.predict(
        [pairs[i] for i in split.test], analysed=[analysed[i] for i in split.test]
    )

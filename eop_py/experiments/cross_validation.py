"""Stratified, seeded, repeated cross-validation."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from statistics import fmean, stdev
from typing import Any

import numpy as np

from eop_py.core.metrics import Metrics
from eop_py.experiments.design import Design
from eop_py.experiments.trials import Trials
from eop_py.report.results import Results
from eop_py.runtime.recognizer import Recognizer
from eop_py.runtime.signature import sign


@dataclass(frozen=True)
class CrossValidation:
    fold_accuracies: list[float]
    """The first repeat's folds, then the second's."""
    pooled: Metrics
    """The metrics of all folds' and repeats' decisions together."""
    first_repeat: Results

    @property
    def accuracy(self) -> float:
        return fmean(self.fold_accuracies)

    @property
    def deviation(self) -> float:
        return stdev(self.fold_accuracies)

    def to_dict(self) -> dict[str, Any]:
        pooled = self.pooled.to_dict()
        del pooled["interval"]  # It would treat repeated pairs as independent.
        repeats = self.pooled.pairs // len(self.first_repeat.pairs)
        return pooled | {
            "pairs": len(self.first_repeat.pairs),
            "accuracy": self.accuracy,
            "deviation": self.deviation,
            "folds": len(self.fold_accuracies) // repeats,
            "repeats": repeats,
            "fold_accuracies": self.fold_accuracies,
            "signature": str(self.first_repeat.signature),
        }


def cross_validate(recognizers: Sequence[Recognizer], design: Design) -> list[CrossValidation]:
    """One result for each recognizer's config, all on the folds of `Design.folded`."""
    pairs = design.pairs
    tested = np.concatenate([split.test for split in design.splits])
    trials = Trials(pairs, recognizers[0].workers)
    results = []
    for recognizer in recognizers:
        decided = trials.decide(recognizer.config, design.splits)
        pooled = list(chain.from_iterable(decided))
        first = [pooled[place] for place in tested[: len(pairs)].argsort()]
        metrics = trials.score(np.arange(len(pairs)), first)
        results.append(
            CrossValidation(
                trials.accuracies(design.splits, decided),
                trials.score(tested, pooled),
                Results(pairs, first, metrics, sign(recognizer, **design.checksums)),
            )
        )
    return results

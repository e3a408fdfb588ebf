"""Stratified, seeded, repeated cross-validation."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from statistics import fmean, stdev
from typing import Any

import numpy as np

from eop_py.decision import Decision
from eop_py.experiments import splits
from eop_py.experiments.trials import Trials, labelled
from eop_py.metrics import Metrics
from eop_py.pairs import Pair
from eop_py.recognizer import Recognizer, training_labels
from eop_py.signature import Signature, data_checksum, digest, sign


@dataclass(frozen=True)
class CrossValidation:
    folds: int
    repeats: int
    fold_accuracies: list[float]
    """The first repeat's folds, then the second's."""
    pooled: Metrics
    """Over the decisions of all folds and repeats."""
    pairs: Sequence[Pair]
    decisions: list[Decision]
    """Each pair's decision in the first repeat."""
    signature: Signature

    @property
    def accuracy(self) -> float:
        return fmean(self.fold_accuracies)

    @property
    def deviation(self) -> float:
        return stdev(self.fold_accuracies)

    def to_dict(self) -> dict[str, Any]:
        pooled = self.pooled.to_dict()
        del pooled["interval"]  # it would count each repeat's pairs as new ones
        return pooled | {
            "pairs": len(self.pairs),
            "accuracy": self.accuracy,
            "deviation": self.deviation,
            "folds": self.folds,
            "repeats": self.repeats,
            "fold_accuracies": self.fold_accuracies,
            "signature": str(self.signature),
        }


def cross_validate(
    recognizers: Sequence[Recognizer],
    pairs: Sequence[Pair],
    folds: int = 10,
    repeats: int = 1,
    group_by: str | None = None,
) -> list[CrossValidation]:
    """One result for each recognizer, all on the folds that the first one's seed gives."""
    pairs = labelled(pairs)
    if any(recognizer.eda.needs_training for recognizer in recognizers):
        training_labels(pairs)
    divided = splits.folds(pairs, folds, repeats, recognizers[0].config.seed, group_by)
    tested = np.concatenate([split.test for split in divided])
    trials = Trials(pairs)
    results = []
    for recognizer in recognizers:
        decided = trials.decide(recognizer, divided)
        pooled = list(chain.from_iterable(decided))
        signature = sign(
            recognizer, data=data_checksum(pairs), folds=digest(s.test.tolist() for s in divided)
        )
        results.append(
            CrossValidation(
                folds,
                repeats,
                [trials.score(s.test, d).accuracy for s, d in zip(divided, decided, strict=True)],
                trials.score(tested, pooled),
                pairs,
                [pooled[place] for place in tested[: len(pairs)].argsort()],
                signature,
            )
        )
    return results

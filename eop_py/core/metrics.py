"""Scores decisions against gold labels."""

import logging
import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from eop_py.core.decision import Decision
from eop_py.core.labels import Label, common_labels, express
from eop_py.core.pairs import Pair
from eop_py.system.errors import EopError

log = logging.getLogger(__name__)

CALIBRATION_BINS = 10


@dataclass(frozen=True)
class LabelScore:
    precision: float
    recall: float
    f1: float
    support: int

    @classmethod
    def of(cls, hits: int, support: int, guesses: int) -> "LabelScore":
        f1 = 2 * hits / max(support + guesses, 1)
        return cls(hits / max(guesses, 1), hits / max(support, 1), f1, support)


@dataclass(frozen=True)
class CalibrationBin:
    confidence: float
    accuracy: float
    pairs: int


@dataclass(frozen=True)
class Metrics:
    """How well some decisions match their gold labels. `score` makes it."""

    pairs: int
    accuracy: float
    """The accuracy over all pairs. An abstention is scored by its label, like any decision."""
    interval: tuple[float, float]
    """Wilson's 95% interval for the accuracy."""
    majority_baseline: float
    macro_f1: float
    per_label: dict[Label, LabelScore]
    confusion: dict[Label, dict[Label, int]]
    """The counts of pairs, as `confusion[gold][predicted]`."""
    calibration_error: float
    """The mean gap between confidence and accuracy, over ten equal bins of confidence."""
    calibration: list[CalibrationBin]
    roc_auc: float | None
    """The area under the ROC curve of the probability of entailment."""
    coverage: float
    """The share of pairs that were not abstained on."""
    answered_accuracy: float | None
    note: str | None

    def to_dict(self) -> dict[str, Any]:
        """Return the metrics as plain data, in the form that `--json` uses."""
        return asdict(self)


def score(decided: Iterable[tuple[Pair, Decision]]) -> Metrics:
    """Return the metrics of (pair, decision) tuples.

    Scoring is two-way if the model or the data is two-way. Pairs with no gold label are left out.
    Raises `EopError` if no pair has one.
    """
    rows = []
    unlabelled = 0
    offered: set[Label] = set()
    for pair, decision in decided:
        if pair.label is None:
            unlabelled += 1
            continue
        offered.update(decision.probabilities)
        entailment = decision.probabilities.get(Label.ENTAILMENT, 0.0)
        rows.append(
            (pair.label, decision.label, decision.confidence, entailment, decision.abstained)
        )
    if not rows:
        raise EopError("No pair has a gold label to score. Name its column with --columns.")
    if unlabelled:
        log.warning("%d pairs with no gold label are left out of scoring.", unlabelled)
    given, chosen, *numbers = zip(*rows, strict=True)
    confidence, entailment_probability, abstained = map(np.array, numbers)
    labels = common_labels({*given, *offered})
    gold = [express(label, labels) for label in given]
    predicted = [express(label, labels) for label in chosen]
    if not offered <= set(labels):
        entailed = np.array(predicted) == Label.ENTAILMENT
        confidence = np.where(entailed, entailment_probability, 1 - entailment_probability)
    counts = Counter(zip(gold, predicted, strict=True))
    confusion = {truth: {guess: counts[truth, guess] for guess in labels} for truth in labels}
    per_label = {label: _label_score(label, confusion) for label in labels}
    right = np.array(gold) == np.array(predicted)
    return Metrics(
        pairs=len(rows),
        accuracy=float(right.mean()),
        interval=wilson_interval(float(right.mean()), len(rows)),
        majority_baseline=max(Counter(gold).values()) / len(rows),
        macro_f1=float(np.mean([per_label[label].f1 for label in sorted({*gold, *predicted})])),
        per_label=per_label,
        confusion=confusion,
        calibration_error=calibration_error(confidence, right),
        calibration=_calibration(confidence, right),
        roc_auc=_roc_auc(entailment_probability, np.array(gold) == Label.ENTAILMENT),
        coverage=float(1 - abstained.mean()),
        answered_accuracy=None if abstained.all() else float(right[~abstained].mean()),
        note=_two_way_note(set(given), offered, set(labels)),
    )


def _two_way_note(gold: set[Label], offered: set[Label], scored: set[Label]) -> str | None:
    if not offered <= scored:
        return "Scored two-way, because the data has two-way labels."
    if not gold <= scored:
        return "Scored two-way, because the model does not tell contradiction from neutral."
    return None


def _label_score(label: Label, confusion: dict[Label, dict[Label, int]]) -> LabelScore:
    guesses = sum(row[label] for row in confusion.values())
    return LabelScore.of(confusion[label][label], sum(confusion[label].values()), guesses)


def wilson_interval(share: float, count: int) -> tuple[float, float]:
    z = 1.959964
    centre = share + z**2 / (2 * count)
    spread = z * math.sqrt(share * (1 - share) / count + z**2 / (4 * count**2))
    scale = 1 + z**2 / count
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)


def calibration_error(confidence: NDArray[np.float64], right: NDArray[np.bool_]) -> float:
    bins = _calibration(confidence, right)
    return sum(abs(part.confidence - part.accuracy) * part.pairs for part in bins) / len(right)


def _calibration(confidence: NDArray[np.float64], right: NDArray[np.bool_]) -> list[CalibrationBin]:
    bins = np.minimum((confidence * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    members = [bins == number for number in np.unique(bins)]
    return [
        CalibrationBin(float(confidence[rows].mean()), float(right[rows].mean()), int(rows.sum()))
        for rows in members
    ]


def _roc_auc(scores: NDArray[np.float64], positive: NDArray[np.bool_]) -> float | None:
    """Return the probability that a positive outscores a negative. A tie counts as half."""
    if positive.all() or not positive.any():
        return None
    negatives = np.sort(scores[~positive])
    below = np.searchsorted(negatives, scores[positive], "left")
    not_above = np.searchsorted(negatives, scores[positive], "right")
    return float((below + not_above).mean() / (2 * len(negatives)))

"""Fits a cascade's thresholds to its members' out-of-fold answers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from eop_plugins.edas.ensembles.members import answered
from eop_py import Probabilities, Targets, most_probable
from eop_py.toolkit.arrays import Floats

_NEVER_SURE = 1.01


def fit_thresholds(
    answers: Sequence[Probabilities], targets: Targets, max_passed: float
) -> list[float]:
    """Fit the thresholds from last to first, each given what the later members would answer."""
    thresholds: list[float] = []
    rest = answers[-1]
    for own in reversed(answers[:-1]):
        given = answered(own)
        confidence = own.max(axis=1)
        if_passed = np.where(answered(rest)[:, None], rest, own)
        gains = (most_probable(if_passed) == targets).astype(int) - (most_probable(own) == targets)
        threshold = _best_threshold(confidence[given], gains[given], max_passed)
        rest = np.where((given & (confidence >= threshold))[:, None], own, if_passed)
        thresholds.insert(0, threshold)
    return thresholds


def _best_threshold(confidence: Floats, gains: NDArray[np.int_], max_passed: float) -> float:
    """Return the lowest threshold that gains the most right answers by passing pairs on."""
    levels, level_of, counts = np.unique(confidence, return_inverse=True, return_counts=True)
    if not len(levels):
        return 0.0
    candidates = np.concatenate([[0], (levels[:-1] + levels[1:]) / 2, [_NEVER_SURE]])
    won = np.concatenate([[0], np.bincount(level_of, gains).cumsum()])
    allowed = np.concatenate([[0], counts.cumsum()]) <= max_passed * len(confidence)
    return float(candidates[won[allowed].argmax()])

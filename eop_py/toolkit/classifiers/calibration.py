"""Turns a classifier's scores into calibrated probabilities."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Self, TypeVar

import numpy as np

from eop_py.contracts.context import Context
from eop_py.toolkit.arrays import Floats, Indices, product, require, softmax
from eop_py.toolkit.folds import held_out_folds

Model = TypeVar("Model")

FOLDS = 3
_L2_PENALTY = 2.0


@dataclass(frozen=True)
class Calibration:
    """A multinomial logistic map from scores to probabilities."""

    weights: Floats
    """A row for each score, then a row of biases. There is a column for each label."""

    def __post_init__(self) -> None:
        require(self.weights.ndim == 2, "the calibration is not a matrix")

    @classmethod
    def fit(
        cls, scores: Floats, targets: Indices, start: Floats, weights: Floats | None = None
    ) -> Self:
        """Return the calibration fitted on held-out `scores` and their `targets`.

        `weights` are the rows' weights. The fit is regularised towards `start`, the uncalibrated
        map from scores to labels. Regularising towards zero would let a few unlucky pairs invert
        the classifier.
        """
        from scipy.optimize import minimize

        inputs = np.column_stack([scores, np.ones(len(scores))])
        origin = np.vstack([start, np.zeros(start.shape[1])])
        truth = np.eye(start.shape[1])[targets]
        counts = np.ones((len(scores), 1)) if weights is None else weights[:, None]

        def loss(flat: Floats) -> tuple[float, Floats]:
            shift = flat.reshape(origin.shape)
            probabilities = softmax(product(inputs, origin + shift))
            error = -(counts * truth * np.log(probabilities + 1e-300)).sum()
            slope = np.einsum("ns,nl->sl", inputs, counts * (probabilities - truth))
            return error + _L2_PENALTY * (shift**2).sum(), (slope + 2 * _L2_PENALTY * shift).ravel()

        best = minimize(loss, np.zeros(origin.size), jac=True, method="L-BFGS-B")
        return cls(origin + best.x.reshape(origin.shape))

    def probabilities(self, scores: Floats) -> Floats:
        """Return a row of probabilities for each row of `scores`."""
        return softmax(product(scores, self.weights[:-1]) + self.weights[-1])


def fit_calibrated(
    fit: Callable[[Indices], Model],
    score: Callable[[Model, Indices], Floats],
    targets: Indices,
    weights: Floats,
    start: Floats,
    context: Context,
) -> tuple[Model, Calibration]:
    """Fit a model on all the rows, and calibrate it on cross-validated scores."""
    everything = np.arange(len(targets))
    splits = [(everything, everything[:0]), *held_out_folds(targets, FOLDS, context.seed)]
    results = context.map(partial(_fit_and_score, fit, score), splits)
    held = np.concatenate([rows for _, rows in splits])
    scores = np.vstack([scores for _, scores in results])
    return results[0][0], Calibration.fit(scores, targets[held], start, weights[held])


def _fit_and_score(
    fit: Callable[[Indices], Model],
    score: Callable[[Model, Indices], Floats],
    split: tuple[Indices, Indices],
) -> tuple[Model, Floats]:
    model = fit(split[0])
    return model, score(model, split[1])

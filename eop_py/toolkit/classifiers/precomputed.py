"""A support vector machine over kernel values that the caller computes."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple, Self

import numpy as np

from eop_py.contracts.context import Context
from eop_py.system.batching import row_blocks
from eop_py.toolkit.arrays import Arrays, Floats, Indices, product, require
from eop_py.toolkit.classifiers.calibration import Calibration, fit_calibrated


class Margins(NamedTuple):
    """One-against-one margins: one for each pair of labels, positive for the first of the two."""

    support: Indices
    """The training rows that are support vectors."""
    coefficients: Floats
    intercepts: Floats

    @classmethod
    def of(cls, machine: Any, rows: Indices) -> Self:
        """Extract the margins of an SVC fitted on `rows`. See scikit-learn's guide, 1.4.1.1."""
        owner = np.repeat(np.arange(len(machine.n_support_)), machine.n_support_)
        dual = machine.dual_coef_
        dual = dual if isinstance(dual, np.ndarray) else dual.toarray()
        columns = [
            np.where(owner == first, dual[second - 1], np.where(owner == second, dual[first], 0))
            for first, second in combinations(range(len(machine.n_support_)), 2)
        ]
        sign = -1 if len(columns) == 1 else 1  # with two labels, scikit-learn flips the signs
        coefficients = sign * np.column_stack(columns)
        return cls(rows[machine.support_], coefficients, sign * machine.intercept_)

    def scores(self, kernel_rows: Floats) -> Floats:
        return product(kernel_rows, self.coefficients) + self.intercepts


def votes(label_count: int) -> Floats:
    """The map from margins to label scores before any calibration."""
    unit = np.eye(label_count)
    label_pairs = combinations(range(label_count), 2)
    return np.array([unit[first] - unit[second] for first, second in label_pairs])


@dataclass(frozen=True)
class KernelClassifier:
    """A calibrated support vector machine over kernel values that the caller computes."""

    margins: Margins
    calibration: Calibration

    @classmethod
    def fit(
        cls, gram: Floats, targets: Indices, weights: Floats, c: float, context: Context
    ) -> Self:
        """Return the machine fitted on the Gram matrix `gram`, with the margin cost `c`.

        `targets` are the rows' label indices, and `weights` are the rows' weights. Peak memory is
        `gram` plus, for each job, a copy of 4/9 of it.
        """
        from sklearn.svm import SVC

        def fit(rows: Indices) -> Margins:
            block = gram if len(rows) == len(gram) else _block(gram, rows, rows)
            machine = SVC(C=c, kernel="precomputed", random_state=0)
            return Margins.of(machine.fit(block, targets[rows], weights[rows]), rows)

        def score(margins: Margins, rows: Indices) -> Floats:
            return margins.scores(_block(gram, rows, margins.support))

        start = votes(int(targets.max()) + 1)
        return cls(*fit_calibrated(fit, score, targets, weights, start, context))

    @property
    def support(self) -> Indices:
        """The indices of the training rows that are support vectors."""
        return self.margins.support

    def probabilities(self, kernel_rows: Floats) -> Floats:
        """Return probabilities for `kernel_rows`, which has a column for each of `support`."""
        return self.calibration.probabilities(self.margins.scores(kernel_rows))

    def arrays(self) -> Arrays:
        """Return its state, for `save_arrays`."""
        return self.margins._asdict() | {"calibration": self.calibration.weights}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        """Return the machine whose state is `arrays`. Raises `ValueError` if they do not fit."""
        margins = Margins(*(arrays[name] for name in Margins._fields))
        calibration = Calibration(arrays["calibration"])
        shape = (len(margins.support), len(calibration.weights) - 1)
        require(margins.coefficients.shape == shape, "the coefficients have the wrong shape")
        require(margins.intercepts.shape == shape[1:], "the intercepts have the wrong shape")
        return cls(margins, calibration)


def _block(gram: Floats, rows: Indices, columns: Indices) -> Floats:
    block = np.empty((len(rows), len(columns)))
    for part in row_blocks(len(rows), 64):  # a few rows at a time stay in the processor's cache
        gram[rows[part]].take(columns, axis=1, out=block[part], mode="clip")
    return block

"""One interface over all the classifiers."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, Self

import numpy as np
from scipy.sparse import csr_array

from eop_py.contracts.context import Context
from eop_py.core.labels import Label
from eop_py.toolkit.arrays import Arrays, Floats, Indices, load_arrays, require, save_arrays
from eop_py.toolkit.classifiers.calibration import Calibration, fit_calibrated
from eop_py.toolkit.classifiers.linear import Linear
from eop_py.toolkit.classifiers.options import (
    ClassifierOptions,
    Logistic,
    NaiveBayes,
    Svm,
    sample_weights,
)

# The SVM and the trees are imported where they are used, because Numba is slow to import.
if TYPE_CHECKING:
    from eop_py.toolkit.classifiers.forest import Trees


class _Model(Protocol):
    def probabilities(self, rows: csr_array) -> Floats: ...

    def arrays(self) -> Arrays: ...


@dataclass(frozen=True)
class _Calibrated:
    scorer: "Linear | Trees"
    calibration: Calibration

    def probabilities(self, rows: csr_array) -> Floats:
        return self.calibration.probabilities(self.scorer.scores(rows))

    def arrays(self) -> Arrays:
        return self.scorer._asdict() | {"calibration": self.calibration.weights}


@dataclass(frozen=True)
class Classifier:
    """A fitted classifier. It maps a dense or sparse feature matrix to calibrated probabilities."""

    model: _Model
    width: int

    @classmethod
    def fit(
        cls,
        options: ClassifierOptions,
        features: csr_array | Floats,
        targets: Indices,
        labels: Sequence[Label],
        context: Context,
    ) -> Self:
        """Return the classifier that `options` describe, fitted on `features` and calibrated.

        `features` has a row for each pair, and `targets` are indices into `labels`. Raises
        `EopError` if a class weight names a label that is not in `labels`.
        """
        rows = _sparse(features)
        weights = sample_weights(options.class_weight, targets, labels)
        if isinstance(options, Svm):
            from eop_py.toolkit.classifiers.svm import SupportVectors

            return cls(SupportVectors.fit(options, rows, targets, weights, context), rows.shape[1])

        seed = context.seed

        def fit(kept: Indices) -> "Linear | Trees":
            if isinstance(options, Logistic | NaiveBayes):
                return Linear.fit(options, rows[kept], targets[kept], weights[kept])
            from eop_py.toolkit.classifiers.forest import Trees

            return Trees.fit(options, rows[kept], targets[kept], weights[kept], seed)

        def score(scorer: "Linear | Trees", held: Indices) -> Floats:
            return scorer.scores(rows[held])

        fitted = fit_calibrated(fit, score, targets, weights, np.eye(len(labels)), context)
        return cls(_Calibrated(*fitted), rows.shape[1])

    def probabilities(self, features: csr_array | Floats) -> Floats:
        """Return a row of probabilities for each row. Raises `ValueError` for a wrong width."""
        require(features.shape[1] == self.width, f"the classifier takes {self.width} features")
        return self.model.probabilities(_sparse(features))

    def save(self, folder: Path) -> None:
        """Write `classifier.npz` into `folder`."""
        save_arrays(folder / "classifier.npz", self.model.arrays())

    @classmethod
    def load(cls, options: ClassifierOptions, folder: Path, width: int) -> Self:
        """Return the saved classifier of `width` features. Raises `ValueError` if it is damaged."""
        arrays = load_arrays(folder / "classifier.npz")
        if isinstance(options, Svm):
            from eop_py.toolkit.classifiers.svm import SupportVectors

            return cls(SupportVectors.from_arrays(options, arrays, width), width)
        calibration = Calibration(arrays["calibration"])
        if isinstance(options, Logistic | NaiveBayes):
            return cls(_Calibrated(Linear.from_arrays(arrays, width), calibration), width)
        from eop_py.toolkit.classifiers.forest import Trees

        return cls(_Calibrated(Trees.from_arrays(arrays, width), calibration), width)


def _sparse(features: csr_array | Floats) -> csr_array:
    """Return the features with sorted 32-bit indices, as scikit-learn's sparse code requires."""
    rows = csr_array(features, dtype=np.float64).sorted_indices()
    rows.indices, rows.indptr = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
    return rows

"""Support vector machines over sparse feature vectors."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from eop_py.contracts.context import Context
from eop_py.system.batching import row_blocks
from eop_py.toolkit.arrays import Arrays, Floats, Indices, require
from eop_py.toolkit.classifiers.calibration import fit_calibrated
from eop_py.toolkit.classifiers.options import Svm
from eop_py.toolkit.classifiers.precomputed import KernelClassifier, Margins, votes

# Up to this many rows, the Gram matrix is precomputed, which is several times faster than libsvm's
# own kernels. A larger one would take more than 800 MB.
_MAX_GRAM_ROWS = 10_000
_BLOCK_ROWS = 64


@dataclass(frozen=True)
class _Kernel:
    """The kernel between any vectors and a fixed set of them."""

    options: Svm
    gamma: float
    vectors: csr_array

    @cached_property
    def _by_feature(self) -> tuple[Any, Any, Any]:
        return _parts(self.vectors.tocsc())

    @cached_property
    def _lengths(self) -> Floats:
        return _squared_lengths(self.vectors)

    def fill(self, rows: csr_array, values: Floats) -> Floats:
        values[:] = 0
        _add_dot_products(*_parts(rows), *self._by_feature, values)
        if self.options.kernel == "poly":
            values *= self.gamma
            values += self.options.offset
            values **= self.options.degree
        elif self.options.kernel == "rbf":
            values *= 2
            values -= self._lengths
            values -= _squared_lengths(rows)[:, None]
            values *= self.gamma
            np.exp(values, out=values)
        return values

    def scores(self, rows: csr_array, margins: Margins) -> Floats:
        scores = np.empty((rows.shape[0], len(margins.intercepts)))
        for part in row_blocks(rows.shape[0], _BLOCK_ROWS):
            block = rows[part] if rows.shape[0] > _BLOCK_ROWS else rows
            values = np.empty((block.shape[0], self.vectors.shape[0]))
            scores[part] = margins.scores(self.fill(block, values))
        return scores


@dataclass(frozen=True)
class SupportVectors:
    kernel: _Kernel
    machine: KernelClassifier

    @classmethod
    def fit(
        cls, options: Svm, rows: csr_array, targets: Indices, weights: Floats, context: Context
    ) -> Self:
        gamma = options.gamma or 1 / (float(_squared_lengths(rows).mean()) or 1)
        kernel = _Kernel(options, gamma, rows)
        if len(targets) <= _MAX_GRAM_ROWS:
            gram = np.empty((len(targets), len(targets)))
            for part in row_blocks(rows.shape[0], _BLOCK_ROWS):
                kernel.fill(rows[part], gram[part])
            machine = KernelClassifier.fit(gram, targets, weights, options.c, context)
        else:
            machine = _fit_without_gram(kernel, targets, weights, context)
        return cls(_Kernel(options, gamma, rows[machine.support]), machine)

    def probabilities(self, rows: csr_array) -> Floats:
        scores = self.kernel.scores(rows, self.machine.margins)
        return self.machine.calibration.probabilities(scores)

    def arrays(self) -> Arrays:
        vectors = self.kernel.vectors
        sparse = {"data": vectors.data, "indices": vectors.indices, "indptr": vectors.indptr}
        return {**self.machine.arrays(), **sparse, "gamma": np.array(self.kernel.gamma)}

    @classmethod
    def from_arrays(cls, options: Svm, arrays: Arrays, width: int) -> Self:
        machine = KernelClassifier.from_arrays(arrays)
        parts = (arrays["data"].astype(float), arrays["indices"], arrays["indptr"])
        require((np.diff(arrays["indptr"]) >= 0).all(), "the support vectors overlap")
        vectors = csr_array(parts, shape=(len(machine.support), width))
        vectors.check_format(full_check=True)
        return cls(_Kernel(options, float(arrays["gamma"]), vectors), machine)


def _fit_without_gram(
    kernel: _Kernel, targets: Indices, weights: Floats, context: Context
) -> KernelClassifier:
    from sklearn.svm import SVC

    options, vectors = kernel.options, kernel.vectors

    def fit(rows: Indices) -> Margins:
        machine = SVC(
            C=options.c,
            kernel=options.kernel,
            degree=options.degree,
            gamma=kernel.gamma,
            coef0=options.offset,
            cache_size=400,
            random_state=0,
        )
        return Margins.of(machine.fit(vectors[rows], targets[rows], weights[rows]), rows)

    def score(margins: Margins, rows: Indices) -> Floats:
        support = _Kernel(options, kernel.gamma, vectors[margins.support])
        return support.scores(vectors[rows], margins)

    start = votes(int(targets.max()) + 1)
    return KernelClassifier(*fit_calibrated(fit, score, targets, weights, start, context))


def _squared_lengths(rows: csr_array) -> Floats:
    owners = np.repeat(np.arange(rows.shape[0]), np.diff(rows.indptr))
    return np.bincount(owners, rows.data**2, rows.shape[0]).astype(float)


def _parts(matrix: Any) -> tuple[Any, Any, Any]:
    """Return the matrix's arrays. Unsigned indices let Numba skip its check for negative ones."""
    return matrix.indptr.astype(np.uint32), matrix.indices.astype(np.uint32), matrix.data


@njit(cache=True, nogil=True)
def _add_dot_products(
    row_starts: Indices,
    features: Indices,
    values: Floats,
    feature_starts: Indices,
    holders: Indices,
    held: Floats,
    products: Floats,
) -> None:
    for row in range(len(row_starts) - 1):
        sums = products[row]
        for entry in range(row_starts[row], row_starts[row + 1]):
            start, end = feature_starts[features[entry]], feature_starts[features[entry] + 1]
            vectors, amounts, value = holders[start:end], held[start:end], values[entry]
            for other in range(len(vectors)):
                sums[vectors[other]] += value * amounts[other]

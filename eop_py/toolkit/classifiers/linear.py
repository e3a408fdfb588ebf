"""Logistic regression and naive Bayes: a weighted sum of the features and of their squares."""

from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from eop_py.toolkit.arrays import Arrays, Floats, Indices, require
from eop_py.toolkit.classifiers.options import Logistic, NaiveBayes


class Linear(NamedTuple):
    weights: Floats
    square_weights: Floats
    biases: Floats

    @classmethod
    def fit(
        cls, options: Logistic | NaiveBayes, rows: csr_array, targets: Indices, weights: Floats
    ) -> "Linear":
        if isinstance(options, NaiveBayes):
            return _naive_bayes(options, rows, targets, weights)
        from sklearn.linear_model import LogisticRegression

        inputs = rows.toarray() if rows.nnz > np.prod(rows.shape) / 4 else rows
        # Scaling the weights is the same as setting C, which scikit-learn 1.10 deprecates.
        model = LogisticRegression(max_iter=2000).fit(inputs, targets, options.c * weights)
        slopes, biases = model.coef_.T, model.intercept_
        if len(biases) == 1:
            slopes, biases = np.hstack([-slopes, slopes]) / 2, np.hstack([-biases, biases]) / 2
        return cls(np.ascontiguousarray(slopes), np.zeros(slopes.shape), biases)

    def scores(self, rows: csr_array) -> Floats:
        return np.asarray(rows @ self.weights + rows.power(2) @ self.square_weights + self.biases)

    @classmethod
    def from_arrays(cls, arrays: Arrays, width: int) -> Self:
        model = cls(*(arrays[name] for name in cls._fields))
        shape = (width, len(model.biases))
        require(model.weights.shape == model.square_weights.shape == shape, "wrong weights")
        return model


def _naive_bayes(options: NaiveBayes, rows: csr_array, targets: Indices, weights: Floats) -> Linear:
    from sklearn.naive_bayes import BernoulliNB, GaussianNB

    totals = np.bincount(targets, weights)
    biases = np.log(totals / totals.sum())
    slopes, squares = np.zeros((2, rows.shape[1], len(totals)))
    graded = np.zeros(rows.shape[1], dtype=bool)
    graded[rows.indices[(rows.data != 1) & (rows.data != 0)]] = True
    if not graded.all():
        bernoulli = BernoulliNB(alpha=options.smoothing).fit(rows[:, ~graded], targets, weights)
        absent = np.log1p(-np.exp(bernoulli.feature_log_prob_.T))
        slopes[~graded] = bernoulli.feature_log_prob_.T - absent
        biases += absent.sum(axis=0)
    if graded.any():
        gaussian = GaussianNB().fit(rows[:, graded].toarray(), targets, weights)
        mean, variance = gaussian.theta_.T, gaussian.var_.T + 1e-3
        slopes[graded], squares[graded] = mean / variance, -0.5 / variance
        biases -= (mean**2 / variance + np.log(variance)).sum(axis=0) / 2
    return Linear(slopes, squares, biases)

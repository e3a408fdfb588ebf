"""A random forest, or a single decision tree, as flat arrays."""

from typing import NamedTuple, Self

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from eop_py.toolkit.arrays import Arrays, Floats, Indices, offsets, require, within
from eop_py.toolkit.classifiers.options import DecisionTree, Forest

_FLOOR = 0.02
"""Added to each probability before taking its logarithm, so that a pure leaf is not certain."""


class Trees(NamedTuple):
    roots: Indices
    left: Indices
    """The distance to the left child, or 0 at a leaf."""
    right: Indices
    feature: Indices
    threshold: Floats
    shares: Floats
    """Each node's distribution of labels."""

    @classmethod
    def fit(
        cls,
        options: Forest | DecisionTree,
        rows: csr_array,
        targets: Indices,
        weights: Floats,
        seed: int,
    ) -> Self:
        from sklearn.ensemble import RandomForestClassifier
        from sklearn.tree import DecisionTreeClassifier

        shared = {
            "max_depth": options.max_depth,
            "min_samples_leaf": options.min_leaf,
            "random_state": seed if options.seed is None else options.seed,
        }
        if isinstance(options, Forest):
            features = min(options.features, rows.shape[1]) if options.features else "sqrt"
            forest = RandomForestClassifier(options.trees, max_features=features, **shared)
            models = forest.fit(rows, targets, weights).estimators_
        else:
            tree = DecisionTreeClassifier(criterion="entropy", **shared)
            models = [tree.fit(rows, targets, weights)]
        trees = [model.tree_ for model in models]
        return cls(
            offsets([tree.node_count for tree in trees])[:-1],
            np.concatenate([_distances(tree.children_left) for tree in trees]),
            np.concatenate([_distances(tree.children_right) for tree in trees]),
            np.concatenate([np.maximum(tree.feature, 0) for tree in trees]),
            np.concatenate([tree.threshold for tree in trees]),
            np.concatenate([tree.value[:, 0] for tree in trees]),
        )

    def scores(self, rows: csr_array) -> Floats:
        values = rows.data.astype(np.float32)  # as scikit-learn compares them
        shares = _mean_shares(rows.indptr, rows.indices, values, rows.shape[1], *self)
        return np.asarray(np.log(shares + _FLOOR))

    @classmethod
    def from_arrays(cls, arrays: Arrays, width: int) -> Self:
        trees = cls(*(arrays[name] for name in cls._fields))
        count = len(trees.shares)
        per_node = (trees.left, trees.right, trees.feature, trees.threshold)
        require(all(array.shape == (count,) for array in per_node), "the trees' sizes differ")
        require(trees.shares.ndim == 2 and trees.roots.ndim == 1, "the trees have wrong shapes")
        require(len(trees.roots) and within(trees.roots, count), "a root is out of range")
        require(within(trees.feature, width), "a tree's feature is out of range")
        for step in (trees.left, trees.right):
            require(within(step, count), "a child is out of range")
            require((np.arange(count) + step < count).all(), "a child is out of range")
        require(((trees.left == 0) == (trees.right == 0)).all(), "a node has one child")
        return trees


def _distances(children: Indices) -> Indices:
    return np.asarray(np.maximum(children - np.arange(len(children)), 0))


@njit(cache=True, nogil=True)
def _mean_shares(
    row_starts: Indices,
    columns: Indices,
    values: NDArray[np.float32],
    width: int,
    roots: Indices,
    left: Indices,
    right: Indices,
    feature: Indices,
    threshold: Floats,
    shares: Floats,
) -> Floats:
    means = np.zeros((len(row_starts) - 1, shares.shape[1]))
    dense = np.zeros(width, np.float32)
    for row in range(len(means)):
        for entry in range(row_starts[row], row_starts[row + 1]):
            dense[columns[entry]] = values[entry]
        for node in roots:
            while left[node]:
                node += left[node] if dense[feature[node]] <= threshold[node] else right[node]
            for label in range(shares.shape[1]):
                means[row, label] += shares[node, label] / len(roots)
        for entry in range(row_starts[row], row_starts[row + 1]):
            dense[columns[entry]] = 0
    return means

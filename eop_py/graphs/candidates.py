"""Picks the pairs of statements that are worth a model's time."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from eop_py.system.batching import row_blocks

Mask = NDArray[np.bool_]
"""One row and one column a statement."""


def similar_pairs(statements: Sequence[str], neighbours: int) -> Mask:
    """Pair each statement with its nearest neighbours by character n-grams, in both directions.

    Character n-grams need no language, and survive the typing of real customers.
    """
    count = len(statements)
    if count <= 2 * neighbours + 1:
        return ~np.eye(count, dtype=bool)
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectors = TfidfVectorizer(
        analyzer="char_wb", ngram_range=(3, 4), sublinear_tf=True, dtype=np.float32
    ).fit_transform(statements)
    columns = vectors.T.tocsr()
    chosen = np.zeros((count, count), dtype=bool)
    for rows in row_blocks(count, 256):
        _mark_best((vectors[rows] @ columns).toarray(), rows.start, neighbours, chosen)
    return chosen | chosen.T


def implied_pairs(likely: Mask, scored: Mask, neighbours: int) -> Mask:
    """For each statement, the unscored ones that the most paths of two likely edges lead to."""
    edges = csr_array(likely, dtype=np.float32)
    chosen = np.zeros(likely.shape, dtype=bool)
    for rows in row_blocks(len(likely), 256):
        _mark_best((edges[rows] @ edges).toarray() * ~scored[rows], rows.start, neighbours, chosen)
    return chosen


def _mark_best(worth: NDArray[np.float32], start: int, count: int, chosen: Mask) -> None:
    """Marks the `count` best columns of each row, the rows being those from `start` on."""
    rows = np.arange(len(worth))
    worth[rows, start + rows] = 0
    best = np.argsort(-worth, axis=1, kind="stable")[:, :count]
    chosen[start + rows[:, None], best] = worth[rows[:, None], best] > 0

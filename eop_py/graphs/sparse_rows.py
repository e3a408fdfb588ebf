"""Sparse matrices with a row and a column for each statement."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

_MOST_IN_A_ROW = 80
_MOST_IN_ALL = 400_000


def row_numbers(matrix: csr_array) -> NDArray[np.int32]:
    """The row of each stored value."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def among_highest(
    rows: NDArray[np.int32], values: NDArray[np.float32], count: int
) -> NDArray[np.bool_]:
    """Whether each value is positive and among the `count` highest of its row.

    `rows` must be sorted. Of values that tie, the earlier are taken.
    """
    chosen = values > 0
    starts = np.flatnonzero(np.diff(rows, prepend=-1, append=-1))
    for at in np.flatnonzero(np.diff(starts) > count).tolist():
        part = slice(starts[at], starts[at + 1])
        row = values[part]
        least = np.partition(row, -count)[-count]
        higher, tied = row > least, row == least
        chosen[part] &= higher | (tied & (tied.cumsum() <= count - higher.sum()))
    return chosen


def only(matrix: csr_array, kept: NDArray[np.bool_]) -> csr_array:
    """The matrix with just the stored values that `kept` marks."""
    starts = np.flatnonzero(kept).searchsorted(matrix.indptr).astype(matrix.indices.dtype)
    return csr_array((matrix.data[kept], matrix.indices[kept], starts), matrix.shape)


def highest(matrix: csr_array, count: int) -> csr_array:
    """The matrix with just the `count` highest positive values of each row."""
    return only(matrix, among_highest(row_numbers(matrix), matrix.data, count))


def strongest(matrix: csr_array) -> csr_array:
    """Keep the highest values of each row. A large graph keeps fewer, to bound the total work."""
    return highest(matrix, min(_MOST_IN_A_ROW, _MOST_IN_ALL // matrix.shape[0]))

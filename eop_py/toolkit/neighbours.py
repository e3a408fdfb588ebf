"""Ready-made indexes of texts, and the nearest texts to each query in bounded memory."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from eop_py.contracts.neighbours import TextIndex
from eop_py.system.batching import row_blocks

_BLOCK_CELLS = 2**22
"""The most similarities that are held at once."""


class VectorIndex(TextIndex):
    """An index whose similarity is the dot product of two texts' vectors.

    `encode` takes a list of texts, never empty, and returns a row of length 1 or 0 for each, in a
    NumPy array or a SciPy CSR array. Pass `vectors` if you have those of `texts` already. A query
    that is one of `texts` is not encoded again.
    """

    def __init__(
        self, texts: Sequence[str], encode: Callable[[list[str]], Any], vectors: Any = None
    ) -> None:
        self._encode = encode
        self._count = len(texts)
        self._rows = {text: row for row, text in enumerate(texts)}
        if texts:
            self._vectors = self._encoded(texts) if vectors is None else vectors
            columns = self._vectors.T
            self._columns = columns.tocsr() if sparse.issparse(columns) else columns

    def __len__(self) -> int:
        return self._count

    def similarities(self, queries: Sequence[str]) -> NDArray[np.float32]:
        """Return a row for each query and a column for each indexed text."""
        found = np.empty((len(queries), len(self)), np.float32)
        if not found.size:
            return found
        if known := [at for at, query in enumerate(queries) if query in self._rows]:
            found[known] = self._products(self._vectors[[self._rows[queries[at]] for at in known]])
        if new := [at for at, query in enumerate(queries) if query not in self._rows]:
            found[new] = self._products(self._encoded([queries[at] for at in new]))
        return found

    def _encoded(self, texts: Sequence[str]) -> Any:
        rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        return self._encode(list(rows))[[rows[text] for text in texts]]

    def _products(self, vectors: Any) -> Any:
        if not sparse.issparse(vectors):
            return vectors @ self._columns
        from sklearn.utils.extmath import safe_sparse_dot

        # Most texts share something, and this fills a dense result faster than SciPy would.
        return safe_sparse_dot(vectors, self._columns, dense_output=True)


class MeanIndex(TextIndex):
    """An index whose similarity is the mean of those of `indexes`, which hold the same texts."""

    def __init__(self, indexes: Sequence[TextIndex]) -> None:
        self._first, *self._others = indexes

    def __len__(self) -> int:
        return len(self._first)

    def similarities(self, queries: Sequence[str]) -> NDArray[np.float32]:
        """Return a row for each query and a column for each indexed text."""
        others = (index.similarities(queries) for index in self._others)
        return sum(others, self._first.similarities(queries)) / np.float32(1 + len(self._others))


class Nearest(NamedTuple):
    """A row for each query, the most similar text first."""

    places: NDArray[np.intp]
    """Places in the list of indexed texts."""
    similarities: NDArray[np.float32]


def nearest(index: TextIndex, queries: Sequence[str], count: int) -> Nearest:
    """Return the `count` indexed texts that are most like each query, or all if there are fewer.

    Of texts that tie, the earlier comes first. Queries are taken in blocks, so memory does not grow
    with queries times texts. Raises `ValueError` if `count` is negative.
    """
    shape = (len(queries), min(count, len(index)))
    found = Nearest(np.empty(shape, np.intp), np.empty(shape, np.float32))
    if found.places.size:
        for rows in query_blocks(index, len(queries)):
            similarities = index.similarities(queries[rows])
            found.places[rows] = places = _highest(similarities, shape[1])
            found.similarities[rows] = np.take_along_axis(similarities, places, axis=1)
    return found


def query_blocks(index: TextIndex, count: int) -> list[slice]:
    """Return slices of `count` queries, each small enough to ask `index` for at once."""
    return row_blocks(count, max(1, _BLOCK_CELLS // max(1, len(index))))


def _highest(values: NDArray[np.float32], count: int) -> NDArray[np.intp]:
    """As a stable sort of each row would begin, without sorting the rest."""
    least = np.partition(values, -count, axis=1)[:, -count, None]
    rows, columns = np.nonzero(values >= least)
    order = np.lexsort((-values[rows, columns], rows))
    starts = np.searchsorted(rows, np.arange(len(values)))
    return np.take(columns[order], starts[:, None] + np.arange(count))

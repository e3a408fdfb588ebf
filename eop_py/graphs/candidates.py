"""Picks the pairs of statements that are worth a model's time.

Pairs are marked in a sparse matrix, whose rows are texts and whose columns are hypotheses.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, eye_array, vstack

from eop_py.contracts.neighbours import TextIndex
from eop_py.graphs.sparse_rows import highest, only, row_numbers
from eop_py.toolkit.neighbours import nearest, query_blocks

_LEAST_SIMILARITY = 0.05
"""Added to a pair's similarity, so that its paths still count if the similarity is 0."""


def all_pairs(count: int) -> csr_array:
    return csr_array(~np.eye(count, dtype=bool))


def similar_pairs(index: TextIndex, texts: Sequence[str], neighbours: int) -> csr_array:
    """Pair each statement with its nearest neighbours, in both directions."""
    places, similarities = nearest(index, texts, neighbours + 1)
    starts = np.arange(len(texts) + 1) * places.shape[1]
    found = csr_array((similarities.ravel(), places.ravel(), starts), (len(texts), len(texts)))
    chosen = highest(only(found, found.indices != row_numbers(found)), neighbours).astype(bool)
    return chosen + chosen.T


def implied_pairs(
    index: TextIndex, texts: Sequence[str], scores: csr_array, count: int
) -> csr_array:
    """For each statement a, pick `count` unscored pairs a → c that paths a → b → c suggest.

    A path's weight is the geometric mean of its two probabilities, so that doubtful edges still
    contribute. Pairs are ranked by the sum of their paths' weights, times their similarity.
    """
    steps = only(scores, scores.data > 0).sqrt()
    scored = csr_array((np.ones(scores.nnz, bool), scores.indices, scores.indptr), scores.shape)
    scored += eye_array(len(texts), dtype=bool)
    chosen = []
    for rows in query_blocks(index, len(texts)):
        paths = steps[rows] @ steps
        places = row_numbers(paths), paths.indices
        paths.data *= index.similarities(texts[rows])[places].clip(min=0) + _LEAST_SIMILARITY
        paths.data[scored[rows].toarray()[places]] = 0
        chosen.append(highest(paths, count).astype(bool))
    return vstack(chosen, format="csr")

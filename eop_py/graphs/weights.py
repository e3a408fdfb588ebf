"""Turns the pairs' probabilities into edge weights."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array, vstack
from scipy.special import logit

from eop_py.graphs.sparse_rows import among_highest, only, row_numbers, strongest
from eop_py.system.batching import row_blocks

_SUREST = 0.99
"""Probabilities are clipped to this, so that a few other pairs can outweigh a confident error."""
_UNKNOWN = -0.1
"""The weight of an edge about which nothing is known."""
_GUESSES = 400
"""For each statement, this many unscored edges get an estimated weight: the best supported ones."""


class Weights(NamedTuple):
    """Each edge's weight. A positive one favours the edge, and a negative one opposes it."""

    stored: csr_array
    """The edges about which something is known. None leads from a statement to itself."""
    unknown: float
    """The weight of every other edge. It is not positive."""


def edge_weights(probabilities: csr_array, threshold: float) -> Weights:
    """Return each edge's log odds of entailment, minus the log odds of `threshold`.

    The weight of i → j is the mean of two estimates. One is from the pair's own probability. The
    other is from its paraphrases: the mean probability of i' → j', weighted by how likely i' is to
    mean the same as i, and j' as j. A pair that was not scored has only the second estimate, which
    is shrunk towards `_UNKNOWN` if few paraphrases support it.

    `probabilities` must store a value for each scored pair, even if it is 0.
    """
    count = probabilities.shape[0]
    alike = strongest(probabilities.multiply(probabilities.T).tocsr())
    alike += eye_array(count, dtype=np.float32)
    alike_columns = alike.T.tocsr()
    # With 1 as each pair's imaginary part, one product gives the weighted sums and their weights.
    known = probabilities.astype(np.complex64)
    known.data += 1j

    def log_odds(values: NDArray[np.float32]) -> NDArray[np.float32]:
        odds = logit(values.clip(1 - _SUREST, _SUREST))
        return np.asarray(odds - np.float32(logit(threshold)))

    blocks = []
    for block in row_blocks(count, 128):
        sums = alike[block] @ known @ alike_columns
        rows, own = row_numbers(sums), known[block].toarray()
        scored = own.imag[rows, sums.indices] > 0
        guessed = among_highest(rows, sums.data.imag * ~scored, _GUESSES)
        sums = only(sums, (scored | guessed) & (sums.indices != rows + block.start))
        own, support = own[row_numbers(sums), sums.indices], sums.data.imag
        by_paraphrases = log_odds(sums.data.real / np.maximum(support, 1e-9))
        guess = (support * by_paraphrases + _UNKNOWN) / (support + 1)
        weights = np.where(own.imag > 0, (log_odds(own.real) + by_paraphrases) / 2, guess)
        blocks.append(csr_array((weights, sums.indices, sums.indptr), sums.shape))
    return Weights(vstack(blocks, format="csr"), _UNKNOWN)

"""From the pairs' probabilities to what each edge is worth."""

import numpy as np
from scipy.sparse import csr_array, eye_array
from scipy.special import logit

from eop_py.graphs.transitive import Weights
from eop_py.system.batching import row_blocks

_SUREST = 0.99
"""No single pair counts as surer than this, so that a few others can outvote it."""
_UNKNOWN = -0.1
"""The worth of an edge about which nothing is known."""


def edge_weights(probabilities: Weights, threshold: float) -> Weights:
    """Log odds above the threshold's: half the pair's own, and half its paraphrases'.

    The second opinion on i → j is the mean probability of i' → j', weighted by how likely i' is
    to mean the same as i, and j' as j. For a pair that was not scored (NaN), it is the only one.
    """
    places = np.nonzero(~np.isnan(probabilities))
    known = csr_array((probabilities[places], places), probabilities.shape)
    asked = csr_array((np.ones_like(known.data), known.indices, known.indptr), probabilities.shape)
    alike = known.multiply(known.T) + eye_array(len(probabilities), dtype=np.float32, format="csr")

    def log_odds(values: Weights) -> Weights:
        odds = logit(values.clip(1 - _SUREST, _SUREST))
        return np.asarray(odds - np.float32(logit(threshold)))

    weights = np.empty_like(probabilities)
    for rows in row_blocks(len(probabilities), 256):
        total, support = ((alike[rows] @ part).toarray() @ alike for part in (known, asked))
        opinion = log_odds(total / np.maximum(support, 1e-9))
        guess = (support * opinion + _UNKNOWN) / (support + 1)
        own = log_odds(probabilities[rows])
        weights[rows] = np.where(np.isnan(own), guess, (own + opinion) / 2)
    np.fill_diagonal(weights, 0)
    return weights

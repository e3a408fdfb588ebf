"""The threshold on distances, and the probabilities on either side of it."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from eop_py import Probabilities
from eop_py.toolkit.arrays import Floats, softmax

_SLOPES = np.geomspace(0.01, 20, 200)
"""The slopes tried, in log odds for each standard deviation of the distances."""


class Threshold(NamedTuple):
    distance: float
    slope: float = 5.0
    """How much the log odds of entailment fall with each unit of distance."""

    @classmethod
    def fit(
        cls, distances: Floats, entailed: NDArray[np.bool_], measure: Literal["accuracy", "f1"]
    ) -> "Threshold":
        """Chooses the best cut between training distances, then the likeliest slope."""
        values, ranks = np.unique(distances, return_inverse=True)
        cuts = np.concatenate(
            [values[:1] - 0.01, (values[1:] + values[:-1]) / 2, values[-1:] + 0.01]
        )
        accepted = np.cumsum([0, *np.bincount(ranks)])
        hits = np.cumsum([0, *np.bincount(ranks, entailed)])
        merit = hits / (accepted + hits[-1]) if measure == "f1" else 2 * hits - accepted
        cut = float(cuts[merit.argmax()])
        margins = np.where(entailed, cut - distances, distances - cut)
        slopes = _SLOPES / (distances.std() if len(values) > 1 else 1)
        return cls(cut, float(min(slopes, key=lambda s: np.logaddexp(0, -s * margins).sum())))

    def probabilities(self, distances: Floats) -> Probabilities:
        odds = self.slope * (self.distance - distances)
        return softmax(np.column_stack([odds, np.zeros(len(odds))]))

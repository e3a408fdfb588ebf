"""The natural logic EDA: it answers where it has a proof, and otherwise abstains."""

from collections.abc import Sequence

import numpy as np

from eop_plugins.natural_logic.explaining import explanation
from eop_plugins.natural_logic.meanings import Meanings
from eop_plugins.natural_logic.proof import Proof, prove
from eop_py import EDA, AnalysedPair, Explanation, Layer, Probabilities

_PROVED = 0.95
_LOOKED_UP = 0.8


class NaturalLogic(EDA):
    needs = frozenset({Layer.LEMMAS, Layer.DEPENDENCIES})
    languages = ("en",)

    def predict(self, pairs: Sequence[AnalysedPair]) -> Probabilities:
        rows = np.full((len(pairs), len(self.labels)), np.nan)
        for number, proof in enumerate(prove(pairs, Meanings(self.context.knowledge))):
            if proof:
                confidence = _confidence(proof)
                rows[number] = (1 - confidence) / (len(self.labels) - 1)
                rows[number, self.labels.index(proof.label)] = confidence
        return rows

    def explain(self, pair: AnalysedPair) -> Explanation:
        return explanation(pair, prove([pair], Meanings(self.context.knowledge))[0])


def _confidence(proof: Proof) -> float:
    """A word swapped under no operator says only what the resource does, whatever its sense."""
    swaps = [step for step in proof.steps if step.edit.source]
    return _LOOKED_UP if swaps and not any(step.operators for step in swaps) else _PROVED

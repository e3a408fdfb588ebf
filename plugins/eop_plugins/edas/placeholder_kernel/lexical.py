"""The space `lex`: Corley and Mihalcea's (2005) overlap, as in section 5.3."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Self

import numpy as np
from pydantic import BaseModel, Field

from eop_plugins.edas.placeholder_kernel.anchors import Anchoring, AnchorType
from eop_py import AnalysedPair

_Count = Annotated[int, Field(ge=0, lt=2**53)]


class Overlap(BaseModel, frozen=True, allow_inf_nan=False):
    """The word frequencies and the scale of the overlap, all from the training pairs."""

    texts: _Count
    frequencies: dict[str, _Count]
    """How many of the `texts` have each lemma."""
    mean: float = 0.0
    deviation: float = Field(1.0, gt=0)

    @classmethod
    def fit(cls, pairs: Sequence[AnalysedPair], anchorings: Sequence[Anchoring]) -> Self:
        texts = {pair.text: pair.t for pair in pairs} | {pair.hypothesis: pair.h for pair in pairs}
        counts = Counter(
            lemma for text in texts.values() for lemma in {token.lemma for token in text.tokens}
        )
        unscaled = cls(texts=len(texts), frequencies=dict(sorted(counts.items())))
        shares = list(map(unscaled.share, pairs, anchorings))
        scale = {"mean": float(np.mean(shares)), "deviation": max(float(np.std(shares)), 0.01)}
        return unscaled.model_copy(update=scale)

    def share(self, pair: AnalysedPair, anchoring: Anchoring) -> float:
        """How much of H is in T, from 0 to 1, with rarer words counting for more."""
        covered = total = 0.0
        for index, candidates in anchoring.candidates.items():
            frequency = self.frequencies.get(pair.h.tokens[index].lemma, 0)
            idf = math.log((self.texts + 2) / (frequency + 1))
            alike = (link for link in candidates.values() if link.type is not AnchorType.ANTONYMY)
            covered += idf * next((link.similarity for link in alike), 0)
            total += idf
        return covered / total if total else 0.0

    def feature(self, pair: AnalysedPair, anchoring: Anchoring) -> float:
        """The standardised overlap, whose kernel is about as large as a normalised tree kernel."""
        return (self.share(pair, anchoring) - self.mean) / self.deviation

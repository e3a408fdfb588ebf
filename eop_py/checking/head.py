"""The small logistic model that turns a fact's features into its probability of support."""

import json
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from eop_py.system.errors import EopError
from eop_py.toolkit.arrays import Floats

Weights = Mapping[str, float]

_FORMAT = 1


class Head(NamedTuple):
    looks: Sequence[Weights]
    """For each look, a weight for each feature. A feature that is not listed has weight 0."""

    def log_odds(self, look: int, features: Sequence[Mapping[str, float]]) -> Floats:
        weights = self.looks[look].items()
        return np.array([sum(w * row.get(name, 0) for name, w in weights) for row in features])

    @classmethod
    def untrained(cls, words: Sequence[int]) -> Self:
        """Return a head whose score is the probability of entailment of the longest look so far.

        `words` is how many words each look reads.
        """
        numbered = [(count, number) for number, count in enumerate(words, 1)]
        return cls([{f"entailment {max(numbered[:n])[1]}": 1.0} for _, n in numbered])

    @classmethod
    def read(cls, file: Path) -> Self:
        try:
            saved = json.loads(file.read_bytes())
            looks = [{name: float(w) for name, w in look.items()} for look in saved["looks"]]
            if saved["format"] == _FORMAT and all(math.isfinite(sum(w.values())) for w in looks):
                return cls(looks)
        except (ValueError, LookupError, TypeError, AttributeError):
            pass
        raise EopError(f"{file} is not a checker's head of format {_FORMAT}. `eop run` trains one.")

    def to_json(self) -> str:
        return json.dumps({"format": _FORMAT, "looks": self.looks}, indent=2) + "\n"

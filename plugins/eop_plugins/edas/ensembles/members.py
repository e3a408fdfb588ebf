"""One EDA inside an ensemble."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from eop_py import EDA, AnalysedPair, Decision, Explanation, Label, Probabilities, regroup


@dataclass(frozen=True)
class Member:
    name: str
    """Its type, numbered if the ensemble has several of that type."""
    eda: EDA

    def says(self, row: Probabilities) -> str:
        """One row of its own answers, in words."""
        return f"{self.name} {verdict(self.eda.labels, row)}"


def as_part(pair: AnalysedPair, said: str, own: Explanation) -> Explanation:
    """A member's own explanation, headed by what the member `said`."""
    return replace(
        own, summary=f"{said}. {own.summary}", text=pair.text, hypothesis=pair.hypothesis
    )


def answered(rows: Probabilities) -> np.typing.NDArray[np.bool_]:
    return np.asarray(~np.isnan(rows).all(axis=-1))


def expressed(
    rows: Probabilities, labels: Sequence[Label], wanted: Sequence[Label]
) -> Probabilities:
    """Like `regroup`, but a row of NaN stays all NaN."""
    return np.where(answered(rows)[:, None], regroup(rows, labels, wanted), np.nan)


def verdict(labels: Sequence[Label], row: Probabilities) -> str:
    decision = Decision.from_row("", labels, row.tolist())
    if decision.abstained:
        return "abstains"
    return f"says {decision.label} ({decision.confidence:.2f})"

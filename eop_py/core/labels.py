"""The label vocabulary, and how three-way labels map onto two-way ones."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

Probabilities = NDArray[np.float64]
"""A row for each pair and a column for each label. A row of NaN is an abstention."""


class Label(StrEnum):
    """How a text relates to a hypothesis. Contradiction and neutral are both non-entailment."""

    ENTAILMENT = "entailment"
    CONTRADICTION = "contradiction"
    NEUTRAL = "neutral"
    NON_ENTAILMENT = "non_entailment"

    @property
    def two_way(self) -> "Label":
        """This label as entailment or non-entailment."""
        return self if self is Label.ENTAILMENT else Label.NON_ENTAILMENT

    def __repr__(self) -> str:
        return repr(self.value)


TWO_WAY = (Label.ENTAILMENT, Label.NON_ENTAILMENT)
"""The labels of a two-way task, in the standard order."""
THREE_WAY = (Label.ENTAILMENT, Label.CONTRADICTION, Label.NEUTRAL)
"""The labels of a three-way task, in the standard order."""


def common_labels(labels: Iterable[Label]) -> tuple[Label, ...]:
    """Return the distinct `labels` in the standard order, all made two-way if any is."""
    present = set(labels)
    if Label.NON_ENTAILMENT in present:
        present = {label.two_way for label in present}
    return tuple(label for label in Label if label in present)


def express(label: Label, labels: Sequence[Label]) -> Label:
    """Return `label` if it is one of `labels`, or else its two-way form."""
    return label if label in labels else label.two_way


def regroup(
    probabilities: Probabilities, labels: Sequence[Label], wanted: Sequence[Label]
) -> Probabilities:
    """Return `probabilities`, whose columns are `labels`, summed into the columns `wanted`.

    Raises `ValueError` if `wanted` cannot express one of `labels`.
    """
    grouped = np.zeros((len(probabilities), len(wanted)))
    for column, label in enumerate(labels):
        grouped[:, wanted.index(express(label, wanted))] += probabilities[:, column]
    return grouped

"""The answer for one pair."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from eop_py.core.explanation import Explanation
from eop_py.core.labels import Label, Probabilities


def most_probable(probabilities: Probabilities) -> NDArray[np.intp]:
    """Return the most probable column of each row, or of a single row.

    A tie goes to the last column. Entailment is the first, so it never wins a tie.
    """
    return np.asarray(probabilities.shape[-1] - 1 - probabilities[..., ::-1].argmax(axis=-1))


@dataclass(frozen=True, slots=True)
class Decision:
    """The label and the probabilities for the pair with this `id`."""

    id: str
    label: Label
    """The most probable label. In a tie, neutral beats contradiction, which beats entailment."""
    probabilities: dict[Label, float]
    abstained: bool = False
    explanation: Explanation | None = None

    @classmethod
    def from_row(
        cls, pair_id: str, labels: Sequence[Label], row: Sequence[float], abstain_below: float = 0
    ) -> "Decision":
        """Return the decision for one `row` of probabilities over `labels`.

        The decision is an abstention if the row is NaN, or if its confidence is below
        `abstain_below`.
        """
        declined = math.isnan(row[0])
        probabilities = dict(
            zip(labels, [1 / len(labels)] * len(labels) if declined else row, strict=True)
        )
        label = labels[int(most_probable(np.array([*probabilities.values()])))]
        return cls(pair_id, label, probabilities, declined or probabilities[label] < abstain_below)

    @property
    def confidence(self) -> float:
        """The probability of `label`."""
        return self.probabilities[self.label]

    def to_dict(self) -> dict[str, Any]:
        """Return the decision as plain data, in the form that `--json` and the service use."""
        record = {
            "id": self.id,
            "label": self.label.value,
            "probabilities": {
                label.value: probability for label, probability in self.probabilities.items()
            },
            "abstained": self.abstained,
        }
        if self.explanation:
            record["explanation"] = asdict(self.explanation)
        return record

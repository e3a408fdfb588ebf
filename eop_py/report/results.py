"""A test's pairs, decisions and metrics."""

from collections.abc import Sequence
from dataclasses import dataclass

from eop_py.core.decision import Decision
from eop_py.core.labels import Label, express
from eop_py.core.metrics import Metrics
from eop_py.core.pairs import Pair
from eop_py.runtime.signature import Signature


@dataclass(frozen=True)
class Results:
    pairs: Sequence[Pair]
    decisions: Sequence[Decision]
    metrics: Metrics | None
    """None if no pair has a gold label."""
    signature: Signature

    def listed(self) -> list[int]:
        """Return the indices of the pairs that the report lists, the most confident first.

        These are the errors, or all the pairs if there are no gold labels.
        """
        labels = tuple(self.metrics.confusion) if self.metrics else ()
        rows = [
            row
            for row, (pair, decision) in enumerate(zip(self.pairs, self.decisions, strict=True))
            if not self.metrics or (pair.label and not is_right(pair, decision, labels))
        ]
        return sorted(rows, key=lambda row: -self.decisions[row].confidence)


def is_right(pair: Pair, decision: Decision, labels: Sequence[Label]) -> bool:
    """Whether the decision equals the gold label, once both are expressed in `labels`."""
    return pair.label is not None and express(pair.label, labels) is express(decision.label, labels)

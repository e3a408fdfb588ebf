"""What classifying gives for one text."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Classification:
    """The classes of the text with this `id`, under the names that they were given."""

    id: str
    labels: tuple[str, ...]
    """The classes that it fits, the best first. There is at most one, unless `multi`."""
    scores: dict[str, float]
    """Each class's probability, in the order given. They sum to 1, unless `multi`."""
    fit: float
    """The probability that the best class fits at all, which is compared with the threshold."""
    multi: bool
    """Whether each class was scored by itself."""

    @property
    def label(self) -> str | None:
        """The best class, or None if the text fits none."""
        return self.labels[0] if self.labels else None

    def to_dict(self) -> dict[str, Any]:
        """Return the result as plain data, in the form that `--json` and the service use."""
        record = {"id": self.id, "label": self.label, "scores": self.scores}
        return record | {"labels": list(self.labels)} if self.multi else record

"""Explanations. Every EDA returns these types, so any view can show any EDA's explanation."""

from dataclasses import dataclass

Offsets = tuple[int, int]
"""The start and the end of a stretch of text."""


@dataclass(frozen=True, slots=True)
class Evidence:
    """One reason for a decision, with the offsets of the words that it rests on."""

    description: str
    weight: float | None = None
    """How much this raised the probability of the chosen label; negative if it lowered it."""
    kind: str = "evidence"
    """What sort of thing this is, such as "edit" or "anchor". Views group by it."""
    source: str | None = None
    """The resource and relation behind it, such as "WordNet antonym"."""
    text: tuple[Offsets, ...] = ()
    hypothesis: tuple[Offsets, ...] = ()
    background: bool = False
    """True for a detail that would hide the main reasons, such as the whole passage that was read.
    Views do not mark its words, and list it only on request."""


@dataclass(frozen=True, slots=True)
class Diagram:
    """A tree to draw. Siblings are drawn in the order of their indices."""

    title: str
    labels: tuple[str, ...]
    parents: tuple[int, ...]
    """Each node's parent, or -1 for a root."""
    edges: tuple[str, ...] = ()
    """If given, the label on the edge above each node."""


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why a pair got its decision: a summary sentence, and the evidence."""

    summary: str
    evidence: tuple[Evidence, ...] = ()
    """The strongest evidence comes first."""
    diagrams: tuple[Diagram, ...] = ()
    parts: tuple["Explanation", ...] = ()
    """For an ensemble, what each member said."""
    text: str = ""
    """The normalised text that the evidence points into. The Recognizer fills it in."""
    hypothesis: str = ""

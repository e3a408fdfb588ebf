"""What a qualifier is."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple


class QualifierKind(StrEnum):
    """How a qualifier weakens a statement."""

    CONDITION = auto()
    """A clause: "if the item is damaged"."""
    LIMIT = auto()
    """A phrase that says when, where or for whom a rule holds: "on orders over $50"."""
    RESTRICTION = auto()
    """What narrows the class that a rule is about: "opened" in "Opened items are not refunded"."""
    QUANTIFIER = auto()
    """A word that covers only some cases: "most", "sometimes"."""
    HEDGE = auto()
    """The statement may not be true, or not fully: "might", "plans to", "almost"."""
    MODALITY = auto()
    """A permission or advice, which the hypothesis turns into a duty: "may", "should"."""
    ATTRIBUTION = auto()
    """The writer does not vouch for the statement: "claims", "allegedly"."""
    QUESTION = auto()
    """The statement is asked about or asked for."""


@dataclass(frozen=True, slots=True)
class Qualifier:
    """Words of the text that the hypothesis drops. They are `pair.text[start:end]`."""

    kind: QualifierKind
    words: str
    start: int
    end: int
    statement: tuple[int, int]
    """The offsets, in the hypothesis, of the clause that lacks the qualifier."""
    overlap: float
    """The share of that clause's content words that the qualified sentence has, from 0 to 1."""


class Cue(NamedTuple):
    """A qualifier of a statement, in tokens, whether or not the hypothesis keeps it."""

    kind: QualifierKind
    span: range
    weak: bool = False
    """Whether readers accept dropping it, unless the hypothesis adds a word such as "always"."""
    supposed: bool = False
    """The statement is itself the condition, as "it rains" is in "if it rains"."""

"""Upper limits on a claim's score, for faults that the judge and the head tend to miss."""

RULED_OUT_BELOW = 0.02
"""A fact is ruled out if its probability of entailment on the longest evidence is below this."""

RULED_OUT_CAP = 0.4
"""The highest score of a fact that is ruled out.

Otherwise a sentence that copies its source and changes one word would pass on its other words.
"""

QUALIFIED_CAP = 0.25
"""The highest score of a fact that the sources state only with a qualifier."""


def unknown_link_cap(threshold: float) -> float:
    """Return the score of a claim that would pass, but has a link that is in no source."""
    return threshold / 2

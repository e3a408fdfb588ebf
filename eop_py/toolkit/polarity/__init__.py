"""Each word's polarity: whether a broader or a narrower word may take its place."""

from collections.abc import Iterable
from itertools import accumulate

from eop_py.core.analysis import Analysis
from eop_py.toolkit.polarity.inventory import Polarity
from eop_py.toolkit.polarity.operators import scopes
from eop_py.toolkit.polarity.reach import Scope
from eop_py.toolkit.polarity.syntax import (
    DEFINITE,
    FINITE,
    NOUNS,
    ORDINALS,
    SUBJECTS,
    VERBS,
    clause_of,
    dependent,
    extent,
)

__all__ = [
    "DEFINITE",
    "FINITE",
    "NOUNS",
    "ORDINALS",
    "SUBJECTS",
    "VERBS",
    "Polarity",
    "Scope",
    "clause_of",
    "dependent",
    "extent",
    "polarities",
    "scopes",
]


def polarities(analysis: Analysis) -> tuple[Polarity, ...]:
    """Return each token's polarity. Two downward operators cancel. An unclear one is `NEITHER`."""
    found, length = scopes(analysis), len(analysis.tokens)
    if not found:
        return (Polarity.UPWARD,) * length
    flips = _depths(length, (s.tokens for s in found if s.polarity is Polarity.DOWNWARD))
    blocks = _depths(length, (s.tokens for s in found if s.polarity is not Polarity.DOWNWARD))
    return tuple(
        Polarity.NEITHER if blocked else Polarity.DOWNWARD if flipped % 2 else Polarity.UPWARD
        for flipped, blocked in zip(flips, blocks, strict=True)
    )


def _depths(length: int, stretches: Iterable[range]) -> Iterable[int]:
    """Return how many of the ranges contain each token."""
    steps = [0] * (length + 1)
    for stretch in stretches:
        steps[stretch.start] += 1
        steps[stretch.stop] -= 1
    return accumulate(steps[:-1])

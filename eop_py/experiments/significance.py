"""Paired tests of whether two systems really differ."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

_RESAMPLES = 10_000


@dataclass(frozen=True)
class Difference:
    """One system against another, on the same pairs or the same folds."""

    gain: float
    """This system's mean score minus the other's."""
    wins: int
    losses: int
    p_value: float
    """The p-value of the exact two-sided sign test. Over pairs, this is McNemar's exact test."""
    interval: tuple[float, float] | None
    """Over pairs, the paired bootstrap's 95% interval for the gain."""


def over_folds(scores: Sequence[float], others: Sequence[float]) -> Difference:
    gaps = np.subtract(scores, others)
    wins, losses = int((gaps > 0).sum()), int((gaps < 0).sum())
    return Difference(float(gaps.mean()), wins, losses, _sign_test(wins, losses), None)


def over_pairs(right: Sequence[bool], others: Sequence[bool]) -> Difference:
    gaps = np.subtract(right, others, dtype=int)
    losses, _, wins = counts = np.bincount(gaps + 1, minlength=3).tolist()
    # Resampling the pairs only changes how many are lost, tied and won.
    drawn = np.random.default_rng(0).multinomial(
        len(gaps), np.divide(counts, len(gaps)), _RESAMPLES
    )
    low, high = np.quantile((drawn[:, 2] - drawn[:, 0]) / len(gaps), [0.025, 0.975]).tolist()
    return Difference(float(gaps.mean()), wins, losses, _sign_test(wins, losses), (low, high))


def too_few(count: int, unit: str) -> str | None:
    """Return a warning if `count` folds or pairs are too few for any result to be significant."""
    least = _sign_test(count, 0)
    if least < 0.05:
        return None
    return (
        f"With {count} {unit} this test cannot reach 0.05: p is at least {least:.3f}, however "
        f"large the difference. Use 6 or more {unit}."
    )


def _sign_test(wins: int, losses: int) -> float:
    from scipy.special import bdtr  # slow to import, and most commands test nothing

    return min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5)))

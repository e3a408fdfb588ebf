"""Limits on the size of one pair, and of the training data's kernel matrix."""

from eop_py import AnalysedPair, EopError, free_memory

MAX_CONTENT_WORDS = 1_000
"""The limit for a hypothesis, and so also on the placeholders of a pair."""
MAX_WORD_PAIRS = 1_000_000
MAX_COMPARISONS = 10_000_000
"""The limit on node comparisons when a pair's trees are matched against themselves."""


def too_large(pair: AnalysedPair, fault: str) -> EopError:
    return EopError(
        f"The pair whose text begins {pair.text[:50]!r} is too large for the placeholder kernel: "
        f"{fault}. Split it into shorter pairs."
    )


def check_limit(pair: AnalysedPair, what: str, count: int, limit: int) -> None:
    if count > limit:
        raise too_large(pair, f"it has {count:,} {what}, and the limit is {limit:,}")


def bytes_per_value(jobs: int) -> float:
    """The peak memory of training, in bytes for each entry of the kernel matrix.

    The matrix takes 8. Beside it there is first one space's matrix while that is computed, and then
    4/9 of a copy for each calibration fold that is running.
    """
    return 8 + max(6, 8 * 4 / 9 * min(jobs, 3))


def check_memory(count: int, jobs: int) -> None:
    """Refuse to train on `count` pairs if their kernel matrix cannot be held."""
    needed, free = bytes_per_value(jobs) * count**2, free_memory()
    if needed > free:
        raise EopError(
            f"Training the placeholder kernel on {count:,} pairs needs {needed / 1e9:,.1f} GB of "
            f"memory for its kernel matrix, and {free / 1e9:,.1f} GB is free. Train on at most "
            f"{int(count * (free / needed) ** 0.5):,} pairs, or choose another EDA."
        )

"""What counts as an empty cell in the rows that Python's libraries give."""

import numpy as np


def is_missing(value: object) -> bool:
    """None, or what NumPy and pandas put in its place: NaN, NA and NaT."""
    if isinstance(value, float | np.floating):
        return bool(value != value)
    return value is None or type(value).__name__ in ("NAType", "NaTType")

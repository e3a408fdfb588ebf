"""What counts as an empty cell in the rows that Python's libraries give."""

import numpy as np


def is_missing(value: object) -> bool:
    """Whether `value` is None, or NumPy's or pandas's NaN, NA or NaT."""
    if isinstance(value, float | np.floating):
        return bool(value != value)
    return value is None or type(value).__name__ in ("NAType", "NaTType")

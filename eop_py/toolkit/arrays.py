"""Helpers for saving, checking and reproducibly multiplying NumPy arrays."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.float64]
"""An array of 64-bit floats."""
Indices = NDArray[np.intp]
"""An array of indices."""
Arrays = Mapping[str, NDArray[Any]]
"""Arrays by name, as they are saved."""


def save_arrays(file: Path, arrays: Mapping[str, Any]) -> None:
    """Write named arrays to the `.npz` `file`. Raises `ValueError` if one would need pickling."""
    np.savez_compressed(file, allow_pickle=False, **arrays)


def load_arrays(file: Path) -> dict[str, NDArray[Any]]:
    """Return the named arrays of a `.npz` file.

    Raises `ValueError` for a pickle, NaN or infinity.
    """
    with np.load(file, allow_pickle=False) as archive:
        arrays = dict(archive)
    for name, array in arrays.items():
        require(array.dtype.kind != "f" or np.isfinite(array).all(), f"{name} is not finite")
    return arrays


def require(holds: object, fault: str) -> None:
    """Raise `ValueError(fault)` unless `holds`.

    Use it to validate arrays in `load`, because compiled loops do not check their indices.
    """
    if not holds:
        raise ValueError(fault)


def within(indices: NDArray[Any], stop: int) -> bool:
    """Return whether `indices` are all integers from 0 up to, but not including, `stop`."""
    return indices.dtype.kind in "iu" and bool(((indices >= 0) & (indices < stop)).all())


def offsets(sizes: Any) -> Indices:
    """Return the start of each of consecutive runs of these `sizes`, then the end of the last."""
    return np.concatenate([[0], np.cumsum(sizes)]).astype(np.intp)


def product(rows: Floats, weights: Floats) -> Floats:
    """Return `rows @ weights`, with the same bits for a row whatever its batch.

    BLAS does not guarantee that, because its order of summation depends on the batch's size.
    """
    return np.asarray(csr_array(weights.T) @ rows.T).T


def softmax(scores: Floats) -> Floats:
    """Return each row of `scores` as probabilities."""
    powers = np.exp(np.ascontiguousarray(scores) - scores.max(axis=1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=1, keepdims=True))

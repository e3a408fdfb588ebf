"""Plain arrays: saving them, checking them, and multiplying them repeatably."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Arrays = Mapping[str, NDArray[Any]]


def save_arrays(file: Path, arrays: Mapping[str, Any]) -> None:
    np.savez_compressed(file, allow_pickle=False, **arrays)


def load_arrays(file: Path) -> dict[str, NDArray[Any]]:
    with np.load(file, allow_pickle=False) as archive:
        arrays = dict(archive)
    for name, array in arrays.items():
        require(array.dtype.kind != "f" or np.isfinite(array).all(), f"{name} is not finite")
    return arrays


def require(holds: object, fault: str) -> None:
    """Check loaded state. Compiled loops trust their indices, so `load` must not."""
    if not holds:
        raise ValueError(fault)


def within(indices: NDArray[Any], stop: int) -> bool:
    return indices.dtype.kind in "iu" and bool(((indices >= 0) & (indices < stop)).all())


def offsets(sizes: Any) -> Indices:
    """Where each of some consecutive runs begins, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(sizes)]).astype(np.intp)


def product(rows: Floats, weights: Floats) -> Floats:
    """`rows @ weights`, summed in one fixed order. BLAS's order depends on the batch's size."""
    return np.asarray(csr_array(weights.T) @ rows.T).T


def softmax(scores: Floats) -> Floats:
    powers = np.exp(np.ascontiguousarray(scores) - scores.max(axis=1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=1, keepdims=True))

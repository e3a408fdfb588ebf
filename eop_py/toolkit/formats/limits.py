"""How large and how deep input may be. Each limit is far above real use."""

from eop_py.system.errors import EopError

MAX_ROW_LENGTH = 4_000_000
"""The most characters in one row of a file."""
MAX_NESTING = 100
"""The most levels of values inside each other."""

_EXPANSION = ((16_000_000, 400), (256_000_000, 100))
"""Pairs of (bytes, ratio). Unpacking is refused once it exceeds both numbers of a pair."""


def row_too_long() -> EopError:
    """Return the error for a row past `MAX_ROW_LENGTH`."""
    return EopError(f"the row is longer than the limit of {MAX_ROW_LENGTH:,} characters")


def nested_too_deep() -> EopError:
    """Return the error for values past `MAX_NESTING`."""
    return EopError(f"values are nested deeper than the limit of {MAX_NESTING} levels")


def check_expansion(packed: int, unpacked: int) -> None:
    """Raise `EopError` if `packed` bytes expanding to `unpacked` suggests a compression bomb."""
    for size, ratio in _EXPANSION:
        if unpacked > max(size, packed * ratio):
            raise EopError(
                f"it unpacks to over {size // 1_000_000} MB and over {ratio} times its size, "
                "which is the limit. If you trust the file, give its rows uncompressed."
            )

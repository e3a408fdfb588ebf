"""What a network reads."""

from typing import NamedTuple


class Input(NamedTuple):
    """One text or pair as token ids, special tokens included, and each token's segment id."""

    tokens: list[int]
    segments: list[int]

"""Trees as flat arrays of productions. Two productions can match only if their keys are equal."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from eop_plugins.edas.placeholder_kernel.limits import MAX_CONTENT_WORDS
from eop_plugins.edas.placeholder_kernel.trees import Node, Tree
from eop_py.toolkit.arrays import Arrays, offsets, require, within

Integers = NDArray[np.int64]


class Productions(NamedTuple):
    """The productions of one or more pairs, concatenated. In a pair, children precede parents."""

    sizes: Integers
    """How many productions each pair has. The next four have one value a production."""
    keys: Integers
    """A hash of the side, the labels, and which of them have the same placeholder."""
    sides: Integers
    """0 for T, 1 for H."""
    arities: Integers
    widths: Integers
    """How many different placeholders it has."""
    parts: Integers
    """For each production, its children's places in the pair (or -1), then its placeholders."""

    @classmethod
    def of(cls, trees: tuple[Tree, Tree]) -> Self:
        places: dict[Node, int] = {}
        rows: list[tuple[int, ...]] = []
        parts = []
        for side, node in producing(trees):
            members = (node, *node.children)
            names: dict[int | None, int] = {None: 0}
            pattern = tuple([names.setdefault(m.placeholder, len(names)) for m in members])
            key = _key(side, tuple([m.typed_label for m in members]), pattern, node.word)
            places[node] = len(rows)
            rows.append((key, side, len(node.children), len(names) - 1))
            parts += [places.get(child, -1) for child in node.children]
            parts += [name for name in names if name is not None]
        keys, sides, arities, widths = np.array(rows, np.int64).reshape(-1, 4).T
        return cls(np.array([len(rows)]), keys, sides, arities, widths, np.array(parts, np.int64))

    @classmethod
    def joined(cls, pairs: Sequence[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*pairs, strict=True)))

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        fields = [arrays[name] for name in cls._fields]
        require(all(a.ndim == 1 and a.dtype == np.int64 for a in fields), "the trees are no lists")
        loaded = sizes, keys, sides, arities, widths, parts = cls(*fields)
        require(within(sizes, len(keys) + 1) and sizes.sum() == len(keys), "the trees overlap")
        require(len(keys) == len(sides) == len(arities) == len(widths), "the trees are incomplete")
        counts = np.concatenate([arities, widths])
        whole = within(counts, len(parts) + 1) and counts.sum() == len(parts)
        require(whole and within(sides, 2), "a production is malformed")
        is_child = loaded.is_child()
        places = np.arange(len(keys)) - np.repeat(offsets(sizes)[:-1], sizes)
        children = parts[is_child]
        in_order = (children >= -1) & (children < np.repeat(places, arities))
        require(in_order.all(), "a child is out of range")
        require(within(parts[~is_child], MAX_CONTENT_WORDS), "a placeholder is out of range")
        return loaded

    def is_child(self) -> NDArray[np.bool_]:
        """For each of the `parts`, whether it is a child and not a placeholder."""
        counts = np.column_stack([self.arities, self.widths]).ravel()
        return np.repeat(np.arange(len(counts)) % 2 == 0, counts)


def producing(trees: tuple[Tree, Tree]) -> list[tuple[int, Node]]:
    """The side and the node of each production, in the order of the arrays."""
    return [
        (side, node)
        for side, tree in enumerate(trees)
        for node in reversed(tree)
        if node.children or node.word is not None
    ]


@lru_cache(maxsize=1 << 14)
def _key(*production: object) -> int:
    digest = blake2b(ascii(production).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)

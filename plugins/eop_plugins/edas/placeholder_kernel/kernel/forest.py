"""The kernel's values between sets of pairs, a block of rows at a time."""

import logging
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from eop_plugins.edas.placeholder_kernel.kernel import loops
from eop_plugins.edas.placeholder_kernel.kernel.matching import (
    ASSIGNMENT,
    MATCH,
    NODE,
    NONE,
    PLACEHOLDER,
    Nodes,
    Scratch,
)
from eop_plugins.edas.placeholder_kernel.kernel.productions import Productions
from eop_plugins.edas.placeholder_kernel.limits import MAX_COMPARISONS
from eop_plugins.edas.placeholder_kernel.options import KernelOptions
from eop_py import Context
from eop_py.toolkit.arrays import Floats, Indices, offsets

log = logging.getLogger(__name__)

Values = NDArray[np.float32]

_BLOCK_VALUES = 50_000
_MAX_BLOCKS = 64


class OversizedError(ValueError):
    def __init__(self, index: int, fault: str) -> None:
        super().__init__(fault)
        self.index = index
        """The index of the pair that is too large."""


class Forest:
    """Some pairs' trees, ready to be the rows or the columns of a kernel matrix."""

    def __init__(self, productions: Productions, options: KernelOptions) -> None:
        self.productions, self.options = productions, options
        self.keys, numbers = np.unique(productions.keys, return_inverse=True)
        self.nodes, self.placeholders = _laid_out(productions, numbers)
        self.comparisons = _comparisons(productions, numbers)
        self.diagonal = self._normalise()

    def __len__(self) -> int:
        return len(self.productions.sizes)

    def gram(self, context: Context) -> Values:
        """Every pair against every other."""
        blocks = min(_MAX_BLOCKS, 1 + len(self) ** 2 // (2 * _BLOCK_VALUES))
        edges = np.sqrt(np.linspace(0, 1, blocks + 1)) * len(self)  # equal areas of the triangle
        matrix = np.empty((len(self), len(self)), np.float32)
        for rows, block in self._blocks(self, edges, context, triangle=True):
            square = block[:, rows]
            block[:, rows] = square + square.T
            matrix[rows, : rows.stop], matrix[: rows.stop, rows] = block, block.T
        np.fill_diagonal(matrix, self.diagonal)
        return matrix

    def values(self, rows: "Forest", context: Context) -> Values:
        """Each of `rows` against each of these."""
        blocks = min(_MAX_BLOCKS, len(rows), 1 + len(rows) * len(self) // _BLOCK_VALUES)
        edges = np.linspace(0, len(rows), blocks + 1)
        return np.vstack([block for _, block in self._blocks(rows, edges, context, triangle=False)])

    def shared(self, row: "Forest") -> list[tuple[int, int, int, float]]:
        """Return the terms that sum to one pair's `values`. See `loops.shared_nodes`."""
        nodes, room = self.facing(row)
        decay, max_steps = self.options.decay, self.options.max_steps
        return loops.shared_nodes(nodes, self.nodes, decay, max_steps, room.scratch())

    def facing(self, rows: "Forest") -> tuple[Nodes, "Room"]:
        """Return the rows' nodes, with this forest's key numbers, and the scratch sizes needed."""
        wanted = rows.productions.keys
        numbers = np.searchsorted(self.keys, wanted)
        known = numbers < len(self.keys)
        known[known] = self.keys[numbers[known]] == wanted[known]
        nodes = rows.nodes.nodes.copy()
        nodes["key"] = np.where(known, numbers, NONE)
        room = Room(
            keys=len(self.keys),
            row_nodes=len(nodes),
            column_nodes=len(self.nodes.nodes),
            placeholders=(rows.placeholders, self.placeholders),
            # By Cauchy-Schwarz, two pairs never need more comparisons than the larger of them needs
            # against itself.
            comparisons=max(rows.comparisons, self.comparisons),
        )
        return rows.nodes._replace(nodes=nodes), room

    def _normalise(self) -> Floats:
        """Set the normalising weights (the paper's footnote 1). Return the kernel's diagonal."""
        own = np.zeros((len(self), 2))
        loops.fill_own_values(self.nodes, self.options.decay, self.facing(self)[1].scratch(), own)
        scaled = self.options.normalise != "none"
        countable = own.max(axis=1) < np.finfo(np.float64 if scaled else np.float32).max / 4
        if not countable.all():
            fault = f"one sentence has too many fragments to count at decay {self.options.decay}"
            raise OversizedError(int(countable.argmin()), fault)
        if scaled:
            norms = own if self.options.normalise == "tree" else own.sum(axis=1, keepdims=True)
            self.nodes.weights[:] = 1 / np.sqrt(np.where(norms > 0, norms, np.inf))
        return np.asarray((own * self.nodes.weights**2).sum(axis=1))

    def _blocks(
        self, rows: "Forest", edges: Floats, context: Context, *, triangle: bool
    ) -> list[tuple[slice, Values]]:
        nodes, room = self.facing(rows)
        decay, max_steps = self.options.decay, self.options.max_steps
        parts = [slice(start, stop) for start, stop in pairwise(map(round, edges))]
        work = partial(_block, nodes, self.nodes, triangle, decay, max_steps, room)
        results = context.map(work, parts)
        log.debug("The longest search took %d steps.", max(steps for _, _, steps in results))
        if unfinished := sum(count for _, count, _ in results):
            log.warning(
                "%d of %d kernel values reached max_steps (%d), so they may be too low.",
                unfinished,
                len(self) * (len(self) - 1) // 2 if triangle else len(rows) * len(self),
                max_steps,
            )
        return [(part, block) for part, (block, _, _) in zip(parts, results, strict=True)]


@dataclass(frozen=True)
class Room:
    """Upper bounds on the sizes of the scratch arrays. The compiled loops check no indices."""

    keys: int
    row_nodes: int
    column_nodes: int
    placeholders: tuple[int, int]
    comparisons: int

    def scratch(self) -> Scratch:
        rows, columns = self.placeholders
        return Scratch(
            first=np.empty(self.keys, np.uint32),
            following=np.empty(self.row_nodes, np.uint32),
            rank=np.empty(self.row_nodes, np.uint32),
            found=np.empty(self.column_nodes, np.uint32),
            base=np.empty(self.column_nodes, np.uint32),
            numbers=np.full((rows, columns), NONE, np.uint32),
            matches=np.empty(self.comparisons, MATCH),
            varying=np.empty(self.comparisons, np.uint32),
            links=np.empty(self.comparisons, np.uint32),
            assignments=np.zeros(rows * columns, ASSIGNMENT),
            placeholders=np.zeros(rows + columns, PLACEHOLDER),
            choices=np.empty(min(rows, columns), np.uint32),
        )


def _laid_out(productions: Productions, key_numbers: Indices) -> tuple[Nodes, int]:
    """Return the nodes as the compiled loops read them, and the most placeholders in a pair."""
    sizes, _, sides, arities, widths, parts = productions
    starts, runs = offsets(sizes), offsets(arities + widths)
    nodes = np.empty(len(sides), NODE)
    nodes["key"], nodes["side"] = key_numbers, sides
    nodes["children"], nodes["end"] = runs[:-1], runs[1:]
    nodes["placeholders"] = runs[:-1] + arities
    is_child = productions.is_child()
    pair_starts = np.repeat(np.repeat(starts[:-1], sizes), arities + widths)
    placed = np.where(parts < 0, NONE, parts + is_child * pair_starts).astype(np.uint32)
    placeholders = int(parts[~is_child].max(initial=-1)) + 1
    return Nodes(starts, nodes, placed, np.ones((len(sizes), 2))), placeholders


def _comparisons(productions: Productions, key_numbers: Indices) -> int:
    """Return the most matches and links that any pair has when it is compared with itself."""
    count = len(productions.sizes)
    owners = np.repeat(np.arange(count), productions.sizes)
    _, group, alike = np.unique(
        key_numbers * count + owners, return_inverse=True, return_counts=True
    )
    each = np.bincount(owners, alike[group] * (1 + productions.arities + productions.widths), count)
    most = int(each.max())
    if most > MAX_COMPARISONS:
        fault = f"its trees need {most:,} comparisons, and the limit is {MAX_COMPARISONS:,}"
        raise OversizedError(int(each.argmax()), fault)
    return most


def _block(
    rows: Nodes,
    columns: Nodes,
    triangle: bool,
    decay: float,
    max_steps: int,
    room: Room,
    part: slice,
) -> tuple[Values, int, int]:
    width = part.stop if triangle else len(columns.weights)
    values = np.zeros((part.stop - part.start, width), np.float32)
    counts = loops.fill_values(
        rows, part.start, columns, triangle, decay, max_steps, room.scratch(), values
    )
    return values, *counts

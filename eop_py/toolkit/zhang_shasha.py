"""Tree edit distance with its edit script (Zhang and Shasha 1989), a batch at a time."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numba import njit

from eop_py.system.errors import EopError
from eop_py.toolkit.arrays import Floats, Indices, offsets, require

MAX_CELLS = 4_000_000
"""The limit on the product of the two trees' sizes."""
MAX_STEPS = 2_000_000_000
"""The limit on table entries computed for one pair. That many take a few seconds."""


class Shapes(NamedTuple):
    """The shapes of several trees, each in post-order, concatenated into flat arrays."""

    starts: Indices
    leftmost: Indices
    """For each node, the first node of its subtree, counted within its tree."""

    @classmethod
    def of(cls, leftmosts: Sequence[Sequence[int]]) -> Self:
        """Return the shapes of trees, each given as its nodes' `leftmost` in post-order."""
        flat = np.array([first for tree in leftmosts for first in tree], dtype=np.intp)
        return cls(offsets([len(tree) for tree in leftmosts]), flat)


class Scripts(NamedTuple):
    """The edit scripts of a batch. Pair k's edits are `starts[k]:starts[k + 1]`, in post-order."""

    distances: Floats
    starts: Indices
    source: Indices
    """The node of the first tree, or -1 for an insertion."""
    target: Indices
    """The node of the second tree, or -1 for a deletion."""


def check_size(source_nodes: int, target_nodes: int) -> None:
    """Raise `EopError` if trees with these numbers of nodes are too large to align."""
    if source_nodes * target_nodes > MAX_CELLS:
        raise EopError(
            f"trees of {source_nodes:,} and {target_nodes:,} words are too large to align: "
            f"the limit for the product of their sizes is {MAX_CELLS:,}"
        )


def cost_cells(sources: Shapes, targets: Shapes) -> tuple[Indices, Indices, Indices]:
    """Return where each pair's cost matrix starts, and each cell's source and target node."""
    heights, widths = np.diff(sources.starts), np.diff(targets.starts)
    row_widths = np.repeat(widths, heights)
    shifts = np.repeat(targets.starts[:-1], heights) - offsets(row_widths)[:-1]
    left = np.repeat(np.arange(len(row_widths)), row_widths)
    return offsets(heights * widths), left, np.arange(len(left)) + shifts[left]


def edit_scripts(sources: Shapes, targets: Shapes, replacement_costs: Floats) -> Scripts:
    """Return the cheapest edit script for each pair of trees. Insertions and deletions cost 1.

    `replacement_costs` has each pair's matrix in turn, flattened, with a row for each source node.
    Raises `EopError` if a pair exceeds `MAX_STEPS`, and `ValueError` if the sizes do not match.
    """
    rows, columns = np.diff(sources.starts), np.diff(targets.starts)
    require(len(rows) == len(columns), "each source needs a target")
    require((rows * columns).sum() == len(replacement_costs), "each two nodes need a cost")
    edits = np.empty((2, len(sources.leftmost) + len(targets.leftmost)), np.intp)
    scripts = Scripts(np.empty(len(rows)), np.zeros(len(rows) + 1, np.intp), *edits)
    room = int(((rows + 1) * (columns + 1)).max(initial=0))
    trees, forests = np.empty(room), np.empty(room)
    shapes = sources.starts, sources.leftmost, targets.starts, targets.leftmost
    results = scripts.distances, scripts.starts, scripts.source, scripts.target
    if not _solve_all(*shapes, replacement_costs, trees, forests, *results):
        raise EopError(f"the trees are too deep to align within the limit of {MAX_STEPS:,} steps")
    used = scripts.starts[-1]
    return scripts._replace(source=scripts.source[:used], target=scripts.target[:used])


@njit(cache=True, nogil=True)
def _solve_all(
    source_starts: Indices,
    source_leftmost: Indices,
    target_starts: Indices,
    target_leftmost: Indices,
    all_costs: Floats,
    trees: Floats,
    forests: Floats,
    distances: Floats,
    starts: Indices,
    sources: Indices,
    targets: Indices,
) -> bool:
    cell = 0
    for pair in range(len(distances)):
        left = source_leftmost[source_starts[pair] : source_starts[pair + 1]]
        right = target_leftmost[target_starts[pair] : target_starts[pair + 1]]
        costs = all_costs[cell : cell + len(left) * len(right)]
        cell += len(costs)
        left_roots, left_steps = _key_roots(left)
        right_roots, right_steps = _key_roots(right)
        if left_steps * right_steps > MAX_STEPS:
            return False
        for i in left_roots:
            for j in right_roots:
                _fill(left, right, i, j, costs, trees, forests)
        distances[pair] = trees[len(costs) - 1]
        used = starts[pair]
        count = _trace(left, right, costs, trees, forests, sources[used:], targets[used:])
        starts[pair + 1] = used + count
    return True


@njit(cache=True, nogil=True)
def _key_roots(leftmost: Indices) -> tuple[Indices, int]:
    """The highest node over each leaf, in post-order, and the sum of their subtrees' sizes."""
    highest = np.empty(len(leftmost), np.intp)
    for node in range(len(leftmost)):
        highest[leftmost[node]] = node
    roots = np.empty(len(leftmost), np.intp)
    count = steps = 0
    for node in range(len(leftmost)):
        if highest[leftmost[node]] == node:
            roots[count] = node
            count += 1
            steps += node - leftmost[node] + 1
    return roots[:count], steps


@njit(cache=True, nogil=True)
def _fill(
    left: Indices, right: Indices, i: int, j: int, costs: Floats, trees: Floats, forests: Floats
) -> None:
    """The distances between all prefixes of the subtrees at i and at j."""
    first, other = left[i], right[j]
    width = j - other + 2
    for column in range(width):
        forests[column] = column
    for x in range(first, i + 1):
        row = (x - first + 1) * width
        before = (left[x] - first) * width - other
        best = forests[row] = x - first + 1.0
        for y in range(other, j + 1):
            here, cell = row + y - other + 1, x * len(right) + y
            best = min(best, forests[here - width]) + 1
            if left[x] == first and right[y] == other:
                best = trees[cell] = min(best, forests[here - width - 1] + costs[cell])
            else:
                best = min(best, forests[before + right[y]] + trees[cell])
            forests[here] = best


@njit(cache=True, nogil=True)
def _trace(
    left: Indices,
    right: Indices,
    costs: Floats,
    trees: Floats,
    forests: Floats,
    sources: Indices,
    targets: Indices,
) -> int:
    """Writes one cheapest script, and returns its length. A tie goes to pairing two nodes."""
    partner = np.full(len(left), -1, np.intp)
    pending = [(len(left) - 1, len(right) - 1)]
    filled = True
    while pending:
        x, y = pending.pop()
        if not filled:
            _fill(left, right, x, y, costs, trees, forests)
        filled = False
        first, other = left[x], right[y]
        width = y - other + 2
        while x >= first and y >= other:
            here, cell = (x - first + 1) * width + y - other + 1, x * len(right) + y
            whole = left[x] == first and right[y] == other
            before = (left[x] - first) * width + right[y] - other
            if whole and forests[here] == forests[here - width - 1] + costs[cell]:
                partner[x] = y
                x, y = x - 1, y - 1
            elif not whole and forests[here] == forests[before] + trees[cell]:
                pending.append((x, y))
                x, y = left[x] - 1, right[y] - 1
            elif forests[here] == forests[here - width] + 1:
                x -= 1
            else:
                y -= 1
    count = x = y = 0
    while x < len(left) or y < len(right):
        deleted = x < len(left) and partner[x] < 0
        inserted = not deleted and (x == len(left) or partner[x] != y)
        sources[count] = -1 if inserted else x
        targets[count] = -1 if deleted else y
        x += not inserted
        y += not deleted
        count += 1
    return count

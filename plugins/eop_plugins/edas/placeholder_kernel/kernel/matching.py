"""Finds the matching nodes of two pairs, and the placeholder assignments that each match needs.

An assignment says that placeholder i of the row's pair is placeholder j of the column's.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile a function that allocates nothing, so Numba's reference counting can be off."""
    options: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
    return cast(Function, njit(cache=True, nogil=True, **options)(function))


def _record(floats: str = "", integers: str = "") -> np.dtype[Any]:
    fields = [(name, "f8") for name in floats.split()] + [(name, "u4") for name in integers.split()]
    return np.dtype(fields, align=True)


NODE = _record(integers="key side children placeholders end")
"""A production.

In `parts`, its children are `children:placeholders`, and then up to `end` come its placeholders.
"""

MATCH = _record("factor weight low high pull", "node parent needs children end open varies")
"""Two nodes with the same key.

`factor` is λ times the contribution of the children that do not vary. `low` and `high` are the
bounds on its Δ. In `links`, its assignments are `needs:children`, and its varying children are
`children:end`.
"""

ASSIGNMENT = _record("gain", "row column state depth best")
PLACEHOLDER = _record("gain", "rivals")

OPEN, TRUE, FALSE = 0, 1, 2
NONE = 0xFFFFFFFF


class Nodes(NamedTuple):
    """Some pairs' productions."""

    starts: Array
    nodes: Array
    parts: Array
    """As in `Productions`, but a child is an index into `nodes`, or NONE."""
    weights: Array
    """What each pair's T and H are multiplied by, to normalise them."""


class Scratch(NamedTuple):
    """One thread's working memory."""

    first: Array
    """For each key, the first of the row's nodes that has it."""
    following: Array
    """For each of the row's nodes, the next one with the same key."""
    rank: Array
    """For each of the row's nodes, its position in that chain."""
    found: Array
    """The column's nodes whose keys the row has."""
    base: Array
    """For each of the column's nodes, the index of its first match."""
    numbers: Array
    """For placeholders i and j, the index of their assignment."""
    matches: Array
    varying: Array
    """The matches whose Δ depends on the assignments, children first."""
    links: Array
    assignments: Array
    placeholders: Array
    """The row's placeholders, and then the column's."""
    choices: Array


@compiled
def enter_row(rows: Nodes, row: int, scratch: Scratch) -> None:
    """Index the row's nodes by key, once for all the columns."""
    start, end = rows.starts[row], rows.starts[row + 1]
    scratch.first[:] = NONE
    for node in range(start, end):
        key = rows.nodes[node].key
        if key != NONE:
            scratch.following[node] = scratch.first[key]
            scratch.first[key] = node
    for node in range(end - 1, start - 1, -1):
        key = rows.nodes[node].key
        if key != NONE:
            if scratch.first[key] == node:
                scratch.rank[node] = 0
            if scratch.following[node] != NONE:
                scratch.rank[scratch.following[node]] = scratch.rank[node] + 1


@compiled
def gather(
    rows: Nodes,
    columns: Nodes,
    column: int,
    weights: tuple[float, float],
    decay: float,
    scratch: Scratch,
) -> tuple[int, int, int, float]:
    """Collect the matches between the current row and a column into `scratch`.

    Return the counts of matches, varying matches and assignments, and the fixed matches' sum.
    """
    matches, links, assignments = scratch.matches, scratch.links, scratch.assignments
    count = varying = assigned = linked = 0
    fixed = 0.0
    # Few nodes match, unpredictably, so they are filtered without a branch.
    found = 0
    for right in range(columns.starts[column], columns.starts[column + 1]):
        scratch.found[np.uint32(found)] = right
        found += scratch.first[columns.nodes[np.uint32(right)].key] != NONE
    for right in scratch.found[:found]:
        b = columns.nodes[right]
        left = scratch.first[b.key]
        scratch.base[right] = count
        while left != NONE:
            a, match = rows.nodes[left], matches[np.uint32(count)]
            match.node, match.parent, match.needs = left, NONE, linked
            # Equal keys have equal lengths, unless a saved model was tampered with.
            for k in range(min(a.end - a.placeholders, b.end - b.placeholders)):
                i, j = rows.parts[a.placeholders + k], columns.parts[b.placeholders + k]
                if scratch.numbers[i, j] == NONE:
                    scratch.numbers[i, j] = assigned
                    fresh = assignments[np.uint32(assigned)]
                    fresh.row, fresh.column, fresh.state = i, len(scratch.numbers) + j, OPEN
                    assigned += 1
                links[np.uint32(linked)] = scratch.numbers[i, j]
                linked += 1
            match.children = linked
            factor = decay
            for k in range(min(a.placeholders - a.children, b.placeholders - b.children)):
                x, y = rows.parts[a.children + k], columns.parts[b.children + k]
                if x != NONE and y != NONE and rows.nodes[x].key == columns.nodes[y].key:
                    below = scratch.base[y] + scratch.rank[x]
                    matches[below].parent = count
                    if matches[below].varies:
                        links[np.uint32(linked)] = below
                        linked += 1
                    else:
                        factor *= 1 + matches[below].factor
            match.end, match.varies = linked, linked > match.needs
            match.factor = match.low = factor
            match.weight = weights[1] if a.side else weights[0]
            if match.varies:
                scratch.varying[np.uint32(varying)] = count
                varying += 1
            else:
                fixed += match.weight * factor
            count += 1
            left = scratch.following[left]
    for index in range(assigned):
        used = assignments[index]
        scratch.numbers[used.row, used.column - len(scratch.numbers)] = NONE
    return count, varying, assigned, fixed

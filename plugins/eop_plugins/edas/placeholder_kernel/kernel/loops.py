"""The compiled loops over many pairs."""

from numba import njit

from eop_plugins.edas.placeholder_kernel.kernel.matching import (
    FALSE,
    NONE,
    TRUE,
    Array,
    Nodes,
    Scratch,
    compiled,
    enter_row,
    gather,
)
from eop_plugins.edas.placeholder_kernel.kernel.search import bounds, maximise


@compiled
def side_weights(rows: Nodes, row: int, columns: Nodes, column: int) -> tuple[float, float]:
    return (
        rows.weights[row, 0] * columns.weights[column, 0],
        rows.weights[row, 1] * columns.weights[column, 1],
    )


@compiled
def fill_values(
    rows: Nodes,
    first_row: int,
    columns: Nodes,
    triangle: bool,
    decay: float,
    max_steps: int,
    scratch: Scratch,
    values: Array,
) -> tuple[int, int]:
    """Fill `values`. Return how many searches hit `max_steps`, and the longest search's steps."""
    unfinished = longest = 0
    for row in range(first_row, first_row + len(values)):
        enter_row(rows, row, scratch)
        for column in range(row if triangle else values.shape[1]):
            weights = side_weights(rows, row, columns, column)
            _, varying, assigned, value = gather(rows, columns, column, weights, decay, scratch)
            if varying:
                best, steps = maximise(varying, assigned, max_steps, scratch)
                value += best
                unfinished += steps > max_steps
                longest = max(longest, steps)
            values[row - first_row, column] = value
    return unfinished, longest


@compiled
def fill_own_values(pairs: Nodes, decay: float, scratch: Scratch, values: Array) -> None:
    """Compare each pair's T and H with themselves. The identity is the best correspondence."""
    for pair in range(len(values)):
        enter_row(pairs, pair, scratch)
        weights = side_weights(pairs, pair, pairs, pair)
        count, varying, assigned, _ = gather(pairs, pairs, pair, weights, decay, scratch)
        for index in range(assigned):
            assignment = scratch.assignments[index]
            same = assignment.row + len(scratch.numbers) == assignment.column
            assignment.state = TRUE if same else FALSE
        bounds(varying, scratch)
        for index in range(count):
            match = scratch.matches[index]
            values[pair, pairs.nodes[match.node].side] += match.low


@njit(cache=True, nogil=True)
def shared_nodes(
    rows: Nodes, columns: Nodes, decay: float, max_steps: int, scratch: Scratch
) -> list[tuple[int, int, int, float]]:
    """The terms of the first row's kernel values, as (column, fragment, row's node, amount).

    A fragment is a largest connected set of matches, and its root comes first.
    """
    terms = []
    matches, assignments = scratch.matches, scratch.assignments
    row = rows.starts[0]  # This is 0, but a literal would make Numba compile the callees again.
    enter_row(rows, row, scratch)
    for column in range(len(columns.weights)):
        weights = side_weights(rows, row, columns, column)
        count, varying, assigned, _ = gather(rows, columns, column, weights, decay, scratch)
        maximise(varying, assigned, max_steps, scratch)
        for index in range(assigned):
            assignments[index].state = TRUE if assignments[index].best else FALSE
        bounds(varying, scratch)
        for index in range(count - 1, -1, -1):
            match = matches[index]
            if match.low > 0:
                # From here on, `parent` is the root of the match's fragment.
                joined = match.parent != NONE and matches[match.parent].low > 0
                match.parent = matches[match.parent].parent if joined else index
                terms.append((column, int(match.parent), int(match.node), match.weight * match.low))
    return terms

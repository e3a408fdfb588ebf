"""Chooses all the edges together: a transitive relation whose weights sum high.

The exact problem is NP-hard (Berant et al. 2012 give it as an integer program). This adds
edges from the strongest down, each with all that it implies, and then moves one node at a time.
"""

import numpy as np
from numpy.typing import NDArray

Weights = NDArray[np.float32]
"""What each edge is worth: positive for, negative against. The diagonal is 0."""
Reach = NDArray[np.bool_]
"""Row i, column j: whether i entails j. It is reflexive and transitive."""

_MAX_SWEEPS = 5
_MAX_MOVES = 10_000
_NEAR = 80
"""How many of a node's edges are tried, and the side of the largest block that is summed whole."""


def best_transitive(weights: Weights) -> Reach:
    reach = _strongest_first(weights)
    for _ in range(min(_MAX_SWEEPS, 1 + _MAX_MOVES // (len(weights) + 1))):
        moved = [_reattach(node, reach, weights) for node in range(len(weights))]
        if not any(moved):
            break
    return reach


def _strongest_first(weights: Weights) -> Reach:
    """An edge is taken only if the edges that it implies do not outweigh it."""
    reach = np.eye(len(weights), dtype=bool)
    reached = reach.copy()  # transposed, since a column is slow to read
    edges = [(node, other) for node, row in enumerate(weights) for other in _best(row).tolist()]
    for source, target in sorted(edges, key=lambda edge: -weights[edge]):
        if not reach[source, target]:
            above = np.flatnonzero(reached[source] > reached[target])
            below = np.flatnonzero(reach[target] > reach[source])
            sample = _spread(above)[:, None], _spread(below)
            if weights[sample][~reach[sample]].sum() > 0:
                reach[above[:, None], below] = reached[below[:, None], above] = True
    return reach


def _best(weights: Weights) -> NDArray[np.intp]:
    """Where the highest of the positive weights are, in order of place."""
    positive = np.flatnonzero(weights > 0)
    return np.sort(positive[np.argsort(-weights[positive], kind="stable")[:_NEAR]])


def _spread(nodes: NDArray[np.intp]) -> NDArray[np.intp]:
    return nodes[:: 1 + len(nodes) // (_NEAR + 1)]


def _reattach(node: int, reach: Reach, weights: Weights) -> bool:
    """Give the node better edges, if that can be done without changing any others."""
    outward, inward = weights[node], weights[:, node].copy()
    near = _best(np.maximum(outward, inward))
    best = outward[reach[node]].sum() + inward[reach[:, node]].sum() + 1e-3
    chosen = None
    old_out, old_in = reach[node].copy(), reach[:, node].copy()
    reach[node] = reach[:, node] = False
    # What an edge to each near node brings with it, and an edge from each.
    entailed, entailing = reach[near], reach[:, near].T
    nothing = np.zeros(len(reach), dtype=bool)
    starts = [(nothing, nothing)]
    if len(near):
        twin = np.argmax(entailed @ outward + entailing @ inward)
        starts.append((entailed[twin], entailing[twin]))
    for out, into in starts:
        # Whatever entails the node must already entail all that the node entails.
        out = _grown(out, entailed[entailing[:, into].all(axis=1)], outward)
        into = _grown(into, entailing[entailed[:, out].all(axis=1)], inward)
        if (worth := outward[out].sum() + inward[into].sum()) > best:
            best, chosen = worth, (out, into)
    reach[node], reach[:, node] = chosen or (old_out, old_in)
    reach[node, node] = True
    return chosen is not None


def _grown(chosen: Reach, offers: Reach, weights: Weights) -> Reach:
    """`chosen`, with the best of the offered sets added for as long as that pays."""
    columns = np.flatnonzero(offers.any(axis=0))
    held = offers[:, columns].astype(np.float32)
    while len(offers):
        gains = np.einsum("ij,j->i", held, (weights * ~chosen)[columns])
        if gains.max() <= 0:
            break
        chosen = chosen | offers[gains.argmax()]
    return chosen

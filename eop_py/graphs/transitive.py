"""Chooses all the edges together: a transitive relation with a high total weight.

The exact problem is NP-hard (Berant et al. 2012 give it as an integer program). This adds
edges greedily from the strongest down, each with all that it implies. A local search then takes
out one statement at a time, and puts it back where its edges weigh most.
"""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from eop_py.graphs.order import Order
from eop_py.graphs.sparse_rows import row_numbers, strongest
from eop_py.graphs.weights import Weights

GroupWeights = NDArray[np.float64]
"""For each group, the sum of the weights between one statement and the group's statements."""

_MAX_SWEEPS = 5
_MAX_MOVES = 10_000
_MOST_UNKNOWN = 80
"""At most this many edges of unknown weight count against linking two single groups."""
_SAMPLE = 80
"""The weight of a link is estimated from at most this many statements at each of its ends."""


def best_transitive(weights: Weights, parts: Iterable[Sequence[int]]) -> Order:
    """`parts` divides the statements so that no stored weight leads from one part to another."""
    weights.stored.sort_indices()
    order = _strongest_first(weights)
    mover = _Mover(order, weights)
    for part in parts:
        for _ in range(min(_MAX_SWEEPS, 1 + _MAX_MOVES // (len(part) + 1))):
            moved = [mover.reattach(statement) for statement in part]
            if not any(moved):
                break
    return order


def _strongest_first(weights: Weights) -> Order:
    """An edge is taken only if the edges that it implies do not outweigh it."""
    stored, unknown = weights
    count = stored.shape[0]
    order = Order(count)
    group = order.group.item
    # Each stored edge as one number, in ascending order, so that many can be looked up at once.
    keys = row_numbers(stored) * np.int64(count) + stored.indices

    def new_weights(starts: list[int], ends: list[int]) -> tuple[NDArray[np.float32], int]:
        """The stored weights of the new edges between these statements, and how many have none."""
        grouped = [(end, group(end)) for end in _sample(ends)]
        new = []
        for start in _sample(starts):
            entailed = order.entailed[group(start)]
            new += [start * count + end for end, its_group in grouped if its_group not in entailed]
        wanted = np.array(new, np.int64)
        places = keys.searchsorted(wanted)
        found = stored.data[places[keys.take(places, mode="clip") == wanted]]
        return found, len(wanted) - len(found)

    def raises_total(source: int, target: int) -> bool:
        sources, targets = order.implied(source, target)
        found, missing = new_weights(order.statements(sources), order.statements(targets))
        # All the edges between two groups express the same entailment. Without this cap, two
        # large groups would rarely be linked, since most of their pairs are never scored.
        if len(sources) == len(targets) == 1:
            missing = min(missing, _MOST_UNKNOWN)
        return float(found.sum()) + unknown * missing > 0

    edges = strongest(stored)
    ranked = np.argsort(-edges.data, kind="stable")
    for start, end in zip(row_numbers(edges)[ranked], edges.indices[ranked], strict=True):
        source, target = group(start), group(end)
        if target not in order.entailed[source] and raises_total(source, target):
            order.link(source, target)
    return order


def _sample(statements: list[int]) -> list[int]:
    return statements[:: 1 + len(statements) // (_SAMPLE + 1)]


class _Mover:
    """The local search, which changes the edges of one statement at a time."""

    def __init__(self, order: Order, weights: Weights) -> None:
        self._order = order
        self._outward, self._unknown = weights
        self._inward = self._outward.T.tocsr()
        self._near = strongest(strongest(self._outward).maximum(strongest(self._inward)))

    def reattach(self, statement: int) -> bool:
        """Give the statement better edges, if that can be done without changing any others."""
        order = self._order
        old = chosen = order.remove(statement)
        outward = self._group_weights(self._outward, statement)
        inward = self._group_weights(self._inward, statement)
        near = dict.fromkeys(order.group[self._near.indices[_row(self._near, statement)]].tolist())
        # By transitivity, an edge to a group implies edges to all that the group entails, and an
        # edge from a group implies edges from all that entail it.
        entailed = [order.entailed[group] for group in near]
        entailing = [order.entailing[group] for group in near]
        targets, sources = _Candidates(entailed, outward), _Candidates(entailing, inward)
        # Try two starting points: no edges at all, and membership of the best nearby group.
        starts: list[tuple[set[int], set[int]]] = [(set(), set())]
        if near:
            joined = np.argmax(targets.gains(outward) + sources.gains(inward))
            starts.append((entailed[joined], entailing[joined]))
        best = outward[list(old[0])].sum() + inward[list(old[1])].sum() + 1e-3
        for out, into in starts:
            # Whatever entails the statement must already entail all that the statement entails.
            out = targets.extended(out, [into <= groups for groups in entailing])
            into = sources.extended(into, [out <= groups for groups in entailed])
            if (total := outward[list(out)].sum() + inward[list(into)].sum()) > best:
                best, chosen = total, (out, into)
        order.place(statement, *chosen)
        return chosen is not old

    def _group_weights(self, weights: csr_array, statement: int) -> GroupWeights:
        order, row = self._order, _row(weights, statement)
        groups, beyond = order.group[weights.indices[row]], weights.data[row] - self._unknown
        return np.bincount(groups, beyond, len(order.sizes)) + self._unknown * order.sizes


class _Candidates:
    """Sets of groups that a statement could be linked to. Transitivity requires a whole set."""

    def __init__(self, sets: list[set[int]], weights: GroupWeights) -> None:
        self._sets, self._weights = sets, weights
        self._groups = np.fromiter(chain.from_iterable(sets), np.intp)
        self._starts = np.cumsum([0, *map(len, sets[:-1])])

    def gains(self, weights: GroupWeights) -> NDArray[np.float64]:
        return np.add.reduceat(weights[self._groups], self._starts)

    def extended(self, chosen: set[int], allowed: list[bool]) -> set[int]:
        """Add the best of the allowed sets to `chosen`, for as long as that raises the weight."""
        if not any(allowed):
            return chosen
        weights, added, is_allowed = self._weights.copy(), chosen, np.array(allowed)
        while True:
            weights[list(added)] = 0
            gains = self.gains(weights) * is_allowed
            if gains.max() <= 0:
                return chosen
            added = self._sets[gains.argmax()]
            chosen = chosen | added


def _row(matrix: csr_array, row: int) -> slice:
    return slice(matrix.indptr[row], matrix.indptr[row + 1])

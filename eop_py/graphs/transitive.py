"""Chooses all the edges together: a transitive relation whose weights sum high.

The exact problem is NP-hard (Berant et al. 2012 give it as an integer program). This adds
edges from the strongest down, each with all that it implies, and then moves one statement at a
time.
"""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from eop_py.graphs.order import Order
from eop_py.graphs.sparse_rows import row_numbers, strongest
from eop_py.graphs.weights import Weights

Worth = NDArray[np.float64]
"""For each group, the sum of the weights between one statement and the group's statements."""

_MAX_SWEEPS = 5
_MAX_MOVES = 10_000
_MOST_UNKNOWN = 80
"""How many unknown edges between two groups count against linking them."""
_SAMPLE = 80
"""The side of the largest block of edges that is summed whole."""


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

    def known(starts: list[int], ends: list[int]) -> tuple[NDArray[np.float32], int]:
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

    def pays(source: int, target: int) -> bool:
        sources, targets = order.implied(source, target)
        found, missing = known(order.statements(sources), order.statements(targets))
        # Between two groups every edge says the same, so enough known ones speak for the rest.
        if len(sources) == len(targets) == 1:
            missing = min(missing, _MOST_UNKNOWN)
        return float(found.sum()) + unknown * missing > 0

    edges = strongest(stored)
    ranked = np.argsort(-edges.data, kind="stable")
    for start, end in zip(row_numbers(edges)[ranked], edges.indices[ranked], strict=True):
        source, target = group(start), group(end)
        if target not in order.entailed[source] and pays(source, target):
            order.link(source, target)
    return order


def _sample(statements: list[int]) -> list[int]:
    return statements[:: 1 + len(statements) // (_SAMPLE + 1)]


class _Mover:
    def __init__(self, order: Order, weights: Weights) -> None:
        self._order = order
        self._outward, self._unknown = weights
        self._inward = self._outward.T.tocsr()
        self._near = strongest(strongest(self._outward).maximum(strongest(self._inward)))

    def reattach(self, statement: int) -> bool:
        """Give the statement better edges, if that can be done without changing any others."""
        order = self._order
        old = chosen = order.remove(statement)
        outward, inward = (self._worth(side, statement) for side in (self._outward, self._inward))
        near = dict.fromkeys(order.group[self._near.indices[_row(self._near, statement)]].tolist())
        # What an edge to each near group brings with it, and an edge from each.
        entailed = [order.entailed[group] for group in near]
        entailing = [order.entailing[group] for group in near]
        targets, sources = _Offers(entailed, outward), _Offers(entailing, inward)
        starts: list[tuple[set[int], set[int]]] = [(set(), set())]
        if near:
            twin = np.argmax(targets.gains(outward) + sources.gains(inward))
            starts.append((entailed[twin], entailing[twin]))
        best = outward[list(old[0])].sum() + inward[list(old[1])].sum() + 1e-3
        for out, into in starts:
            # Whatever entails the statement must already entail all that the statement entails.
            out = targets.grown(out, [into <= groups for groups in entailing])
            into = sources.grown(into, [out <= groups for groups in entailed])
            if (worth := outward[list(out)].sum() + inward[list(into)].sum()) > best:
                best, chosen = worth, (out, into)
        order.place(statement, *chosen)
        return chosen is not old

    def _worth(self, weights: csr_array, statement: int) -> Worth:
        order, row = self._order, _row(weights, statement)
        groups, beyond = order.group[weights.indices[row]], weights.data[row] - self._unknown
        return np.bincount(groups, beyond, len(order.sizes)) + self._unknown * order.sizes


class _Offers:
    """Sets of groups. A statement can be linked to all of a set, or to none of it."""

    def __init__(self, sets: list[set[int]], worth: Worth) -> None:
        self._sets, self._worth = sets, worth
        self._groups = np.fromiter(chain.from_iterable(sets), np.intp)
        self._starts = np.cumsum([0, *map(len, sets[:-1])])

    def gains(self, worth: Worth) -> NDArray[np.float64]:
        return np.add.reduceat(worth[self._groups], self._starts)

    def grown(self, chosen: set[int], allowed: list[bool]) -> set[int]:
        """`chosen`, with the best of the allowed sets added for as long as that pays."""
        if not any(allowed):
            return chosen
        worth, added, open_to = self._worth.copy(), chosen, np.array(allowed)
        while True:
            worth[list(added)] = 0
            gains = self.gains(worth) * open_to
            if gains.max() <= 0:
                return chosen
            added = self._sets[gains.argmax()]
            chosen = chosen | added


def _row(matrix: csr_array, row: int) -> slice:
    return slice(matrix.indptr[row], matrix.indptr[row + 1])

"""Weighted edit distance between two sequences (Wagner and Fischer 1974)."""

from collections.abc import Iterator

import numpy as np

from eop_py.toolkit.arrays import Floats


def distance_table(pairing: Floats, delete: float, insert: float) -> Floats:
    """Cell (j, i) is the least cost of turning i words of T into j words of H.

    `pairing[j, i]` is the cost of putting word j of H in the place of word i of T.
    """
    # With the deletions taken out of each row, a run of them is a running minimum.
    table = np.zeros((pairing.shape[0] + 1, pairing.shape[1] + 1))
    for above, row, costs in zip(table, table[1:], pairing - delete, strict=False):
        np.add(above, insert, out=row)
        np.minimum(row[1:], above[:-1] + costs, out=row[1:])
        np.minimum.accumulate(row, out=row)
    return table + delete * np.arange(table.shape[1])


def cheapest_edits(
    pairing: Floats, delete: float, insert: float
) -> Iterator[tuple[int | None, int | None, float]]:
    """The word of T, the word of H and the cost of each edit, from the last to the first."""
    table = distance_table(pairing, delete, insert)
    j, i = pairing.shape
    while i or j:
        reached = table[j, i] + 1e-9
        paired = i and j and table[j - 1, i - 1] + pairing[j - 1, i - 1] <= reached
        # Of equally cheap scripts, the one that substitutes least reads best.
        if paired and pairing[j - 1, i - 1] < delete + insert:
            i, j = i - 1, j - 1
            yield i, j, float(pairing[j, i])
        elif not i or (j and table[j - 1, i] + insert <= reached):
            j -= 1
            yield None, j, insert
        else:
            i -= 1
            yield i, None, delete

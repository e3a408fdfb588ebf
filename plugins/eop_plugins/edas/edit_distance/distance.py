"""Weighted edit distance between two sequences (Wagner and Fischer 1974)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from eop_py.toolkit.arrays import Floats


class Costs(NamedTuple):
    pairing: Floats
    """Cell (j, i) is the cost of putting word j of H in the place of word i of T."""
    insert: Floats
    """One for each word of H."""
    delete: float

    def table(self) -> Floats:
        """Cell (j, i) is the least cost of turning i words of T into j words of H."""
        # With the deletion costs subtracted, a run of deletions is a running minimum.
        table = np.zeros((self.pairing.shape[0] + 1, self.pairing.shape[1] + 1))
        rows = zip(table[:-1], table[1:], self.pairing - self.delete, self.insert, strict=True)
        for above, row, pairing, insert in rows:
            np.add(above, insert, out=row)
            np.minimum(row[1:], above[:-1] + pairing, out=row[1:])
            np.minimum.accumulate(row, out=row)
        return table + self.delete * np.arange(table.shape[1])

    def cheapest_edits(self) -> Iterator[tuple[int | None, int | None, float]]:
        """The word of T, the word of H and the cost of each edit, from the last to the first."""
        table, (j, i) = self.table(), self.pairing.shape
        while i or j:
            reached = table[j, i] + 1e-9
            paired = i and j and table[j - 1, i - 1] + self.pairing[j - 1, i - 1] <= reached
            # Of equally cheap scripts, the one that substitutes least reads best.
            if paired and self.pairing[j - 1, i - 1] < self.delete + self.insert[j - 1]:
                i, j = i - 1, j - 1
                yield i, j, float(self.pairing[j, i])
            elif not i or (j and table[j - 1, i] + self.insert[j - 1] <= reached):
                j -= 1
                yield None, j, float(self.insert[j])
            else:
                i -= 1
                yield i, None, self.delete

"""A transitive relation between statements, kept as a partial order of groups."""

from collections.abc import Iterable

import numpy as np


class Order:
    """Groups of statements that entail each other, and the entailments between the groups.

    At first each statement is a group by itself. The relation is stored as sets of groups, and not
    as a matrix of statements, to save memory. The number of a deleted group is used again, so that
    group numbers stay below the number of statements and can index arrays.
    """

    def __init__(self, count: int) -> None:
        self.group = np.arange(count)
        """Each statement's group."""
        self.sizes = np.ones(count)
        """Each group's number of statements."""
        self.members = {group: [group] for group in range(count)}
        self.entailed = {group: {group} for group in range(count)}
        """For each group, itself and all that it entails."""
        self.entailing = {group: {group} for group in range(count)}
        """For each group, itself and all that entail it."""
        self._unused: list[int] = []

    def statements(self, groups: Iterable[int]) -> list[int]:
        found: list[int] = []
        for group in groups:
            found += self.members[group]
        return found

    def implied(self, source: int, target: int) -> tuple[set[int], set[int]]:
        """Return the sources and the targets of the edges that source → target would add."""
        return (
            self.entailing[source] - self.entailing[target],
            self.entailed[target] - self.entailed[source],
        )

    def link(self, source: int, target: int) -> None:
        """Add an edge between two groups, with all that it implies."""
        sources, targets = self.implied(source, target)
        for group in sources:
            self.entailed[group] |= targets
        for group in targets:
            self.entailing[group] |= sources
        cycle = self.entailed[source] & self.entailing[source]
        largest = max(cycle, key=lambda group: len(self.members[group]))
        for group in cycle - {largest}:
            self._join(self.members[group], largest)
            self._delete(group)

    def remove(self, statement: int) -> tuple[set[int], set[int]]:
        """Take a statement out. Returns the groups that it entailed, and those that entailed it."""
        group = int(self.group[statement])
        entailed, entailing = self.entailed[group], self.entailing[group]
        self.members[group].remove(statement)
        self.sizes[group] -= 1
        if not self.members[group]:
            self._delete(group)
        return entailed, entailing

    def place(self, statement: int, entailed: set[int], entailing: set[int]) -> None:
        """Put a statement back. All of `entailing` must already entail all of `entailed`."""
        if same := entailed & entailing:
            (group,) = same
        else:
            group = self._unused.pop()
            self.members[group] = []
            self.entailed[group], self.entailing[group] = entailed | {group}, entailing | {group}
            for other in entailed:
                self.entailing[other].add(group)
            for other in entailing:
                self.entailed[other].add(group)
        self._join([statement], group)

    def _join(self, statements: list[int], group: int) -> None:
        self.members[group] += statements
        self.group[statements] = group
        self.sizes[group] += len(statements)

    def _delete(self, group: int) -> None:
        entailed, entailing = self.entailed.pop(group), self.entailing.pop(group)
        entailed.remove(group)
        entailing.remove(group)
        for other in entailed:
            self.entailing[other].remove(group)
        for other in entailing:
            self.entailed[other].remove(group)
        del self.members[group]
        self.sizes[group] = 0
        self._unused.append(group)

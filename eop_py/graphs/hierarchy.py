"""Groups of statements that entail each other, ordered from general to specific."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import networkx as nx
import numpy as np
from scipy.sparse import csr_array

from eop_py.graphs.transitive import Reach


@dataclass(frozen=True)
class Hierarchy:
    """An entailment graph whose nodes are groups of statements that entail each other."""

    groups: list[list[str]]
    """Every statement as it was given, repeats too. A group comes after all that it entails."""
    edges: list[tuple[int, int]]
    """Group i entails group j. Edges that follow from others are left out."""
    totals: list[int]
    """For each group, its statements and all that entail them."""

    @classmethod
    def of(cls, repeats: Sequence[Sequence[str]], reach: Reach) -> Self:
        """`repeats` holds, for each row of `reach`, the statements that say just that."""
        sizes = np.array([len(same) for same in repeats])
        leader = (reach & reach.T).argmax(axis=1)
        leaders = np.unique(leader)
        totals = np.array([sizes[reach[:, node]].sum() for node in leaders])
        # Whatever a group entails has a larger total, so this order is topological.
        order = np.argsort(-totals, kind="stable")
        leaders, totals = leaders[order], totals[order]
        members: dict[int, list[int]] = {node: [] for node in leaders.tolist()}
        for node in np.argsort(-sizes, kind="stable").tolist():
            members[leader[node]].append(node)
        groups = [[text for node in nodes for text in repeats[node]] for nodes in members.values()]
        entails = csr_array(reach[np.ix_(leaders, leaders)] & ~np.eye(len(leaders), dtype=bool))
        # The relation is closed already, so an edge is redundant if two steps make it.
        sources, targets = (entails > entails @ entails).nonzero()
        edges = sorted(zip(sources.tolist(), targets.tolist(), strict=True))
        return cls(groups, edges, totals.tolist())

    def specifics(self) -> list[list[int]]:
        """For each group, those just below it."""
        below: list[list[int]] = [[] for _ in self.groups]
        for specific, general in self.edges:
            below[general].append(specific)
        return below

    def roots(self) -> list[int]:
        """The groups that entail no other."""
        return sorted(set(range(len(self.groups))) - {specific for specific, _ in self.edges})

    def to_dict(self) -> dict[str, Any]:
        """Return the groups and the edges as plain values, as `--json` gives them."""
        return {"groups": self.groups, "edges": [list(edge) for edge in self.edges]}

    def to_networkx(self) -> Any:
        """A DiGraph whose nodes have a `label`, all their `statements`, a `count` and a `total`."""
        graph = nx.DiGraph()
        for number, (group, total) in enumerate(zip(self.groups, self.totals, strict=True)):
            statements = "\n".join(group)
            graph.add_node(
                number, label=group[0], statements=statements, count=len(group), total=total
            )
        graph.add_edges_from(self.edges)
        return graph

"""Groups of statements that entail each other, ordered from general to specific."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import networkx as nx

from eop_py.graphs.order import Order


@dataclass(frozen=True)
class Hierarchy:
    """An entailment graph whose nodes are groups of statements that entail each other."""

    groups: list[list[str]]
    """Every statement as it was given, repeats too. A group comes after all that it entails."""
    edges: list[tuple[int, int]]
    """Group i entails group j. Edges that follow from others are left out."""
    totals: list[int]
    """For each group, the number of statements in it and in all the groups that entail it."""

    @classmethod
    def of(cls, repeats: Sequence[Sequence[str]], order: Order) -> Self:
        """Build it from `order`. `repeats[i]` has every occurrence of statement i, as written."""
        texts = {
            group: [
                text
                for statement in sorted(members, key=lambda at: (-len(repeats[at]), at))
                for text in repeats[statement]
            ]
            for group, members in order.members.items()
        }
        totals = {
            group: sum(len(texts[other]) for other in order.entailing[group]) for group in texts
        }
        # Whatever a group entails has a larger total, so this order is topological.
        ranked = sorted(texts, key=lambda group: (-totals[group], min(order.members[group])))
        number = {group: at for at, group in enumerate(ranked)}
        edges = []
        for group in ranked:
            # The transitive reduction: go from the most specific group to the most general, and
            # skip any that an earlier edge already leads to.
            implied = {group}
            for general in sorted(order.entailed[group], key=number.__getitem__, reverse=True):
                if general not in implied:
                    edges.append((number[group], number[general]))
                    implied |= order.entailed[general]
        return cls([texts[g] for g in ranked], sorted(edges), [totals[g] for g in ranked])

    def specifics(self) -> list[list[int]]:
        """For each group, the groups that directly entail it."""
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

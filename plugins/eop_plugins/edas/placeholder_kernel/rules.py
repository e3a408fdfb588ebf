"""Reads rewrite rules out of a decision, which the paper's footnote 7 leaves open.

Under the best correspondence, a pair shares some largest fragments with each support vector. A
fragment of T and one of H that have a variable in common make a rule. The rule's share of the
margins is what its nodes add to the kernel, times the coefficient, over all the support vectors.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from eop_plugins.edas.placeholder_kernel.kernel.productions import producing
from eop_plugins.edas.placeholder_kernel.model import Model
from eop_plugins.edas.placeholder_kernel.options import Space
from eop_plugins.edas.placeholder_kernel.trees import Node
from eop_py import AnalysedPair
from eop_py.toolkit.arrays import Floats

_LETTERS = "XYZWVUTSRQP"


class Fragment(NamedTuple):
    side: int
    written: str
    variables: frozenset[int]
    tokens: tuple[int, ...]
    """The head of each of its leaves."""


@dataclass
class Rule:
    t: Fragment
    h: Fragment
    margins: Floats
    support_vectors: int = 1

    def __str__(self) -> str:
        return f"{self.t.written} → {self.h.written}"


def variable(placeholder: int) -> str:
    return _LETTERS[placeholder] if placeholder < len(_LETTERS) else f"X{placeholder + 1}"


def marked(label: str, node: Node) -> str:
    """The label with the node's type and placeholder: `NP:X`, or `NP:↔X`."""
    name = "" if node.placeholder is None else variable(node.placeholder)
    mark = (node.type.symbol if node.type else "") + name
    return f"{label}:{mark}" if mark else label


def rules(model: Model, space: Space, pair: AnalysedPair) -> list[Rule]:
    nodes = producing(model.spaces.trees(space, pair))
    coefficients = model.spaces.options.spaces[space] * model.classifier.margins.coefficients
    terms = model.forests[space].shared(model.spaces.forest(space, [pair]))

    @cache
    def fragment(places: tuple[int, ...]) -> Fragment:
        return _fragment(nodes[places[0]][0], [nodes[place][1] for place in places])

    found: dict[tuple[str, str], Rule] = {}
    for column, shared in groupby(terms, itemgetter(0)):
        members: dict[int, list[int]] = {}
        amounts: dict[int, float] = {}
        for _, root, place, amount in shared:
            members.setdefault(root, []).append(place)
            amounts[root] = amounts.get(root, 0) + amount
        heaviest_first = sorted(amounts, key=amounts.__getitem__, reverse=True)
        weighed = [(fragment(tuple(members[root])), amounts[root]) for root in heaviest_first]
        seen = set()
        for t, h, amount in _coupled(weighed, ground=space is Space.SYNT):
            key, margins = (t.written, h.written), amount * coefficients[column]
            if key in found:
                found[key].margins += margins
                found[key].support_vectors += key not in seen
            else:
                found[key] = Rule(t, h, margins)
            seen.add(key)
    return list(found.values())


def _coupled(
    weighed: Sequence[tuple[Fragment, float]], ground: bool
) -> Iterator[tuple[Fragment, Fragment, float]]:
    """Pairs each fragment of H with the first unused fragment of T that shares a variable."""
    free = [entry for entry in weighed if entry[0].side == 0]
    for h, amount in weighed:
        for index, (t, more) in enumerate(free if h.side else ()):
            if ground or t.variables & h.variables:
                del free[index]
                yield t, h, amount + more
                break


def _fragment(side: int, expanded: Sequence[Node]) -> Fragment:
    """The fragment of these nodes, written as its root and its leaves: `S[NP:X bought NP:Y]`."""
    inside, leaves, waiting = set(expanded), [], [expanded[0]]
    while waiting:
        node = waiting.pop()
        if node in inside and node.children:
            waiting += reversed(node.children)
        else:
            leaves.append(node)
    words = [
        marked(leaf.word if leaf in inside and leaf.word else leaf.label, leaf) for leaf in leaves
    ]
    root = expanded[0]
    written = f"{marked(root.label, root)}[{' '.join(words)}]" if root.children else words[0]
    variables = {node.placeholder for node in (*expanded, *leaves) if node.placeholder is not None}
    return Fragment(side, written, frozenset(variables), tuple(leaf.head for leaf in leaves))

"""Converts a dependency tree of any scheme to one common shape, for building phrases.

In that shape prepositions and copulas govern their complements, all the members of a coordination
hang from the first, and no two arcs cross.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from eop_py.core.analysis import Analysis, Token
from eop_py.core.roles import Role

VERBAL = ("VERB", "AUX")
COORDINATION = (Role.CONJUNCT, Role.COORDINATOR)
SUBJECTS = frozenset({Role.SUBJECT, Role.PASSIVE_SUBJECT, Role.EXPLETIVE})
_OF_THE_CLAUSE = SUBJECTS | {Role.AUXILIARY, Role.MARKER, Role.ADVERBIAL_CLAUSE, Role.NEGATION}
_KEPT_BY_PHRASES = (Role.CONJUNCT, Role.PREDICATIVE, Role.PREPOSITION_OBJECT, Role.ROOT)


@dataclass(frozen=True)
class Dependencies:
    tokens: Sequence[Token]
    heads: list[int]
    roles: list[Role]
    children: list[list[int]]
    """In the order of the text."""
    bottom_up: list[int]

    def having(self, head: int, *roles: Role) -> list[int]:
        return [child for child in self.children[head] if self.roles[child] in roles]


def reshape(analysis: Analysis) -> Dependencies:
    heads, roles = [token.head for token in analysis.tokens], list(analysis.roles)
    _flatten_coordination(heads, roles)
    _promote_function_words(analysis.tokens, heads, roles)
    order = _uncross(heads)
    return Dependencies(analysis.tokens, heads, roles, _children(heads), order)


def top_down(roots: Sequence[int], children: Sequence[Sequence[int]]) -> list[int]:
    order = list(roots)
    for node in order:
        order.extend(children[node])
    return order


def _children(heads: Sequence[int]) -> list[list[int]]:
    """Return each word's children. The last list, at index -1, holds the roots."""
    children: list[list[int]] = [[] for _ in range(len(heads) + 1)]
    for index, head in enumerate(heads):
        children[head].append(index)
    return children


def _flatten_coordination(heads: list[int], roles: list[Role]) -> None:
    children = _children(heads)
    for head in top_down(children[-1], children):
        if roles[head] not in COORDINATION or heads[head] < 0:
            continue
        onward = min(
            (c for c in children[head] if c > head and roles[c] in COORDINATION), default=None
        )
        before = [c for c in children[head] if c < head]
        opening = 0
        while opening < len(before) and roles[before[opening]] in (Role.PUNCTUATION, *COORDINATION):
            opening += 1
        lifted = before[:opening]
        if onward is not None:
            lifted += [c for c in children[head] if c >= onward]
        for child in lifted:
            heads[child] = heads[head]


def _promote_function_words(tokens: Sequence[Token], heads: list[int], roles: list[Role]) -> None:
    children = _children(heads)
    for word in top_down(children[-1], children):
        for function in children[word]:
            if roles[function] is Role.COPULA:
                role, below = roles[word], Role.PREDICATIVE
            elif roles[function] is Role.CASE and tokens[function].pos == "ADP" and function < word:
                role = Role.PREPOSITION if roles[word] not in _KEPT_BY_PHRASES else roles[word]
                below = Role.PREPOSITION_OBJECT
            else:
                continue
            if heads[function] != word:
                continue
            for other in children[word]:
                beyond = other < function < word or word < function < other
                of_clause = roles[other] in _OF_THE_CLAUSE or (
                    roles[other] is Role.PUNCTUATION and other == children[word][-1]
                )
                if heads[other] == word and (beyond or (below is Role.PREDICATIVE and of_clause)):
                    heads[other] = function
            heads[function], roles[function] = heads[word], role
            heads[word], roles[word] = function, below


def _uncross(heads: list[int]) -> list[int]:
    """Remove crossing arcs by lifting dependents. Return the words in bottom-up order."""
    children = _children(heads)
    order = top_down(children[-1], children)[::-1]
    starts, ends = list(range(len(heads))), list(range(1, len(heads) + 1))
    for head in order:
        dependents = sorted(children[head], key=lambda child: abs(child - head))
        for child in dependents:
            if ends[child] == starts[head]:
                starts[head] = starts[child]
            elif starts[child] == ends[head]:
                ends[head] = ends[child]
            else:
                heads[child] = heads[head]
                children[heads[head]].append(child)
    return order

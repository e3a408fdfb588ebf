"""Finds phrases and clauses in a dependency parse of any scheme."""

from collections.abc import Collection

from eop_py.core.analysis import Analysis
from eop_py.core.roles import Role

SUBJECTS = frozenset({Role.SUBJECT, Role.PASSIVE_SUBJECT})
"""The roles of a subject, active or passive."""
VERBS = frozenset({"VERB", "AUX"})
"""The parts of speech of verbs."""
NOUNS = frozenset({"NOUN", "PROPN", "PRON"})
"""The parts of speech that can head a noun phrase."""
SPECIFIERS = frozenset({Role.DETERMINER, Role.NEGATION, Role.NUMBER, Role.POSSESSOR})
DEFINITE = frozenset({"the", "this", "that", "these", "those"})
"""The English determiners that pick out a known thing."""
ORDINALS = frozenset({"first", "second", "third"})
"""The commonest English ordinals."""
FINITE = frozenset({"VBZ", "VBP", "VBD", "MD"})
"""The treebank tags of finite verbs."""

_BEFORE_NOUN = frozenset(
    {Role.DETERMINER, Role.NEGATION, Role.NUMBER, Role.MODIFIER, Role.COMPOUND, Role.ADVERBIAL}
)
_CLAUSE_SIGNS = SUBJECTS | {Role.COPULA, Role.EXPLETIVE}
_HELPERS = frozenset({Role.AUXILIARY, Role.COPULA, Role.MODIFIER, Role.COMPOUND})


def extent(analysis: Analysis, head: int) -> range:
    """Return the range of tokens in the phrase that the token `head` heads."""
    children = analysis.children
    first = last = head
    while children[first] and children[first][0] < first:
        first = children[first][0]
    while children[last] and children[last][-1] > last:
        last = children[last][-1]
    return range(first, last + 1)


def dependent(analysis: Analysis, head: int, roles: Collection[Role]) -> int | None:
    """Return the first dependent of the token `head` that has one of `roles`, or None."""
    own = analysis.roles
    for child in analysis.children[head]:
        if own[child] in roles:
            return child
    return None


def heads_clause(analysis: Analysis, index: int) -> bool:
    token = analysis.tokens[index]
    return (
        token.head < 0
        or (token.pos in VERBS and analysis.roles[index] not in _HELPERS)
        or dependent(analysis, index, _CLAUSE_SIGNS) is not None
    )


def clause_of(analysis: Analysis, index: int) -> int:
    """Return the head of the smallest clause that contains the token `index`."""
    while not heads_clause(analysis, index):
        index = analysis.tokens[index].head
    return index


def noun_of(analysis: Analysis, words: range) -> int:
    """The head of the noun phrase that these words begin. In "few of us" that is "few"."""
    tokens, roles = analysis.tokens, analysis.roles
    index = words[-1]
    # A parser may take "at most half" for a phrase of its own, apart from "the guests".
    if tokens[index].lemma == "half" and Role.DETERMINER in roles[words.stop : words.stop + 1]:
        index = words.stop
    while (head := tokens[index].head) >= words.start:
        inside = head < words.stop
        before = head > index and roles[index] in _BEFORE_NOUN and tokens[head].pos not in VERBS
        if not (inside or before or (head > index and roles[index] is Role.CASE)):
            break
        index = head
    return index


def sentence_of(analysis: Analysis, index: int) -> range:
    while analysis.tokens[index].head >= 0:
        index = analysis.tokens[index].head
    return extent(analysis, index)

"""What the richer features need to know about each word of one text."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from eop_py import Analysis, Role
from eop_py.toolkit.lexical import is_content
from eop_py.toolkit.polarity import Polarity, polarities
from eop_py.toolkit.trees import Node, Tree

_COPULAS = {"be", "sein", "essere"}
"""Taggers call these verbs in "there is", where they mean no more than an auxiliary."""

_PARTS = {
    Role.SUBJECT: "agent",
    Role.PREDICATIVE: "agent",
    Role.AGENT: "agent",
    Role.OBJECT: "patient",
    Role.PASSIVE_SUBJECT: "patient",
    Role.PREPOSITION_OBJECT: "oblique",
}


class Word(NamedTuple):
    token: int
    lemma: str
    pos: str
    role: Role
    forms: tuple[str, ...]
    """The other text has this word if it has any of these forms, as lemmatisers are
    inconsistent."""
    content: bool
    part: str
    """The semantic role, which is the same in the active and the passive."""
    governor: str | None
    """The lemma of the nearest content word above it."""
    polarity: Polarity


@dataclass(frozen=True, slots=True)
class Wording:
    words: list[Word]
    """The words, in the order of the text."""
    forms: frozenset[str]

    @classmethod
    def of(cls, tree: Tree, analysis: Analysis) -> Self:
        marks = polarities(analysis)
        found: dict[int, Word] = {}
        for index in reversed(range(len(tree))):  # heads before their dependents
            node = tree[index]
            if node.token >= 0:
                found[index] = _word(node, found.get(node.parent), marks[node.token])
        words = sorted(found.values())
        return cls(words, frozenset([form for word in words for form in word.forms]))


def _word(node: Node, head: Word | None, polarity: Polarity) -> Word:
    role, lemma = node.role, node.lemma
    inherits = head is not None and (
        role is Role.CONJUNCT or (role is Role.PREPOSITION_OBJECT and head.role is Role.AGENT)
    )
    return Word(
        node.token,
        lemma,
        node.pos,
        role,
        (lemma, node.word.lower(), lemma.partition(" ")[0]),
        is_content(node) and role is not Role.NEGATION and lemma not in _COPULAS,
        head.part if head and inherits else _PARTS.get(role, "modifier"),
        head and (head.lemma if head.content else head.governor),
        polarity,
    )

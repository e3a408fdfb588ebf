"""T and H compared word by word, wherever in the trees the words stand.

An ordered edit script deletes and inserts a word that has only moved, as in a passive. Here such a
word counts as shared. The other words are those that T loses and H gains.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from eop_plugins.edas.adarte.richer.words import Word, Wording
from eop_plugins.edas.adarte.transformations import closest
from eop_py import Relation, RelationKind, Role
from eop_py.toolkit.alignment import Alignment, Edit

_GRAMMAR = frozenset({Role.NEGATION, Role.EXPLETIVE, Role.AUXILIARY})
_REVERSED: dict[str, str] = {
    RelationKind.HYPERNYM: RelationKind.HYPONYM,
    RelationKind.HYPONYM: RelationKind.HYPERNYM,
}


class Unshared(NamedTuple):
    """A word that the other side has nowhere."""

    word: Word
    relation: Relation | None
    """The word's closest relation, read from T to H, with an unshared word of the other side."""
    implied: bool
    """Whether it has a preserving relation with a word that both sides have."""
    similarity: float = 0
    """The strength of its strongest `related` relation with an unshared word of the other side."""

    @property
    def kind(self) -> str:
        return self.relation.kind if self.relation else "implied" if self.implied else "none"


@dataclass(slots=True)
class Side:
    words: list[Word]
    unshared: list[Unshared]
    negated: bool

    @classmethod
    def of(cls, words: list[Word], unshared: list[Unshared]) -> Self:
        return cls(words, unshared, Role.NEGATION in [word.role for word in words])

    def without(self, tokens: Collection[int]) -> "Side":
        return self.of(
            [word for word in self.words if word.token not in tokens],
            [item for item in self.unshared if item.word.token not in tokens],
        )


@dataclass(slots=True)
class Contrast:
    t: Side
    h: Side

    @classmethod
    def of(cls, alignment: Alignment, t: Wording, h: Wording) -> Self:
        lost: dict[int, list[Relation]] = {w.token: [] for w in _unshared(t, h)}
        gained: dict[int, list[Relation]] = {w.token: [] for w in _unshared(h, t)}
        implying, implied = set(), set()
        for left, right, relations in alignment.links:
            if left.token in lost and right.token in gained:
                lost[left.token] += relations
                gained[right.token] += relations
            elif (link := closest(relations)) and link.preserving:
                implying.add(left.token)
                implied.add(right.token)
        return cls(_side(t, lost, implying), _side(h, gained, implied))

    @property
    def turned(self) -> bool:
        """Whether H must cover T, and not T cover H.

        "No dog runs" entails "no poodle runs" and contradicts "a poodle runs", both because a
        poodle is a dog. Read backwards, such pairs get the same features as those without a
        negation.
        """
        return self.t.negated

    def oriented(self) -> tuple[tuple[str, Side], tuple[str, Side]]:
        """The side that gives the facts, and the side that claims them."""
        given, claimed = (self.h, self.t) if self.turned else (self.t, self.h)
        return ("given", given), ("claimed", claimed)

    def kind(self, item: Unshared) -> str:
        """The word's relation, read from the given side to the claimed one."""
        return _REVERSED.get(item.kind, item.kind) if self.turned else item.kind

    def covered(self, item: Unshared) -> bool:
        """Whether putting the claimed word for the given one preserves entailment."""
        if item.relation and item.relation.kind in _REVERSED:
            return self.kind(item) is RelationKind.HYPERNYM
        return item.relation is not None and item.relation.preserving

    def without(self, edits: Collection[Edit]) -> "Contrast":
        """The contrast without the words of these edits."""
        t = {edit.t.token for edit in edits if edit.t}
        h = {edit.h.token for edit in edits if edit.h}
        for t_phrase, h_phrase in (edit.phrases for edit in edits if edit.phrases):
            t.update(t_phrase.tokens)
            h.update(h_phrase.tokens)
        return Contrast(self.t.without(t), self.h.without(h))


def _unshared(own: Wording, other: Wording) -> Iterable[Word]:
    return [word for word in own.words if other.forms.isdisjoint(word.forms)]


def _side(own: Wording, relations: dict[int, list[Relation]], implied: set[int]) -> Side:
    """Leaves out negations, which have their own features, and auxiliaries, which follow tense."""
    unshared = [
        Unshared(word, closest(found), word.token in implied, _similarity(found))
        for word in own.words
        if (found := relations.get(word.token)) is not None and word.role not in _GRAMMAR
    ]
    return Side.of(own.words, unshared)


def _similarity(relations: list[Relation]) -> float:
    return max([0.0, *(each.strength for each in relations if each.kind is RelationKind.RELATED)])

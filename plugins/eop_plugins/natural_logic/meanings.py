"""What the knowledge resources say about words, in the terms of natural logic."""

from typing import NamedTuple

from eop_plugins.natural_logic import vocabulary
from eop_plugins.natural_logic.relations import Change
from eop_py import Lexicon, Relation, RelationKind, Token, Word

_IMPLIES = frozenset({RelationKind.SYNONYM, RelationKind.HYPERNYM, RelationKind.ENTAILMENT})


class Link(NamedTuple):
    change: Change
    strict: bool
    relation: Relation


class Meanings:
    def __init__(self, knowledge: Lexicon) -> None:
        self._knowledge = knowledge

    def link(self, old: Word, new: Word) -> Link | None:
        """Asks both ways, since a resource may know only the way from narrow to broad."""
        forward, backward = self._knowledge.relate([(old, new), (new, old)])
        if antonym := _first(forward + backward, {RelationKind.ANTONYM}):
            return Link(Change.EXCLUSIVE, True, antonym)
        up, down = _first(forward, _IMPLIES), _first(backward, _IMPLIES)
        if up and down:
            same = up.kind is down.kind is RelationKind.SYNONYM
            return Link(Change.EQUAL, False, up) if same else None
        if relation := up or down:
            loose = (old if up else new).lemma in vocabulary.LOOSE and relation.depth <= 1
            strict = relation.kind is not RelationKind.SYNONYM and not loose
            return Link(Change.BROADER if up else Change.NARROWER, strict, relation)
        return None

    def is_term(self, first: Token, second: Token) -> bool:
        """Whether the two words have an entry of their own."""
        term = _term(first, second)
        return bool(self._knowledge.relate([(term, term)])[0])

    def is_idiom(self, modifier: Token, noun: Token) -> bool:
        """Whether the two are a term for something else: a hot dog is not a dog."""
        return self.is_term(modifier, noun) and not _first(
            self._knowledge.relate([(_term(modifier, noun), Word(noun.lemma, "NOUN"))])[0], _IMPLIES
        )

    def has_likenesses(self, noun: Token) -> bool:
        """Whether one of stone or plastic would be only a model. Without knowledge, it may."""
        word = Word(noun.lemma, "NOUN")
        kinds = [(word, Word(kind, "NOUN")) for kind in sorted(vocabulary.LIKENESS_KINDS)]
        known, *found = self._knowledge.relate([(word, word), *kinds])
        return not known or any(_first(relations, _IMPLIES) for relations in found)


def _term(first: Token, second: Token) -> Word:
    return Word(f"{first.word.lower()} {second.lemma}", "NOUN")


def _first(
    relations: tuple[Relation, ...], kinds: frozenset[RelationKind] | set[RelationKind]
) -> Relation | None:
    return next((relation for relation in relations if relation.kind in kinds), None)

"""What the knowledge resources say about words, in the terms of natural logic."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from eop_plugins.edas.natural_logic import vocabulary
from eop_plugins.edas.natural_logic.relations import Change
from eop_py import Analysis, Lexicon, Relation, RelationKind, Token, Word
from eop_py.toolkit.phrases import Phrase, find_phrases

_IMPLIES = frozenset({RelationKind.SYNONYM, RelationKind.HYPERNYM, RelationKind.ENTAILMENT})


class Link(NamedTuple):
    change: Change
    strict: bool
    relation: Relation


class Meanings:
    def __init__(self, knowledge: Lexicon) -> None:
        self._knowledge = knowledge

    def phrases(self, analyses: Sequence[Analysis]) -> list[list[Phrase]]:
        return find_phrases(analyses, self._knowledge)

    def link(self, old: Word, new: Word) -> Link | None:
        """How `new` relates to `old`. Both directions are looked up, as a resource may list one."""
        forward, backward = self._knowledge.relate([(old, new), (new, old)])
        if antonym := _first(forward + backward, {RelationKind.ANTONYM}):
            return Link(Change.EXCLUSIVE, True, antonym)
        up, down = _first(forward, _IMPLIES), _first(backward, _IMPLIES)
        if up and down:
            same = up.kind is down.kind is RelationKind.SYNONYM
            return Link(Change.EQUAL, False, up) if same else None
        if relation := up or down:
            loose = (old if up else new).lemma in vocabulary.LOOSE and relation.depth <= 1
            # A narrower verb is often just another word for the same act: to cut, to slice.
            # So is a narrower abstract noun, as a mishap is for an accident.
            loose = (
                loose or old.pos == "VERB" or (relation.depth <= 1 and not self.is_physical(old))
            )
            strict = relation.kind is not RelationKind.SYNONYM and not loose
            return Link(Change.BROADER if up else Change.NARROWER, strict, relation)
        return None

    def is_term(self, first: Token, second: Token) -> bool:
        """Whether the two words have an entry of their own, as a noun or as a phrasal verb."""
        return self._knows(_term(first, second))

    def is_known(self, noun: str) -> bool:
        return self._knows(Word(noun, "NOUN"))

    def is_idiom(self, modifier: Token, noun: Token) -> bool:
        """Whether the two are a term for something else: a hot dog is not a dog."""
        term, head = _term(modifier, noun), Word(noun.lemma, "NOUN")
        if not self._knows(term) or self._kinds(term, [noun.lemma]):
            return False
        if modifier.lemma in vocabulary.COLOURS and self._kinds(head, ["organism"]):
            return False
        return not self._kinds(term, self._kinds(head, vocabulary.KINDS))

    def is_misnomer(self, modifier: Token, noun: Token) -> bool:
        """Whether an animal, a plant or a food is named after a different one: "sea lion"."""
        named = self._kinds(Word(noun.lemma, "NOUN"), ["animal", "plant", "food"])
        if (
            not named
            or noun.lemma in vocabulary.PREPARED_FOODS
            or modifier.lemma in vocabulary.RELATIVE
        ):
            return False
        literal = self._kinds(Word(modifier.lemma, "NOUN"), [noun.lemma])  # A tuna fish.
        own = self._kinds(_term(modifier, noun), ["organism", "food"])
        return bool(own) and not literal and self.is_idiom(modifier, noun)

    def is_event(self, noun: Token) -> bool:
        return bool(self._kinds(Word(noun.lemma, "NOUN"), ["event"]))

    def is_physical(self, noun: Token | Word) -> bool:
        """Whether the noun is known to name a thing, a person, a substance or a place."""
        return bool(self._kinds(Word(noun.lemma, "NOUN"), ["physical entity", "food"]))

    def is_concrete(self, noun: Token | Word) -> bool:
        """Whether the noun is known to name a living thing, an artefact or a food."""
        return bool(self._kinds(Word(noun.lemma, "NOUN"), vocabulary.CONCRETE_KINDS))

    def is_person(self, noun: Token) -> bool:
        return bool(self._kinds(Word(noun.lemma, "NOUN"), ["person"]))

    def has_likenesses(self, noun: Token) -> bool:
        """Whether one made of stone or plastic is only a model: "stone lion". True if unknown."""
        word = Word(noun.lemma, "NOUN")
        return not self._knows(word) or bool(self._kinds(word, vocabulary.LIKENESS_KINDS))

    def _knows(self, word: Word) -> bool:
        return bool(self._knowledge.relate([(word, word)])[0])

    def _kinds(self, word: Word, candidates: Collection[str]) -> list[str]:
        """The candidates that the word is a kind of."""
        found = self._knowledge.relate([(word, Word(kind, "NOUN")) for kind in candidates])
        return [kind for kind, own in zip(candidates, found, strict=True) if _first(own, _IMPLIES)]


def _term(first: Token, second: Token) -> Word:
    if second.pos == "ADP":
        return Word(f"{first.lemma} {second.lemma}", "VERB")
    return Word(f"{first.word.lower()} {second.lemma}", "NOUN")


def _first(relations: tuple[Relation, ...], kinds: Collection[RelationKind]) -> Relation | None:
    return next((relation for relation in relations if relation.kind in kinds), None)

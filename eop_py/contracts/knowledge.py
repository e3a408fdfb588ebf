"""The Knowledge contract: word pairs to directed relations."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from eop_py.contracts.component import Component

_SEPARATORS = re.compile(r"[\s_\-\u2010\u2011]+")
_APOSTROPHES = re.compile("[\u2018\u2019\u02bc]")
_USUAL_LONGEST_PHRASE = 6


def canonical_spelling(phrase: str) -> str:
    """Return `phrase` in lower case, with one space for any run of hyphens, underscores or spaces.

    Curly apostrophes become straight. Phrases are asked about in this spelling: "Wi-Fi" is "wi fi".
    """
    return _SEPARATORS.sub(" ", _APOSTROPHES.sub("'", phrase.lower())).strip()


class Word(NamedTuple):
    """A word as a knowledge resource looks it up."""

    lemma: str
    """In lower case, with spaces between the words of a phrase."""
    pos: str | None = None
    """A Universal Dependencies tag, or None to look up by lemma alone."""


WordPair = tuple[Word, Word]
"""A word of the text, then a word of the hypothesis."""


class RelationKind(StrEnum):
    """What the right word is to the left one: (dog, animal) is a hypernym."""

    SYNONYM = auto()
    HYPERNYM = auto()
    HYPONYM = auto()
    COHYPONYM = auto()
    ENTAILMENT = auto()
    """To do the left is to do the right: (snore, sleep)."""
    ANTONYM = auto()
    DERIVATION = auto()
    PART_OF = auto()
    """The left is part of the right: (finger, hand)."""
    MEMBER_OF = auto()
    SIMILAR = auto()
    STRONGER_THAN = auto()
    CAN_RESULT_IN = auto()
    HAPPENS_BEFORE = auto()
    RELATED = auto()
    """Close in meaning by the relation's strength, with no claim about entailment."""


PRESERVING = frozenset(
    {
        RelationKind.SYNONYM,
        RelationKind.HYPERNYM,
        RelationKind.ENTAILMENT,
        RelationKind.DERIVATION,
        RelationKind.PART_OF,
        RelationKind.MEMBER_OF,
        RelationKind.SIMILAR,
        RelationKind.STRONGER_THAN,
        RelationKind.CAN_RESULT_IN,
    }
)
"""The relations under which the right word may replace the left one."""


class Relation(NamedTuple):
    """One link that a resource knows from the left word of a pair to the right one."""

    kind: RelationKind
    source: str
    """The resource, as people write it: "WordNet"."""
    strength: float = 1.0
    """From 0 to 1."""
    depth: int = 1
    """The number of links between the words."""
    in_domain: bool = False
    """Whether it was written for the user's own texts, so that the words have the linked senses."""

    @property
    def preserving(self) -> bool:
        """Whether replacing the left word with the right one preserves entailment."""
        return self.kind in PRESERVING

    def __str__(self) -> str:
        return f"{self.source} {self.kind.replace('_', ' ')}"


class Knowledge(Component, ABC):
    """A lexical resource. Subclass it, and implement `relate`.

    One that has entries of several words also implements `phrases`.
    """

    @abstractmethod
    def relate(self, pairs: Sequence[WordPair]) -> Sequence[Sequence[Relation]]:
        """Return, for each pair, the relations from its left word to its right, closest first."""

    def phrases(self, candidates: Sequence[str]) -> Collection[str]:
        """Return those of the candidates that are entries of this resource. By default, none.

        A candidate is a stretch of a text that differs from any one token's lemma, in its
        `canonical_spelling`: "credit card", "pass away", "wifi" for "wi-fi", or an inflected word
        such as "died". Each one that is returned is later passed to `relate` as a `Word`'s lemma.
        """
        return ()

    def longest_phrases(self, first_words: Sequence[str]) -> Sequence[int]:
        """Return, for each word, the most words in an entry that begins with it, or 0 for none.

        Longer candidates are not passed to `phrases`. The default is 6 for every word. Implement
        this to have longer entries found, or to get fewer candidates.
        """
        return [_USUAL_LONGEST_PHRASE] * len(first_words)

    def related_words(self, word: Word) -> Iterable[str] | None:
        """Return the lemmas to which `word` may have a relation, for `eop knowledge WORD`.

        Each is then passed to `relate`. The default, None, means that they cannot be listed.
        """
        return None

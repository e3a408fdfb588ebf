"""The relations that WordNet gives between two words."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, PositiveInt

from eop_plugins.knowledge.wordnet import omw
from eop_plugins.knowledge.wordnet.downloads import INFORMATION_CONTENT, WORDNET
from eop_plugins.knowledge.wordnet.index import Index
from eop_plugins.knowledge.wordnet.opening import open_index, uses_omw
from eop_plugins.knowledge.wordnet.similarity import Heights, InformationContent, similarity
from eop_py import (
    Context,
    EopError,
    Knowledge,
    OneOrMore,
    Relation,
    RelationKind,
    Resource,
    UserPath,
    Word,
    WordPair,
)
from eop_py.toolkit.lexical import PhraseOptions

Name = Literal[
    "synonym",
    "hypernym",
    "instance_hypernym",
    "entailment",
    "antonym",
    "derivation",
    "part_of",
    "member_of",
    "similar",
    "hyponym",
    "cohyponym",
    "related",
]

_SOURCE = "WordNet"
_REMEMBERED_WORDS = 5_000
_ANY_DEPTH = 30


class WordNetOptions(PhraseOptions):
    relations: Annotated[tuple[Name, ...], OneOrMore] = (
        "synonym",
        "hypernym",
        "entailment",
        "antonym",
    )
    """The relations to use. `similar` links adjectives; `related` is Jiang-Conrath similarity."""
    max_depth: PositiveInt | None = None
    """The most links from a word to its hypernym or hyponym. By default there is no limit."""
    max_senses: PositiveInt | None = None
    """Use only each word's most frequent senses, this many in each part of speech."""
    max_senses_right: PositiveInt | Literal["all"] | None = None
    """Replaces `max_senses` for the word on the hypothesis's side."""
    min_similarity: float = Field(0.2, gt=0, le=1)
    """The least strength, 1 / (1 + Jiang-Conrath distance), of a `related` relation."""
    information_content: Literal["semcor", "brown", "brown-add1", "bnc"] = "semcor"
    """The corpus whose counts `related` uses."""
    path: UserPath | None = None
    """Your own wordnet: a WN-LMF file, an OMW `.tab` file, or a folder in Princeton's format."""


class _Entry(NamedTuple):
    """A word's senses, and all that they point to.

    A key is a synset's number, or ~n for sense n.
    """

    own: frozenset[int]
    reach: dict[int, list[Relation]]
    ancestors: dict[int, int]
    parents: frozenset[int]
    heights: Heights


class WordNet(Knowledge):
    options: WordNetOptions

    def __init__(self, options: WordNetOptions, context: Context) -> None:
        super().__init__(options, context)
        self._language = context.language.partition("-")[0]
        self._is_omw = uses_omw(options.path, self._language)
        if options.path and not self._is_omw and "related" in options.relations:
            raise EopError("wordnet: 'related' has counts for WordNet 3.0 only, so drop 'path'.")
        if self._is_omw and (options.max_senses or isinstance(options.max_senses_right, int)):
            raise EopError(
                "wordnet: the Open Multilingual Wordnet does not rank a word's senses, so drop "
                "'max_senses' and 'max_senses_right' (in the EOP, useFirstSenseOnly)."
            )
        self._entry = lru_cache(_REMEMBERED_WORDS)(self._look_up)

    @property
    def languages(self) -> Collection[str] | None:
        return None if self.options.path or self._is_omw else ["en", *omw.LANGUAGES]

    def resources(self) -> Sequence[Resource]:
        counts = [INFORMATION_CONTENT] if "related" in self.options.relations else []
        if self.options.path:
            return [WORDNET, *counts] if self._is_omw else []
        return [WORDNET, *counts, *([omw.download(self._language)] if self._is_omw else [])]

    def prepare(self) -> None:
        _ = self._index

    def relate(self, pairs: Sequence[WordPair]) -> list[Sequence[Relation]]:
        limit, other = self.options.max_senses, self.options.max_senses_right
        right_limit = None if other == "all" else other or limit
        lefts = {word: self._entry(word, limit) for word in {pair[0] for pair in pairs}}
        rights = {word: self._entry(word, right_limit) for word in {pair[1] for pair in pairs}}
        return [
            self._relations(left, right) if (left := lefts[a]) and (right := rights[b]) else ()
            for a, b in pairs
        ]

    def phrases(self, candidates: Sequence[str]) -> Collection[str]:
        return self._index.phrases.intersection(candidates) if self.options.phrases else ()

    def longest_phrases(self, first_words: Sequence[str]) -> Sequence[int]:
        longest = self._index.longest_phrases if self.options.phrases else {}
        return [longest.get(word, 0) for word in first_words]

    def _relations(self, left: _Entry, right: _Entry) -> Sequence[Relation]:
        found = []
        if not left.reach.keys().isdisjoint(right.own):
            reached = [link for key in right.own for link in left.reach.get(key, ())]
            found = list({link.kind: link for link in sorted(reached, key=_order)[::-1]}.values())
        if right.ancestors and not right.ancestors.keys().isdisjoint(left.own):
            depth = min(right.ancestors.get(synset, _ANY_DEPTH) for synset in left.own)
            found.append(Relation(RelationKind.HYPONYM, _SOURCE, depth=depth))
        if not left.parents.isdisjoint(right.parents) and left.own.isdisjoint(right.own):
            found.append(Relation(RelationKind.COHYPONYM, _SOURCE, depth=2))
        if len(found) > 1:
            found.sort(key=_order)
        if left.heights and right.heights:
            strength = similarity(left.heights, right.heights)
            if strength >= self.options.min_similarity:
                found.append(Relation(RelationKind.RELATED, _SOURCE, strength))
        return found

    def related_words(self, word: Word) -> Iterable[str]:
        """The candidates for `eop knowledge`. Of hyponyms and `related` words, only the nearest."""
        if not (entry := self._entry(word, self.options.max_senses)):
            return ()
        index = self._index
        own = {key for key in entry.own if key >= 0}
        reached = {key if key >= 0 else index.synset_of[~key] for key in entry.reach}
        parents = index.follow("hypernym", own)
        near = own | parents | index.follow_back("hypernym", own | parents)
        return index.lemmas_of(reached | near)

    def _look_up(self, word: Word, limit: int | None) -> _Entry | None:
        senses = self._senses(word, limit)
        if not senses:
            return None
        index, chosen = self._index, self.options.relations
        synsets = [index.synset_of[sense] for sense in senses]
        reach: dict[int, list[Relation]] = {}
        # `reach` is read only for the left word, so it is skipped under the right word's limit.
        for name in chosen if limit == self.options.max_senses else ():
            for key, depth in self._reached(name, senses, synsets):
                reach.setdefault(key, []).append(_relation(name, depth))
        return _Entry(
            frozenset(synsets + [~sense for sense in senses]),
            reach,
            self._above(synsets, "hypernym") if "hyponym" in chosen else {},
            frozenset(self._above(synsets, "hypernym", depth=1) if "cohyponym" in chosen else ()),
            self._information.heights(synsets) if "related" in chosen else {},
        )

    def _senses(self, word: Word, limit: int | None) -> list[int]:
        index, classes = self._index, self.options.classes(word)
        ranks: Counter[str] = Counter()
        senses = []
        others = index.hyphenated.get(word.lemma, []) if self.options.phrases else []
        found = (sense for lemma in (word.lemma, *others) for sense in index.senses(lemma))
        for sense in found if classes else ():
            word_class = index.classes[index.synset_of[sense]]
            ranks[word_class] += 1
            if word_class in classes and (limit is None or ranks[word_class] <= limit):
                senses.append(sense)
        return senses

    def _reached(
        self, name: Name, senses: list[int], synsets: list[int]
    ) -> Iterable[tuple[int, int]]:
        """The synsets or senses that one relation leads to, each with its depth."""
        match name:
            case "synonym":
                return [(synset, 0) for synset in synsets]
            case "hypernym":
                return self._above(synsets, name).items()
            case "instance_hypernym":
                onward = ["hypernym"] if "hypernym" in self.options.relations else []
                return self._above(synsets, name, *onward).items()
            case "antonym" | "derivation":
                return [(~target, 1) for target in self._index.follow(name, senses)]
            case "entailment" | "part_of" | "member_of" | "similar":
                return self._above(synsets, name, depth=1).items()
        return ()

    def _above(
        self, synsets: Iterable[int], *pointers: str, depth: int | None = None
    ) -> dict[int, int]:
        """The fewest links to each synset that the pointers lead to."""
        follow = self._index.follow
        found: dict[int, int] = {}
        for level in range(1, (depth or self.options.max_depth or _ANY_DEPTH) + 1):
            synsets = {up for name in pointers for up in follow(name, synsets) if up not in found}
            if not synsets:
                break
            found |= dict.fromkeys(synsets, level)
        return found

    @cached_property
    def _index(self) -> Index:
        return open_index(self.options.path, self._language)

    @cached_property
    def _information(self) -> InformationContent:
        file = INFORMATION_CONTENT.fetch() / f"ic-{self.options.information_content}.dat"
        return InformationContent(
            file,
            self._index,
            lambda synset: self._above([synset], "hypernym", "instance_hypernym", depth=_ANY_DEPTH),
        )


@lru_cache(maxsize=1024)
def _relation(name: str, depth: int) -> Relation:
    return Relation(RelationKind(name.removeprefix("instance_")), _SOURCE, depth=depth)


def _order(relation: Relation) -> tuple[int, str]:
    return relation.depth, relation.kind

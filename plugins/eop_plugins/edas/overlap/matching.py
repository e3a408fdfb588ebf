"""Finds, for each content word of H, the words of T that cover it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz, process

from eop_py import AnalysedPair, Analysis, Lexicon, Relation, Token, Word
from eop_py.toolkit.lexical import is_content
from eop_py.toolkit.phrases import Phrase
from eop_py.toolkit.word_links import Link, Side, check_lengths, word_links, word_of

_NEAR_SPELLING = 80
_LONGEST_SPELLING = 100


class Related(NamedTuple):
    """A relation from a word or phrase of T to one of H."""

    t: Phrase
    h: Phrase
    relation: Relation


class Cover(NamedTuple):
    """What T has for one content word of H. Tokens are given by their indices."""

    same: list[int]
    """The tokens with the same lemma or spelling."""
    found: list[int]
    """The `same` tokens, or else those that entail the word or are spelt nearly alike, in order."""
    related: list[Related]
    """The relations from T to the word, or to a phrase that contains it. If T has the word too,
    only those of a phrase that it heads count, such as "turn off" where T has "turn on"."""


class Matching(NamedTuple):
    t: Analysis
    h: Analysis
    covers: dict[int, Cover]
    source: AnalysedPair
    knowledge: Lexicon

    @property
    def covering(self) -> set[int]:
        """The tokens of T that cover some word of H."""
        return {index for cover in self.covers.values() for index in cover.found}


def match(pairs: Sequence[AnalysedPair], knowledge: Lexicon) -> Iterator[Matching]:
    exact = [_same_words(pair.t, pair.h) for pair in pairs]
    sides = [
        (
            Side(pair.t, [at for at, token in enumerate(pair.t.tokens) if is_content(token)]),
            Side(pair.h, [index for index, found in same.items() if not found]),
        )
        for pair, same in zip(pairs, exact, strict=True)
    ]
    for pair, same, links in zip(pairs, exact, word_links(sides, knowledge), strict=True):
        places: dict[Word, list[int]] = defaultdict(list)
        for index, token in enumerate(pair.t.tokens):
            if is_content(token):
                places[word_of(token)].append(index)
        related = _related(links, same)
        covers = {
            index: Cover(found, found, related[index])
            if found
            else _cover(pair.h.tokens[index], places, related[index])
            for index, found in same.items()
        }
        yield Matching(pair.t, pair.h, covers, pair, knowledge)


def _same_words(t: Analysis, h: Analysis) -> dict[int, list[int]]:
    """Where T has each content word of H, or each token if H has no content word."""
    check_lengths(len(t.tokens), len(h.tokens))
    every = not any(map(is_content, h.tokens))
    places = defaultdict(list)
    for index, token in enumerate(t.tokens):
        for form in {token.lemma, token.word.lower()}:
            places[form].append(index)
    return {
        index: places.get(token.lemma) or places.get(token.word.lower()) or []
        for index, token in enumerate(h.tokens)
        if every or is_content(token)
    }


def _related(links: Sequence[Link], same: dict[int, list[int]]) -> dict[int, list[Related]]:
    related: dict[int, list[Related]] = defaultdict(list)
    for link in links:
        for h in link.h:
            missing = [index for index in h.tokens if same.get(index) == []]
            for index in missing or [h.head]:
                related[index] += [Related(t, h, each) for each in link.relations for t in link.t]
    return related


def _cover(token: Token, places: dict[Word, list[int]], related: list[Related]) -> Cover:
    found = {t.head for t, _, relation in related if relation.preserving}
    if token.pos != "NUM" and len(token.lemma) <= _LONGEST_SPELLING:
        lemmas = {word: word.lemma for word in places}
        near = process.extract_iter(
            token.lemma, lemmas, scorer=fuzz.ratio, score_cutoff=_NEAR_SPELLING
        )
        found.update(index for _, _, word in near for index in places[word])
    return Cover([], sorted(found), related)

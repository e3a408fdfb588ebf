"""Finds, for each content word of H, the words of T that cover it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz, process

from eop_py import AnalysedPair, Analysis, Lexicon, Relation, Token, Word
from eop_py.toolkit.lexical import is_content
from eop_py.toolkit.word_links import Links, check_lengths, word_links, word_of

_NEAR_SPELLING = 80
_LONGEST_SPELLING = 100


class Cover(NamedTuple):
    """What T has for one content word of H. Tokens go by their indices."""

    same: list[int]
    """The tokens with the same lemma or spelling."""
    found: list[int]
    """Those, or failing them the ones that entail it or are spelt nearly alike, in order."""
    related: list[tuple[int, Relation]]
    """Where there is no same word, every relation that leads to it from a token of T."""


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
            [token for token in pair.t.tokens if is_content(token)],
            [pair.h.tokens[index] for index, found in same.items() if not found],
        )
        for pair, same in zip(pairs, exact, strict=True)
    ]
    for pair, same, links in zip(pairs, exact, word_links(sides, knowledge), strict=True):
        places: dict[Word, list[int]] = defaultdict(list)
        for index, token in enumerate(pair.t.tokens):
            if is_content(token):
                places[word_of(token)].append(index)
        covers = {
            index: Cover(found, found, []) if found else _cover(pair.h.tokens[index], places, links)
            for index, found in same.items()
        }
        yield Matching(pair.t, pair.h, covers, pair, knowledge)


def _same_words(t: Analysis, h: Analysis) -> dict[int, list[int]]:
    """For each content word of H, or if it has none for each token, where T has it."""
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


def _cover(token: Token, places: dict[Word, list[int]], links: Links) -> Cover:
    wanted = word_of(token)
    related = [
        (index, relation)
        for word, indices in places.items()
        for relation in links.get((word, wanted), ())
        for index in indices
    ]
    found = {index for index, relation in related if relation.preserving}
    if token.pos != "NUM" and len(token.lemma) <= _LONGEST_SPELLING:
        lemmas = {word: word.lemma for word in places}
        near = process.extract_iter(
            token.lemma, lemmas, scorer=fuzz.ratio, score_cutoff=_NEAR_SPELLING
        )
        found.update(index for _, _, word in near for index in places[word])
    return Cover([], sorted(found), related)

"""Anchors: each content word of H, linked to the most similar word of T (sections 3.2.2, 4.1)."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extract

from eop_plugins.edas.placeholder_kernel.limits import (
    MAX_CONTENT_WORDS,
    MAX_WORD_PAIRS,
    check_limit,
)
from eop_py import AnalysedPair, Analysis, Lexicon, Relation, RelationKind, Role, Word
from eop_py.toolkit.lexical import is_content
from eop_py.toolkit.phrases import Phrase
from eop_py.toolkit.word_links import Link as WordLink
from eop_py.toolkit.word_links import Side, word_links, word_of

_PER_LINK = 0.9
"""A relation's strength is multiplied by this for each link between the two words."""


class AnchorType(IntEnum):
    """Table 1. The lower number has the higher rank."""

    ANTONYMY = 1
    PART_OF = 2
    VERB_ENTAILMENT = 3
    SIMILARITY = 4
    SURFACE_MATCHING = 5

    @property
    def symbol(self) -> str:
        return "↔⊂←≈="[self - 1]


_TYPES = {
    RelationKind.ANTONYM: AnchorType.ANTONYMY,
    RelationKind.PART_OF: AnchorType.PART_OF,
    RelationKind.ENTAILMENT: AnchorType.VERB_ENTAILMENT,
}


class Link(NamedTuple):
    similarity: float
    type: AnchorType
    source: str
    phrases: tuple[Phrase, Phrase] | None = None
    """What the knowledge relates, in T and in H, if either is more than one token."""


class Anchor(NamedTuple):
    t: int
    h: int
    link: Link


class Anchoring(NamedTuple):
    candidates: dict[int, dict[int, Link]]
    """The paper's A: for each content word of H, the words of T that are most similar to it."""
    anchors: tuple[Anchor, ...]
    """The paper's A', in which no word occurs twice. In the order of H."""

    def without(self, anchor: Anchor) -> "Anchoring":
        others = tuple(other for other in self.anchors if other != anchor)
        return Anchoring(self.candidates | {anchor.h: {}}, others)


_SAME_WORD = Link(1.0, AnchorType.SURFACE_MATCHING, "same word")
_SAME_LEMMA = Link(1.0, AnchorType.SURFACE_MATCHING, "same lemma")


def content_words(analysis: Analysis) -> list[int]:
    return [
        index
        for index, (token, role) in enumerate(zip(analysis.tokens, analysis.roles, strict=True))
        if is_content(token) and role is not Role.NEGATION
    ]


def anchor(
    pairs: Sequence[AnalysedPair], knowledge: Lexicon, min_spelling: float
) -> Iterator[Anchoring]:
    exact = list(map(_same_words, pairs))
    links = word_links(map(_to_look_up, pairs, exact), knowledge)
    for pair, same, found in zip(pairs, exact, links, strict=True):
        candidates = _candidates(pair, same, found, min_spelling)
        yield Anchoring(candidates, _choose(candidates, chunks(pair.t), chunks(pair.h)))


def chunks(analysis: Analysis) -> list[int]:
    """For each token, a number that it shares with the rest of its non-recursive phrase."""
    numbers = [-1 - index for index in range(len(analysis.tokens))]
    for number, span in enumerate(analysis.constituents):
        # Inner phrases come later and replace the outer number, unless they modify a noun.
        outer = numbers[span.start]
        if outer >= 0 and span.label in ("ADJP", "QP", "NML"):
            around = analysis.constituents[outer]
            if around.label == "NP" and span.end <= around.head:
                continue
        numbers[span.start : span.end] = [number] * (span.end - span.start)
    return numbers


def _same_words(pair: AnalysedPair) -> dict[int, dict[int, Link]]:
    """For each content word of H, the tokens of T with its spelling, or else with its lemma."""
    t, h, wanted = pair.t.tokens, pair.h.tokens, content_words(pair.h)
    check_limit(pair, "content words in its hypothesis", len(wanted), MAX_CONTENT_WORDS)
    by_word: dict[str, dict[int, Link]] = {}
    by_lemma: dict[str, dict[int, Link]] = {}
    for index, token in enumerate(t):
        by_word.setdefault(token.word.lower(), {})[index] = _SAME_WORD
        by_lemma.setdefault(token.lemma, {})[index] = _SAME_LEMMA
    return {i: by_word.get(h[i].word.lower()) or by_lemma.get(h[i].lemma, {}) for i in wanted}


def _to_look_up(pair: AnalysedPair, same: dict[int, dict[int, Link]]) -> tuple[Side, Side]:
    t = Side(pair.t, content_words(pair.t))
    h = Side(pair.h, [index for index, found in same.items() if not found])
    lefts, rights = ({word_of(side.analysis.tokens[i]) for i in side.tokens} for side in (t, h))
    check_limit(pair, "pairs of words to look up", len(lefts) * len(rights), MAX_WORD_PAIRS)
    return t, h


def _candidates(
    pair: AnalysedPair,
    same: dict[int, dict[int, Link]],
    links: Sequence[WordLink],
    min_spelling: float,
) -> dict[int, dict[int, Link]]:
    """The most similar words of T for each word of H. A phrase of T is represented by its head."""
    related: dict[int, dict[int, Link]] = {}
    for lefts, rights, relations in links:
        link = _link(relations)
        for h, t in product(rights, lefts):
            single = len(t.tokens) == len(h.tokens) == 1
            for index in _reached(t, h, link, same):
                found = related.setdefault(index, {})
                if t.head not in found or link.similarity >= found[t.head].similarity:
                    found[t.head] = link if single else link._replace(phrases=(t, h))

    places: dict[Word, list[int]] = {}
    for index in content_words(pair.t):
        places.setdefault(word_of(pair.t.tokens[index]), []).append(index)
    candidates = dict(same)
    for index, exact in same.items():
        found = related.get(index, {})
        if not (exact or found):
            alike = _spelt_alike(list(places), word_of(pair.h.tokens[index]), min_spelling)
            found = {at: link for word, link in alike.items() for at in places[word]}
        if found:
            best = max(link.similarity for link in found.values())
            candidates[index] = {at: link for at, link in found.items() if link.similarity == best}
    return candidates


def _reached(t: Phrase, h: Phrase, link: Link, same: dict[int, dict[int, Link]]) -> list[int]:
    """The tokens of `h` that the link applies to: those that T lacks, and perhaps a shared head.

    "Turn off" is opposed to "turn on", so the link applies to "turn" though T has that word.
    """
    missing = [index for index in h.tokens if same.get(index) == {}]
    differ = bool(missing) or link.type is AnchorType.ANTONYMY
    shared_head = len(t.tokens) > 1 and t.head in same.get(h.head, ())
    return [*missing, h.head] if differ and shared_head else missing


def _link(relations: Sequence[Relation]) -> Link:
    def rank(relation: Relation) -> AnchorType:
        return _TYPES.get(relation.kind, AnchorType.SIMILARITY)

    def similarity(relation: Relation) -> float:
        return relation.strength * _PER_LINK ** max(relation.depth, 1)

    telling = min(relations, key=lambda relation: (rank(relation), -similarity(relation)))
    return Link(max(map(similarity, relations)), rank(telling), str(telling))


def _spelt_alike(lefts: Sequence[Word], right: Word, least: float) -> dict[Word, Link]:
    if any(map(str.isdigit, right.lemma)):  # Another digit is not a misspelling.
        return {}
    lemmas = [left.lemma for left in lefts]
    scorer = Levenshtein.normalized_similarity
    return {
        lefts[index]: Link(similarity, AnchorType.SIMILARITY, "edit distance")
        for _, similarity, index in extract(right.lemma, lemmas, scorer=scorer, limit=None)
        if similarity >= least
    }


def _choose(
    candidates: dict[int, dict[int, Link]], t_chunks: list[int], h_chunks: list[int]
) -> tuple[Anchor, ...]:
    """Chooses one word of T for each word of H, starting with the surest.

    Among equal candidates it prefers one that needs no new placeholder, and then the nearest.
    """

    def doubt(h: int) -> tuple[float, bool, int]:
        link = next(iter(candidates[h].values()))
        # A phrase is anchored by its head.
        dependent = link.phrases is not None and link.phrases[1].head != h
        return -link.similarity, dependent, len(candidates[h])

    chosen: dict[int, Anchor] = {}
    couples = set()
    for h in sorted(filter(candidates.get, candidates), key=doubt):
        free = [t for t in candidates[h] if t not in chosen]
        if len(free) > 1 and chosen:
            free = [t for t in free if (t_chunks[t], h_chunks[h]) in couples] or free
            _, near = min((abs(other.h - h), other.t) for other in chosen.values())
            free = [min((abs(t - near), t) for t in free)[1]]
        for t in free[:1]:
            chosen[t] = Anchor(t, h, candidates[h][t])
            couples.add((t_chunks[t], h_chunks[h]))
    return tuple(sorted(chosen.values(), key=lambda anchor: anchor.h))

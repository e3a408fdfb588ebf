"""What the knowledge says about the words and phrases of T and those of H."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from eop_py.contracts.knowledge import Relation, Word, WordPair
from eop_py.contracts.lexicon import Lexicon
from eop_py.core.analysis import Analysis, Token
from eop_py.system.batching import batches
from eop_py.system.errors import EopError
from eop_py.toolkit.phrases import Phrase, find_phrases

MAX_WORD_PAIRS = 4_000_000
"""The limit on the number of words in T times the number in H."""
_BATCH_WORD_PAIRS = 100_000


class Side(NamedTuple):
    """T or H, with the indices of the tokens that are looked up singly."""

    analysis: Analysis
    tokens: Collection[int]


class Link(NamedTuple):
    """The relations from one word or phrase of T to one of H, with every occurrence of the two."""

    t: Sequence[Phrase]
    h: Sequence[Phrase]
    relations: tuple[Relation, ...]


_Places = Mapping[Word, list[Phrase] | list[int]]
"""Where each word stands. A single token is only an index, since few are ever linked."""

_word = lru_cache(50_000)(Word)


def word_of(token: Token) -> Word:
    """Return the token as a knowledge resource looks it up."""
    return Word(token.lemma, token.pos)


def check_lengths(t: int, h: int) -> None:
    """Raise `EopError` if sides of `t` and `h` words are too long to compare word by word."""
    if t * h > MAX_WORD_PAIRS:
        raise EopError(
            f"A text of {t:,} words and a hypothesis of {h:,} are past the limit of "
            f"{MAX_WORD_PAIRS:,} word pairs. Split the hypothesis into sentences."
        )


def word_links(
    pairs: Iterable[tuple[Side, Side]], knowledge: Lexicon, *, between_words: bool = True
) -> Iterator[list[Link]]:
    """Yield each pair's links from `knowledge`: those between words, then those with a phrase.

    Every phrase that `find_phrases` gives is looked up with the other side's phrases and chosen
    tokens, unless both sides have it: then T's is looked up only with what is new in H. Without
    `between_words`, two tokens are not looked up.
    """
    for batch in batches(pairs, _BATCH_WORD_PAIRS, _size):
        found = find_phrases([side.analysis for pair in batch for side in pair], knowledge)
        blocks = [
            _blocks(t, h, t_phrases, h_phrases, between_words) if knowledge.resources else []
            for (t, h), t_phrases, h_phrases in zip(batch, found[::2], found[1::2], strict=True)
        ]
        asked: dict[WordPair, None] = {
            (left, right): None
            for block in blocks
            for lefts, rights in block
            for right in rights
            for left in lefts
            if left.lemma != right.lemma
        }
        answers = zip(asked, knowledge.relate(list(asked)), strict=True)
        related: dict[Word, dict[Word, tuple[Relation, ...]]] = {}
        for (left, right), relations in answers:
            if relations:
                related.setdefault(right, {})[left] = relations
        for block in blocks:
            yield [
                Link(_as_phrases(left, lefts), _as_phrases(right, rights), sources[left])
                for lefts, rights in block
                for right in rights
                if (sources := related.get(right))
                for left in lefts
                if left in sources
            ]


def _size(pair: tuple[Side, Side]) -> int:
    t, h = pair
    return len(t.analysis.tokens) * len(h.analysis.tokens)


def _blocks(
    t: Side, h: Side, t_found: list[Phrase], h_found: list[Phrase], between_words: bool
) -> list[tuple[_Places, _Places]]:
    """Groups of T's entries and H's entries. Each entry is looked up with all those it faces."""
    if not (t_found or h_found or between_words):
        return []
    t_phrases, h_phrases = _places(t_found), _places(h_found)
    shared = {word: t_phrases.pop(word) for word in list(t_phrases) if h_phrases.pop(word, None)}
    t_words = _words(t) if between_words or h_phrases else {}
    h_words = _words(h) if between_words or t_phrases else {}
    blocks = [(t_words, h_words)] if between_words else []
    blocks += [(t_phrases, h_words), (t_words, h_phrases), (t_phrases | shared, h_phrases)]
    if shared:
        # Otherwise "credit card" in T would be linked with the "card" of "credit card" in H.
        in_t = {token.lemma for token in t.analysis.tokens}
        new = [index for index in h.tokens if h.analysis.tokens[index].lemma not in in_t]
        blocks.append((shared, _words(Side(h.analysis, new))))
    return blocks


def _words(side: Side) -> _Places:
    places: dict[Word, list[int]] = {}
    tokens = side.analysis.tokens
    for index in side.tokens:
        token = tokens[index]
        places.setdefault(_word(token.lemma, token.pos), []).append(index)
    return places


def _as_phrases(word: Word, places: _Places) -> list[Phrase]:
    return [at if isinstance(at, Phrase) else Phrase(word, (at,), at) for at in places[word]]


def _places(phrases: Iterable[Phrase]) -> dict[Word, list[Phrase]]:
    places: dict[Word, list[Phrase]] = {}
    for phrase in phrases:
        places.setdefault(phrase.word, []).append(phrase)
    return places

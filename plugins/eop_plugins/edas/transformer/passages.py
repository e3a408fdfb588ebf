"""Divides a pair into claims, and gives each the passage of the text that bears on it."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from tokenizers import Tokenizer

from eop_plugins.edas.transformer.inputs import Chunk, PairJoiner, TemplateJoiner
from eop_py import AnalysedPair, EopError
from eop_py.toolkit.documents import (
    LONGEST_SENTENCE,
    Offsets,
    SegmentIndex,
    split_document,
    split_sentences,
)

MAX_CLAIMS = 20_000
_WORD = re.compile(r"[^\W_]")
_LONGEST_CLAIM = 1200
"""The limit in characters. It is lowered for a claim that would fill over half of an input."""


class Question(NamedTuple):
    """One claim of the hypothesis, and the passage that it is read against."""

    passage: Chunk
    claim: Chunk


class Chunker:
    def __init__(
        self, tokenizer: Tokenizer, limit: int, window: int, template: str | None, language: str
    ) -> None:
        """`limit` is the most tokens that the network takes."""
        self.tokenizer = tokenizer
        self.window = window
        self.language = language
        # Attention's memory grows with the square of the length, so inputs are kept short.
        longest = min(limit, max(512, 4 * window))
        joiner = (
            TemplateJoiner(tokenizer, longest, template)
            if template
            else PairJoiner(tokenizer, longest)
        )
        self.join, self._room = joiner.join, joiner.room
        if self._room < 8:
            raise ValueError(f"it reads {longest} tokens at once, which leaves no room for a pair")

    def questions(self, pairs: Sequence[AnalysedPair]) -> list[list[Question]]:
        texts = list({side for pair in pairs for side in (pair.text, pair.hypothesis)})
        encodings = self.tokenizer.encode_batch_fast(texts, add_special_tokens=False)
        whole = {
            text: Chunk(encoding.ids, ((0, len(text)),), text)
            for text, encoding in zip(texts, encodings, strict=True)
        }
        # Pairs with the same text usually come one after another.
        index = lru_cache(maxsize=4)(self._index)
        claims = cache(lambda hypothesis: self._claims(whole[hypothesis]))
        return [
            [
                Question(self._passage(whole[pair.text], claim, partial(index, pair.text)), claim)
                for claim in claims(pair.hypothesis)
            ]
            for pair in pairs
        ]

    def _claims(self, hypothesis: Chunk) -> list[Chunk]:
        text, most = hypothesis.text, self._room // 2
        if len(hypothesis.tokens) <= most and len(self._sentences(text, len(text))) < 2:
            return [hypothesis]
        longest = _LONGEST_CLAIM
        while True:
            claims = [self._chunk(text[a:b], [(a, b)]) for a, b in self._sentences(text, longest)]
            if len(claims) > MAX_CLAIMS:
                raise EopError(
                    f"The hypothesis that begins '{text[:40]}' has {len(claims):,} sentences, and "
                    f"the limit is {MAX_CLAIMS:,}. Split it into several pairs."
                )
            if longest == 1 or all(len(claim.tokens) <= most for claim in claims):
                return claims
            longest = longest * 2 // 3

    def _sentences(self, text: str, longest: int) -> list[Offsets]:
        """The sentences.

        A question is joined to its answer, and lone punctuation to its neighbour.
        """
        spans: list[Offsets] = []
        for start, end in split_sentences(text, self.language, longest):
            if spans and end - spans[-1][0] <= longest:
                before, sentence = text[slice(*spans[-1])], text[start:end]
                if before[-1] in "?\uff1f" or not (_WORD.search(before) and _WORD.search(sentence)):
                    start = spans.pop()[0]
            spans.append((start, end))
        return spans

    def _passage(self, text: Chunk, claim: Chunk, indexed: Callable[[int], SegmentIndex]) -> Chunk:
        room = self._room - len(claim.tokens)
        # A short text is read whole: selecting saves little, and its sentences need each other.
        if len(text.tokens) <= min(2 * self.window, room):
            return text
        words, longest = min(self.window, room) // 2, LONGEST_SENTENCE
        while longest:
            index = indexed(longest)
            selection = index.select(claim.text, words)
            chosen = (index.segments[at] for at in selection.chosen)
            passage = self._chunk(selection.reading, [(each.start, each.end) for each in chosen])
            if len(passage.tokens) <= room:
                return passage
            # Fewer segments are tried first, and then shorter ones.
            words, longest = (words * 2 // 3, longest) if words else (0, longest // 2)
        raise EopError(f"No part of the text that begins '{text.text[:40]}' fits the checkpoint.")

    def _index(self, text: str, longest: int) -> SegmentIndex:
        # A pair's text has lost its line breaks, without which Markdown would be misread.
        segments = split_document(text, self.language, longest, markdown=False)
        return SegmentIndex([segments], self.language)

    def _chunk(self, text: str, places: Sequence[Offsets]) -> Chunk:
        return Chunk(self.tokenizer.encode(text, add_special_tokens=False).ids, tuple(places), text)

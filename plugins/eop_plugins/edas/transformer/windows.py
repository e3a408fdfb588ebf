"""Cuts a pair into inputs that a network can read, losing none of it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from tokenizers import Encoding, Tokenizer

from eop_plugins.edas.transformer.inputs import Chunk, PairJoiner, TemplateJoiner
from eop_plugins.edas.transformer.sentences import Offsets, sentences
from eop_py import AnalysedPair, EopError

MAX_WINDOWS = 20_000


class Chunks(NamedTuple):
    """Every claim of the hypothesis is read against every passage of the text."""

    passages: list[Chunk]
    claims: list[Chunk]

    def size(self) -> int:
        return len(self.passages) * len(self.claims)


class Chunker:
    def __init__(
        self, tokenizer: Tokenizer, limit: int, window: int, template: str | None = None
    ) -> None:
        """`limit` is the most tokens that the network takes."""
        self.tokenizer = tokenizer
        self.window = window
        # Attention's memory grows with the square of an input, so a long context goes unused.
        longest = min(limit, max(512, 4 * window))
        joiner = (
            TemplateJoiner(tokenizer, longest, template)
            if template
            else PairJoiner(tokenizer, longest)
        )
        self.join, self._room = joiner.join, joiner.room
        if self._room < 8:
            raise ValueError(f"it reads {longest} tokens at once, which leaves no room for a pair")

    def chunks(self, pairs: Sequence[AnalysedPair]) -> list[Chunks]:
        texts = list({side for pair in pairs for side in (pair.text, pair.hypothesis)})
        encodings = self.tokenizer.encode_batch(texts, add_special_tokens=False)
        tokenised = {text: _Tokenised(text, e) for text, e in zip(texts, encodings, strict=True)}
        return [self._chunks(tokenised[pair.text], tokenised[pair.hypothesis]) for pair in pairs]

    def _chunks(self, text: "_Tokenised", hypothesis: "_Tokenised") -> Chunks:
        sizes = len(text.tokens), len(hypothesis.tokens)
        if max(sizes) <= self.window and sum(sizes) <= self._room:
            return Chunks([text.whole()], [hypothesis.whole()])
        longest = self._room // 2
        claims = [hypothesis.chunk(*ends) for ends in pairwise(hypothesis.breaks(longest))]
        room = self._room - max(len(claim.tokens) for claim in claims)
        breaks = text.breaks(room // 2)
        passages = [text.chunk(*ends) for ends in _windows(breaks, min(self.window, room))]
        if len(passages) * len(claims) > MAX_WINDOWS:
            raise EopError(
                f"The hypothesis that begins '{hypothesis.text[:40]}' has {len(claims):,} "
                f"sentences to read against {len(passages):,} passages each, and the limit is "
                f"{MAX_WINDOWS:,} readings a pair. Split it into several pairs."
            )
        return Chunks(passages, claims)


class _Tokenised:
    def __init__(self, text: str, encoding: Encoding) -> None:
        self.text = text
        self.tokens: list[int] = encoding.ids
        self._encoding = encoding

    @cached_property
    def _offsets(self) -> list[Offsets]:
        return list(self._encoding.offsets)

    def whole(self) -> Chunk:
        return Chunk(self.tokens, (0, len(self.text)), self.text)

    def chunk(self, start: int, stop: int) -> Chunk:
        if stop - start == len(self.tokens):
            return self.whole()
        first, last = self._offsets[start][0], self._offsets[stop - 1][1]
        first += self.text.startswith(" ", first)
        return Chunk(self.tokens[start:stop], (first, last), self.text[first:last])

    def breaks(self, longest: int) -> list[int]:
        """The token that starts each sentence, then the end. Overlong sentences are divided."""
        ends = [end for _, end in self._offsets]
        starts = {bisect_right(ends, end) for _, end in sentences(self.text)[:-1]}
        words = self._encoding.word_ids
        breaks = [0]
        for stop in sorted(starts - {0} | {len(self.tokens)}):
            while stop - breaks[-1] > longest:
                within = range(breaks[-1] + longest, breaks[-1], -1)
                breaks.append(next((at for at in within if words[at] != words[at - 1]), within[0]))
            breaks.append(stop)
        return breaks


def _windows(breaks: Sequence[int], size: int) -> Iterator[tuple[int, int]]:
    """Runs of at least two sentences, each starting with the last of the run before."""
    first, end = 0, len(breaks) - 1
    while True:
        fitting = bisect_right(breaks, breaks[first] + size) - 1
        last = min(max(fitting, first + 2), end)
        yield breaks[first], breaks[last]
        if last == end:
            return
        first = last - 1

"""Chooses the few segments that cover a claim."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from eop_py.toolkit.arrays import Floats, Indices
from eop_py.toolkit.documents.blocks import Kind
from eop_py.toolkit.documents.segments import Segment, pack
from eop_py.toolkit.documents.terms import content_terms

CONTEXT_WEIGHT = 0.4
"""The weight of a word that is only in a segment's heading, lead-in or antecedent."""
PHRASE_WEIGHT = 0.5
"""The extra weight of two adjacent words in the claim's order."""
REPEAT_WEIGHT = 0.3
"""A word's weight is multiplied by this once a chosen segment has it."""
LENGTH_PENALTY = 0.15
HEADING_WEIGHT = 0.7
_WEAKEST_GAIN = 0.02
_CITED_GAIN = 0.15
"""Both gains are shares of the claim's total weight."""
_CORRECTION = re.compile(
    r"\b(?:actually|correction|sorry|i meant?|i misspoke|my (?:mistake|bad)|scratch that|"
    r"make (?:it|that)|no,? wait|wait,? no|on second thoughts?|instead|never ?mind|"
    r"take that back|change of plans?|(?:i was|that's|that was) wrong|forget (?:that|what)|"
    r"(?:been|was|is|got|it's|we|we've) (?:moved|changed|cancell?ed|postponed|pushed))\b",
    re.IGNORECASE,
)
_VALUE = re.compile(r"\d|(?:mon|tues|wednes|thurs|fri|satur|sun)day")
_MOST_CORRECTIONS = 2
_MOST_TRIED = 40
_NEARBY = 6


class Selection(NamedTuple):
    """The evidence for one claim. Segments are given by their positions in the index."""

    chosen: list[int]
    """The chosen segments, in the order of the documents."""
    cited: list[int]
    """The chosen segments that cover most of the claim, the best first."""
    reading: str
    """The chosen segments as one text."""


class SegmentIndex:
    """The segments of some documents, indexed once for any number of claims."""

    def __init__(self, documents: Iterable[Sequence[Segment]], language: str = "en") -> None:
        self.language = language
        self.segments: list[Segment] = []
        self.document_of: list[int] = []
        """For each segment, the position of its document."""
        for number, segments in enumerate(documents):
            self.segments += segments
            self.document_of += [number] * len(segments)
        self._position = {id(segment): at for at, segment in enumerate(self.segments)}
        self._terms = [content_terms(segment.statement, language) for segment in self.segments]
        self._lengths = [_words(segment.statement) for segment in self.segments]
        self._own, self._inherited = defaultdict(list), defaultdict(list)
        context_terms: dict[tuple[str, ...], set[str]] = {}
        for at, segment in enumerate(self.segments):
            if segment.context not in context_terms:
                context_terms[segment.context] = set(self._content(" ".join(segment.context)))
            inherited = context_terms[segment.context].union(
                *(self._terms[earlier] for earlier in self._antecedent(at))
            )
            for term in {*self._terms[at], *_phrases(self._terms[at])}:
                self._own[term].append(at)
            for term in inherited.difference(self._terms[at]):
                self._inherited[term].append(at)
        is_heading = np.array([segment.kind is Kind.HEADING for segment in self.segments], bool)
        self._priors = np.where(is_heading, HEADING_WEIGHT, 1) / (
            (np.array(self._lengths) + 10.0) ** LENGTH_PENALTY / 20**LENGTH_PENALTY
        )
        self._corrections = [
            at for at, s in enumerate(self.segments) if s.speaker and _CORRECTION.search(s.text)
        ]

    def __contains__(self, term: str) -> bool:
        """Whether any document has this content term, or this pair of terms joined by a space."""
        return term in self._own or term in self._inherited

    def claim_terms(self, claim: str) -> list[str]:
        """Return the claim's content terms, with compounds written as the documents write them.

        So "takeout" finds "take-out", and "Wi-Fi" finds "WiFi".
        """
        found: list[str] = []
        for term in self._content(claim):
            halves = ((term[:at], term[at:]) for at in range(2, len(term) - 1))
            apart = None if term in self else next((h for h in halves if " ".join(h) in self), None)
            if (
                found
                and f"{found[-1]} {term}" not in self
                and (found[-1] + term).isalpha()
                and found[-1] + term in self
            ):
                found[-1] += term
            else:
                found += apart if apart and term.isalpha() else [term]
        return found

    def select(self, claim: str, words: int) -> Selection:
        """Return the evidence for `claim`, in about `words` words.

        Segments are taken in turn by how much of the claim they add, with rare words counting
        most. Each brings the sentence that it refers to and, in a transcript, its reply and later
        corrections. Documents that fit in `words` are given whole.
        """
        chosen: set[int] = set()
        contexts: set[str] = set()
        cited: list[int] = []
        room = words

        def take(positions: Iterable[int], *, always: bool = False) -> None:
            nonlocal room
            for at in positions:
                unsaid = set(self.segments[at].context) - contexts
                length = self._lengths[at] + sum(map(_words, unsaid))
                if at not in chosen and (always or length <= room):
                    chosen.add(at)
                    contexts.update(unsaid)
                    room -= length

        for at, gain in islice(self._ranked(claim), _MOST_TRIED):
            is_first = not chosen
            take([at], always=is_first)
            if at in chosen:
                cited += [at] if is_first or gain >= _CITED_GAIN else []
                take(self._antecedent(at), always=is_first)
                take(self._dialogue(at) if at in cited else (), always=is_first)
            if room < 5:
                break
        if sum(self._lengths[:words]) <= words and len(self.segments) <= words:
            take(range(len(self.segments)), always=True)
        take(
            near for at in cited[:2] for near in (at - 1, at + 1) if self.in_same_document(near, at)
        )
        take(range(0 if chosen else min(len(self.segments), words)))
        take(range(0 if chosen else min(len(self.segments), 1)), always=True)
        order = sorted(chosen)
        return Selection(order, cited, pack(self.segments[at] for at in order))

    def _ranked(self, claim: str) -> Iterator[tuple[int, float]]:
        """Segments by the share of the claim that each adds to those before it."""
        words = self.claim_terms(claim)
        rarity = {term: self._rarity(term) for term in (*words, *_phrases(words))}
        wanted = [term for term in rarity if term in self]
        if not wanted:
            return
        weights = np.array(
            [rarity[term] * (PHRASE_WEIGHT if " " in term else 1) for term in wanted]
        )
        candidates, holds = self._holders(wanted)
        total = weights.sum()
        priors = self._priors[candidates]
        for _ in candidates:
            gains = (holds @ weights) * priors / total
            best = int(gains.argmax())
            if gains[best] < _WEAKEST_GAIN:
                return
            yield int(candidates[best]), float(gains[best])
            weights = weights * (1 - holds[best] * (1 - REPEAT_WEIGHT))
            priors[best] = 0

    def _holders(self, wanted: Sequence[str]) -> tuple[Indices, Floats]:
        """The segments that have any of the terms, and the weight of each term in each of them."""
        holds = np.zeros((len(self.segments), len(wanted)), np.float32)
        for column, term in enumerate(wanted):
            holds[self._inherited.get(term, []), column] = CONTEXT_WEIGHT
            holds[self._own.get(term, []), column] = 1
        candidates = np.flatnonzero((holds == 1).any(axis=1) | (not (holds == 1).any()))
        return candidates, holds[candidates].astype(float)

    def _dialogue(self, at: int) -> Iterator[int]:
        """What may qualify a speaker's words: corrections, the reply, and the question asked."""
        segment = self.segments[at]
        if not segment.speaker:
            return
        said = set(self._terms[at]) - set(self._content(segment.speaker))

        def likelihood(later: int) -> float:
            """Ranks a correction by its place and values too, as it seldom repeats its subject."""
            shared = sum(map(self._rarity, said.intersection(self._terms[later])))
            values = all(any(map(_VALUE.match, self._terms[each])) for each in (at, later))
            return shared + 2 * values + 2 * (later - at <= _NEARBY) + 1 / (later - at)

        later = [
            each for each in self._corrections if each > at and self.in_same_document(each, at)
        ]
        for correction in sorted(later, key=likelihood, reverse=True)[:_MOST_CORRECTIONS]:
            yield correction
            if self._lengths[correction] < 8 and self.in_same_document(correction + 1, at):
                yield correction + 1  # The correction follows "Sorry, I misspoke."
        if segment.text.endswith("?") and self.in_same_document(at + 1, at):
            yield at + 1
        if self.in_same_document(at - 1, at) and self.segments[at - 1].text.endswith("?"):
            yield at - 1

    def _antecedent(self, at: int) -> list[int]:
        earlier = self.segments[at].antecedent
        return [self._position[id(earlier)]] if id(earlier) in self._position else []

    def in_same_document(self, other: int, at: int) -> bool:
        """Return whether there is a segment at `other`, in the document of the one at `at`."""
        return 0 <= other < len(self.segments) and self.document_of[other] == self.document_of[at]

    def _rarity(self, term: str) -> float:
        return math.log((len(self.segments) + 2) / (len(self._own.get(term, ())) + 1))

    def _content(self, text: str) -> list[str]:
        return content_terms(text, self.language)


def _phrases(words: Sequence[str]) -> list[str]:
    return [f"{first} {second}" for first, second in pairwise(words)]


def _words(text: str) -> int:
    """About how many words. Long runs without spaces, as in URLs or Chinese, count for more."""
    return max(text.count(" ") + 1, len(text) // 7 if text.isascii() else len(text.encode()) // 7)

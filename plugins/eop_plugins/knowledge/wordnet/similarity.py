"""Jiang and Conrath's (1997) similarity between the senses of two words."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from eop_plugins.knowledge.wordnet.index import Index

_REMEMBERED_SYNSETS = 5_000

Heights = Mapping[int, float]
"""For each ancestor of a word's senses, the least gain in information content down to a sense."""


class InformationContent:
    def __init__(self, file: Path, index: Index, ancestors: Callable[[int], Iterable[int]]) -> None:
        self._index, self._ancestors = index, ancestors
        self._heights_of = lru_cache(_REMEMBERED_SYNSETS)(self._measure)
        rows = map(str.split, file.read_text(encoding="utf-8").splitlines()[1:])
        self._counts = {row[0]: float(row[1]) for row in rows}

    def heights(self, synsets: Iterable[int]) -> Heights:
        """Only nouns and verbs that the corpus has seen have any information content."""
        heights: dict[int, float] = {}
        for synset in synsets:
            for ancestor, height in self._heights_of(synset):
                heights[ancestor] = min(height, heights.get(ancestor, height))
        return heights

    def _measure(self, synset: int) -> list[tuple[int, float]]:
        if not (count := self._count(synset)):
            return []
        counts = ((above, self._count(above)) for above in (synset, *self._ancestors(synset)))
        return [(above, math.log(more / count)) for above, more in counts if more >= count]

    def _count(self, synset: int) -> float:
        return self._counts.get(f"{self._index.offsets[synset]}{self._index.classes[synset]}", 0)


def similarity(left: Heights, right: Heights) -> float:
    """1 / (1 + the least distance between two senses), or 0 if they share no ancestor."""
    shared = left.keys() & right.keys()
    return 1 / (1 + min([left[synset] + right[synset] for synset in shared])) if shared else 0.0

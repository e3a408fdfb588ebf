"""Jiang and Conrath's (1997) similarity between the senses of two words."""

import math
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from eop_plugins.wordnet.index import Index

Heights = Mapping[int, float]
"""For each ancestor of a word's senses, how much more informative the nearest sense is."""


class InformationContent:
    def __init__(self, file: Path, index: Index, ancestors: Callable[[int], Iterable[int]]) -> None:
        self._index, self._ancestors = index, ancestors
        rows = map(str.split, file.read_text(encoding="utf-8").splitlines()[1:])
        self._counts = {row[0]: float(row[1]) for row in rows}

    def heights(self, synsets: Iterable[int]) -> Heights:
        """Only nouns and verbs that the corpus has seen have any information content."""
        heights: dict[int, float] = {}
        for synset in synsets:
            if count := self._count(synset):
                for ancestor in (synset, *self._ancestors(synset)):
                    if (above := self._count(ancestor)) >= count:
                        height = math.log(above / count)
                        heights[ancestor] = min(height, heights.get(ancestor, height))
        return heights

    def _count(self, synset: int) -> float:
        return self._counts.get(f"{self._index.offsets[synset]}{self._index.classes[synset]}", 0)


def similarity(left: Heights, right: Heights) -> float:
    """1 / (1 + the least distance between two senses), or 0 if they share no ancestor."""
    shared = left.keys() & right.keys()
    return 1 / (1 + min([left[synset] + right[synset] for synset in shared])) if shared else 0.0

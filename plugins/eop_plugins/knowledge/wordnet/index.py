"""A wordnet as a few flat arrays."""

from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import chain

import numpy as np

from eop_py import canonical_spelling
from eop_py.toolkit.arrays import Arrays


class Index:
    """Lemmas, senses and synsets are numbers. A sense is one lemma in one synset."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        # A memoryview gives a Python int several times faster than an array does.
        self._views = {name: array.data for name, array in arrays.items()}
        self.classes = arrays["classes"].tobytes().decode()
        """Each synset's word class: n, v, a or r."""
        self.offsets = self._views["offsets"]
        """Each synset's offset in WordNet's own files."""
        self.synset_of = self._views["synset_of"]
        """Each sense's synset."""

    @cached_property
    def _lemmas(self) -> dict[str, int]:
        names = self._arrays["lemmas"].tobytes().decode().split("\n")
        return dict(zip(names, range(len(names)), strict=True))

    @cached_property
    def hyphenated(self) -> dict[str, list[str]]:
        """The lemmas with hyphens, by their canonical spelling: "take off" gives "take-off"."""
        found: dict[str, list[str]] = {}
        for lemma in self._lemmas:
            if "-" in lemma and " " in (spelling := canonical_spelling(lemma)):
                found.setdefault(spelling, []).append(lemma)
        return found

    @cached_property
    def phrases(self) -> set[str]:
        """The lemmas of several words, with spaces for hyphens."""
        return {lemma for lemma in self._lemmas if " " in lemma}.union(self.hyphenated)

    @cached_property
    def longest_phrases(self) -> dict[str, int]:
        """The most words in a phrase, by its first word."""
        longest: dict[str, int] = {}
        for words in map(str.split, chain(self._lemmas, self.hyphenated)):
            if len(words) > 1 and len(words) > longest.get(words[0], 0):
                longest[words[0]] = len(words)
        return longest

    def senses(self, lemma: str) -> range:
        """The lemma's senses, by word class, and within a class the most frequent first."""
        number = self._lemmas.get(lemma)
        starts = self._views["sense_starts"]
        return range(0) if number is None else range(starts[number], starts[number + 1])

    def follow(self, pointer: str, sources: Iterable[int]) -> set[int]:
        """Where one kind of pointer leads from synsets or, for the lexical kinds, from senses."""
        starts, targets = self._views[f"{pointer}_starts"], self._views[pointer]
        return {
            targets[at] for source in sources for at in range(starts[source], starts[source + 1])
        }

    def follow_back(self, pointer: str, targets: Collection[int]) -> set[int]:
        """The synsets or senses from which one kind of pointer leads to these."""
        links = np.flatnonzero(np.isin(self._arrays[pointer], list(targets)))
        return set((self._arrays[f"{pointer}_starts"].searchsorted(links, "right") - 1).tolist())

    def lemmas_of(self, synsets: Collection[int]) -> set[str]:
        senses = np.flatnonzero(np.isin(self._arrays["synset_of"], list(synsets)))
        names = list(self._lemmas)
        return {names[at - 1] for at in self._arrays["sense_starts"].searchsorted(senses, "right")}

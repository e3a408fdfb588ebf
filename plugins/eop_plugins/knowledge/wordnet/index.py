"""WordNet as a few flat arrays, built once from NLTK's reader and kept in the cache."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from eop_py import cache_folder, progress, replacing
from eop_py.toolkit.arrays import Arrays

log = logging.getLogger(__name__)


class Index:
    """Lemmas, senses and synsets are numbers. A sense is one lemma in one synset."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        # A memoryview gives up a Python int several times faster than an array does.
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

    def senses(self, lemma: str) -> range:
        """In order of word class, and within a class the most frequent first."""
        number = self._lemmas.get(lemma)
        starts = self._views["sense_starts"]
        return range(0) if number is None else range(starts[number], starts[number + 1])

    def follow(self, pointer: str, sources: Iterable[int]) -> set[int]:
        """Where one kind of pointer leads from synsets or, for the lexical kinds, from senses."""
        starts, targets = self._views[f"{pointer}_starts"], self._views[pointer]
        return {
            targets[at] for source in sources for at in range(starts[source], starts[source + 1])
        }


@lru_cache(maxsize=2)
def open_index(folder: Path, checksum: str) -> Index:
    file = cache_folder() / "indexes" / f"wordnet-1-{checksum[:16]}.npz"
    # The archive's own checksums show damage, which is mended by building it again.
    with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile), np.load(file) as archive:
        return Index(dict(archive))
    from eop_plugins.knowledge.wordnet.building import build_arrays

    log.warning("Indexing WordNet. This is done once.")
    with progress("Indexing WordNet"):
        arrays = build_arrays(folder)
    with replacing(file) as draft:
        np.savez(draft, allow_pickle=False, **arrays)
    return Index(arrays)

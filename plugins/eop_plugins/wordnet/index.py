"""WordNet as a few flat arrays, built once from NLTK's reader and kept in the cache."""

import logging
from collections.abc import Callable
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
        self.classes = arrays["classes"].tobytes().decode()
        """Each synset's word class: n, v, a or r."""
        self.offsets = arrays["offsets"]
        """Each synset's offset in WordNet's own files."""
        self.synset_of = memoryview(arrays["synset_of"])  # type: ignore[arg-type]
        """Each sense's synset."""

    @cached_property
    def _lemmas(self) -> dict[str, int]:
        names = self._arrays["lemmas"].tobytes().decode().split("\n")
        return dict(zip(names, range(len(names)), strict=True))

    def senses(self, lemma: str) -> range:
        """In order of word class, and within a class the most frequent first."""
        number = self._lemmas.get(lemma)
        starts = self._arrays["sense_starts"]
        return range(0) if number is None else range(starts[number], starts[number + 1])

    def pointer(self, name: str) -> Callable[[int], list[int]]:
        """Follows one kind of pointer, from a synset or, for the lexical kinds, from a sense."""
        starts, targets = self._arrays[f"{name}_starts"].data, self._arrays[name].data
        return lambda source: targets[starts[source] : starts[source + 1]].tolist()


@lru_cache(maxsize=2)
def open_index(folder: Path, checksum: str) -> Index:
    file = cache_folder() / "indexes" / f"wordnet-1-{checksum[:16]}.npz"
    # The archive's own checksums show damage, which is mended by building it again.
    with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile), np.load(file) as archive:
        return Index(dict(archive))
    from eop_plugins.wordnet.building import build_arrays

    log.warning("Indexing WordNet. This is done once.")
    with progress("Indexing WordNet"):
        arrays = build_arrays(folder)
    with replacing(file) as draft:
        np.savez(draft, allow_pickle=False, **arrays)
    return Index(arrays)

"""The arrays of an `Index` that say which lemmas a synset has, for any language."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from eop_py import normalise
from eop_py.toolkit.arrays import offsets

CLASSES = "nvar"
SENSE_POINTERS = ("antonym", "derivation")

Sense = tuple[str, int]
"""A lemma, and the number of its synset."""


def lemma_of(written: str) -> str:
    return normalise(written.replace("_", " ")).lower()


def sense_arrays(
    senses: Iterable[Sense],
    classes: str,
    between_synsets: Mapping[str, Iterable[tuple[int, int]]],
    between_senses: Mapping[str, Iterable[tuple[Sense, Sense]]],
) -> dict[str, Any]:
    """`classes` has each synset's letter. A pointer between synsets links all of their senses."""
    ordered = sorted(dict.fromkeys(senses), key=lambda s: (s[0], CLASSES.index(classes[s[1]])))
    number = {sense: index for index, sense in enumerate(ordered)}
    counts: dict[str, int] = defaultdict(int)
    members: dict[int, list[Sense]] = defaultdict(list)
    for lemma, synset in ordered:
        counts[lemma] += 1
        members[synset].append((lemma, synset))
    arrays = {
        "lemmas": np.frombuffer("\n".join(counts).encode(), np.uint8),
        "sense_starts": offsets(list(counts.values())).astype(np.int32),
        "synset_of": np.array([synset for _, synset in ordered], np.int32),
    }
    for name in SENSE_POINTERS:
        links = list(between_senses.get(name, ()))
        for source, target in between_synsets.get(name, ()):
            links += [(a, b) for a in members[source] for b in members[target] if a[0] != b[0]]
        arrays |= pointer_arrays(name, len(ordered), ((number[a], number[b]) for a, b in links))
    return arrays


def pointer_arrays(name: str, count: int, links: Iterable[tuple[int, int]]) -> dict[str, Any]:
    """The links from each of `count` synsets or senses."""
    sources, targets = np.array(sorted(set(links)), np.int32).reshape(-1, 2).T
    starts = offsets(np.bincount(sources, minlength=count)).astype(np.int32)
    return {f"{name}_starts": starts, name: targets.copy()}

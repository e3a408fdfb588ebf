"""Reads WordNet's files with NLTK."""

import shutil
import tempfile
import warnings
from pathlib import Path
from typing import Any

import nltk
import numpy as np
from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetError

from eop_plugins.knowledge.wordnet.downloads import WORDNET
from eop_plugins.knowledge.wordnet.senses import CLASSES, pointer_arrays
from eop_py import EopError
from eop_py.toolkit.arrays import Arrays, offsets

_SYNSET_POINTERS = {
    "hypernym": "hypernyms",
    "instance_hypernym": "instance_hypernyms",
    "entailment": "entailments",
    "part_of": "part_holonyms",
    "member_of": "member_holonyms",
    "similar": "similar_tos",
}
_SENSE_POINTERS = {"antonym": "antonyms", "derivation": "derivationally_related_forms"}


class _Reader(WordNetCorpusReader):  # type: ignore[misc]
    def map_wn(self, version: str = "wordnet") -> None:
        """Skips the mapping for other languages, which would need NLTK's own download."""


def build_arrays(folder: Path) -> Arrays:
    # NLTK opens only private, unlinked files in a folder on its data path.
    with tempfile.TemporaryDirectory() as private, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        nltk.data.path.append(private)
        try:
            for name in WORDNET.files.keys() - {"LICENSE", "lexnames"}:
                shutil.copyfile(folder / name, Path(private, name))
            # Princeton's download has no such file, and nothing here uses the names.
            names = "".join(f"{number} unnamed 0\n" for number in range(100))
            Path(private, "lexnames").write_text(names, encoding="utf-8")
            return _arrays(_Reader(private, None))
        except (FileNotFoundError, NotADirectoryError, WordNetError) as error:
            raise EopError(f"{folder} is not a WordNet dictionary folder: {error}") from error
        finally:
            nltk.data.path.remove(private)


def _arrays(wordnet: Any) -> Arrays:
    keys = [(pos, synset.offset()) for pos in CLASSES for synset in wordnet.all_synsets(pos)]
    number = {key: index for index, key in enumerate(keys)}
    synsets = [wordnet.synset_from_pos_and_offset(*key) for key in keys]

    def number_of(synset: Any) -> int:
        return number[synset.pos().replace("s", "a"), synset.offset()]

    names = sorted(wordnet.all_lemma_names())
    senses = [[lemma for pos in CLASSES for lemma in _senses(wordnet, n, pos)] for n in names]
    lemmas = [lemma for of_name in senses for lemma in of_name]

    def sense_key(lemma: Any) -> tuple[str, int]:
        return lemma.name().lower(), number_of(lemma.synset())

    sense_number = {sense_key(lemma): index for index, lemma in enumerate(lemmas)}
    arrays: dict[str, Any] = {
        "lemmas": np.frombuffer("\n".join(names).replace("_", " ").encode(), np.uint8),
        "classes": np.frombuffer("".join(pos for pos, _ in keys).encode(), np.uint8),
        "offsets": np.array([offset for _, offset in keys], np.int32),
        "sense_starts": offsets([len(of_name) for of_name in senses]).astype(np.int32),
        "synset_of": np.array([number_of(lemma.synset()) for lemma in lemmas], np.int32),
    }
    for name, method in _SYNSET_POINTERS.items():
        links = ((at, number_of(t)) for at, s in enumerate(synsets) for t in getattr(s, method)())
        arrays |= pointer_arrays(name, len(synsets), links)
    for name, method in _SENSE_POINTERS.items():
        targets = ((at, t) for at, sense in enumerate(lemmas) for t in getattr(sense, method)())
        links = ((at, sense_number[sense_key(target)]) for at, target in targets)
        arrays |= pointer_arrays(name, len(lemmas), links)
    return arrays


def _senses(wordnet: Any, name: str, pos: str) -> list[Any]:
    """The lemma's senses, once each. NLTK also looks up base forms, which can repeat a sense."""
    found = {(lemma.synset().offset(), lemma.name()): lemma for lemma in wordnet.lemmas(name, pos)}
    return list(found.values())

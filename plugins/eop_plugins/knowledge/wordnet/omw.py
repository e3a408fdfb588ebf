"""The Open Multilingual Wordnet (Bond and Foster 2013): other lemmas for WordNet 3.0's synsets."""

import logging
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import numpy as np

from eop_plugins.knowledge.wordnet.senses import SENSE_POINTERS, lemma_of, sense_arrays
from eop_py import EopError, Resource, nltk_corpus
from eop_py.toolkit.arrays import Arrays
from eop_py.toolkit.lexical import read_lines

log = logging.getLogger(__name__)

LANGUAGES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

_LINE = re.compile(r"(\d{8})-([nvars])\t((?:\w+:)?(?:lemma|def|exe)[\w:]*)(?:\t([^\t]*).*)?")
_GAPS = ("GAP!", "PSEUDOGAP!")
"""MultiWordNet's marks for a concept that has no word."""
_UNWRITTEN_VOWELS = ("ar", "he")


def download(language: str) -> Resource:
    """The download of the language's folder. A few folders hold several languages."""
    folder = _file(language).parent
    files = {
        _file(other).name: entry["sha256"]
        for other, entry in LANGUAGES.items()
        if _file(other).parent == folder
    }
    terms = f"{LANGUAGES[language]['terms']}, in the Open Multilingual Wordnet"
    return Resource(str(folder), terms, files, nltk_corpus(str(folder)))


def _file(language: str) -> PurePosixPath:
    return PurePosixPath(LANGUAGES[language]["file"])


def omw_arrays(path: Path, language: str, english: Arrays) -> Arrays:
    """The English synsets and their pointers, with the lemmas of a tab file or of its download."""
    file = path / _file(language).name if path.is_dir() else path
    classes = english["classes"].tobytes().decode()
    keys = zip(english["offsets"].tolist(), classes, strict=True)
    numbers = {key: number for number, key in enumerate(keys)}
    entries = list(_entries(file, language))
    senses = [(lemma, numbers[key]) for lemma, key in entries if key in numbers]
    if not entries:
        raise EopError(f"{file} holds no lemmas.")
    if 2 * len(senses) <= len(entries):
        raise EopError(
            f"{file}: only {len(senses):,} of its {len(entries):,} lemmas have a synset of "
            "WordNet 3.0, which is the version that tab files must refer to."
        )
    if unknown := len(entries) - len(senses):
        log.warning("%s: left out %d lemmas whose synset is not in WordNet 3.0.", file, unknown)
    pointers = {name: _between_synsets(english, name) for name in SENSE_POINTERS}
    return {**english, **sense_arrays(senses, classes, pointers, {})}


def _entries(file: Path, language: str) -> Iterator[tuple[str, tuple[int, str]]]:
    """Each lemma with its synset's offset and class. Definitions and examples are passed over."""
    for number, line in read_lines(file):
        if not (fields := _LINE.fullmatch(line)):
            raise EopError(
                f"{file}, line {number}: expected a synset, a type and a value with tabs between, "
                "such as '02084071-n', 'ita:lemma' and 'cane'."
            )
        offset, word_class, kind, value = fields.groups("")
        is_lemma = kind.endswith("lemma") and value not in _GAPS
        if is_lemma and (lemma := _as_in_texts(lemma_of(value), language)):
            yield lemma, (int(offset), word_class.replace("s", "a"))


def _as_in_texts(lemma: str, language: str) -> str:
    if language in _UNWRITTEN_VOWELS:
        return "".join(letter for letter in lemma if unicodedata.category(letter) != "Mn")
    # The Chinese wordnet adds the particle that a word takes after a plus sign.
    return lemma.partition("+")[0] if language == "zh" else lemma


def _between_synsets(english: Arrays, pointer: str) -> set[tuple[int, int]]:
    """An English pointer between senses, as links between their synsets for other languages."""
    synset_of = english["synset_of"]
    sources = np.repeat(synset_of, np.diff(english[f"{pointer}_starts"]))
    return set(zip(sources.tolist(), synset_of[english[pointer]].tolist(), strict=True))

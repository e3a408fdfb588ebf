"""Chooses the reader for a wordnet's language or file, and opens its index."""

from functools import lru_cache, partial
from pathlib import Path

from eop_plugins.knowledge.wordnet import omw
from eop_plugins.knowledge.wordnet.downloads import WORDNET
from eop_plugins.knowledge.wordnet.index import Index
from eop_py import checksum
from eop_py.toolkit.arrays import Arrays
from eop_py.toolkit.indexes import cached_arrays


def uses_omw(path: Path | None, language: str) -> bool:
    """Whether the wordnet is an OMW one: another language's lemmas for WordNet 3.0's synsets."""
    if path:
        return path.name.lower().endswith((".tab", ".tab.gz")) and path.is_file()
    return language in omw.LANGUAGES


def open_index(path: Path | None, language: str) -> Index:
    """The user's own wordnet, or else the language's published one."""
    return _shared_index(path, path and checksum(path), language)


@lru_cache(maxsize=4)
def _shared_index(path: Path | None, _content: str | None, language: str) -> Index:
    if uses_omw(path, language):
        build = partial(_omw, language=language)
        return Index(cached_arrays("omw", path or omw.download(language), language, build))
    if path and path.is_file():
        return Index(cached_arrays("lmf", path, language, partial(_lmf, language=language)))
    return Index(cached_arrays("wordnet", path or WORDNET, None, _dictionary))


# NLTK and wn are slow to import, and are needed only to build an index.


def _dictionary(folder: Path) -> Arrays:
    from eop_plugins.knowledge.wordnet.building import build_arrays

    return build_arrays(folder)


def _lmf(file: Path, language: str) -> Arrays:
    from eop_plugins.knowledge.wordnet.lmf import lmf_arrays

    return lmf_arrays(file, language)


def _omw(path: Path, language: str) -> Arrays:
    return omw.omw_arrays(path, language, cached_arrays("wordnet", WORDNET, None, _dictionary))

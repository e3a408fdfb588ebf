"""Reads word vectors from a spaCy model or a text file, into the arrays of their index."""

import re
from collections.abc import Iterable
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from eop_py import EopError, hiding, normalise
from eop_py.toolkit.arrays import Arrays
from eop_py.toolkit.indexes import SortedWords
from eop_py.toolkit.lexical import read_lines

_HEADER = re.compile(r"([0-9]{1,12})\s+([1-9][0-9]{0,5})")
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_ROWS_AT_ONCE = 10_000


def vector_arrays(path: Path, max_words: int | None) -> Arrays:
    """Sorted words, the row of each, and the rows, which have length 1 or are all zeros."""
    words, vectors = _spacy(path) if path.is_dir() else _text(path, max_words)
    rows: dict[str, int] = {}
    for word, row in islice(words, max_words):
        rows.setdefault(normalise(word.replace("_", " ")), row)
    # Lemmas are in lower case, so each gets the vector of its most frequent spelling.
    for word, row in list(rows.items()):
        rows.setdefault(word.lower(), row)
    rows.pop("", None)
    ordered = sorted(rows)
    return {
        **SortedWords.arrays(ordered),
        "rows": np.array([rows[word] for word in ordered], np.int32),
        "vectors": vectors,
    }


def _unit(vectors: NDArray[Any]) -> NDArray[np.float16]:
    """Scales to length 1, in float16, which halves the index and moves a cosine by under 0.001."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1), np.float16)


def _spacy(folder: Path) -> tuple[Iterable[tuple[str, int]], NDArray[np.float16]]:
    if not (folder / "vocab" / "strings.json").is_file():
        raise EopError(f"{folder} is not a spaCy model's folder: it has no vocab/strings.json.")
    with hiding("torch"):
        from spacy.vocab import Vocab

    try:
        vocabulary: Any = Vocab().from_disk(folder / "vocab", exclude=["lookups"])
    except (OSError, ValueError, EOFError) as error:
        raise EopError(f"spaCy cannot read the vectors of {folder}: {error}") from error
    strings, table = vocabulary.strings, vocabulary.vectors
    if not table.key2row:
        raise EopError(
            f"{folder} has no table of word vectors. Small models have none, and floret vectors "
            "are not read. Choose an md or lg model, or give a text file as 'path'."
        )
    words = [(strings[key], row) for key, row in table.key2row.items() if key in strings]
    starts = range(0, len(table.data), _ROWS_AT_ONCE)
    return words, np.concatenate([_unit(table.data[at : at + _ROWS_AT_ONCE]) for at in starts])


def _text(
    file: Path, max_words: int | None
) -> tuple[Iterable[tuple[str, int]], NDArray[np.float16]]:
    """Reads a text file. word2vec and fastText have a header with the table's size, GloVe none."""
    lines = read_lines(file, comment=None)
    if not (first := next(lines, None)):
        raise EopError(f"{file} is empty.")
    if header := _HEADER.fullmatch(first[1]):
        promised, width = int(header[1]), int(header[2])
    else:
        promised, width = None, max(len(first[1].split()) - 1, 1)
    words, values, number = [], bytearray(), first[0]
    for number, line in islice(lines if header else chain([first], lines), max_words):
        try:
            word, vector = _word_and_vector(line, width)
        except ValueError:
            raise EopError(
                f"{file}, line {number}: expected a word and {width} numbers, with spaces between, "
                "as in the text formats of word2vec, GloVe and fastText."
            ) from None
        words.append(word)
        values += _unit(vector).tobytes()
    if promised is not None and len(words) != min(promised, max_words or promised):
        raise EopError(
            f"{file}, line {number}: the file has {len(words):,} words, and its first line says "
            f"{promised:,}. Is it cut short?"
        )
    if not words:
        raise EopError(f"{file} holds no vectors.")
    return zip(words, count()), np.frombuffer(values, np.float16).reshape(-1, width)


def _word_and_vector(line: str, width: int) -> tuple[str, NDArray[np.float64]]:
    """Parses one line. A word may have spaces in it (GloVe), or be a no-break space (fastText)."""
    fields = list(filter(None, line.replace("\t", " ").split(" ")))
    word, vector = fields[:-width], np.array(fields[-width:], np.float64)
    if not word or not np.isfinite(vector).all():
        raise ValueError
    if len(word) > 1 and _NUMBER.fullmatch(word[-1]):
        raise ValueError
    return " ".join(word), vector

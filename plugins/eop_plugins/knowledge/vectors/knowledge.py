"""Relatedness as the cosine of two words' vectors."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache, partial
from pathlib import Path

import numpy as np
from pydantic import Field, PositiveInt

from eop_plugins.knowledge.vectors.reading import vector_arrays
from eop_py import (
    Context,
    EopError,
    Knowledge,
    Relation,
    RelationKind,
    Resource,
    UserPath,
    Word,
    WordPair,
    batches,
)
from eop_py.toolkit import spacy_models
from eop_py.toolkit.arrays import Arrays
from eop_py.toolkit.indexes import SortedWords, cached_arrays
from eop_py.toolkit.lexical import LexicalOptions

_SOURCE = "vectors"
_REMEMBERED_WORDS = 50_000
_ROWS_AT_ONCE = 2_000
_CAPITALISED_NOUNS = ("de", "lb")


class VectorsOptions(LexicalOptions):
    model: str | None = Field(None, pattern=r"^[A-Za-z]\w*$")
    """A spaCy model with vectors: by default `en_core_web_lg`, or another language's `md` one."""
    version: str = Field("3.8.0", pattern=r"^\d[\w.]*$")
    """The model's version, which need not be spaCy's. If it is not installed, it is fetched."""
    path: UserPath | None = None
    """A word2vec, GloVe or fastText text file, gzipped or not, or a spaCy model's folder."""
    min_similarity: float = Field(0.5, gt=0, le=1)
    """The least cosine of a `related` relation."""
    max_words: PositiveInt | None = None
    """Read only this many words from the start of the file, which are usually the most frequent."""


class Vectors(Knowledge):
    options: VectorsOptions

    def __init__(self, options: VectorsOptions, context: Context) -> None:
        super().__init__(options, context)
        if options.path and options.model:
            raise EopError("vectors: give either 'model' or 'path'.")
        # In en_core_web_md 3.8.0, common words such as "dog" and "cat" have the same vector.
        size = "lg" if context.language == "en" else "md"
        self._model = options.model or spacy_models.model_name(context.language, size) or ""
        if not (self._model or options.path):
            raise EopError(f"vectors: spaCy has no model for '{context.language}'. Set 'path'.")
        self._row = lru_cache(_REMEMBERED_WORDS)(self._look_up)

    @property
    def languages(self) -> Collection[str] | None:
        language = None if self.options.path else spacy_models.model_language(self._model)
        return [language] if language else None

    def resources(self) -> Sequence[Resource]:
        return [self._location] if isinstance(self._location, Resource) else []

    def prepare(self) -> None:
        _ = self._words

    def relate(self, pairs: Sequence[WordPair]) -> list[Sequence[Relation]]:
        row = self._row
        known = [
            (place, left, right)
            for place, (a, b) in enumerate(pairs)
            if (left := row(a)) is not None and (right := row(b)) is not None and a[0] != b[0]
        ]
        found: list[Sequence[Relation]] = [()] * len(pairs)
        for batch in batches(known, _ROWS_AT_ONCE):
            table = np.array(batch)
            rows, which = np.unique(table[:, 1:], return_inverse=True)
            vectors = self._arrays["vectors"][rows].astype(np.float32)
            # A sum along each row, unlike a matrix product, does not depend on the batch.
            products = (vectors[which[:, 0]] * vectors[which[:, 1]]).sum(axis=1)
            cosines = products.astype(float).round(3).clip(max=1)
            close = cosines >= self.options.min_similarity
            for place, cosine in zip(
                table[close, 0].tolist(), cosines[close].tolist(), strict=True
            ):
                found[place] = (Relation(RelationKind.RELATED, _SOURCE, cosine),)
        return found

    def related_words(self, word: Word) -> Iterable[str]:
        if (row := self._row(word)) is None:
            return ()
        vectors = self._arrays["vectors"]
        own = vectors[row].astype(np.float32)
        starts = range(0, len(vectors), _ROWS_AT_ONCE)
        cosines = np.concatenate([vectors[at : at + _ROWS_AT_ONCE] @ own for at in starts])
        close = cosines[self._arrays["rows"]] >= self.options.min_similarity - 0.001
        return {self._words[position].lower() for position in np.flatnonzero(close).tolist()}

    def _look_up(self, word: Word) -> int | None:
        """The row of the word's vector.

        Function words get None, since they are all close together.
        """
        if not self.options.classes(word):
            return None
        spellings = [word.lemma]
        if self.options.lookup == "lemma_pos" and self._is_capitalised(word):
            spellings = [word.lemma.title(), word.lemma.upper(), word.lemma]
        positions = (found for found in map(self._words.find, spellings) if found is not None)
        return next((int(self._arrays["rows"][position]) for position in positions), None)

    def _is_capitalised(self, word: Word) -> bool:
        if self.context.language in _CAPITALISED_NOUNS:
            return word.pos in ("NOUN", "PROPN")
        return word.pos == "PROPN"

    @cached_property
    def _location(self) -> Path | Resource:
        model = self._model, self.options.version
        own = self.options.path or spacy_models.installed_model(*model)
        return own or spacy_models.download(*model)

    @cached_property
    def _arrays(self) -> Arrays:
        limit = self.options.max_words
        build = partial(vector_arrays, max_words=limit)
        return cached_arrays("vectors", self._location, limit, build)

    @cached_property
    def _words(self) -> SortedWords:
        return SortedWords(self._arrays)

"""Neighbours by character n-grams, which need no language and survive typing errors."""

from collections.abc import Sequence

import numpy as np

from eop_py import Neighbours, TextIndex
from eop_py.toolkit.neighbours import VectorIndex


class Spelling(Neighbours):
    def index(self, texts: Sequence[str]) -> TextIndex:
        """The similarity is the cosine of TF-IDF vectors, with the frequencies of `texts`."""
        from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
        from sklearn.pipeline import make_pipeline

        # A fitted vocabulary would drop the n-grams of a query that are in none of `texts`, and so
        # overstate its similarities. Hashing keeps them.
        counts = HashingVectorizer(
            analyzer="char_wb",
            ngram_range=(3, 4),
            alternate_sign=False,
            norm=None,
            dtype=np.float32,
        )
        encoder = make_pipeline(counts, TfidfTransformer(sublinear_tf=True))
        return VectorIndex(
            texts, encoder.transform, encoder.fit_transform(texts) if texts else None
        )

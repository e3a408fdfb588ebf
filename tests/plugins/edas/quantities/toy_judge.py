import re

import numpy as np

import eop_py

SAME_WORDS = "plugins.edas.quantities.toy_judge:SameWords"


class SameWords(eop_py.EDA):
    """A judge that cannot count: H follows if one sentence of T has all its words."""

    labels = eop_py.TWO_WAY

    def predict(self, pairs):
        follows = [
            any(_words(pair.hypothesis) <= _words(part) for part in pair.text.split(". "))
            for pair in pairs
        ]
        return np.array([[0.9, 0.1] if yes else [0.1, 0.9] for yes in follows])


def _words(text):
    return set(re.findall(r"\w+", text.lower())) - {"the", "it", "that", "items"}

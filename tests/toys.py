"""Small components that configs name as `toys:Class`."""

import re
import zlib
from typing import ClassVar

import numpy as np

import eop_py
from eop_py.toolkit.neighbours import VectorIndex


class Splitter(eop_py.Pipeline):
    provides = frozenset({eop_py.Layer.LEMMAS})
    seen: ClassVar[list[str]] = []
    version = "1"

    def fingerprint(self):
        return self.version

    def analyse(self, texts, layers):
        Splitter.seen += texts
        for text in texts:
            found = re.finditer(r"\S+", text)
            yield eop_py.Analysis(tuple(eop_py.Token(m[0], *m.span(), m[0].lower()) for m in found))


class Coverage(eop_py.EDA):
    """The share of H's words in T. It abstains when they share none."""

    labels = eop_py.TWO_WAY
    needs = frozenset({eop_py.Layer.LEMMAS})

    def predict(self, pairs):
        shares = []
        for pair in pairs:
            known = {token.lemma for token in pair.t.tokens}
            shares.append(np.mean([token.lemma in known for token in pair.h.tokens]) or np.nan)
        return np.column_stack([shares, 1 - np.array(shares)])


class Subset(eop_py.EDA):
    """T entails H if it has all of H's words."""

    labels = eop_py.TWO_WAY

    def predict(self, pairs):
        words = [
            [set(re.findall(r"\w+", s.lower())) for s in (p.text, p.hypothesis)] for p in pairs
        ]
        return np.array([[0.95, 0.05] if t >= h else [0.05, 0.95] for t, h in words])


class Doubtful(eop_py.EDA):
    """Calls every pair neutral, with entailment close behind."""

    def predict(self, pairs):
        return np.tile([0.45, 0.05, 0.5], (len(pairs), 1))


class Unnormalised(eop_py.EDA):
    def predict(self, pairs):
        return np.ones((len(pairs), 3))


class BatchDependent(eop_py.EDA):
    labels = eop_py.TWO_WAY

    def predict(self, pairs):
        return np.tile([1 / len(pairs), 1 - 1 / len(pairs)], (len(pairs), 1))


class Forgetful(eop_py.EDA):
    """Learns the labels' shares, but does not save them."""

    shares = np.array([1.0, 0, 0])

    def fit(self, pairs, targets):
        self.shares = np.bincount(targets) / len(targets)

    def predict(self, pairs):
        return np.tile(self.shares, (len(pairs), 1))


COVERAGE = {"pipeline": "toys:Splitter", "eda": "toys:Coverage"}


class SharedWords(eop_py.Neighbours):
    """The cosine of two texts' sets of words."""

    def index(self, texts):
        def encode(texts):
            vectors = np.zeros((len(texts), 4096), np.float32)
            for vector, text in zip(vectors, texts, strict=True):
                vector[[zlib.crc32(word.encode()) % 4096 for word in _words(text)]] = 1
            return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

        return VectorIndex(texts, encode)


class Denial(eop_py.EDA):
    """T entails H if it has H's last word, and contradicts it if "no" comes before that word."""

    read: ClassVar[list[tuple[str, str]]] = []

    def predict(self, pairs):
        rows = []
        for pair in pairs:
            if "REFUSE" in pair.text:
                raise eop_py.EopError("it is too large")
            Denial.read.append((pair.text, pair.hypothesis))
            word = _words(pair.hypothesis)[-1]
            label = "entailment" if word in _words(pair.text) else "neutral"
            label = "contradiction" if f"no {word}" in pair.text.lower() else label
            rows.append([0.98 if each == label else 0.01 for each in self.labels])
        return np.array(rows)


def _words(text):
    return re.findall(r"[^\W_]+", text.lower())


WORD_CLASSIFIER = {
    "eda": "toys:Denial",
    "neighbours": "toys:SharedWords",
    "classify": {"template": "Re {}."},
}

"""Small components that configs name as `toys:Class`."""

import re
from typing import ClassVar

import numpy as np

import eop_py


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

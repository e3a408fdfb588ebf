import numpy as np
import pytest

from eop_py import Pair, Recognizer
from eop_py.toolkit.classifiers import Classifier
from eop_py.toolkit.features import FeatureEDA


class Length(FeatureEDA):
    def features(self, pairs):
        return [{"length": len(pair.text)} for pair in pairs]


def test_a_tie_is_explained_for_the_label_that_wins_it(monkeypatch):
    training = [Pair("a", "b", "entailment"), Pair("aaa", "b", "non_entailment")] * 3
    recognizer = Recognizer.from_config({"eda": f"{__name__}:Length"}).fit(training)

    def tied_with_the_feature(self, rows):
        return np.where(rows.toarray() > 0, [0.5, 0.5], [0.9, 0.1])

    monkeypatch.setattr(Classifier, "probabilities", tied_with_the_feature)
    decision = recognizer.decide("aa", "b", explain=True)
    assert decision.label == "non_entailment"
    assert decision.explanation.evidence[0].weight == pytest.approx(0.4)

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score

import eop_py
from eop_py.experiments.estimator import EntailmentClassifier


@pytest.fixture
def data(log):
    pairs = eop_py.read_pairs("train.jsonl")
    return [(p.text, p.hypothesis) for p in pairs], [str(p.label) for p in pairs]


def test_it_cross_validates_adarte(sample_train):
    labels = [pair.label for pair in sample_train]
    scores = cross_val_score(EntailmentClassifier("adarte_sample.yaml"), sample_train, labels, cv=3)
    assert scores.mean() > 0.75


def test_a_search_can_name_config_keys(data):
    grid = {
        "eda__deaf_to": [["never", "maybe"], []],
        "eda__classifier__c": np.array([2]),
        "eda__classifier__type": ["svm"],
    }
    search = GridSearchCV(EntailmentClassifier("cues.yaml"), grid, cv=3, error_score="raise")
    options = search.fit(*data).best_estimator_.recognizer_.config.eda.options
    assert (options.deaf_to, options.classifier.type, options.classifier.c) == ((), "svm", 2)
    assert clone(search.best_estimator_).overrides == search.best_estimator_.overrides


@pytest.mark.parametrize(
    "form", [list, np.array, lambda rows: pd.DataFrame(rows, columns=["premise", "hypothesis"])]
)
def test_it_answers_as_the_recognizer_does(data, form):
    rows, labels = data
    fitted = EntailmentClassifier("cues.yaml").fit(form(rows), labels)
    recognizer = eop_py.Recognizer.from_config("cues.yaml").fit(eop_py.read_pairs("train.jsonl"))
    decisions = recognizer.predict(rows)
    assert list(fitted.predict(form(rows))) == [decision.label for decision in decisions]
    expected = [[d.probabilities[label] for label in fitted.classes_] for d in decisions]
    assert fitted.predict_proba(form(rows)).tolist() == expected


@pytest.mark.parametrize("eda", ["experiments.cues:Cues", "experiments.cues:Fixed"])
def test_the_classes_are_the_users_own(data, eda):
    rows, labels = data
    numbers = [int(label == "entailment") for label in labels]
    meanings = {1: "entailment", 0: "non_entailment"}
    fitted = EntailmentClassifier("cues.yaml", {"eda": eda}, labels=meanings).fit(rows, numbers)
    assert fitted.score(rows, numbers) > 0.85
    assert fitted.predict_proba(rows).sum(axis=1) == pytest.approx(1)


def test_wrong_use_is_refused(data):
    rows, labels = data
    estimator = EntailmentClassifier("cues.yaml")
    with pytest.raises(NotFittedError):
        estimator.predict(rows)
    with pytest.raises(eop_py.EopError, match="labels="):
        estimator.fit(rows, [0, 1] * 45)
    with pytest.raises(eop_py.EopError, match="89 labels"):
        estimator.fit(rows, labels[1:])
    with pytest.raises(eop_py.EopError, match="unknown key"):
        estimator.set_params(eda__clasifier="svm").fit(rows, labels)

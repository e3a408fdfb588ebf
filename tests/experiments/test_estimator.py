import numpy as np
import pandas as pd
import pytest
from joblib.externals.loky import get_reusable_executor
from sklearn.base import clone
from sklearn.ensemble import BaggingClassifier, StackingClassifier, VotingClassifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score, cross_validate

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


def _by_folds(estimator, rows, y):
    shares = cross_val_predict(estimator, rows, y, cv=3, method="predict_proba")
    return np.unique(y)[shares.argmax(axis=1)]


def _inside(wrap):
    return lambda estimator, rows, y: wrap(estimator).fit(rows, y).predict(rows)


ENCODERS = pytest.mark.parametrize(
    "predicted",
    [
        _by_folds,
        _inside(lambda it: VotingClassifier([("a", it)], voting="soft")),
        _inside(lambda it: StackingClassifier([("a", it)], cv=3)),
        _inside(lambda it: BaggingClassifier(it, 2, random_state=0)),
    ],
    ids=["cross_val_predict", "voting", "stacking", "bagging"],
)
FIXED = {"eda": "experiments.cues:Fixed"}


@ENCODERS
@pytest.mark.parametrize(
    ("yes", "no"), [("entailment", "non_entailment"), ("good", "bad"), (1, 0), (1, 2), (1, -1)]
)
def test_labels_hold_inside_whatever_encodes_y(data, predicted, yes, no):
    rows, names = data
    y = np.array([yes if name == "entailment" else no for name in names])
    estimator = EntailmentClassifier(
        "cues.yaml", FIXED, labels={yes: "entailment", no: "non_entailment"}
    )
    assert np.mean(predicted(estimator, np.array(rows), y) == y) > 0.85


@ENCODERS
def test_an_encoded_y_is_explained_and_never_read_the_wrong_way_round(data, predicted):
    rows, names = data
    rows, y = np.array(rows), np.array([eop_py.Label(name).two_way for name in names])
    hint = r"labels=dict\(enumerate\(sorted\(set\(y\)\)\)\)"
    with pytest.raises(eop_py.EopError, match=hint):
        predicted(EntailmentClassifier("cues.yaml", FIXED), rows, y)
    swapped = {1: "entailment", 0: "non_entailment"}
    with pytest.raises(eop_py.EopError, match="wrong way round"):
        predicted(EntailmentClassifier("cues.yaml", FIXED, labels=swapped), rows, y)
    hinted = EntailmentClassifier("cues.yaml", FIXED, labels=dict(enumerate(sorted(set(y)))))
    assert np.mean(predicted(hinted, rows, y) == y) > 0.85


@pytest.mark.parametrize("two_way", [False, True])
def test_gold_labels_in_x_explain_an_encoded_y(log, two_way):
    pairs = eop_py.read_pairs("train.jsonl")
    y = np.array([pair.label.two_way if two_way else pair.label for pair in pairs])
    assert np.mean(_by_folds(EntailmentClassifier("cues.yaml", FIXED), pairs, y) == y) > 0.85


@pytest.mark.parametrize("blank", [None, np.nan, pd.NA, ""])
@pytest.mark.parametrize("form", [list, pd.Series])
def test_pairs_with_a_blank_class_are_left_out(data, log, blank, form):
    rows, names = data
    y = form([blank, *names[1:]])
    fitted = EntailmentClassifier("cues.yaml").fit(rows, y)
    assert log.trained == [{text for text, _ in rows[1:]}]
    assert list(fitted.classes_) == sorted(set(names))
    assert fitted.score(rows, y) == fitted.score(rows[1:], names[1:])


def test_fitted_estimators_come_back_from_other_processes(data):
    rows, y = map(np.array, data)
    estimator = EntailmentClassifier({"eda": "experiments.cues:Fixed"}, jobs=1)
    result = cross_validate(
        estimator, rows, y, cv=2, n_jobs=2, return_estimator=True, return_indices=True
    )
    get_reusable_executor().shutdown()
    tested = zip(result["estimator"], result["indices"]["test"], strict=True)
    assert [fitted.score(rows[at], y[at]) for fitted, at in tested] == list(result["test_score"])

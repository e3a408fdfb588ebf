import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import BernoulliNB
from sklearn.svm import SVC

from eop_py import THREE_WAY, TWO_WAY, Context, EopError
from eop_py.toolkit.arrays import load_arrays, save_arrays
from eop_py.toolkit.classifiers import (
    Classifier,
    DecisionTree,
    Forest,
    Logistic,
    NaiveBayes,
    Svm,
    svm,
)

EVERY_KIND = [
    Svm(),
    Svm(kernel="poly"),
    Svm(kernel="rbf"),
    Forest(trees=20),
    DecisionTree(),
    Logistic(),
    NaiveBayes(),
]


def examples(labels, count=600, seed=0):
    rng = np.random.default_rng(seed)
    targets = np.arange(count) % len(labels)
    chances = 0.15 + 0.45 * (np.arange(12) % len(labels) == targets[:, None])
    return (rng.random((count, 12)) < chances).astype(float), targets


def fitted(options, labels=THREE_WAY, count=600):
    return Classifier.fit(options, *examples(labels, count), labels, Context())


@pytest.mark.parametrize("labels", [TWO_WAY, THREE_WAY])
@pytest.mark.parametrize("options", EVERY_KIND)
def test_learns_calibrated_probabilities_and_survives_saving(options, labels, tmp_path):
    classifier = fitted(options, labels)
    rows, targets = examples(labels, 3000, seed=1)
    shares = classifier.probabilities(rows)
    accuracy = (shares.argmax(axis=1) == targets).mean()
    assert accuracy > 0.72
    assert abs(shares.max(axis=1).mean() - accuracy) < 0.06
    np.testing.assert_allclose(shares.sum(axis=1), 1)
    classifier.save(tmp_path)
    loaded = Classifier.load(options, tmp_path, 12)
    alone = np.vstack([loaded.probabilities(rows[index : index + 1]) for index in range(20)])
    assert (alone == shares[:20]).all()


@pytest.mark.parametrize(
    ("options", "reference"),
    [
        (
            Svm(kernel="poly", gamma=1, offset=0, c=0.1),
            SVC(kernel="poly", degree=2, gamma=1, C=0.1),
        ),
        (Svm(kernel="rbf", gamma=0.2), SVC(gamma=0.2)),
        (Forest(trees=50), RandomForestClassifier(50, random_state=0)),
        (Logistic(), LogisticRegression()),
        (NaiveBayes(), BernoulliNB()),
    ],
)
def test_plain_arrays_decide_as_scikit_learn_does(options, reference):
    rows, _ = examples(THREE_WAY, seed=1)
    expected = reference.fit(*examples(THREE_WAY)).predict(rows)
    # Calibration moves the borders a little.
    assert (fitted(options).probabilities(rows).argmax(axis=1) == expected).mean() > 0.94


@pytest.mark.parametrize("options", EVERY_KIND[:3])
def test_large_training_sets_give_the_same_svm_without_a_gram_matrix(options, monkeypatch):
    rows, _ = examples(THREE_WAY, 50, seed=1)
    expected = fitted(options).probabilities(rows)
    monkeypatch.setattr(svm, "_MAX_GRAM_ROWS", 10)
    np.testing.assert_allclose(fitted(options).probabilities(rows), expected, atol=0.01)


@pytest.mark.parametrize("options", EVERY_KIND)
def test_a_class_weight_wins_that_label_more_pairs(options):
    rows, _ = examples(TWO_WAY, seed=1)
    weighted = options.model_copy(update={"class_weight": {"entailment": 8}})
    plain, keen = (
        (fitted(o, TWO_WAY).probabilities(rows)[:, 0] > 0.5).sum() for o in (options, weighted)
    )
    assert keen > plain + 20


def test_a_weight_for_an_absent_label_is_an_error():
    with pytest.raises(EopError, match="'neutral'"):
        fitted(Svm(class_weight={"neutral": 2}), TWO_WAY)


@pytest.mark.parametrize("options", EVERY_KIND)
def test_one_pair_of_each_label_is_enough(options):
    classifier = Classifier.fit(options, np.eye(3), np.arange(3), THREE_WAY, Context())
    np.testing.assert_allclose(classifier.probabilities(np.eye(3)).sum(axis=1), 1)


@pytest.mark.parametrize("value", [-7, 10**9])
@pytest.mark.parametrize(
    ("options", "name"),
    [(Svm(), name) for name in ("indices", "indptr")]
    + [(Forest(trees=3), name) for name in ("roots", "left", "right", "feature")],
)
def test_an_index_out_of_range_never_reaches_a_compiled_loop(options, name, value, tmp_path):
    fitted(options, count=60).save(tmp_path)
    arrays = load_arrays(tmp_path / "classifier.npz")
    arrays[name][1] = value
    save_arrays(tmp_path / "classifier.npz", arrays)
    with pytest.raises(ValueError):
        Classifier.load(options, tmp_path, 12)

import random

import pytest
from scipy.stats import binomtest
from sklearn import metrics as reference

from eop_py import THREE_WAY, TWO_WAY, Decision, EopError, Pair, score


def decided(gold, labels, row):
    return Pair("t", "h", gold), Decision.from_row("1", labels, row)


@pytest.mark.parametrize("seed", range(5))
def test_scores_agree_with_scikit_learn_and_scipy(seed):
    rng = random.Random(seed)
    weights = [[rng.randint(1, 6) for _ in THREE_WAY] for _ in range(80)]
    results = [
        decided(rng.choice(THREE_WAY), THREE_WAY, [w / sum(row) for w in row]) for row in weights
    ]
    gold, chosen = [pair.label for pair, _ in results], [d.label for _, d in results]
    metrics = score(results)
    assert metrics.accuracy == reference.accuracy_score(gold, chosen)
    assert metrics.majority_baseline == max(map(gold.count, THREE_WAY)) / 80
    interval = binomtest(round(metrics.accuracy * 80), 80).proportion_ci(method="wilson")
    assert metrics.interval == pytest.approx(tuple(interval))
    expected = reference.precision_recall_fscore_support(gold, chosen, labels=THREE_WAY)
    for label, row in zip(THREE_WAY, zip(*expected, strict=True), strict=True):
        assert tuple(vars(metrics.per_label[label]).values()) == pytest.approx(row)
    matrix = reference.confusion_matrix(gold, chosen, labels=THREE_WAY).tolist()
    assert [list(row.values()) for row in metrics.confusion.values()] == matrix
    shares = [decision.probabilities["entailment"] for _, decision in results]
    area = reference.roc_auc_score([label == "entailment" for label in gold], shares)
    assert metrics.roc_auc == pytest.approx(area)


def test_calibration_error():
    sure = [decided(gold, TWO_WAY, [0.95, 0.05]) for gold in TWO_WAY]
    fair = [decided(TWO_WAY[number == 0], TWO_WAY, [0.75, 0.25]) for number in range(4)]
    assert score(sure + fair).calibration_error == pytest.approx(0.45 * 2 / 6)


def test_three_way_meets_two_way_in_either_direction():
    metrics = score([decided("non_entailment", THREE_WAY, [0.1, 0.6, 0.3])])
    assert (metrics.accuracy, tuple(metrics.confusion)) == (1, TWO_WAY)
    assert "data has two-way labels" in metrics.note
    metrics = score([decided("neutral", TWO_WAY, [0.1, 0.9])])
    assert metrics.accuracy == 1
    assert "Scored two-way, because the model" in metrics.note


def test_abstentions_and_pairs_without_gold():
    declined = decided("entailment", TWO_WAY, [float("nan")] * 2)
    unlabelled = decided(None, TWO_WAY, [1, 0])
    metrics = score([declined, unlabelled, decided("entailment", TWO_WAY, [1, 0])])
    assert (metrics.pairs, metrics.accuracy) == (2, 0.5)
    assert (metrics.coverage, metrics.answered_accuracy) == (0.5, 1)
    with pytest.raises(EopError, match="gold label"):
        score([unlabelled])

import statistics
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from eop_py import THREE_WAY, Pair, Recognizer
from eop_py.experiments.cross_validation import cross_validate
from eop_py.experiments.design import Design
from eop_py.experiments.grid import grid_points, settings_of
from eop_py.experiments.splits import folds

CV = ("cv", "--config", "cues.yaml", "--folds", 3)


@given(st.lists(st.sampled_from(THREE_WAY), min_size=7, max_size=80), st.integers(2, 7))
def test_folds_divide_the_pairs_and_each_label_evenly(labels, count):
    splits = folds([Pair("t", "h", label) for label in labels], count, 1, seed=0)
    assert sorted(np.concatenate([split.test for split in splits])) == list(range(len(labels)))
    for train, test in splits:
        assert len(test)
        assert sorted([*train, *test]) == list(range(len(labels)))
    for label in set(labels):
        counts = [Counter(labels[row] for row in split.test)[label] for split in splits]
        assert max(counts) - min(counts) <= 1


@given(st.lists(st.tuples(st.sampled_from(THREE_WAY), st.integers(0, 9)), max_size=60))
def test_a_group_is_never_split_and_no_fold_is_empty(rows):
    rows += [(THREE_WAY[0], topic) for topic in range(3)]
    pairs = [Pair("t", "h", label, extra={"topic": topic}) for label, topic in rows]
    for train, test in folds(pairs, 3, 2, seed=0, group_by="topic"):
        assert len(test)
        assert not {rows[row][1] for row in train} & {rows[row][1] for row in test}


def test_the_accuracy_is_the_mean_of_folds_that_never_test_on_their_training(eop, log):
    result = eop(*CV, "--repeats", 2, "--json").json
    scores = result["fold_accuracies"]
    assert (len(scores), result["pairs"], result["folds"], result["repeats"]) == (6, 90, 3, 2)
    assert result["accuracy"] == pytest.approx(statistics.mean(scores))
    assert result["deviation"] == pytest.approx(statistics.stdev(scores))
    assert result["accuracy"] > 0.8
    assert len({frozenset(tested) for _, tested in log.predicted}) == 6
    assert not any(taught & tested for taught, tested in log.predicted)


def test_each_training_pair_is_described_once_for_all_folds_and_classifiers(eop, log):
    assert eop(*CV, "--repeats", 2, "--grid", "eda.classifier=logistic,naive_bayes").status == 0
    assert sorted(log.described) == sorted(f"Story 0-{row}" for row in range(90))


def test_the_seed_alone_decides_the_result(eop, log):
    alone = eop(*CV, "--jobs", 1, "--json").json
    assert eop(*CV, "--jobs", 3, "--json").json == alone
    assert eop(*CV, "--set", "seed=1", "--json").json["calibration"] != alone["calibration"]


def test_a_grid_is_ranked_and_each_point_equals_its_own_run(eop, log):
    result = eop(*CV, "--grid", "eda.deaf_to=[never, maybe],[]", "--json").json
    best, worst = result["grid"]
    assert result["settings"] == best["settings"] == {"eda.deaf_to": []}
    assert (worst["difference"]["losses"], worst["difference"]["p_value"]) == (3, 0.25)
    alone = eop(*CV, "--set", "eda.deaf_to=[never, maybe]", "--json").json
    assert worst["fold_accuracies"] == alone["fold_accuracies"]
    assert "[never, maybe]" in eop(*CV, "--grid", "eda.deaf_to=[never, maybe],[]").out


@pytest.mark.parametrize(
    "values", ["1,2.5,1e-7", "[1,2]", "'true',true,null", "{type: svm, c: 1},'a, b'", "[a],[a,b]"]
)
def test_grid_values_come_back_as_settings_unchanged(values):
    points = grid_points([f"key={values}"])
    again = ",".join(settings_of(point)[0].removeprefix("key=") for point in points)
    assert len(points) > 1
    assert grid_points([f"key={again}"]) == points


def test_grouped_folds_keep_topics_apart(eop, log):
    assert eop(*CV, "--group-by", "topic").status == 0
    assert len(log.predicted) == 3
    for sides in log.predicted:
        taught, tested = ({int(text.split("-")[1]) // 10 for text in side} for side in sides)
        assert not taught & tested


def test_an_eda_that_learns_nothing_decides_each_pair_once(eop, log):
    result = eop(*CV, "--repeats", 4, "--set", "eda=experiments.cues:Fixed", "--json").json
    assert len(result["fold_accuracies"]) == 12
    assert [len(tested) for _, tested in log.predicted] == [90]


def test_mixed_labels_are_two_way_in_every_fold(eop, log, write_pairs):
    write_pairs("more.jsonl", 2, seed=5, two_way=True)
    outcome = eop(*CV, "--data", "train.jsonl", "--data", "more.jsonl", "--json")
    assert list(outcome.json["confusion"]) == ["entailment", "non_entailment"]
    assert outcome.err.count("two-way labels") == 1


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--folds", 1), "at least 2 folds"),
        (("--repeats", 0), "1 repeat"),
        (("--folds", 91), "the data has 90"),
        (("--group-by", "topik"), "Did you mean 'topic'"),
        (("--group-by", "topic"), "the data has 9"),
        (("--grid", "seed"), "KEY=VALUES"),
        (("--grid", "seed=1", "--grid", "seed=2"), "twice"),
        (("--grid", "eda.classifier.c=1,-1"), "greater than 0"),
        (("--set", "data.train=[]"), "--data"),
    ],
)
def test_a_wrong_request_is_refused_before_any_work(eop, log, flags, message):
    outcome = eop("cv", "--config", "cues.yaml", *flags)
    assert (outcome.status, log.described) == (2, [])
    assert message in outcome.err


def test_a_cluster_gives_the_same_folds(eop):
    distributed = pytest.importorskip("distributed")
    command = ("cv", "--config", "adarte_sample.yaml", "--folds", 3, "--json")
    with distributed.LocalCluster(
        n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    ) as cluster:
        remote = eop(*command, "--scheduler", cluster.scheduler_address).json
        assert cluster.scheduler.n_tasks >= 3
    assert remote == eop(*command).json


@pytest.mark.parametrize("config", ["adarte_sample.yaml", "kernel_rte3.yaml"])
def test_shared_work_changes_no_decision(config, sample_train):
    design = Design.folded(sample_train[:60], 2)
    [result] = cross_validate([Recognizer.from_config(config)], design)
    train, test = ([design.pairs[row] for row in rows] for rows in design.splits[1])
    alone = Recognizer.from_config(config).fit(train).predict(test)
    assert [result.first_repeat.decisions[row] for row in design.splits[1].test] == alone

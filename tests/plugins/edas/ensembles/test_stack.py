from dataclasses import replace

import numpy as np
import pytest

from eop_py import THREE_WAY, TWO_WAY, EopError
from plugins.edas.ensembles.toy_members import MEMORISER, ensemble, judged, pair, scripted

TRAIN, TEST = judged(300, 1), judged(300, 2)


def lacking(given, column):
    return replace(given, extra={key: row for key, row in given.extra.items() if key != column})


def test_it_learns_whom_to_trust_where_a_vote_cannot():
    members = scripted("good"), scripted("noise")
    assert ensemble("vote", *members).evaluate(TEST).accuracy < 0.5
    assert ensemble("stack", *members).fit(TRAIN).evaluate(TEST).accuracy > 0.85


def test_it_is_not_fooled_by_a_member_that_memorises():
    assert ensemble("stack", MEMORISER, scripted("good")).fit(TRAIN).evaluate(TEST).accuracy > 0.85


def test_grouped_folds_expose_a_member_that_memorises_a_group():
    repeated = [replace(p, extra=p.extra | {"topic": p.text}) for p in TRAIN[:90] for _ in range(4)]

    def accuracy(**options):
        stack = ensemble("stack", MEMORISER, scripted("good"), **options)
        return stack.fit(repeated).evaluate(TEST).accuracy

    assert accuracy() < 0.5
    assert accuracy(group_by="topic") > 0.85


def test_a_group_may_hold_all_the_pairs_of_a_label():
    grouped = [replace(p, extra=p.extra | {"topic": p.label}) for p in TRAIN]
    assert ensemble("stack", MEMORISER, group_by="topic").fit(grouped).labels == THREE_WAY


def test_grouping_needs_the_column_and_more_than_one_group():
    one_topic = [replace(p, extra={"topic": "food"}) for p in TRAIN]
    with pytest.raises(EopError, match=r"'topics'.*topic"):
        ensemble("stack", MEMORISER, group_by="topics").fit(one_topic)
    with pytest.raises(EopError, match="one value of 'topic' held out"):
        ensemble("stack", MEMORISER, group_by="topic").fit(one_topic)


def test_three_way_members_serve_two_way_data():
    merged = [replace(p, label=p.label.two_way) for p in TRAIN]
    stack = ensemble("stack", scripted("good")).fit(merged)
    assert stack.labels == TWO_WAY
    assert stack.evaluate(TEST).accuracy > 0.88


def test_a_two_way_member_serves_three_way_data():
    def with_oracle(pairs):
        rows = ([1, 0] if p.label == "entailment" else [0, 1] for p in pairs)
        return [replace(p, extra=p.extra | {"o": row}) for p, row in zip(pairs, rows, strict=True)]

    stack = ensemble("stack", scripted("good"), scripted("o", two_way=True)).fit(with_oracle(TRAIN))
    metrics = stack.evaluate(with_oracle(TEST))
    assert stack.labels == THREE_WAY
    assert metrics.per_label["entailment"].f1 == 1


def test_it_answers_when_members_abstain():
    sparse = [lacking(p, "good") if number % 2 else p for number, p in enumerate(TRAIN)]
    stack = ensemble("stack", scripted("good")).fit(sparse)
    assert stack.evaluate(TEST).accuracy > 0.85
    assert stack.predict([pair()])[0].confidence < 0.45


def test_a_members_limit_on_training_data_holds():
    with pytest.raises(EopError, match="too much to remember"):
        ensemble("stack", MEMORISER).fit(TRAIN * 4)


def test_removing_the_top_member_moves_the_probability_more_than_a_random_one():
    columns = ["good", "noise", "honest"]
    stack = ensemble("stack", *map(scripted, columns)).fit(TRAIN)
    draw = np.random.default_rng(0)
    top, other = [], []
    for given, decision in zip(TEST[:40], stack.predict(TEST[:40], explain=True), strict=True):
        first = decision.explanation.evidence[0]
        named = columns[int(first.description.split()[1]) - 1]
        silenced = stack.predict([lacking(given, named), lacking(given, draw.choice(columns))])
        losses = [decision.confidence - found.probabilities[decision.label] for found in silenced]
        assert first.weight == pytest.approx(losses[0])
        top.append(abs(losses[0]))
        other.append(abs(losses[1]))
    assert np.mean(top) > 1.5 * np.mean(other)

import pytest

from eop_py import EopError
from plugins.edas.ensembles.toy_members import (
    MEMORISER,
    Scripted,
    ensemble,
    judged,
    pair,
    scripted,
    shares,
)

SURE, UNSURE, LATER = [0.9, 0.1, 0], [0.6, 0.4, 0], [0, 0, 1]
TRAIN, TEST = judged(900, 1), judged(900, 2)


def fixed(threshold):
    return ensemble("cascade", scripted("a"), scripted("b"), thresholds=[threshold])


def reaching(column, cascade, pairs):
    Scripted.asked.clear()
    cascade.predict(pairs)
    return [text for asked, text in Scripted.asked if asked == column]


def test_only_unsure_answers_and_abstentions_pass_on():
    pairs = [pair("sure", a=SURE, b=LATER), pair("unsure", a=UNSURE, b=LATER), pair("no", b=LATER)]
    assert [shares(decision) for decision in fixed(0.9).predict(pairs)] == [SURE, LATER, LATER]
    assert reaching("b", fixed(0.9), pairs) == ["unsure", "no"]
    assert reaching("b", fixed(0), pairs) == ["no"]


def test_a_member_that_no_pair_reaches_is_never_called():
    cascade = ensemble("cascade", scripted("a"), "toys:Unnormalised", thresholds=[0.5])
    explanation = cascade.predict([pair(a=SURE)], explain=True)[0].explanation
    assert explanation.summary.endswith("Scripted. Not asked: toys:Unnormalised.")


def test_an_unsure_answer_stands_if_the_rest_abstain():
    unsure, silent = fixed(0.9).predict([pair(a=UNSURE), pair()], explain=True)
    assert shares(unsure) == UNSURE
    assert unsure.explanation.summary.endswith("Scripted 1.")
    assert silent.abstained


def test_the_explanation_says_who_decided_and_who_doubted():
    explanation = fixed(0.9).predict([pair(a=UNSURE, b=LATER)], explain=True)[0].explanation
    assert explanation.summary.endswith("Scripted 2.")
    assert [item.description.partition(" ")[2] for item in explanation.evidence] == [
        "2 says neutral (1.00)",
        "1 says entailment (0.60), below its threshold of 0.90",
    ]
    assert [part.text for part in explanation.parts] == ["t", "t"]


def test_a_fitted_threshold_keeps_the_pairs_that_the_first_member_knows_better():
    cascade = ensemble("cascade", scripted("honest"), scripted("good")).fit(TRAIN)
    assert 0.6 < len(reaching("good", cascade, TEST)) / len(TEST) < 0.97
    assert cascade.evaluate(TEST).accuracy > 0.88


def test_nothing_passes_to_a_member_that_does_not_help():
    cascade = ensemble("cascade", scripted("good"), scripted("noise")).fit(TRAIN)
    assert reaching("noise", cascade, TEST) == []


def test_max_passed_limits_the_share_that_passes_on():
    cascade = ensemble("cascade", scripted("honest"), scripted("good"), max_passed=0.2).fit(TRAIN)
    assert 0.15 < len(reaching("good", cascade, TRAIN)) / len(TRAIN) <= 0.2


def test_thresholds_are_fitted_out_of_fold_through_three_members():
    cascade = ensemble("cascade", MEMORISER, scripted("noise"), scripted("good")).fit(TRAIN)
    assert len(reaching("good", cascade, TEST)) == len(TEST)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"thresholds": [0.5, 0.5]}, "1, not 2"),
        ({"thresholds": [0.5], "max_passed": 0.3}, "only one"),
        ({"thresholds": [1.5]}, "thresholds"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(EopError, match=message):
        ensemble("cascade", scripted("a"), scripted("b"), **options)

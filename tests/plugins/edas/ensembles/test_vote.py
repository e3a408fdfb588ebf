import pytest

from eop_py import TWO_WAY, EopError
from plugins.edas.ensembles.toy_members import ensemble, pair, scripted, shares

MEMBERS = [scripted(column) for column in "abc"]
SPLIT = pair(a=[1, 0, 0], b=[0.4, 0, 0.6], c=[0.4, 0, 0.6])


def test_a_soft_vote_averages_and_needs_no_training():
    assert shares(ensemble("vote", *MEMBERS).predict([SPLIT])[0]) == pytest.approx([0.6, 0, 0.4])


def test_a_hard_vote_counts_ballots():
    decision = ensemble("vote", *MEMBERS, voting="hard").predict([SPLIT])[0]
    assert shares(decision) == pytest.approx([1 / 3, 0, 2 / 3])


def test_weights_scale_the_ballots():
    decision = ensemble("vote", *MEMBERS, voting="hard", weights=[6, 1, 1]).predict([SPLIT])[0]
    assert shares(decision) == pytest.approx([0.75, 0, 0.25])


def test_it_abstains_only_if_every_member_does():
    one, none = ensemble("vote", *MEMBERS).predict([pair(b=[0, 1, 0]), pair()])
    assert (shares(one), one.abstained, none.abstained) == ([0, 1, 0], False, True)


def test_one_two_way_member_makes_it_two_way():
    vote = ensemble("vote", scripted("a"), scripted("b", two_way=True))
    decision = vote.predict([pair(a=[0.2, 0.4, 0.4], b=[0.6, 0.4])])[0]
    assert vote.labels == TWO_WAY
    assert shares(decision) == pytest.approx([0.4, 0.6])


def test_the_weights_must_fit_the_members():
    with pytest.raises(EopError, match="3 numbers"):
        ensemble("vote", *MEMBERS, weights=[1, 2])


def test_a_faulty_member_is_named_and_not_averaged_away():
    with pytest.raises(EopError, match="EDA Unnormalised"):
        ensemble("vote", scripted("a"), "toys:Unnormalised").predict([SPLIT])


def test_a_members_weight_is_what_the_vote_loses_without_it():
    decision = ensemble("vote", *MEMBERS).predict([SPLIT], explain=True)[0]
    top = decision.explanation.evidence[0]
    assert top.description.endswith("Scripted 1 says entailment (1.00)")
    assert top.weight == pytest.approx(0.6 - 0.4)
    assert [part.summary[-2] for part in decision.explanation.parts] == list("abc")

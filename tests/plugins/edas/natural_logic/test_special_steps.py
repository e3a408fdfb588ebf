# ruff: noqa: E501
"""Differences that have a rule of their own. The sentences are made up and model-labelled."""

import pytest

import eop_py
from plugins.edas.natural_logic.toy_referee import DRINKS

CASES = """
neutral | The ship sailed to New Zealand. | The ship sailed to Zealand.
neutral | He ate a hot dog. | He ate a dog.
neutral | We fed a sea lion. | We fed a lion.
neutral | Ida met a dog breeder. | Ida met a dog.
neutral | The driver is written in C. | The driver is written in C++.
neutral | George III built the bridge. | George IV built the bridge.
neutral | The well is not deep. | The well is shallow.
neutral | All owls are birds. | All birds are owls.
neutral | Ida was knitting a scarf. | Ida knitted a scarf.
neutral | Ida did not feed both the cat and the dog. | Ida did not feed the cat.
neutral | Up to 30 trees will be felled. | 30 trees will be felled.
entailment | The mill is open every day. | The mill is open on Fridays.
entailment | The hut is staffed all year. | The hut is staffed in March.
entailment | Every rider has a map. | Some riders have a map.
entailment | All the pears were ripe. | Some of the pears were ripe.
"""
NOT_THESE = """
neutral | Ida drank apple juice. | Ida drank juice.
neutral | Ida planted a pine tree. | Ida planted a pine.
neutral | The quickest way to dry the herbs is to hang them in the sun. | The quickest way is to hang them in the sun.
neutral | The gate is not open. | The gate is closed.
neutral | Ida was pulling a cart. | Ida pulled a cart.
neutral | You may take up to three maps. | You may take three maps.
neutral | The hut sleeps up to six people. | The hut sleeps six people.
entailment | The mill is not open every day. | The mill is not open on Fridays.
entailment | The mill is open every day except Friday. | The mill is open on Fridays except Friday.
entailment | Ida worked 40 hours all week. | Ida worked 40 hours on Monday.
entailment | Ida is not sometimes late. | Ida is not always late.
"""


def rows(table):
    return [line.split(" | ") for line in table.strip().splitlines()]


@pytest.mark.parametrize(("label", "text", "hypothesis"), rows(CASES))
def test_it_is_proved_and_explained(logic, label, text, hypothesis):
    decision = logic.decide(text, hypothesis, explain=True)
    assert (decision.abstained, decision.label) == (False, label)
    assert decision.explanation.summary.lower().startswith(label)


@pytest.mark.parametrize(("label", "text", "hypothesis"), rows(NOT_THESE))
def test_a_look_alike_is_not(logic, label, text, hypothesis):
    decision = logic.decide(text, hypothesis)
    assert decision.abstained or decision.label != label


def test_words_dropped_under_a_negation_in_a_long_sentence_may_be_understood(logic):
    short = "The farmers did not sell {}eggs"
    long = short + " at a market or at a fair in any town in the valley last summer."
    assert logic.decide(short.format("brown "), short.format("")).label == "neutral"
    assert logic.decide(long.format("brown "), long.format("")).abstained
    assert logic.decide(long.format(""), long.format("brown ")).label == "entailment"


def test_a_referee_is_asked_which_noun_is_a_kind_of_the_other():
    logic = eop_py.Recognizer.from_config("natural_logic.yaml", [f"eda.referee={DRINKS}"])
    for text, hypothesis, label in [
        ("No guest drank any tea.", "No guest drank any chai.", "entailment"),
        ("No guest drank any chai.", "No guest drank any tea.", "neutral"),
        ("Ida drank some tea.", "Ida drank some chai.", "neutral"),
    ]:
        decision = logic.decide(text, hypothesis)
        assert (decision.abstained, decision.label) == (False, label)
    assert logic.decide("No guest drank any tea.", "No guest drank any cocoa.").abstained

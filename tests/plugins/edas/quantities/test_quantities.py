import pytest

import eop_py
from eop_py.testing import check_eda
from plugins.edas.quantities.toy_judge import SAME_WORDS

JUDGED = {"type": "quantities", "judge": {"type": SAME_WORDS}}
YES, NO, MAYBE = eop_py.THREE_WAY


@pytest.fixture(scope="module")
def alone():
    return eop_py.Recognizer.from_config({"eda": "quantities"})


@pytest.fixture(scope="module")
def judged():
    return eop_py.Recognizer.from_config({"eda": JUDGED})


def answer(recognizer, text, hypothesis):
    decision = recognizer.decide(text, hypothesis)
    return None if decision.abstained else decision.label


@pytest.mark.parametrize(
    ("sentence", "known", "claimed", "label"),
    [
        # Reports: a wider interval follows.
        ("The shelf is {} wide.", "3 feet", "36 inches", YES),
        ("The shelf is {} wide.", "3 feet", "3 metres", NO),
        ("The repair cost {}.", "over $70", "over $30", YES),
        ("The repair cost {}.", "over $30", "over $70", MAYBE),
        ("The bill {}.", "exceeded $70", "exceeded $30", YES),
        ("She rang {}.", "after 6 pm", "after 16:00", YES),
        ("She rang {}.", "on Tuesday", "after Thursday", NO),
        ("The bus leaves {}.", "at 9:15", "before 11:00", YES),
        ("The gate will shut {}.", "in 3 hours", "before 200 minutes", YES),
        ("The play ran {}.", "from 10 pm to 1 am", "for three hours", YES),
        ("The play ran {}.", "from November to February", "for more than 5 months", NO),
        ("Sales rose {}.", "from 40 to 65", "by 25", YES),
        ("Sales rose {}.", "to 65", "by 65", MAYBE),
        ("The flat costs {}.", "€900 a month", "€900 a week", NO),
        ("The flat costs {}.", "€900", "$900", MAYBE),
        # Thresholds, conditions and negations: a narrower one follows.
        ("Parcels {} need a signature.", "over 5 kg", "over 9 kg", YES),
        ("Parcels {} need a signature.", "over 5 kg", "over 2 kg", MAYBE),
        ("Entry is free {}.", "after 4 pm", "after 5 pm", YES),
        ("Entry is free {}.", "after 4 pm", "after 2 pm", MAYBE),
        ("If you walk {}, you get a badge.", "more than 8 km", "more than 3 km", MAYBE),
        ("Forms sent {} will be ignored.", "after 1 June", "after 1 May", MAYBE),
        ("She did not ring {}.", "before 6 pm", "before 4 pm", YES),
        ("She did not ring {}.", "before 6 pm", "before 8 pm", MAYBE),
        # Limits and periods.
        ("You may borrow {} books.", "up to 6", "up to 9", NO),
        ("You may borrow {} books.", "up to 6", "four", YES),
        ("The gym is open {}.", "until 8 pm", "until 11 pm", NO),
        ("The gym is open {}.", "from Monday to Thursday", "on Tuesday", YES),
        ("The gym is open {}.", "from Monday to Thursday", "on Saturday", MAYBE),
        # Doubt.
        ("It was signed on {}.", "04/05/2021", "4 May 2021", None),
        ("It weighs {}.", "1.250 kg", "1,250 kg", None),
        ("{} people came.", "Over 300", "300", None),
        ("The fair ran {}.", "from Monday to Wednesday", "for 3 days", None),
        ("She rang {}.", "at 5 pm on Monday", "before 3 pm on Tuesday", None),
        ("The call is at {}.", "3 pm EST", "12 pm PST", None),
        ("The siren sounds {}.", "above 90 °C", "above 60 °C", None),
        ("Die Strecke ist {} lang und sehr schön.", "2 km", "2000 m", None),
    ],
)
def test_pairs_that_differ_only_in_a_quantity(alone, sentence, known, claimed, label):
    assert answer(alone, sentence.format(known), sentence.format(claimed)) == label


@pytest.mark.parametrize(("price", "label"), [("$12", YES), ("$30", NO)])
def test_a_denied_bound(alone, price, label):
    assert answer(alone, f"Lunch cost {price}.", "Lunch did not cost more than $20.") == label


@pytest.mark.parametrize(
    ("text", "hypothesis", "label"),
    [
        ("The old oak is 2 metres wide.", "The oak is 200 cm wide.", YES),
        ("The old oak is 2 metres wide.", "The oak is 300 cm wide.", NO),
        ("The old oak is 2 metres wide.", "The elm is 200 cm wide.", MAYBE),
        ("The old oak is 2 metres wide.", "The elm is 300 cm wide.", None),
        ("If you book online, the repair takes 48 hours.", "The repair takes two days.", MAYBE),
        ("Ida left at 2 pm. Max left at 6 pm.", "Max left after 4 pm.", YES),
        ("Ida left at 2 pm. Max left at 6 pm.", "Ida left after 4 pm.", NO),
        ("The match began at 11 am and ended at 2 pm.", "It lasted for 180 minutes.", YES),
        ("The match began at 11 am and the bar closed at 2 pm.", "It lasted for 3 hours.", None),
        ("The match began at 11 pm and lasted 2 hours.", "It ended at 1 am.", YES),
        ("The gym is open from 7 am to 9 pm.", "It closes at 21:00.", YES),
        ("Ida bought 4 pens and 3 books.", "Ida bought 7 items.", YES),
        ("Ida bought 4 pens and 3 books.", "Ida bought 7 pencils.", None),
        ("Ida paid $4 for tea and $2 for jam.", "Ida paid $7 in total.", NO),
        ("Ida had 9 pens and lost 2.", "That leaves 7 pens now.", YES),
    ],
)
def test_the_judge_settles_the_rest_and_the_roles(judged, text, hypothesis, label):
    assert answer(judged, text, hypothesis) == label


def test_without_a_judge_a_reworded_pair_is_left(alone):
    assert answer(alone, "The old oak is 2 metres wide.", "The oak is 200 cm wide.") is None


def test_the_evidence_shows_the_arithmetic_and_points_at_the_quantities(alone):
    text, hypothesis = "It rained from 11 am to 1 pm.", "It rained for 120 minutes."
    (evidence,) = alone.decide(text, hypothesis, explain=True).explanation.evidence
    assert evidence.description == (
        "“from 11 am to 1 pm” is 2 hours; “2 hours” is 120 minutes, which implies “120 minutes”"
    )
    assert text[slice(*evidence.text[0])] == "from 11 am to 1 pm"
    assert hypothesis[slice(*evidence.hypothesis[0])] == "120 minutes"


@pytest.mark.parametrize("eda", ["quantities", JUDGED], ids=["alone", "judged"])
def test_it_conforms(eda):
    check_eda(eda)


def test_a_judge_that_needs_training_is_refused():
    with pytest.raises(eop_py.EopError, match="needs training or a parser"):
        eop_py.Recognizer.from_config({"eda": {"type": "quantities", "judge": {"type": "overlap"}}})


def test_it_names_the_sentence_with_the_wrong_quantity(alone):
    text = "The shop is small. It has 3 rooms. It sells tea."
    why = alone.decide(text, text.replace("3", "5"), explain=True).explanation
    assert why.summary.endswith("sentence 2 of 3: “It has 5 rooms.”")

"""What a judge is shown beside the sources: the asker's situation, arithmetic and corrections."""

import random
from typing import ClassVar

import numpy as np
import pytest

import eop_py


class Witness(eop_py.EDA):
    """Keeps each text that it is shown."""

    labels = eop_py.TWO_WAY
    shown: ClassVar[list[str]] = []

    def predict(self, pairs):
        self.shown.extend(pair.text for pair in pairs)
        return np.full((len(pairs), 2), 0.5)


@pytest.fixture(scope="module")
def premise():
    checker = eop_py.Checker.from_config({"eda": f"{__name__}:Witness"}, jobs=1)

    def shown(source, answer, question=None):
        Witness.shown.clear()
        checker.check(source, answer, question)
        return " | ".join(Witness.shown)

    return shown


RULE = "Entry is free for children."


@pytest.mark.parametrize(
    ("question", "situation"),
    [
        ("I'm 12. What does entry cost?", "You're 12."),
        ("my son is 9, do we pay", "Your son is 9."),
        ("booked for 3 kids, how much is it?", "You booked for 3 kids."),
        ("If I come on 2 May what do I pay?", "You come on 2 May."),
        ("I am in class \u0130. Is it free?", "You are in class \u0130."),
        ("We live in the US. Is it free?", "You live in the US."),
    ],
)
def test_the_askers_own_case_is_a_premise(premise, question, situation):
    assert premise(RULE, "You pay nothing.", question) == f"{RULE} {situation}"


@pytest.mark.parametrize(
    "question",
    [
        "Do I pay nothing?",
        "I pay nothing, right?",
        "I heard that I pay nothing. Where do I go?",
        "I was told that entry is free. Where do I go?",
        "Entry is free for everyone. Where do I go?",
        "My ticket includes lunch. Where do I go?",
        "Since I pay nothing, can I come twice?",
        "Tell me about entry.",
    ],
)
def test_what_the_asker_asks_or_believes_is_not(premise, question):
    assert premise(RULE, "You pay nothing.", question) == RULE


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("I have 90 days to visit. Where do I go?", "You have 90 days to visit."),
        ("I pay $3 for entry. Where do I go?", "Entry costs you $3."),
    ],
)
def test_the_asker_is_no_source_for_an_answer_that_only_agrees(premise, question, answer):
    assert premise(RULE, answer, question) == RULE


def test_a_fact_that_is_not_about_the_asker_is_judged_on_the_sources_alone(premise):
    assert premise(RULE, "Children go free.", "I'm 12. What does entry cost?") == RULE


@pytest.mark.parametrize(
    ("source", "question", "answer", "equation"),
    [
        (
            "The limit is 20 kg.",
            "My bag is 24 kg.",
            "Your bag is 4 kg over.",
            "24 kg - 20 kg = 4 kg",
        ),
        ("The fee is 5%.", "I owe $300.", "The fee is $15.", "5% of $300 = $15"),
        ("A room is $80.", None, "A room is $80, or $88 with tax.", None),
        ("A room is $80. Tax is 10%.", None, "A room is $80, or $88 with tax.", "plus 10% = $88"),
        ("Of 40 seats, 10 are free.", None, "25% of the seats are free.", "10 is 25% of 40"),
        ("A seat is $7.", "We need 3 seats.", "3 seats \u00d7 $7 \u00d7 12 = $252.", "= $252"),
        ("A plan costs $80. Students get 25% off.", None, "Students pay $60 for a plan.", "= $60"),
        ("A ticket is $40. The fee is $5.", None, "A ticket and the fee come to $45.", "= $45"),
        ("A ticket is $40. The fee is $5.", None, "A ticket with the fee is $35.", None),
        ("It is $2, €3 or $4.", None, "With $2, €3 and $4, it is $9.", None),
        ("A day costs $30. Five rooms are free.", None, "A day costs $25.", None),
        ("Returns take 30 days. Refunds take 16 days.", None, "Returns take 14 days.", None),
    ],
)
def test_a_calculation_is_shown_only_if_the_figures_fit(
    premise, source, question, answer, equation
):
    shown = premise(source, answer, question)
    assert equation in shown if equation else "=" not in shown


def test_a_total_may_come_before_its_parts(premise):
    source = "The hall costs $500. Lunch costs $12 per person."
    answer = "The total is $860. That is $500 for the hall and $360 for lunch."
    assert "= $860" in premise(source, answer, "We are 30 people.")


def test_only_a_right_product_is_confirmed(premise):
    generator = random.Random(0)
    for _ in range(20):
        price, miles = generator.randint(11, 40), generator.randint(50, 90)
        case = f"Hire costs ${price} per mile.", f"I drove {miles} miles. What do I owe?"
        for total in (price * miles, price * miles + generator.randint(1, 9)):
            shown = premise(case[0], f"Hire costs ${total:,} for you.", case[1])
            assert (f"= ${total:,}" in shown) == (total == price * miles)


@pytest.mark.parametrize(
    ("following", "price"),
    [
        ("Sorry, I meant $20.", "$20"),
        ("My mistake, it is not $15 but $20.", "$20"),
        ("Lunch is $20.", "$15"),
        ("Sorry, I meant Tuesday.", "$15"),
        ("\nBo: Sorry, I meant $20 for mine.", "$15"),
    ],
)
def test_a_figure_that_its_speaker_takes_back_is_replaced(premise, following, price):
    source = f"Al: Hello.\nBo: Hello.\nAl: The tour costs $15. {following}"
    assert f"The tour costs {price}." in premise(source, "The tour costs $15.")


def test_a_condition_may_be_given_in_the_next_sentence(checker):
    source = "Parking is free for hotel guests."
    (first, _) = checker.check(source, "Parking is free. That is for hotel guests.").claims
    assert first.verdict == "supported"
    (first, _) = checker.check(source, "Parking is free. The hotel is old.").claims
    assert first.verdict == "unsupported"
    (first, _) = checker.check(source, "Parking is free. Hotel guests get towels.").claims
    assert first.verdict == "unsupported"

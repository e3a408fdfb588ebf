"""check_base.yaml as it ships: the real checkpoint and the trained head."""

import json

import pytest

from eop_py import Checker

MANUAL = """# Kestrel K2 kettle

The K2 holds 1.5 litres. It switches itself off when it boils dry.

| Colour | Price |
| --- | --- |
| Steel | $45 |
| Copper | $60 |

Delivery is free for club members.
"""
STOCK = json.dumps({"shop": "Harbour Street", "opens": "09:00", "has_parking": False})


@pytest.fixture(scope="module")
def shipped():
    return Checker.from_config("check_base.yaml")


@pytest.mark.parametrize(
    ("answer", "question", "verdict", "cited"),
    [
        ("The kettle turns off if it boils dry.", None, "supported", "It switches itself off"),
        ("1.5 litres.", "How much does the K2 hold?", "supported", "The K2 holds"),
        ("The copper kettle costs $60.", None, "supported", "| Copper"),
        ("The copper kettle costs $45.", None, "contradicted", "| Copper"),
        ("The K2 holds 3 litres.", None, "contradicted", "The K2 holds"),
        ("Delivery is free.", None, "unsupported", "Delivery is free for"),
        ("The Harbour Street shop opens at 9 am.", None, "supported", ""),
    ],
)
def test_a_verdict_and_its_citation(shipped, answer, question, verdict, cited):
    (claim,) = shipped.check([MANUAL, STOCK], answer, question).claims
    assert claim.verdict == verdict
    assert cited in claim.citations[0].text


def test_what_the_sources_do_not_mention_is_not_called_contradicted(shipped):
    (claim,) = shipped.check(MANUAL, "Penguins migrate across the Sahara.").claims
    assert (claim.verdict, claim.citations) == ("unsupported", ())

import tomllib
from importlib.resources import files

import pytest

from eop_py.toolkit.quantities import (
    compare,
    duration_between,
    find_quantities,
    quantity_features,
    time_after,
    unstated_quantities,
)

CASES = {
    "implies": [
        ("3 km", "3,000 metres"),
        ("100 °C", "212 °F"),
        ("0 °C", "32 °F"),
        ("10 km", "6.2 miles"),
        ("36 months", "three years"),
        ("two decades", "20 years"),
        ("30 days", "a month"),
        ("2 GB", "2048 MB"),
        ("$2", "200 cents"),
        ("$10 a month", "$120 per year"),
        ("4 to 6 days", "within a week"),
        ("more than 6 cats", "at least 7 cats"),
        ("4,310,000 cats", "4.3 million cats"),
        ("98 cats", "about 100 cats"),
        ("25%", "a quarter of them"),
        ("3 hours", "before 200 minutes"),
        ("after 6 pm", "after 16:00"),
        ("1 am", "between 11 pm and 3 am"),
        ("11 pm", "before midnight"),
        ("Tuesday", "before Friday"),
        ("4 July 2021", "on Sunday"),
        ("4 July 2021", "in July"),
        ("in 1848", "the 19th century"),
        ("03/04/2022", "in 2022"),
    ],
    "excludes": [
        ("3 km", "3 miles"),
        ("25 months", "2 years"),
        ("12 cats", "10 cats"),
        ("under 5 kg", "5 kg"),
        ("$10 a month", "$10 a year"),
        ("8 am", "8 pm"),
        ("in 1950", "before 1950"),
        ("in June", "after September"),
    ],
    "leaves open": [
        ("at least 4 kg", "at least 5 kg"),
        ("after 3 pm", "after 5 pm"),
        ("in 2020", "March 2020"),
        ("3 March", "3 March 2020"),
    ],
    "ambiguous": [
        ("03/04/2022", "3 April 2022"),
        ("2.500 kg", "2,500 kg"),
        ("at 9", "9 pm"),
        ("Sunday", "before Tuesday"),
        ("1 am", "after 11 pm"),
        ("1 gallon", "more than 4 litres"),
    ],
    "unrelated": [("5 kg", "5 km"), ("$5", "€5"), ("5%", "5 percentage points")],
}


@pytest.mark.parametrize(
    ("known", "claimed", "verdict"), [(*pair, v) for v, pairs in CASES.items() for pair in pairs]
)
def test_verdicts(known, claimed, verdict):
    assert compare(*find_quantities(known), *find_quantities(claimed)).verdict == verdict


def test_the_reason_shows_the_arithmetic():
    reason = compare(*find_quantities("2 hours, or more than 100 minutes")).reason
    assert reason == "“2 hours” is 120 minutes, which implies “more than 100 minutes”"


@pytest.mark.parametrize(
    ("span", "length"),
    [
        ("from 9 to 5", "8 hours"),
        ("from 10:30 pm to 1 am", "150 minutes"),
        ("from Friday to Monday", "3 days"),
        ("from November to February", "3 months"),
        ("from 28 December to 3 January", "6 days"),
        ("from October to March 2021", "5 months"),
        ("from 1990 to 1994", "4 years"),
    ],
)
def test_the_length_of_a_span(span, length):
    assert duration_between(*find_quantities(span)[0].ends).text == length


@pytest.mark.parametrize(
    ("text", "hypothesis", "unstated"),
    [
        ("{'Monday': '17:0-21:0'}", "It opens on Mondays from 5 to 9 pm, for four hours.", []),
        (
            "{'Monday': '17:0-21:0'}",
            "It is open until 9 pm, or 10 pm on Friday.",
            ["10 pm", "Friday"],
        ),
        ("Bake at 350 degrees.", "One baker used 350 °F, not 400 F.", ["400 F"]),
        ("Open Mon-Sat.", "It opens six days a week, not 7 days a week.", ["7 days a week"]),
        ("price: 20", "It costs $20.", []),
        ("It weighs 1,480 g.", "It weighs 1.5 kg, which is under 2 kg, not 3 kg.", ["3 kg"]),
        ("It is $8 a month.", "It is $8 a week.", ["$8 a week"]),
    ],
)
def test_unstated_quantities(text, hypothesis, unstated):
    assert [q.text for q in unstated_quantities(text, hypothesis)] == unstated


def test_every_unit_is_read_and_converts_to_the_others_of_its_dimension():
    table = tomllib.loads(files("eop_py.toolkit.quantities").joinpath("en.toml").read_text("utf-8"))
    for dimension, units in table["units"].items():
        spellings = [each.split("|")[0].strip("=*") for each in units.values()]
        found = [find_quantities(f"7 {spelling}")[0] for spelling in spellings]
        assert [(q.dimension, q.unit) for q in found] == [(dimension, unit) for unit in units]
        if dimension != "money":
            assert {compare(q, found[0]).verdict for q in found[1:]} <= {"excludes"}


@pytest.mark.parametrize(
    ("time", "duration", "later"),
    [
        ("11:15 pm", "90 minutes", "12:45 am"),
        ("Saturday", "3 days", "Tuesday"),
        ("28 February 2024", "2 days", "1 March 2024"),
        ("in November", "3 months", "February"),
        ("in 1999", "a decade", "2009"),
        ("in 1999", "5 days", None),
    ],
)
def test_the_time_after_a_duration(time, duration, later):
    found = time_after(*find_quantities(time), *find_quantities(duration))
    assert (found and found.text) == later


@pytest.mark.parametrize(
    ("hypothesis", "present"),
    [
        ("It ran for 120 minutes in 2020.", {"amount stated", "time stated"}),
        ("It ran for 3 hours in May 2020.", {"amount excluded", "time open"}),
        ("It cost $4.", {"amount missing"}),
        ("It ran.", set()),
    ],
)
def test_features(hypothesis, present):
    features = quantity_features("In 2020 it ran for two hours.", hypothesis)
    assert len(features) == 8
    assert {name for name, value in features.items() if value} == present

import math
from datetime import date
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eop_py.toolkit.quantities import compare, find_quantities, unstated_quantities

INF = math.inf


def day(*parts):
    return date(*parts).toordinal()


@pytest.mark.parametrize(
    ("text", "written", "dimension", "low", "high"),
    [
        ("We sold twenty-one kites.", "twenty-one", "number", 21, 21),
        ("a hundred and five kites", "a hundred and five", "number", 105, 105),
        ("two dozen eggs", "two dozen", "number", 24, 24),
        ("half a million bees", "half a million", "number", 5e5, 5e5),
        ("2.3 million bees", "2.3 million", "number", 2.3e6, 2.3e6),
        ("12,500 bees", "12,500", "number", 12500, 12500),
        ("1.234.567,5 kg", "1.234.567,5 kg", "mass", 1234567.5, 1234567.5),
        ("10³ litres", "10³ litres", "volume", 1000, 1000),
        ("2¼ cups", "2¼ cups", "volume", 2.25, 2.25),
        ("2 1/2 miles", "2 1/2 miles", "length", 2.5, 2.5),
        ("three quarters of an hour", "three quarters of an hour", "duration", 0.75, 0.75),
        ("an hour and a half", "an hour and a half", "duration", 1.5, 1.5),
        ("2 hours and 15 minutes", "2 hours and 15 minutes", "duration", 135, 135),
        ("a 30-day trial", "30-day", "duration", 30, 30),
        ("two fifths of voters", "two fifths", "percent", 40, 40),
        ("She came twenty-second.", "twenty-second", "ordinal", 22, 22),
        ("It was -4 °C.", "-4 °C", "temperature", -4, -4),
        ("It cost $1.5m.", "$1.5m", "money", 1.5e6, 1.5e6),
        ("It is €9 a month.", "€9 a month", "money", 9, 9),
        ("$5-10 million", "$5-10 million", "money", 5e6, 1e7),
        ("2 to 3 million euros", "2 to 3 million euros", "money", 2e6, 3e6),
        ("between five and six kg", "between five and six kg", "mass", 5, 6),
        ("10-15%", "10-15%", "percent", 10, 15),
        ("no more than 8 GB", "no more than 8 GB", "data", -INF, 8),
        ("10 items or fewer", "10 items or fewer", "number", -INF, 10),
        ("ages 18+", "18+", "number", 18, INF),
        ("about 200 km", "about 200 km", "length", 180, 220),
        ("hundreds of bees", "hundreds", "number", 100, 1000),
        ("at 12 am", "12 am", "clock", 0, 0),
        ("at 7.45 p.m. sharp", "7.45 p.m.", "clock", 1185, 1185),
        ("a quarter to six in the evening", "a quarter to six in the evening", "clock", 1065, 1065),
        ("'17:0-21:30'", "17:0-21:30", "clock", 1020, 1290),
        ("9:00-22:00", "9:00-22:00", "clock", 540, 1320),
        ("from 10 to 2 pm", "from 10 to 2 pm", "clock", 600, 840),
        ("10 pm until 2 am", "10 pm until 2 am", "clock", 1320, 1560),
        ("from noon to midnight", "from noon to midnight", "clock", 720, 1440),
        ("Mon-Fri", "Mon-Fri", "weekday", 1, 5),
        ("the day before Monday", "the day before Monday", "weekday", 7, 7),
        ("three days before Friday", "three days before Friday", "weekday", 2, 2),
        ("2 months after December", "2 months after December", "day of year", 32, 60),
        ("in February", "February", "day of year", 32, 60),
        ("Jan. 5-9", "Jan. 5-9", "day of year", 5, 9),
        ("the fifth of May, 2021", "fifth of May, 2021", "date", day(2021, 5, 5), day(2021, 5, 5)),
        ("2021-05-06", "2021-05-06", "date", day(2021, 5, 6), day(2021, 5, 6)),
        ("25/12/2020", "25/12/2020", "date", day(2020, 12, 25), day(2020, 12, 25)),
        ("in the 1980s", "1980s", "date", day(1980, 1, 1), day(1989, 12, 31)),
        ("in 1914-18", "1914-18", "date", day(1914, 1, 1), day(1918, 12, 31)),
        ("before 1950", "before 1950", "date", -INF, day(1950, 1, 1)),
    ],
)
def test_a_quantity_is_read_as_an_interval(text, written, dimension, low, high):
    (found,) = find_quantities(text)
    assert (found.text, found.dimension, *found.interval[:2]) == (written, dimension, low, high)
    assert not found.ambiguous


@pytest.mark.parametrize(
    "text",
    [
        "It has Wi-Fi 6.",
        "Wi-Fi 6 routers are here.",
        "Install 3.2.1 or version 4.",
        "The A380 and the F-16 flew.",
        "Python 3.11 is out.",
        "It streams 4K over 5G, 24/7, in 16:9.",
        "COVID-19 closed room 12.",
        "Ping 10.0.0.1 or call 555-010-9999.",
        "See https://example.org/2020/5",
        "No one may march in the sun.",
        "June Carter sat, at first.",
        "1. Open the lid.",
        "Table 2 shows gate 12C.",
    ],
)
def test_names_and_ordinary_words_are_not_quantities(text):
    assert find_quantities(text) == []


@pytest.mark.parametrize("text", ["03/04/2022", "2.500 kg", "at 9", "at 9:30", "40 pounds"])
def test_what_can_be_read_in_two_ways_is_marked(text):
    (found,) = find_quantities(text)
    assert found.ambiguous


def test_a_change_is_not_a_range():
    assert [q.text for q in find_quantities("Rent rose from $500 to $600.")] == ["$500", "$600"]


PIECES = """0 1 5 12 31 60 1999 2024 0000 9999 1.234 1,5 1/2 ½ ² 9:30 17:0 24:00 3rd 01/02/03
a an one twenty hundred million half quarter second third and or to from between - . , $ € %
+ over about before after by past am pm noon midnight May Feb Monday Sun the day
hours months km °C pounds cents per BC
century early 1990s İ dozens of twice"""
SOUP = st.lists(
    st.tuples(st.sampled_from(PIECES.split()), st.sampled_from([" ", " ", " ", ""])), max_size=12
).map(lambda pieces: "".join(word + gap for word, gap in pieces))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(SOUP)
def test_offsets_point_into_the_text_and_every_quantity_implies_itself(text):
    found = find_quantities(text)
    assert all(text[q.start : q.end] == q.text for q in found)
    assert all(a.end <= b.start for a, b in pairwise(found))
    assert all(compare(a, b).reason for a in found for b in found)
    assert unstated_quantities(text, text) == []

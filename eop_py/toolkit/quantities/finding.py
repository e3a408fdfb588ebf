"""Finds the quantities of a text in one pass."""

import re
from dataclasses import replace

from eop_py.toolkit.quantities.amounts import CURRENCY_SIGNS, NAME, read_amount
from eop_py.toolkit.quantities.bounds import with_bound
from eop_py.toolkit.quantities.clocks import read_clock
from eop_py.toolkit.quantities.dates import MONTHS, WEEKDAYS, read_date
from eop_py.toolkit.quantities.elapsed import time_after
from eop_py.toolkit.quantities.numbers import CARDINALS, ORDINALS, VULGAR_FRACTIONS
from eop_py.toolkit.quantities.quantity import Form, Quantity, one_of
from eop_py.toolkit.quantities.ranges import with_range
from eop_py.toolkit.quantities.text import Text

_FIRST_WORDS = {
    *(*CARDINALS, *ORDINALS, *MONTHS, *WEEKDAYS, *(f"{day}s" for day in WEEKDAYS)),
    *(sign.rstrip("$") for sign in CURRENCY_SIGNS),
    *("a", "an", "half", "quarter", "minus", "negative", "once", "twice", "thrice", "noon"),
    *("midday", "midnight", "tens", "dozens", "hundreds", "thousands", "millions", "billions"),
}
# A token includes whatever is joined to it, so nothing is found inside "A380" or "3.2.1".
_TOKEN = re.compile(
    r"https?://\S+|(?:(?<![\w%)-])[-.](?=[0-9$€£]))?[$€£¥₹]?"
    r"(?:([a-z]+)|\w)\w*(?:(?:[.,:/]|(?<!mid)-)[0-9]\w*)*"
)
_FIRST_CHARACTERS = frozenset(f"0123456789-.$€£¥₹{VULGAR_FRACTIONS}")
_LIST_NUMBER = re.compile(r"(?:\A|\n)[ \t]*\Z")


def find_quantities(text: str) -> list[Quantity]:
    """Return the numbers, measures, dates and times of an English text, in order.

    It needs no parser, and takes time in proportion to the text. Numbers that only name something
    ("Wi-Fi 6", "3.2.1", "A380") are left out.

    >>> [(q.text, q.dimension, q.unit) for q in find_quantities("It takes 5 to 7 days.")]
    [('5 to 7 days', 'duration', 'day')]
    """
    return [quantity for quantity in find_with_names(text) if quantity.dimension != NAME]


def find_with_names(written: str) -> list[Quantity]:
    text = Text(written)
    found: list[Quantity] = []
    at = 0
    while token := _TOKEN.search(text.plain, at):
        start, at = token.span()
        if token[1] not in _FIRST_WORDS and token[0][0] not in _FIRST_CHARACTERS:
            continue
        earliest = found[-1].end if found else 0
        if not (value := _read(text, start)) or _numbers_a_list(text, value):
            continue
        quantity = with_range(text, value, _read)
        if quantity.form is not Form.RANGE or quantity.start == value.start:
            quantity = with_bound(text, quantity, earliest)
        if found and (moved := _after_a_duration(text, found[-1], quantity)):
            found[-1] = moved
        elif quantity.start >= earliest:
            found.append(quantity)
        at = max(at, quantity.end)
    return found


def _read(text: Text, at: int) -> Quantity | None:
    return read_clock(text, at) or read_date(text, at) or read_amount(text, at)


def _after_a_duration(text: Text, duration: Quantity, time: Quantity) -> Quantity | None:
    """The one day that "three days before Friday" names."""
    if time.marker not in ("before", "after") or time.start != duration.end + 1:
        return None
    if not (moved := time_after(time, duration, backwards=time.marker == "before")):
        return None
    written = text.written[moved.start : moved.end]
    return one_of([replace(reading, text=written) for reading in moved.readings])


def _numbers_a_list(text: Text, value: Quantity) -> bool:
    return (
        len(value.text) <= 2
        and text.plain.startswith((". ", ") "), value.end)
        and bool(text.before(_LIST_NUMBER, value.start))
    )

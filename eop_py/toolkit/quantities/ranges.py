"""Joins two values into a range."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date

from eop_py.toolkit.quantities.amounts import NAME, hours_of
from eop_py.toolkit.quantities.quantity import PERIODS, TIMES, Form, Interval, Quantity, one_of
from eop_py.toolkit.quantities.text import ENGLISH, Text, any_of
from eop_py.toolkit.quantities.units import conversions

Reader = Callable[[Text, int], Quantity | None]

_JOINER = re.compile(r" ?- ?| (to|through|thru|until|till|and|or) (?:the )?")
_OPENER = re.compile(r"\b(between|from)(?: the)? \Z")
_CHANGE = re.compile(rf"\b{any_of(ENGLISH['words']['change'].split())}\b(?: [^ .;]+){{0,3}} \Z")
_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)*(?:st|nd|rd|th)?|[a-z]+")
_SCALE = re.compile(r"\A ?(?:[a-z]+illion|thousand|hundred|bn|[km]\b)")


def with_range(text: Text, left: Quantity, read: Reader) -> Quantity:
    """The range that starts with `left`, or else `left` itself."""
    joiner = _JOINER.match(text.plain, left.end)
    if not joiner or left.dimension == NAME or not (right := read(text, joiner.end())):
        return left
    opener = text.before(_OPENER, left.start)
    marker, word = opener[1] if opener else "", joiner[1] or "-"
    if (word == "and") != (marker == "between") and word != "-":
        return left
    if opener and marker == "from" and text.before(_CHANGE, opener.start()):
        return left
    ends = _completed(left, right, read, marker)
    if word == "or":  # Only "two or three" is a range.
        ends = [
            (a, b) for a, b in ends if b.named.low == a.named.low + 1 and a.dimension not in TIMES
        ]
    start = opener.start() if opener else left.start
    marker = f"{marker} {word}".strip()
    whole = replace(right, start=start, text=text.written[start : right.end], marker=marker)
    readings = [found for first, last in ends if (found := _range(whole, first, last))]
    if clocks := [each for each in readings if each.dimension == "clock"]:
        others = [each for each in readings if each.dimension != "clock"]
        readings = _likeliest_hours(clocks, right) + others
    return one_of(readings) if readings else left


def _completed(
    left: Quantity, right: Quantity, read: Reader, marker: str
) -> list[tuple[Quantity, Quantity]]:
    """The ways to read both ends, where one borrows from the other: "5 to 7 days", "May 3-5"."""

    def reread(original: Quantity, written: str) -> list[Quantity]:
        found = read(Text(written), 0)
        if not found or found.end < len(written):
            return []
        place = original.start, original.end, original.text
        return [replace(r, start=place[0], end=place[1], text=place[2]) for r in found.readings]

    lefts, rights = list(left.readings), list(right.readings)
    left_number, right_number = (
        next((r for r in side if r.dimension in ("number", "ordinal", "day of month")), None)
        for side in (lefts, rights)
    )
    number = _NUMBER.match(right.text.lower())
    tail = right.text[number.end() :] if number else ""
    if left_number and right.dimension == "clock":
        lefts = hours_of(left_number) if left_number.named.low in range(25) else []
    elif left_number and tail and left.dimension != "date":
        borrowed = reread(left, left.text + tail)
        if not borrowed or (
            borrowed[0].named.low > right.named.low and right.dimension not in TIMES
        ):
            borrowed = reread(left, left.text + _SCALE.sub("", tail))  # "500 to 2 million"
        lefts = borrowed or lefts
    elif left.dimension == "money" and right.dimension in ("money", "number"):
        lefts, rights = _completed_money(left, right, reread)
    elif left.dimension == "clock" and right_number and right_number.named.low in range(25):
        rights = hours_of(right_number)
    elif left.dimension == "date" and left.unit == "year" and re.fullmatch("[0-9]{2}", right.text):
        rights = reread(right, left.text[:2] + right.text)  # "1914-18"
    elif left.dimension == "day of year":
        return _completed_dates(left, right, reread)
    elif left_number and right_number and marker and not right.noun:
        hours = left_number.named.low in range(1, 13) and right_number.named.low in range(1, 25)
        lefts += hours_of(left_number) if hours else []
        rights += hours_of(right_number) if hours else []
    return [(a, b) for a in lefts for b in rights if a.dimension == b.dimension]


def _completed_money(
    left: Quantity, right: Quantity, reread: Callable[[Quantity, str], list[Quantity]]
) -> tuple[list[Quantity], list[Quantity]]:
    """Completes the ends of a range of money, such as "$5-10 million"."""
    rights = [replace(r, dimension="money", unit=r.unit or left.unit) for r in right.readings]
    scale = re.search(r" ?(?:[a-z]+illion|bn|[km])\b", right.text.lower())
    scaled = reread(left, left.text + scale[0]) if scale else []
    fits = scaled and scaled[0].named.low < right.named.low
    return scaled if fits else list(left.readings), rights


def _completed_dates(
    left: Quantity, right: Quantity, reread: Callable[[Quantity, str], list[Quantity]]
) -> list[tuple[Quantity, Quantity]]:
    """Completes the ends of a range of dates: "May 3-5", "November to February 2021"."""
    if right.dimension in ("number", "ordinal") and left.text[0].isalpha() and left.unit == "day":
        return [(left, last) for last in reread(right, f"{left.text.split()[0]} {right.text}")]
    if right.dimension == "date" and right.unit != "year":
        year = date.fromordinal(int(right.named.low)).year
        firsts = [*reread(left, f"{left.text} {year}"), *reread(left, f"{left.text} {year - 1}")]
        return [(first, right) for first in firsts if first.named.low < right.named.low][:1]
    return [(left, right)] if right.dimension == left.dimension else []


def _range(whole: Quantity, first: Quantity, last: Quantity) -> Quantity | None:
    low, high = first.named.low, last.named.high
    if first.dimension not in TIMES:
        if not (ways := conversions(first.dimension, first.unit, last.unit)):
            return None
        low = first.named.scaled(*ways[0]).low
    if high <= low and first.dimension in PERIODS:
        high += PERIODS[first.dimension]
    if high <= low:  # A score, such as "3-1".
        return None
    interval = Interval(low, high)
    return replace(
        whole,
        dimension=last.dimension,
        unit=last.unit,
        interval=interval,
        named=interval,
        form=Form.RANGE,
        ends=(first, last),
        alternatives=(),
    )


def _likeliest_hours(readings: list[Quantity], right: Quantity) -> list[Quantity]:
    """Chooses the readings of a range of hours. "9 to 5 pm" starts in the morning."""
    if not right.ambiguous and re.fullmatch(r"[0-9]+:[0-9:]+|1[3-9]|2[0-4]", right.text):
        return readings[:1]
    shortest = min(each.named.high - each.named.low for each in readings)
    likeliest = [each for each in readings if each.named.high - each.named.low == shortest]
    return list({each.named.low % PERIODS["clock"]: each for each in likeliest[::-1]}.values())[
        ::-1
    ]

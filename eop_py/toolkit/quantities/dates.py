"""Reads dates, whole or partial: days, weekdays, months, years, decades and centuries."""

import re
from calendar import monthrange
from dataclasses import replace
from datetime import date

from dateutil.parser import parserinfo

from eop_py.toolkit.quantities.numbers import ORDINAL, ordinal_value
from eop_py.toolkit.quantities.quantity import Interval, Quantity, one_of
from eop_py.toolkit.quantities.text import FUNCTION_WORDS, Text, any_of
from eop_py.toolkit.quantities.units import read_unit

LEAP_YEAR = 2000
"""Stands in for the year of a date that gives none."""
MONTHS = {name.lower(): n for n, names in enumerate(parserinfo.MONTHS, 1) for name in names}
WEEKDAYS = {name.lower(): n for n, names in enumerate(parserinfo.WEEKDAYS, 1) for name in names}
WEEKDAYS |= {"tues": 2, "thur": 4, "thurs": 4}

_MONTH = rf"(?P<month>{any_of(MONTHS)})\b(?:(?<![a-z]{{5}})\.(?= [0-9]))?"
_DAY = rf"(?P<day>{ORDINAL}|[0-9]{{1,2}}\b(?![:.,][0-9]|%| ?[ap]\.?m\b))"
_YEAR = r"(?:(?:,| of)? (?P<year>[12][0-9]{3})\b(?![.,][0-9]))?"
_WRITTEN = [
    re.compile(rf"{_DAY}(?: of |[ -]){_MONTH}{_YEAR}"),
    re.compile(rf"{_MONTH}(?: (?:the )?{_DAY})?{_YEAR}"),
]
_YEAR_FIRST = re.compile(r"([12][0-9]{3})([-/.])([0-9]{1,2})\2([0-9]{1,2})(?![0-9]|\.[0-9])")
_YEAR_LAST = re.compile(
    r"([0-9]{1,2})([-/.])([0-9]{1,2})\2([12][0-9]{3}|(?<=/)[0-9]{2})(?![0-9]|[./][0-9])"
)
_WEEKDAY = re.compile(rf"({any_of(WEEKDAYS)})(?:(?<=day)s)?\b")
_DECADE = re.compile(r"([12][0-9]{2}0)'?s\b")
_CENTURY = re.compile(rf"({ORDINAL})[ -]century\b(?! bce?\b)")
_ERA = re.compile(r"([1-9][0-9]{0,3}) ?(bce?|ad|ce)\b")
_SHIFT = re.compile(r"\bthe day (before|after) \Z")
_PART = re.compile(r"\b(early|mid|late)[ -]\Z")
_ALSO_WORDS = {"march", "may", "august", "april", "june"}
_BEFORE_MONTH = {
    *("in", "of", "from", "to", "until", "till", "through", "since", "by", "before", "after"),
    *("between", "and", "or", "last", "next", "this", "early", "late", "during", "than", "is"),
}


def read_date(text: Text, at: int) -> Quantity | None:
    found = _numeric(text, at) or _written(text, at) or _weekday(text, at) or _years(text, at)
    if not found or found.ambiguous:
        return found
    if found.unit == "day" and (shift := text.before(_SHIFT, at)):
        days = found.named.scaled(1, 1 if shift[1] == "after" else -1)
        if found.dimension == "weekday":
            days = Interval((days.low - 1) % 7 + 1, (days.low - 1) % 7 + 1)
        return _moved(text, found, shift.start(), days)
    if found.unit != "day" and (part := text.before(_PART, at)):
        # The parts overlap, since people draw the lines in different places.
        first, last = {"early": (0, 0.5), "mid": (0.25, 0.75), "late": (0.5, 1)}[part[1]]
        low, length = found.named.low, found.named.high - found.named.low
        days = Interval(low + int(first * length), low + int(last * length))
        return _moved(text, found, part.start(), days)
    return found


def year_of(text: Text, start: int, end: int, first: int, last: int | None = None) -> Quantity:
    days = date(first, 1, 1).toordinal(), date(last or first, 12, 31).toordinal()
    return text.quantity(start, end, "date", *days, unit="year")


def day_of_year(day: date) -> int:
    return day.replace(year=LEAP_YEAR).timetuple().tm_yday


def _moved(text: Text, found: Quantity, start: int, days: Interval) -> Quantity:
    written = text.written[start : found.end]
    return replace(found, start=start, text=written, interval=days, named=days)


def _date(
    text: Text, start: int, end: int, year: int | None, month: int, day: int | None
) -> Quantity | None:
    """None if the calendar has no such day."""
    try:
        first = date(year or LEAP_YEAR, month, 1 if day is None else day)
    except ValueError:
        return None
    last = first if day else first.replace(day=monthrange(first.year, month)[1])
    dimension, count = ("date", date.toordinal) if year else ("day of year", day_of_year)
    unit = "day" if day else "month"
    return text.quantity(start, end, dimension, count(first), count(last), unit=unit)


def _numeric(text: Text, at: int) -> Quantity | None:
    if found := _YEAR_FIRST.match(text.plain, at):
        return _date(text, at, found.end(), int(found[1]), int(found[3]), int(found[4]))
    if not (found := _YEAR_LAST.match(text.plain, at)):
        return None
    first, second, year = int(found[1]), int(found[3]), int(found[4])
    readings = [
        reading
        for full_year in ([year] if year > 99 else [2000 + year, 1900 + year])
        for month, day in ((first, second), (second, first))
        if (reading := _date(text, at, found.end(), full_year, month, day))
    ]
    return one_of(readings) if readings else None


def _written(text: Text, at: int) -> Quantity | None:
    found = _WRITTEN[0].match(text.plain, at) or _WRITTEN[1].match(text.plain, at)
    if not found:
        return None
    day, year, end = found["day"], found["year"], found.end()
    if end > found.end("month") and read_unit(text, end):  # "in March 20 tonnes were sold"
        day, year, end = day if year else None, None, found.end("day" if day and year else "month")
        end = max(end, found.end("month"))
    name, capital = found["month"], text.written[found.start("month")].isupper()
    if not capital and name in ("may", "march", "mar") and not year:
        return None
    if not (day or year) and (len(name) <= 4 or name in _ALSO_WORDS) and name != "july":
        in_range = text.plain[end : end + 1] == "-" or text.plain[at - 1 : at] == "-"
        following = text.written[end + 1 : end + 2] if text.word_after(end) else ""
        if following.isupper() and text.word_after(end) not in FUNCTION_WORDS | MONTHS.keys():
            return None  # "June Carter"
        if not capital or not (in_range or text.word_before(at).lower() in _BEFORE_MONTH):
            return None
    number = ordinal_value(day.lstrip("0") or "0") if day else None
    return _date(text, at, end, int(year) if year else None, MONTHS[name], number)


def _weekday(text: Text, at: int) -> Quantity | None:
    found = _WEEKDAY.match(text.plain, at)
    if not found:
        return None
    if not found[1].endswith("day"):
        if not text.written[at].isupper():
            return None
        if found[1] == "sun" and not re.search(
            r"-\Z|\b(?:on|to|before|after|until|from|and) \Z", text.plain[max(0, at - 8) : at]
        ):
            return None
    return text.quantity(at, found.end(), "weekday", WEEKDAYS[found[1]], unit="day")


def _years(text: Text, at: int) -> Quantity | None:
    if found := _DECADE.match(text.plain, at):
        first = int(found[1])
        lengths = (10,) if first % 100 else (100, 10) if first < 2000 else (10, 100)
        return one_of([year_of(text, at, found.end(), first, first + n - 1) for n in lengths])
    if (found := _CENTURY.match(text.plain, at)) and 0 < (n := ordinal_value(found[1]) or 0) < 40:
        # The span includes both 1900 and 2000, since either may be called the twentieth century.
        return year_of(text, at, found.end(), max(1, (n - 1) * 100), n * 100)
    if (found := _ERA.match(text.plain, at)) and text.written[found.start(2)].isupper():
        year = year_of(text, at, found.end(), int(found[1]))
        if found[2].startswith("b"):
            days = Interval(-year.named.high, -year.named.low)
            return replace(year, interval=days, named=days)
        return year
    return None

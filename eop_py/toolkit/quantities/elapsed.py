"""The time between two dates or times of day, and the one that comes a given time later."""

from dataclasses import replace
from datetime import date, timedelta

from dateutil.parser import parserinfo
from dateutil.relativedelta import relativedelta

from eop_py.toolkit.quantities.clocks import read_clock
from eop_py.toolkit.quantities.dates import read_date, year_of
from eop_py.toolkit.quantities.quantity import PERIODS, TIMES, Form, Interval, Quantity, one_of
from eop_py.toolkit.quantities.text import Text
from eop_py.toolkit.quantities.units import conversions

_COMMON_YEAR = 2001


def duration_between(first: Quantity, last: Quantity) -> Quantity | None:
    """Return the time from one date or time of day to another, or None if it cannot be told.

    It runs on past midnight, the week's end or the new year if `last` would otherwise come first.
    Its offsets cover both, and its text is the result: "2 hours". Dates are subtracted, so Monday
    to Wednesday is 2 days.
    """
    lengths = [
        length
        for a in first.readings
        for b in last.readings
        if a.dimension == b.dimension and a.unit == b.unit and (length := _length(a, b))
    ]
    if not lengths or first.form is not Form.EXACT or last.form is not Form.EXACT:
        return None
    if all(unit == "minute" for _, unit in lengths):
        lengths = [min(lengths)]  # "From 9 to 5" is 8 hours, not 20.
    readings = []
    for value, unit in lengths:
        if unit == "minute" and value % 60 == 0:
            value, unit = value / 60, "hour"
        interval, written = Interval(value, value), f"{value:g} {unit}{'s' * (value != 1)}"
        readings.append(
            Quantity(first.start, last.end, written, "duration", interval, interval, unit)
        )
    return one_of(readings)


def _length(first: Quantity, last: Quantity) -> tuple[float, str] | None:
    start, end = first.named.low, last.named.low
    if first.dimension not in TIMES or start == end or min(start, end) < 0:
        return None
    if first.dimension in ("clock", "weekday"):
        length = (end - start) % PERIODS[first.dimension]
        return (length, first.unit or "minute") if length else None
    if first.dimension == "day of year":
        start, end = _in_a_common_year(start).toordinal(), _in_a_common_year(end).toordinal()
        end += 365 * (end < start)
    if end <= start or any(each.named.high - each.named.low > 366 for each in (first, last)):
        return None
    if first.unit == "day":
        return end - start, "day"
    gap = relativedelta(date.fromordinal(int(end)), date.fromordinal(int(start)))
    return (gap.years, "year") if first.unit == "year" else (gap.years * 12 + gap.months, "month")


def time_after(time: Quantity, duration: Quantity, *, backwards: bool = False) -> Quantity | None:
    """Return the date or time of day that is `duration` after `time`, or before it if `backwards`.

    It is None unless the duration is exact and a whole number of the time's own unit. Its offsets
    cover both, and its text is the result: "11:30 am".
    """
    if duration.dimension != "duration" or duration.form is not Form.EXACT or duration.ambiguous:
        return None
    readings = []
    for reading in time.readings:
        if reading.dimension not in TIMES or reading.ends:
            continue
        ways = conversions("duration", duration.unit, reading.unit or "minute")
        steps = duration.named.scaled(*ways[0]).low * (-1 if backwards else 1)
        if len(ways) > 1 or steps % 1 or not (found := _moved(reading, int(steps))):
            return None
        start, end = min(time.start, duration.start), max(time.end, duration.end)
        readings.append(replace(found, start=start, end=end))
    return one_of(readings) if readings else None


def _moved(time: Quantity, steps: int) -> Quantity | None:
    """The time `steps` of its own units later. The result is written out and then parsed."""
    value = int(time.named.low)
    if time.dimension == "clock":
        hour, minute = divmod((value + steps) % PERIODS["clock"], 60)
        minutes = f":{minute:02}" if minute else ""
        return read_clock(Text(f"{hour % 12 or 12}{minutes} {'am' if hour < 12 else 'pm'}"), 0)
    if time.dimension == "weekday":
        return read_date(Text(parserinfo.WEEKDAYS[(value - 1 + steps) % 7][-1]), 0)
    if time.dimension == "day of month" or time.named.high - value > 366:
        return None
    try:
        day = date.fromordinal(value) if time.dimension == "date" else _in_a_common_year(value)
        day += relativedelta(**{f"{time.unit}s": steps})  # type: ignore[arg-type]
    except (ValueError, OverflowError):  # Outside the years 1 to 9999.
        return None
    if time.unit == "year":
        return year_of(Text(str(day.year)), 0, len(str(day.year)), day.year)
    parts = [str(day.day)] * (time.unit == "day") + [parserinfo.MONTHS[day.month - 1][-1]]
    written = " ".join(parts + [str(day.year)] * (time.dimension == "date"))
    found = read_date(Text(f"in {written}"), len("in "))
    return found if found and found.dimension == time.dimension else None


def _in_a_common_year(day_of_year: float) -> date:
    """The date of this day in a year that is not a leap year."""
    return date(_COMMON_YEAR, 1, 1) + timedelta(day_of_year - 1 - (day_of_year > 60))

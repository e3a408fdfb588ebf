"""Whether one quantity implies another, excludes it or leaves it open."""

import math
from dataclasses import replace
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from eop_py.toolkit.quantities.dates import day_of_year
from eop_py.toolkit.quantities.quantity import PERIODS, TIMES, Form, Interval, Quantity
from eop_py.toolkit.quantities.units import Conversion, conversions

_ROUNDING = 0.05
"""The most that rounding may change a value, as a share of it."""
_SIGNED = {"temperature", "degrees", "date"}
# Only rates in one set are converted: an hourly wage does not give a daily one.
_COMPARABLE_RATES = ({"second", "minute", "hour"}, {"day", "week", "month", "year"})
_NEAR_CYCLE_END = 0.2
"""Times this close across midnight or the new year, as a share of the cycle, have no order."""


class Verdict(StrEnum):
    """What knowing one quantity says about another claim for the same value."""

    IMPLIES = "implies"
    EXCLUDES = "excludes"
    OPEN = "leaves open"
    AMBIGUOUS = "ambiguous"
    """It depends on how one of them is read."""
    UNRELATED = "unrelated"
    """They measure different things."""


class Comparison(NamedTuple):
    """A verdict, with its arithmetic in words."""

    verdict: Verdict
    reason: str
    rounded: bool = False
    """Whether the known quantity implies the claimed one only after rounding."""


def compare(known: Quantity, claimed: Quantity) -> Comparison:
    """Return what a value's being `known` says about its being `claimed`.

    Units are converted. If either is ambiguous, the verdict is `AMBIGUOUS` unless all their
    readings give the same one. Weekdays, months and times of day are taken to be of the same week,
    year and day.

    >>> compare(*find_quantities("2 metres, or more than 150 cm")).reason
    '“2 metres” is 200 centimeters, which implies “more than 150 cm”'
    """
    results = comparisons(known, claimed)
    if _meanings(known) == _meanings(claimed):
        return Comparison(Verdict.IMPLIES, f"“{known.text}” is the same as “{claimed.text}”")
    if not results:
        reason = f"“{known.text}” and “{claimed.text}” measure different things"
        return Comparison(Verdict.UNRELATED, reason)
    if len({result.verdict for result in results}) == 1:
        return results[0]
    # People do say that 30 days are a month, and that 1,024 MB are a gigabyte.
    equal = known.form is claimed.form and not (known.ambiguous or claimed.ambiguous)
    if equal and known.unit != claimed.unit and known.dimension not in TIMES:
        for way in _conversions(known, claimed):
            if known.interval.scaled(*way) == claimed.interval:
                return Comparison(Verdict.IMPLIES, f"“{known.text}” counts as “{claimed.text}”")
    reason = f"whether “{known.text}” implies “{claimed.text}” depends on how they are read"
    return Comparison(Verdict.AMBIGUOUS, reason)


def comparisons(known: Quantity, claimed: Quantity) -> list[Comparison]:
    """A comparison for each way to read the two as measures of the same thing."""
    results = [
        result
        for first in known.readings
        for second in claimed.readings
        for result in (_of_times if first.dimension in TIMES else _of_amounts)(first, second)
    ]
    if known.marker == "after" and known.dimension == "duration":  # It may mean "at 2 hours".
        moment = replace(known, interval=known.named, form=Form.EXACT, marker="", alternatives=())
        results += [
            each for each in comparisons(moment, claimed) if each.verdict is Verdict.IMPLIES
        ]
    return results


def _meanings(quantity: Quantity) -> list[tuple[object, ...]]:
    return [(r.dimension, r.unit, r.per, r.interval) for r in quantity.readings]


def _verdict(known: Interval, claimed: Interval) -> Verdict:
    if known.within(claimed):
        return Verdict.IMPLIES
    return Verdict.OPEN if known.overlaps(claimed) else Verdict.EXCLUDES


def _said(
    known: Quantity, claimed: Quantity, verdict: Verdict, step: str = "", rounded: bool = False
) -> Comparison:
    verb = "rounds to" if rounded else "is close to" if verdict is Verdict.AMBIGUOUS else verdict
    step = f" is {step}, which" if step else ""
    return Comparison(verdict, f"“{known.text}”{step} {verb} “{claimed.text}”", rounded)


def _conversions(known: Quantity, claimed: Quantity) -> list[Conversion]:
    if known.dimension != claimed.dimension:
        return []
    ways = conversions(known.dimension, known.unit, claimed.unit)
    if known.per == claimed.per:
        return list(ways)
    if not any({known.per, claimed.per} <= periods for periods in _COMPARABLE_RATES):
        return []
    rates = conversions("duration", claimed.per, known.per)
    return [Conversion(way.factor * rate.factor) for way in ways for rate in rates]


def _of_amounts(known: Quantity, claimed: Quantity) -> list[Comparison]:
    results = []
    for way in _conversions(known, claimed):
        converted = replace(
            known, interval=known.interval.scaled(*way), named=known.named.scaled(*way)
        )
        verdict, rounded = _of_converted(converted, claimed, way)
        step = _amount_in_words(converted.interval, claimed) if way != Conversion(1) else ""
        results.append(_said(known, claimed, verdict, step, rounded))
    return results


def _of_converted(known: Quantity, claimed: Quantity, way: Conversion) -> tuple[Verdict, bool]:
    """The verdict, and whether it needs rounding."""
    first, second = known.interval, claimed.interval
    if known.dimension not in _SIGNED and min(known.named.low, claimed.named.low) > 0:
        first, second = (each._replace(low=max(each.low, 0)) for each in (first, second))
    is_count = known.dimension in ("number", "ordinal") and known.noun and not known.per
    if is_count and all(end % 1 == 0 for end in (*known.named[:2], *claimed.named[:2])):
        first, second = _whole(first), _whole(second)
    verdict = _verdict(first, second)
    if verdict is Verdict.IMPLIES:
        return verdict, False
    value, target = known.named.low, claimed.named.low
    gap = abs(value - target) / (abs(target) or 1)
    if claimed.form is Form.APPROXIMATE and known.form is not Form.BOUND:
        if known.form is Form.APPROXIMATE and known.marker == claimed.marker and gap <= _ROUNDING:
            return Verdict.IMPLIES, True
        return (Verdict.AMBIGUOUS if gap < 0.3 or verdict is Verdict.OPEN else verdict), False
    if claimed.form is Form.APPROXIMATE and known.named.within(second):
        return Verdict.AMBIGUOUS, False  # "More than 6,400" is usually "thousands".
    if claimed.form is Form.EXACT and known.form in (Form.EXACT, Form.APPROXIMATE):
        return _of_near_values(known, claimed, way, gap) or (verdict, False)
    return verdict, False


def _of_near_values(
    known: Quantity, claimed: Quantity, way: Conversion, gap: float
) -> tuple[Verdict, bool] | None:
    """Whether the claimed value is the known one, rounded."""
    if gap > _ROUNDING or known.named.low != known.named.high:
        return None
    ratio = max(way.factor, 1 / way.factor)
    across_systems = known.dimension != "duration" and not math.isclose(ratio, round(ratio))
    coarser = claimed.precision > known.precision * way.factor * 1.001
    if known.dimension == "duration" and claimed.precision >= 1:
        coarser = False  # 25 months are not 2 years.
    rounds = abs(known.named.low - claimed.named.low) <= claimed.precision / 2
    if gap == 0 or (rounds and (coarser or across_systems)):
        return Verdict.IMPLIES, True
    return (Verdict.AMBIGUOUS, False) if across_systems else None


def _whole(interval: Interval) -> Interval:
    """For whole numbers, "more than 10" is "at least 11"."""
    return Interval(interval.low + interval.low_open, interval.high - interval.high_open)


def _amount_in_words(interval: Interval, like: Quantity) -> str:
    low, high = (f"{end:,.0f}" if abs(end) >= 1e5 else f"{end:,.6g}" for end in interval[:2])
    if math.isinf(interval.high):
        amount = f"{'more than' if interval.low_open else 'at least'} {low}"
    elif math.isinf(interval.low):
        amount = f"{'less than' if interval.high_open else 'at most'} {high}"
    else:
        amount = low if low == high else f"{low} to {high}"
    unit = like.unit.replace("_", " ").replace(" ** 2", "²").replace(" ** 3", "³")
    if unit.isalpha() and unit.islower() and amount != "1":
        irregular = {"foot": "feet", "inch": "inches", "century": "centuries", "penny": "pence"}
        unit = irregular.get(unit, unit if unit.endswith("z") else f"{unit}s")
    return " ".join(filter(None, (amount, unit, like.per and f"per {like.per}")))


def _of_times(known: Quantity, claimed: Quantity) -> list[Comparison]:
    first, step = known.interval, ""
    if known.dimension != claimed.dimension:
        if part := _part_of_date(known, claimed.dimension):
            first, step = part
        elif claimed.dimension == "date" and known.dimension == "day of year":
            return _without_year(known, claimed)
        else:
            return []
    second = claimed.interval
    if claimed.dimension != "clock":
        first, second = _whole(first), _whole(second)
    if claimed.dimension not in PERIODS:
        return [_said(known, claimed, _verdict(first, second), step)]
    verdicts = _on_a_cycle(first, second, claimed.dimension)
    return [_said(known, claimed, verdict, step) for verdict in verdicts]


def _without_year(known: Quantity, claimed: Quantity) -> list[Comparison]:
    """Compares a date that has no year: "3 March" allows "3 March 2024", not "4 March 2024"."""
    part = _part_of_date(claimed, known.dimension)
    if not part or claimed.unit == "year":
        return []
    overlaps = known.interval.overlaps(part[0])
    return [_said(known, claimed, Verdict.OPEN if overlaps else Verdict.EXCLUDES)]


def _part_of_date(known: Quantity, dimension: str) -> tuple[Interval, str] | None:
    """Converts a date to a weekday or a day of its month or year.

    Also returns the weekday's name.
    """
    low, high = known.interval[:2]
    if known.dimension not in ("date", "day of year") or not 1 <= low <= high < low + 366:
        return None
    offset = 0 if known.dimension == "date" else date(1999, 12, 31).toordinal()
    first, last = (date.fromordinal(int(day) + offset) for day in (low, high))
    if dimension == "day of year" and first.year == last.year:
        return Interval(day_of_year(first), day_of_year(last)), ""
    if dimension == "day of month" and first == last:
        return Interval(first.day, first.day), ""
    if dimension == "weekday" and first == last and known.dimension == "date":
        return Interval(first.isoweekday(), first.isoweekday()), f"a {first:%A}"
    return None


def _on_a_cycle(known: Interval, claimed: Interval, dimension: str) -> list[Verdict]:
    period = PERIODS[dimension]
    ends = [[end for end in each[:2] if math.isfinite(end)] for each in (known, claimed)]
    if all(len(finite) == 2 for finite in ends):  # Either may run into the next cycle.
        found = {_verdict(known.scaled(1, turn), claimed) for turn in (-period, 0, period)}
        return [
            next(
                verdict
                for verdict in (Verdict.IMPLIES, Verdict.OPEN, Verdict.EXCLUDES)
                if verdict in found
            )
        ]
    verdicts = [_verdict(known, claimed)]
    if dimension == "weekday":  # Sunday may end the week or begin it.
        if known == Interval(7, 7):
            verdicts.append(_verdict(Interval(0, 0), claimed))
        if claimed in (Interval(8, math.inf), Interval(-math.inf, 6)):
            verdicts.append(_verdict(known, claimed.scaled(1, -7)))
    elif abs(gap := ends[1][0] - ends[0][0]) > period * (1 - _NEAR_CYCLE_END):
        verdicts.append(_verdict(known.scaled(1, math.copysign(period, gap)), claimed))
    return verdicts

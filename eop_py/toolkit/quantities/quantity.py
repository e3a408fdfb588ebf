"""A quantity, and the interval of values that it allows."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

PERIODS = {"clock": 24 * 60, "weekday": 7, "day of year": 366}
"""The cyclic dimensions, and the length of each cycle."""
TIMES = frozenset({"date", "day of month", *PERIODS})
"""The dimensions that say when, as opposed to how much."""


class Interval(NamedTuple):
    """The values from `low` to `high`, either of which may be infinite. An open end is left out."""

    low: float
    high: float
    low_open: bool = False
    high_open: bool = False

    def within(self, other: "Interval") -> bool:
        """Return whether every value of this interval is in `other`."""
        return (self.low, self.low_open) >= (other.low, other.low_open) and (
            (self.high, not self.high_open) <= (other.high, not other.high_open)
        )

    def overlaps(self, other: "Interval") -> bool:
        """Return whether the two intervals have a value in common."""
        return not any(
            a.high < b.low or (a.high == b.low and (a.high_open or b.low_open))
            for a, b in ((self, other), (other, self))
        )

    def scaled(self, factor: float, offset: float = 0) -> "Interval":
        """Return this interval times a positive `factor`, plus `offset`."""
        return self._replace(
            low=tidy(self.low * factor + offset), high=tidy(self.high * factor + offset)
        )


class Form(StrEnum):
    """How a quantity limits its value."""

    EXACT = "exact"
    APPROXIMATE = "approximate"
    BOUND = "bound"
    RANGE = "range"


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number, measure, date or time that a text states, as an interval with a dimension."""

    start: int
    end: int
    text: str
    """The words at those offsets, with any that bound it: "at least 5 kg"."""
    dimension: str
    """`number`, `ordinal`, `percent`, `money`, a physical one such as `length` or `duration`, or
    a time: `date`, `day of year`, `day of month`, `weekday` or `clock`."""
    interval: Interval
    """The values that it allows, in `unit`. Dates count days as `date.toordinal` does, weekdays
    run from Monday as 1, and a clock counts minutes from midnight."""
    named: Interval
    """The values that it names, before any bound: 5 for "at least 5"."""
    unit: str = ""
    """Such as `kilogram` or `USD`. For a date, the finest part given: `day`, `month` or `year`."""
    form: Form = Form.EXACT
    marker: str = ""
    """The words that make it a bound, an approximation or a range, in lower case."""
    precision: float = 1
    """The value of its last significant digit: 100,000 for "2.3 million"."""
    per: str = ""
    """For a rate, what it is divided by: "month" in "$10 a month"."""
    noun: str = ""
    """For a number, the word after it, which is usually what it counts."""
    ends: tuple["Quantity", ...] = ()
    """For a range, its two ends."""
    alternatives: tuple["Quantity", ...] = ()
    """Its other readings, such as 2 January for "01/02/2024"."""

    @property
    def ambiguous(self) -> bool:
        """Whether it can be read in more than one way."""
        return bool(self.alternatives)

    @property
    def readings(self) -> tuple["Quantity", ...]:
        """Every way to read it, the likeliest first. None of them is ambiguous."""
        return (replace(self, alternatives=()), *self.alternatives) if self.ambiguous else (self,)


def one_of(readings: list[Quantity]) -> Quantity:
    """Return the first reading, with the others as its alternatives."""
    first, *others = dict.fromkeys(each for reading in readings for each in reading.readings)
    return replace(first, alternatives=tuple(others)) if others else first


def tidy(value: float) -> float:
    """Remove the error of floating point, so that 0.1 + 0.2 equals 0.3."""
    if not math.isfinite(value) or value % 1 == 0:
        return value
    return float(f"{value:.12g}") if abs(value) > 1e-12 else 0.0
